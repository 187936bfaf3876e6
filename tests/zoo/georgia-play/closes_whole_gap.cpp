// Finds the right pair but closes it completely instead of leaving the gap that zeroes the xor.
// fault: lost
// smallest: 2 3 6
#include <vector>

struct Strip {
  std::vector<int> cells;  // cells[0] is the wall
  int width(unsigned right) const { return cells[right] - cells[right - 1] - 1; }
  unsigned first() const { return 1 + cells.size() % 2; }
  int nim() const {
    int sum = 0;
    for (unsigned r = first(); r < cells.size(); r += 2) sum ^= width(r);
    return sum;
  }
};
static Strip strip;

void Get(std::vector<int> a) {
  strip.cells.assign(1, 0);
  strip.cells.insert(strip.cells.end(), a.begin(), a.end());
}

bool Init(int, int, std::vector<int> a) {
  Get(a);
  return !strip.nim();
}

std::vector<int> Play() {
  const int sum = strip.nim();
  unsigned r = strip.first();
  while ((strip.width(r) ^ sum) > strip.width(r)) r += 2;
  strip.cells[r] -= strip.width(r);
  return {strip.cells.begin() + 1, strip.cells.end()};
}
