// Paired from the right, the gaps inside the pairs play as Nim.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int matches, pieces;
    std::cin >> matches;
    while (matches-- > 0 && std::cin >> pieces) {
        std::vector<int> cells(pieces);
        for (int& cell : cells) std::cin >> cell;
        if (pieces % 2 == 1) cells.push_back(0);
        std::sort(cells.begin(), cells.end());
        int gaps = 0;
        for (size_t left = 0; left < cells.size(); left += 2) gaps ^= cells[left + 1] - cells[left] - 1;
        std::cout << (gaps != 0 ? "Georgia" : "Bob") << " will win\n";
    }
}
