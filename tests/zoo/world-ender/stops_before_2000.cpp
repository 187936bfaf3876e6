// The role test scans sizes with `< 2000`, so it never sees a pile of exactly 2000.
// fault: wrong-role, lost
// smallest: 2000
#include <bitset>
#include <vector>
using std::vector;

const int MAX_START = 2000, MAX_PILE = 4000;
vector<int> board;
int owner[MAX_PILE + 1];

std::bitset<MAX_PILE + 1> oddSizes() {
    std::bitset<MAX_PILE + 1> bits;
    int index = 0;
    for (int size : board) bits.flip(size), owner[size] = index++;
    return bits;
}

bool Init(int, int, vector<int> a) {
    board = a;
    auto bits = oddSizes();
    for (int size = 1; size < MAX_START; size++)
        if (bits[size]) return false;
    return true;
}

void Get(vector<int> a) { board = a; }

vector<int> Play() {
    auto bits = oddSizes();
    int source = -1, target = 0;
    for (int size = MAX_PILE, left = bits.reset(0).count(); left > 0; size--) {
        if (!bits[size]) continue;
        left--;
        if (source < 0) source = owner[size];
        else if (target == 0) target = size;
        else board[owner[size]] = target, target = 0;
    }
    board[source] = target;
    return board;
}
