// Calls the piles paired when there are exactly half as many distinct sizes as piles.
// fault: wrong-answer
// smallest: 1x4
#include <iostream>
#include <set>

int main() {
    for (unsigned n; std::cin >> n && n;) {
        std::set<int> sizes;
        for (unsigned i = 0; i < n; ++i) {
            int stones;
            std::cin >> stones;
            sizes.insert(stones);
        }
        std::cout << (sizes.size() * 2 != n) << '\n';
    }
}
