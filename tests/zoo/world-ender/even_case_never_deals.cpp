// With an even count it lowers the largest unpaired pile to the smallest but forgets to level those between.
// fault: lost
// smallest: 1 2 3 4
#include <algorithm>
#include <vector>

struct Pile { int size, index; };
bool operator<(Pile l, Pile r) { return l.size < r.size; }

std::vector<int> state;

std::vector<Pile> leftovers() {
  std::vector<Pile> all, rest;
  for (int i = 0, n = state.size(); i < n; i++)
    if (state[i] > 0) all.push_back({state[i], i});
  std::sort(all.begin(), all.end());
  for (Pile p : all) {
    if (!rest.empty() && rest.back().size == p.size) rest.pop_back();
    else rest.push_back(p);
  }
  return rest;
}

void Get(std::vector<int> a) { state = a; }

bool Init(int, int, std::vector<int> a) { return Get(a), leftovers().empty(); }

std::vector<int> Play() {
  auto rest = leftovers();
  if (rest.empty()) {
    (*std::max_element(state.begin(), state.end()))--;
  } else if (rest.size() % 2 == 0) {
    state[rest.back().index] = rest.front().size;
  } else {
    state[rest.back().index] = 0;
    for (unsigned i = 1; i < rest.size(); i += 2) state[rest[i - 1].index] = rest[i].size;
  }
  return state;
}
