// The bucket scan stops at the largest starting size, though a pile can grow past it in play.
// fault: illegal-move, lost
// smallest: 1001 1001
#include <cstring>
#include <vector>
using namespace std;

const int V = 2000;
vector<int> cur;
short bucket[2 * V + 5];
int stk[V + 5], top;

void collect() {
	memset(bucket, -1, sizeof bucket);
	for (int i = cur.size() - 1; i >= 0; --i) {
		short &b = bucket[cur[i]];
		b = ~b ? -1 : i;
	}
	top = 0;
	for (int v = 1; v <= V; ++v) if (~bucket[v]) stk[++top] = bucket[v];
}

bool Init(int, int, vector<int> a) { cur = a; collect(); return !top; }

void Get(vector<int> a) { cur = a; collect(); }

vector<int> Play() {
	if (top) {
		int from = stk[top--];
		for (; top >= 2; top -= 2) cur[stk[top - 1]] = cur[stk[top]];
		cur[from] = top ? cur[stk[1]] : 0;
	}
	return cur;
}
