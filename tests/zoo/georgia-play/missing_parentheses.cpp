// Writes `gap ^ x < gap`, which compares before it xors, and so picks a pair that it cannot narrow.
// fault: illegal-move
// smallest: 3 4 6
#include <vector>
using namespace std;

vector<int> p;

int gap(int i) { return p[i] - (i ? p[i - 1] : 0) - 1; }

int total() {
    int x = 0;
    for (int i = p.size() - 1; i >= 0; i -= 2) x ^= gap(i);
    return x;
}

bool Init(int, int, vector<int> a) { p = a; return total() == 0; }

void Get(vector<int> a) { p = a; }

vector<int> Play() {
    int x = total();
    for (int i = p.size() - 1; i >= 0; i -= 2)
        if (gap(i) ^ x < gap(i)) {
            p[i] -= gap(i) - (gap(i) ^ x);
            break;
        }
    return p;
}
