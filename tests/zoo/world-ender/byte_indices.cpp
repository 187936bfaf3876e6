// Keeps pile indices in bytes, which was enough for the 100 piles of subtask 3.
// fault: illegal-move, lost
// smallest: 1x257
#include <algorithm>
#include <cstdint>
#include <vector>

using Index = std::uint8_t;

struct Player {
    std::vector<int> size;
    std::vector<Index> ranking() const {
        std::vector<Index> r;
        for (std::size_t i = 0; i != size.size(); ++i)
            if (size[i] != 0) r.push_back(i);
        std::stable_sort(r.begin(), r.end(), [this](Index x, Index y) { return size[x] < size[y]; });
        return r;
    }
} me;

bool Init(int, int, std::vector<int> a) {
    me.size = a;
    std::vector<int> tally(2001);
    for (int s : a) tally[s] ^= 1;
    return std::count(tally.begin(), tally.end(), 1) == 0;
}

void Get(std::vector<int> a) { me.size = a; }

std::vector<int> Play() {
    const auto r = me.ranking();
    auto next = me.size;
    const bool even = r.size() % 2 == 0;
    for (std::size_t j = even; j + 1 < r.size(); j += 2) next[r[j]] = me.size[r[j + 1]];
    next[r.back()] = even ? me.size[r.front()] : 0;
    return next;
}
