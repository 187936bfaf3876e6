// Reads the match count in a global's initialiser and does all its work before main, with unsynchronised streams.
// fault: none
#include <iostream>
#include <set>

static int take() {
    int value = 0;
    std::cin >> value;
    return value;
}

static const bool synced = std::ios::sync_with_stdio(false);
static const int matches = take();

static struct Referee {
    Referee() {
        for (int m = 0; m != matches; ++m) {
            std::set<int> pieces;
            for (int left = take(); left != 0; --left) pieces.insert(take());
            int balance = 0, previous = 0;
            bool counts = pieces.size() % 2 == 1;
            for (int cell : pieces) {
                if (counts) balance ^= cell - previous - 1;
                counts = !counts;
                previous = cell;
            }
            std::cout << (balance == 0 ? "Bob" : "Georgia") << " will win\n";
        }
    }
} referee;

int main() {}
