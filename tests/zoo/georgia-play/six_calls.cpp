// Plays right, but an adversary that creeps one cell at a time takes it past a budget of six calls.
// fault: calls
// smallest: 4 6
// options: --max-calls 6
#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

using Cells = std::vector<int>;
static Cells cells;

// The gaps inside the pairs, rightmost first.
static Cells heaps() {
    Cells steps(cells.size()), result;
    std::adjacent_difference(cells.begin(), cells.end(), steps.begin());
    for (long k = long(steps.size()) - 1; k >= 0; k -= 2) result.push_back(steps[k] - 1);
    return result;
}

static int fold(const Cells& h) { return std::accumulate(h.begin(), h.end(), 0, std::bit_xor<int>()); }

bool Init(int, int, Cells a) {
    cells = a;
    return fold(heaps()) == 0;
}

void Get(Cells a) { cells = a; }

Cells Play() {
    const Cells h = heaps();
    const int s = fold(h);
    auto hit = std::find_if(h.begin(), h.end(), [s](int g) { return (g ^ s) < g; });
    cells.rbegin()[2 * (hit - h.begin())] -= *hit - (*hit ^ s);
    return cells;
}
