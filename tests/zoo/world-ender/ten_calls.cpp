// Plays right, but an adversary that stalls takes it past a budget of ten calls.
// fault: calls
// smallest: 5 6
// options: --max-calls 10
#include <iterator>
#include <map>
#include <vector>

using Piles = std::vector<int>;
static Piles piles;
static std::map<int, int*> single;

void Get(Piles a) {
    piles = a;
    single.clear();
    for (int& pile : piles) {
        if (pile == 0) continue;
        auto added = single.emplace(pile, &pile);
        if (!added.second) single.erase(added.first);
    }
}

bool Init(int, int, Piles a) {
    Get(a);
    return single.empty();
}

Piles Play() {
    int* spare = single.rbegin()->second;
    single.erase(*spare);
    int wanted = 0;
    for (auto it = single.rbegin(); it != single.rend(); ++it) {
        if (wanted) *it->second = wanted;
        wanted = wanted ? 0 : it->first;
    }
    *spare = wanted;
    return piles;
}
