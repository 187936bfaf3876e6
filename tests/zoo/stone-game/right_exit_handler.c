// Leaks a list node per match, stops only at the closing 0, and prints its answers recursively from an atexit handler.
// fault: none
#include <stdio.h>
#include <stdlib.h>

struct answer { struct answer *earlier; int wins; };
static struct answer *latest;

static void unwind(const struct answer *a) {
    if (a == NULL) return;
    unwind(a->earlier);
    printf("%d\n", a->wins);
}

static void report(void) {
    unwind(latest);
    latest = NULL;
    putchar('\n');
}

int main(void) {
    atexit(report);
    for (int n = 1;;) {
        unsigned long long half[2] = {0, 0};
        if (scanf("%d", &n) == 1 && n == 0) exit(EXIT_SUCCESS);
        for (int i = 0, size; i < n; i++)
            if (scanf("%d", &size) == 1) half[size / 64] ^= 1ULL << size % 64;
        struct answer *a = malloc(sizeof *a);
        *a = (struct answer){latest, half[0] || half[1]};
        latest = a;
    }
}
