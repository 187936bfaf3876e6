// Draws piles at random until one beats all the others, which never ends when the largest size is tied.
// fault: time
// smallest: 1x3
#include <algorithm>
#include <cstdlib>
#include <vector>

static std::vector<int> p;

bool Init(int n, int, std::vector<int> a) {
    p = a;
    for (int x : a)
        if (std::count(a.begin(), a.end(), x) & 1) return false;
    return n > 0;
}

void Get(std::vector<int> a) { p = a; }

std::vector<int> Play() {
    const int n = p.size();
    int best;
    for (bool beaten = true; beaten;) {
        best = std::rand() % n;
        beaten = false;
        for (int i = 0; i < n && !beaten; ++i) beaten = i != best && p[i] >= p[best];
    }
    std::vector<int> others;
    for (int i = 0; i < n; ++i)
        if (i != best && p[i]) others.push_back(i);
    std::sort(others.begin(), others.end(), [](int i, int j) { return p[i] < p[j]; });
    int k = others.size();
    for (; k > 1; k -= 2) p[others[k - 2]] = p[others[k - 1]];
    p[best] = k ? p[others[0]] : 0;
    return p;
}
