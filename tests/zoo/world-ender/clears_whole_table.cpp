// Wipes a 64 MB table of buckets in every Init, which is too slow over many matches.
// fault: time
// smallest: 1 *700
#include <cstring>
#include <vector>
#define ll long long
using namespace std;
ll box[4001][2001]; // box[v][0] piles have size v, and their indices follow
vector<int> c, o;
void Get(vector<int> a) {
    c = a, o.clear();
    int mx = 0;
    for (int i = 0; i < (int)c.size(); i++) if (c[i]) {
        box[c[i]][++box[c[i]][0]] = i;
        if (c[i] > mx) mx = c[i];
    }
    for (int v = 1; v <= mx; box[v++][0] = 0)
        if (box[v][0] & 1) o.push_back(box[v][1]);
}
bool Init(int n, int op, vector<int> a) {
    memset(box, 0, sizeof(box));
    Get(a);
    return o.empty();
}
vector<int> Play() {
    int t = o.size() - 1;
    c[o[t]] = t & 1 ? c[o[0]] : 0;
    for (int i = t & 1; i < t; i += 2) c[o[i]] = c[o[i + 1]];
    return c;
}
