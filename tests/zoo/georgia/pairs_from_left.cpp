// Pairs the pieces from the left, so with an odd count the rightmost is ignored.
// fault: wrong-answer
// smallest: 2
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int games;
    cin >> games;
    while (games--) {
        size_t n;
        cin >> n;
        vector<int> cell(n);
        for (int& c : cell) cin >> c;
        sort(cell.begin(), cell.end());
        int nim = 0;
        for (size_t i = 1; i < n; i += 2) nim ^= cell[i] - cell[i - 1] - 1;
        cout << (nim ? "Georgia" : "Bob") << " will win" << endl;
    }
}
