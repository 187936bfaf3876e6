// Ranks every pile by comparing it with every other on each move, which is too slow in a long match on many piles.
// fault: time
// smallest: 1x1200
#include <vector>
using namespace std;

int n, first_live, place[2000];
vector<int> h;

void rankPiles()
{
  first_live = 0;
  for (int i = 0; i < n; i++)
  {
    int below = 0;
    for (int j = 0; j < n; j++)
      if (h[j] < h[i] || (h[j] == h[i] && j < i)) below++;
    place[below] = i;
    if (h[i] == 0) first_live++;
  }
}

bool Init(int piles, int, vector<int> a)
{
  n = piles;
  h = a;
  rankPiles();
  for (int r = 1; r < n; r += 2)
    if (h[place[r]] != h[place[r - 1]]) return false;
  return n % 2 == 0;
}

void Get(vector<int> a)
{
  h = a;
  rankPiles();
}

vector<int> Play()
{
  rankPiles();
  int r = first_live;
  h[place[n - 1]] = (n - r) % 2 == 0 ? h[place[r++]] : 0;
  for (; r + 1 < n; r += 2) h[place[r]] = h[place[r + 1]];
  return h;
}
