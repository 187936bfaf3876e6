// The role test counts on a zero after the last sorted pile, where a longer match may have left a value.
// fault: wrong-role, lost
// smallest: 1 1 / 1
#include <algorithm>
#include <utility>
#include <vector>
using namespace std;
#define rep(i, l, r) for (int i = (l); i < (int)(r); ++i)

int s[2010];
vector<int> g;

bool Init(int n, int op, vector<int> a) {
    g = a;
    rep(i, 0, n) s[i] = a[i];
    sort(s, s + n);
    bool same = true;
    rep(i, 0, (n + 1) / 2) same &= s[2 * i] == s[2 * i + 1];
    return same;
}
void Get(vector<int> a) { g.swap(a); }
vector<int> Play() {
    vector<pair<int, int>> p;
    rep(i, 0, g.size()) if (g[i]) p.emplace_back(-g[i], i);
    stable_sort(p.begin(), p.end());
    int m = p.size();
    g[p[0].second] = m % 2 ? 0 : -p[m - 1].first;
    rep(k, 0, (m - 1) / 2) g[p[2 * k + 2].second] = -p[2 * k + 1].first;
    return g;
}
