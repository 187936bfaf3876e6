// A minimal home-made grader: grader SEED COUNT plays small random matches and exits 1 on a failure.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

bool Init(int n, int op, std::vector<int> a);
void Get(std::vector<int> a);
std::vector<int> Play();

static bool paired(std::vector<int> a) {
    std::sort(a.rbegin(), a.rend());
    for (size_t i = 0; i < a.size() && a[i]; i += 2)
        if (i + 1 == a.size() || a[i] != a[i + 1]) return false;
    return true;
}

static int total(const std::vector<int>& a) { return std::accumulate(a.begin(), a.end(), 0); }

static int shards;

static bool wins(std::minstd_rand& rng) {
    std::vector<int> a(1 + rng() % 8);
    for (int& v : a) v = 1 + rng() % 8;
    shards = total(a);
    auto pile = [&] {
        size_t i;
        do i = rng() % a.size();
        while (!a[i]);
        return i;
    };
    bool second = Init(a.size(), 6, a);
    if (second != paired(a)) return false;
    for (bool engine = !second; total(a); engine = !engine) {
        if (engine) {
            std::vector<int> b = Play();
            if (total(b) >= total(a) || !paired(b)) return false;
            a = b;
        } else {
            size_t from = pile(), to = pile();
            int rest = rng() % a[from];
            a[from] = 0;
            a[to] += rest;
            Get(a);
        }
    }
    return true;
}

int main(int, char** argv) {
    std::seed_seq seed{std::atoi(argv[1])};
    std::minstd_rand rng(seed);
    for (int i = 1, count = std::atoi(argv[2]); i <= count; i++)
        if (!wins(rng)) return std::printf("match %d of seed %s failed, on %d shards\n", i, argv[1], shards), 1;
}
