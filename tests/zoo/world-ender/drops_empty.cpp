// Get throws away the empty piles, so the next reply is too short.
// fault: illegal-move
// smallest: 1 1
#include <algorithm>
#include <vector>

typedef std::vector<int> Row;
static Row kept;

static bool smaller(const int* x, const int* y) { return *x < *y; }

bool Init(int n, int, Row a) {
  kept = a;
  std::sort(a.begin(), a.end());
  while (n >= 2 && a[n - 1] == a[n - 2]) n -= 2;
  return n == 0;
}

void Get(Row a) {
  a.erase(std::remove(a.begin(), a.end(), 0), a.end());
  kept = a;
}

Row Play() {
  std::vector<int*> by_size;
  for (int& pile : kept) by_size.push_back(&pile);
  std::sort(by_size.begin(), by_size.end(), smaller);
  int** lo = by_size.data();
  int** hi = &by_size.back();
  **hi = (hi - lo) % 2 ? **lo++ : 0;
  for (; lo != hi; lo += 2) *lo[0] = *lo[1];
  return kept;
}
