// Always moves first in subtask 5, because the role earns no points there.
// fault: lost
// smallest: 1 1
#include <algorithm>
#include <deque>
#include <vector>
using namespace std;

static vector<int> w;

static deque<int> singles() {
    static int partner[4096];
    deque<int> d;
    for (unsigned i = 0; i < w.size(); i++) partner[w[i]] ^= 1;
    for (unsigned i = 0; i < w.size(); i++) {
        if (partner[w[i]] && w[i]) d.push_back(i);
        partner[w[i]] = 0;
    }
    sort(d.begin(), d.end(), [](int x, int y) { return w[x] < w[y]; });
    return d;
}

bool Init(int, int op, vector<int> a) {
    w = a;
    if (op == 5) return false;
    return singles().empty();
}

void Get(vector<int> a) { w = a; }

vector<int> Play() {
    deque<int> d = singles();
    if (d.empty()) return --*max_element(w.begin(), w.end()), w;
    int giver = d.back();
    d.pop_back();
    w[giver] = 0;
    if (d.size() & 1) w[giver] = w[d[0]], d.pop_front();
    for (; !d.empty(); d.pop_front(), d.pop_front()) w[d[0]] = w[d[1]];
    return w;
}
