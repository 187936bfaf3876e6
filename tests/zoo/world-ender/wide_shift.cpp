// A quick filter before the real role test shifts a 64-bit word by the pile size.
// fault: undefined-behavior
// smallest: 64
#include <algorithm>
#include <functional>
#include <vector>
using namespace std;
using u64 = unsigned long long;

vector<int> t;

bool Init(int n, int, vector<int> a) {
    t = a;
    u64 signature = 0;
    for (int e : a) signature ^= 1ULL << e;
    if (signature || n % 2) return false;
    sort(a.begin(), a.end());
    for (int i = 1; i < n; i += 2)
        if (a[i - 1] < a[i]) return false;
    return true;
}

void Get(vector<int> a) { t = move(a); }

vector<int> Play() {
    vector<int> key;
    for (size_t i = 0; i < t.size(); i++)
        if (t[i]) key.push_back(t[i] * 2048 + i);
    stable_sort(key.begin(), key.end(), greater<int>());
    if (key.size() & 1) key.push_back(0);
    t[key[0] % 2048] = key.back() / 2048;
    for (size_t i = 2; i < key.size(); i += 2) t[key[i] % 2048] = key[i - 1] / 2048;
    return t;
}
