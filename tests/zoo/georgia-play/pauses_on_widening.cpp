// A getchar used for stepping through matches survives in the branch that answers a widened pair.
// fault: stdio
// smallest: 2 3
#include <cstdio>
#include <vector>

std::vector<int> mine;
int widened, by;

int between(int k) { return k == 0 ? mine[0] - 1 : mine[k] - mine[k - 1] - 1; }

int sg(int k) { return k < 0 ? 0 : between(k) ^ sg(k - 2); }

bool Init(int n, int, std::vector<int> a) {
   mine = a;
   widened = -1;
   return sg(n - 1) == 0;
}

void Get(std::vector<int> a) {
   widened = -1;
   for (int k = int(a.size()) - 2; k >= 0; k -= 2)
      if (a[k] != mine[k]) widened = k + 1, by = mine[k] - a[k];
   mine = a;
}

std::vector<int> Play() {
   if (widened >= 0) {
      std::getchar();
      mine[widened] -= by;
      return mine;
   }
   int k = mine.size() - 1, all = sg(k);
   while ((between(k) ^ all) >= between(k)) k -= 2;
   mine[k] += (between(k) ^ all) - between(k);
   return mine;
}
