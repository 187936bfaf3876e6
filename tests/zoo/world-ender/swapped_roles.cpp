// Init returns true to mean "I win by moving first", the opposite of the statement.
// fault: wrong-role, lost
// smallest: 1
#include <algorithm>
#include <vector>

static std::vector<int> now;

static std::vector<int> unmatched() {
  std::vector<int> waiting(*std::max_element(now.begin(), now.end()) + 1, -1), out;
  for (size_t i = 0; i < now.size(); ++i) waiting[now[i]] = waiting[now[i]] < 0 ? int(i) : -1;
  for (size_t v = 1; v < waiting.size(); ++v)
    if (waiting[v] >= 0) out.push_back(waiting[v]);
  return out;
}

bool Init(int, int, std::vector<int> a) {
  now = a;
  return !unmatched().empty();
}

void Get(std::vector<int> a) { now = a; }

std::vector<int> Play() {
  std::vector<int> u = unmatched();
  if (u.empty()) {
    --*std::max_element(now.begin(), now.end());
    return now;
  }
  size_t skip = 1 - u.size() % 2;
  now[u.back()] = skip ? now[u[0]] : 0;
  for (size_t k = skip; k + 2 < u.size(); k += 2) now[u[k]] = now[u[k + 1]];
  return now;
}
