// Init compares neighbouring piles without sorting them first.
// fault: wrong-role, lost
// smallest: 1 2 1 2
#include <algorithm>
#include <vector>
using namespace std;
int N, A[2005], at[4005], q[2005];
bool Init(int n, int op, vector<int> a)
{
	N = n;
	copy(a.begin(), a.end(), A);
	if (n & 1) return 0;
	for (int i = 0; i < n; i += 2)
		if (A[i] != A[i + 1]) return 0;
	return 1;
}
void Get(vector<int> a)
{
	copy(a.begin(), a.end(), A);
}
vector<int> Play()
{
	int m = 0, big = max_element(A, A + N) - A;
	for (int i = 0; i < N; i++)
		if (A[i]) at[A[i]] = at[A[i]] ? 0 : i + 1;
	for (int v = A[big]; v; v--)
		if (at[v]) q[m++] = at[v] - 1, at[v] = 0;
	if (!m) A[big]--;
	else A[q[0]] = m & 1 ? 0 : A[q[m - 1]];
	for (int i = 1; i + 1 < m; i += 2) A[q[i + 1]] = A[q[i]];
	return vector<int>(A, A + N);
}
