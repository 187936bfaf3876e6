// Chooses at random, from a fixed seed, among all the winning moves, including those that widen a pair.
// fault: none
#include <cstdint>
#include <vector>

namespace {
struct Slide { int piece, distance; };
std::vector<int> at;
std::uint64_t seed = 88172645463325252u;

int free_left(int i) { return at[i] - 1 - (i > 0 ? at[i - 1] : 0); }

std::vector<Slide> winning() {
    const int n = at.size();
    int x = 0;
    for (int i = (n + 1) % 2; i < n; i += 2) x ^= free_left(i);
    std::vector<Slide> slides;
    for (int i = (n + 1) % 2; i < n; i += 2) {
        const int change = (free_left(i) ^ x) - free_left(i);
        if (change < 0) slides.push_back({i, -change});
        if (change > 0 && i > 0 && change <= free_left(i - 1)) slides.push_back({i - 1, change});
    }
    return slides;
}
}  // namespace

bool Init(int, int, std::vector<int> a) {
    at.swap(a);
    return winning().empty();
}

void Get(std::vector<int> a) { at.swap(a); }

std::vector<int> Play() {
    seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
    const auto slides = winning();
    const Slide s = slides[seed % slides.size()];
    at[s.piece] -= s.distance;
    return at;
}
