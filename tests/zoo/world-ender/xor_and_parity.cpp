// Takes an even pile count with a zero xor as proof that the piles pair up.
// fault: wrong-role
// smallest: 1 2 4 7
#include <map>
#include <vector>
using namespace std;

vector<int> heap_of;

bool Init(int n, int, vector<int> a) {
    heap_of = a;
    int x = 0;
    for (int v : a) x ^= v;
    return n % 2 == 0 && x == 0;
}

void Get(vector<int> a) { heap_of = a; }

vector<int> Play() {
    static bool odd[4001];
    for (int v : heap_of) odd[v] = !odd[v];
    map<int, int> lone;
    for (int i = 0; i < (int)heap_of.size(); i++)
        if (odd[heap_of[i]]) odd[heap_of[i]] = false, lone[heap_of[i]] = i;
    lone.erase(0);
    auto top = prev(lone.end()), it = lone.begin();
    heap_of[top->second] = lone.size() % 2 ? 0 : (it++)->first;
    while (it != top) {
        int low = (it++)->second;
        heap_of[low] = (it++)->first;
    }
    return heap_of;
}
