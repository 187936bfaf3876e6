// Sorts with `<=`, which is not a strict ordering, though libstdc++'s stable_sort happens to cope.
// fault: undefined-behavior
// smallest: 1
#include <algorithm>
#include <vector>

static std::vector<int> amount, order;

static bool before(int i, int j) { return amount[i] <= amount[j]; }

static void arrange(const std::vector<int>& a) {
    amount = a;
    order.clear();
    for (int i = a.size(); i-- > 0;)
        if (a[i]) order.push_back(i);
    std::stable_sort(order.begin(), order.end(), before);
}

static int& nth(int k) { return amount[order[k]]; }

bool Init(int n, int, std::vector<int> a) {
    arrange(a);
    int k = 0;
    while (k + 1 < n && nth(k) == nth(k + 1)) k += 2;
    return k == n;
}

void Get(std::vector<int> a) { arrange(a); }

std::vector<int> Play() {
    const int last = order.size() - 1;
    for (int k = last - 1; k >= 1; k -= 2) nth(k - 1) = nth(k);
    nth(last) = last % 2 ? nth(0) : 0;
    return amount;
}
