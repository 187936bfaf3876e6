// An assertion on the input uses `<` for the largest pile, which the statement allows.
// fault: crash
// smallest: 100
#include <algorithm>
#include <cassert>
#include <cstdio>

const int kMaxPiles = 10, kMaxStones = 100;

int main() {
  int a[kMaxPiles], n;
  while (std::scanf("%d", &n) == 1 && n != 0) {
    assert(1 <= n && n <= kMaxPiles);
    for (int* p = a; p != a + n; ++p) {
      std::scanf("%d", p);
      assert(1 <= *p && *p < kMaxStones);
    }
    std::sort(a, a + n);
    while (n > 1 && a[n - 1] == a[n - 2]) n -= 2;
    std::puts(n ? "1" : "0");
  }
}
