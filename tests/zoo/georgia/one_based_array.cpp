// Stores the pieces from index 1 in an array of 1000, so the thousandth lands just past its end.
// fault: undefined-behavior
// smallest: 1..1000
#include <algorithm>
#include <cstdio>
using namespace std;

void solve() {
    int n, s = 0;
    scanf("%d", &n);
    int* pos = new int[1000];
    pos[0] = 0;
    for (int i = 1; i <= n; ++i) scanf("%d", &pos[i]);
    sort(pos + 1, pos + n + 1);
    for (int i = n; i >= 1; i -= 2) s ^= pos[i] - pos[i - 1] - 1;
    puts(s ? "Georgia will win" : "Bob will win");
    delete[] pos;
}

int main() {
    int T;
    scanf("%d", &T);
    while (T--) solve();
}
