// Combines the gaps with `|` instead of `^`, so Bob wins only when every pair is closed.
// fault: wrong-answer
// smallest: 2 3 5
#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *x, const void *y) { return *(const int *)x - *(const int *)y; }

int main(void)
{
    int t, n, p[1001] = {0};
    if (scanf("%d", &t) != 1) return 0;
    for (; t > 0 && scanf("%d", &n) == 1; t--) {
        int sg = 0;
        for (int i = 1; i <= n; i++) scanf("%d", p + i);
        qsort(p + 1, n, sizeof *p, ascending);
        for (; n > 0; n -= 2) sg |= p[n] - p[n - 1] - 1;
        puts(sg == 0 ? "Bob will win" : "Georgia will win");
    }
    return 0;
}
