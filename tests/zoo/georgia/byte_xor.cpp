// Accumulates the xor in a char, which drops every bit above the eighth.
// fault: wrong-answer
// smallest: 257
#include <cstdio>
#include <queue>

char nim_sum(std::priority_queue<int>& q) {
  char sum = 0;
  while (!q.empty()) {
    int right = q.top(), left = 0;
    q.pop();
    if (!q.empty()) left = q.top(), q.pop();
    sum ^= right - left - 1;
  }
  return sum;
}

int next_int() {
  int x = 0;
  return std::scanf("%d", &x) == 1 ? x : 0;
}

int main() {
  for (int t = next_int(); t; --t) {
    std::priority_queue<int> q;
    for (int n = next_int(); n; --n) q.push(next_int());
    std::printf("%s will win\n", nim_sum(q) ? "Georgia" : "Bob");
  }
}
