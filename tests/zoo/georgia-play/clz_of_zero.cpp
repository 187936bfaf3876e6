// Takes the top bit of the xor with __builtin_clz even when the xor is zero and the result goes unused.
// fault: undefined-behavior
// smallest: 1
#include <vector>
using std::vector;

vector<int> coin, room;
unsigned parity;
int leading;

static void survey(const vector<int>& a) {
    coin = a;
    room.assign(a.size(), 0);
    parity = 0;
    int wall = 0;
    for (unsigned i = 0; i < a.size(); wall = a[i++])
        if ((a.size() - i) & 1) parity ^= room[i] = a[i] - wall - 1;
    leading = __builtin_clz(parity);
}

bool Init(int, int, vector<int> a) { return survey(a), parity == 0; }

void Get(vector<int> a) { survey(a); }

vector<int> Play() {
    unsigned i = 0;
    while (!(room[i] & 0x80000000u >> leading)) ++i;
    coin[i] -= room[i] - int(room[i] ^ parity);
    return coin;
}
