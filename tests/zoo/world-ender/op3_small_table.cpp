// Sizes its table by the subtask's starting limit, so a pile grown past 100 in subtask 3 throws.
// fault: crash
// smallest: 51 51
#include <vector>
using namespace std;

class Solver {
 public:
  explicit Solver(int limit = 0) : limit_(limit) {}
  void Load(const vector<int>& a) {
    a_ = a;
    vector<int> seen(limit_ + 1, -1);
    for (int i = 0; i != static_cast<int>(a.size()); ++i) {
      int& entry = seen.at(a[i]);
      entry = entry == -1 ? i : -1;
    }
    odd_.clear();
    for (int v = limit_; v >= 1; --v)
      if (seen[v] != -1) odd_.push_back(seen[v]);
  }
  bool Paired() const { return odd_.empty(); }
  vector<int> Move() {
    a_[odd_[0]] = odd_.size() % 2 ? 0 : a_[odd_.back()];
    for (size_t j = 2; j < odd_.size(); j += 2) a_[odd_[j]] = a_[odd_[j - 1]];
    return a_;
  }

 private:
  int limit_;
  vector<int> a_, odd_;
} solver;

bool Init(int, int op, vector<int> a) {
  solver = Solver(op == 3 ? 100 : 4000);
  solver.Load(a);
  return solver.Paired();
}
void Get(vector<int> a) { solver.Load(a); }
vector<int> Play() { return solver.Move(); }
