// Chooses at random, from a fixed seed, which of the equal piles to touch.
// fault: none
#include <random>
#include <vector>

namespace {
std::mt19937 dice(20240607);
std::vector<int> table;
struct Group { unsigned members; int chosen; } groups[4001];

std::vector<int> draw() {
    const int n = table.size(), offset = dice() % n;
    int highest = 0;
    for (int step = 0; step < n; ++step) {
        const int i = step + offset < n ? step + offset : step + offset - n;
        if (groups[table[i]].members++ == 0) groups[table[i]].chosen = i;
        if (highest < table[i]) highest = table[i];
    }
    std::vector<int> picks;
    for (int size = 0; size <= highest; ++size) {
        if (size > 0 && groups[size].members % 2 == 1) picks.push_back(groups[size].chosen);
        groups[size].members = 0;
    }
    return picks;
}
}  // namespace

bool Init(int, int, std::vector<int> a) {
    table = a;
    return draw().empty();
}

void Get(std::vector<int> a) { table = a; }

std::vector<int> Play() {
    std::vector<int> picks = draw();
    const int donor = picks.back();
    picks.pop_back();
    while (picks.size() >= 2) {
        table[picks.end()[-2]] = table[picks.back()];
        picks.resize(picks.size() - 2);
    }
    table[donor] = picks.empty() ? 0 : table[picks[0]];
    return table;
}
