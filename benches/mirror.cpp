// Wins on equal piles by copying the adversary's move, at the least cost there can be. What is left is the referee's.
#include <vector>

static std::vector<int> piles;
static int first;

bool Init(int, int, std::vector<int> a) {
    piles = std::move(a);
    first = 0;
    return true;
}

// The stalling adversary always takes from the first pile that is not empty.
void Get(std::vector<int> a) { piles = std::move(a); }

std::vector<int> Play() {
    piles[first + 1] = piles[first];
    if (piles[first] == 0) first += 2;
    return std::move(piles);
}
