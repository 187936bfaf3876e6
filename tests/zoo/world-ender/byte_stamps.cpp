// Avoids clearing a table by stamping it with the match number, but the stamps are single bytes.
// fault: wrong-role, lost
// smallest: 1 *255 / 1 1
#include <algorithm>
#include <set>
#include <vector>

namespace {
unsigned char stamp[2001];
int match_no;
std::vector<int> row;
int& pile(int size) { return *std::find(row.begin(), row.end(), size); }
}

bool Init(int, int, std::vector<int> a) {
    ++match_no;
    int open = 0;
    for (int v : a) {
        if (stamp[v] == match_no) stamp[v] = 0, --open;
        else stamp[v] = match_no, ++open;
    }
    row = a;
    return open == 0;
}

void Get(std::vector<int> a) { row = a; }

std::vector<int> Play() {
    std::set<int> odd;
    for (int v : row)
        if (v > 0 && !odd.erase(v)) odd.insert(v);
    if (odd.empty()) {
        *std::max_element(row.begin(), row.end()) -= 1;
        return row;
    }
    std::vector<int> d(odd.rbegin(), odd.rend());
    pile(d[0]) = d.size() % 2 == 0 ? d.back() : 0;
    for (unsigned k = 2; k < d.size(); k += 2) pile(d[k]) = d[k - 1];
    return row;
}
