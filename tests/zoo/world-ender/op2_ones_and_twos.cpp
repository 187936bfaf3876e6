// A special case for subtask 2 counts only ones and twos, though the adversary can deal a pile up to three.
// fault: illegal-move
// smallest: 2 2
#include <algorithm>
#include <vector>
using namespace std;

int subtask;
vector<int> b;

int howMany(int x) { return count(b.begin(), b.end(), x); }
void change(int x, int y) { *find(b.begin(), b.end(), x) = y; }

vector<int> oddValues() {
    vector<char> f(4001);
    int hi = 0;
    for (int x : b) f[x] ^= 1, hi = max(hi, x);
    vector<int> r;
    for (; hi > 0; hi--) if (f[hi]) r.push_back(hi);
    return r;
}

bool Init(int, int op, vector<int> a) {
    subtask = op, b = a;
    return oddValues().empty();
}

void Get(vector<int> a) { b = a; }

vector<int> Play() {
    if (subtask == 2) {
        if (howMany(2) % 2) change(2, howMany(1) % 2);
        else if (howMany(1) % 2) change(1, 0);
        return b;
    }
    vector<int> r = oddValues();
    if (r.size() % 2) r.push_back(0);
    change(r[0], r.back());
    for (size_t i = 1; i + 1 < r.size(); i += 2) change(r[i + 1], r[i]);
    return b;
}
