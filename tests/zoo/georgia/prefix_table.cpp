// Keeps a row of prefix counts over the whole strip for every piece, 40 MB for a full match.
// fault: memory
// smallest: 1..310
#include <iostream>
#include <vector>

// upto[i][c]: how many of the first i pieces stand on cells 1 to c.
int upto[1001][10001];

int main() {
  int rounds = 0;
  std::cin >> rounds;
  for (int r = 0; r < rounds; r++) {
    int n = 0;
    std::cin >> n;
    for (int i = 1; i <= n; i++) {
      int at = 0;
      std::cin >> at;
      for (int c = 1; c <= 10000; c++) upto[i][c] = upto[i - 1][c] + (c >= at);
    }
    std::vector<int> empty_before(n + 1);
    for (int c = 1; c <= 10000; c++)
      if (upto[n][c] == upto[n][c - 1]) empty_before[upto[n][c]]++;
    int grundy = 0;
    for (int i = n - 1; i >= 0; i -= 2) grundy ^= empty_before[i];
    std::cout << (grundy > 0 ? "Georgia" : "Bob") << " will win\n";
  }
}
