// Gathers its answers in a buffer with one byte per match, though each takes two, and drops what does not fit.
// fault: wrong-answer
// smallest: 1 *501
#include <stdio.h>
#include <string.h>

#define MAX_MATCHES 1000

static int first_wins(int n) {
    int count[101], i, k;
    memset(count, 0, sizeof count);
    for (i = 0; i < n; ++i)
        if (scanf("%d", &k) == 1) ++count[k];
    for (k = 100; k > 0 && count[k] % 2 == 0; --k) continue;
    return k != 0;
}

int main(void) {
    char answers[MAX_MATCHES + 1] = "";
    int n;
    while (scanf("%d", &n) == 1 && n > 0)
        strncat(answers, first_wins(n) ? "1\n" : "0\n", sizeof answers - 1 - strlen(answers));
    fputs(answers, stdout);
    return 0;
}
