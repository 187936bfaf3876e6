// Recurses once per pile with a 16 KB frame, so it needs some 32 MB of stack.
// fault: none
#include <algorithm>
#include <vector>
using namespace std;

struct Tally { int of[4001]; };
static vector<int> ground;

// Adds the piles from i onwards to the tally, through a fresh copy at each level.
__attribute__((noinline)) static void tallyFrom(size_t i, Tally& out) {
    if (i == ground.size()) return;
    Tally deeper = out;
    tallyFrom(i + 1, deeper);
    deeper.of[ground[i]]++;
    out = deeper;
}

// Levels the unpaired sizes in pairs from the top, and returns the one left over, or 0.
static int level(const vector<int>& sizes, int k) {
    if (k < 1) return k == 0 ? sizes[0] : 0;
    *find(ground.begin(), ground.end(), sizes[k - 1]) = sizes[k];
    return level(sizes, k - 2);
}

bool Init(int, int, vector<int> a) {
    ground = a;
    Tally all = {};
    tallyFrom(0, all);
    return all_of(a.begin(), a.end(), [&](int s) { return all.of[s] % 2 == 0; });
}

void Get(vector<int> a) { ground = a; }

vector<int> Play() {
    vector<char> parity(1 + *max_element(ground.begin(), ground.end()));
    for (int s : ground) parity[s] ^= 1;
    vector<int> sizes;
    for (size_t s = 1; s < parity.size(); s++)
        if (parity[s]) sizes.push_back(s);
    int& source = *find(ground.begin(), ground.end(), sizes.back());
    source = level(sizes, int(sizes.size()) - 2);
    return ground;
}
