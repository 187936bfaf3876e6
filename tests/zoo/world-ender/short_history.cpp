// Logs each move of a match in a checked array sized for 2000 piles instead of 4000 calls.
// fault: crash
// smallest: 1000 1001
#include <array>
#include <numeric>
#include <vector>

std::array<int, 2000> totals;
unsigned turn;
std::vector<int> shards;

static void note() { totals.at(turn++) = std::accumulate(shards.begin(), shards.end(), 0); }

// Calls visit on one pile of every size that occurs an odd number of times, largest first.
template <class F> static void each_odd(F visit) {
    static int* holder[4001];
    int peak = 0;
    for (int& s : shards) {
        holder[s] = holder[s] ? nullptr : &s;
        peak = s > peak ? s : peak;
    }
    for (; peak > 0; holder[peak--] = nullptr)
        if (holder[peak]) visit(*holder[peak]);
}

bool Init(int, int, std::vector<int> a) {
    turn = 0;
    shards = a;
    bool second = true;
    each_odd([&](int&) { second = false; });
    return second;
}

void Get(std::vector<int> a) {
    shards = a;
    note();
}

std::vector<int> Play() {
    int *largest = nullptr, carry = 0;
    each_odd([&](int& s) {
        if (!largest) largest = &s;
        else if (carry) s = carry, carry = 0;
        else carry = s;
    });
    *largest = carry;
    note();
    return shards;
}
