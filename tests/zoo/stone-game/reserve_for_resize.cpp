// Calls reserve where it means resize, and indexes a vector that is still empty.
// fault: undefined-behavior
// smallest: 1
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    while (cin >> n, n > 0) {
        vector<int> pile;
        pile.reserve(n);
        for (int i = 0; i < n; i++) cin >> pile[i];
        bool first = false;
        for (int i = 0; i < n; i++) {
            int equal = 0;
            for (int j = 0; j < n; j++) equal += pile[i] == pile[j];
            if (equal % 2) first = true;
        }
        cout << first << endl;
    }
    return 0;
}
