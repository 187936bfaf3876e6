// In subtask 4 it moves second whenever no plain discard can pair the piles, which would lose the full game.
// fault: none
#include <algorithm>
#include <utility>
#include <vector>

struct Analysis {
    std::vector<int> row;
    std::vector<std::pair<int, int>> odd;  // (size, index), ascending

    Analysis() = default;
    explicit Analysis(std::vector<int> a) : row(std::move(a)) {
        std::vector<int> copies(*std::max_element(row.begin(), row.end()) + 1);
        for (int size : row) ++copies[size];
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (row[i] > 0 && copies[row[i]] % 2 == 1) odd.emplace_back(row[i], i);
            copies[row[i]] = 0;
        }
        std::sort(odd.begin(), odd.end());
    }
};

static Analysis seen;

bool Init(int, int op, std::vector<int> a) {
    seen = Analysis(std::move(a));
    // A discard changes the parity of at most two sizes.
    return seen.odd.empty() || (op == 4 && seen.odd.size() >= 3);
}

void Get(std::vector<int> a) { seen = Analysis(std::move(a)); }

std::vector<int> Play() {
    auto low = seen.odd.begin();
    const auto high = seen.odd.end() - 1;
    seen.row[high->second] = seen.odd.size() % 2 ? 0 : low++->first;
    for (; low != high; low += 2) seen.row[low->second] = low[1].first;
    return seen.row;
}
