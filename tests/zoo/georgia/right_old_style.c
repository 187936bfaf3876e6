// Old-style C with K&R definitions, register variables and goto, ending each line with a space and CR LF.
// fault: none
#include <stdio.h>

static int v[1002];

static void insert(n, x)
int n, x;
{
	register int j = n;
again:
	if (v[j - 1] > x) {
		v[j] = v[j - 1];
		j--;
		goto again;
	}
	v[j] = x;
}

int main(argc, argv)
int argc;
char **argv;
{
	int t, n, x;
	register int i, s;

	if (scanf("%d", &t) < 1)
		return (0);
	while (t-- > 0 && scanf("%d", &n) > 0) {
		for (i = 1; i <= n && scanf("%d", &x) > 0; i++)
			insert(i, x);
		for (s = 0, i = 2 - n % 2; i <= n; i += 2)
			s ^= v[i] - v[i - 1] - 1;
		(void) printf("%s will win \r\n", s ? "Georgia" : "Bob");
	}
	return (0);
}
