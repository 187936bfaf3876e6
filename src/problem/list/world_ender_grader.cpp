// A grader for World Ender (Luogu P11133), written by `pilefuzz export`.
//
//     g++ -o game grader.cpp game.cpp -O2 -std=c++14
//     ./game < test001.in
//
// It prints AC or WA, and the reason for a WA on standard error. The adversary wins whenever it can. Otherwise it follows
// policy (m + d) mod 6 in match m, counted from 0, where d is how many piles of the start are larger than the next.
#include <algorithm>
#include <cstdio>
#include <map>
#include <random>
#include <vector>

bool Init(int n, int op, std::vector<int> a);
void Get(std::vector<int> a);
std::vector<int> Play();

namespace {

using Piles = std::vector<int>;
enum Policy { STALL, GROW, SPREAD, RANDOM, OPTIMAL, EMPTY, POLICIES };

const int MAX_PILES = 2000, MAX_SHARDS = 4000;
// Under op 4 and 5 pairing does not decide the game, and positions of up to this many shards are solved exactly.
const int SOLVED = 16;
int op;

long long total(const Piles& piles) {
    long long sum = 0;
    for (int pile : piles) sum += pile;
    return sum;
}

// The rule that a move breaks, or null.
const char* broken_rule(const Piles& before, const Piles& after) {
    if (after.size() != before.size()) return "illegal move: the number of piles changed";
    int shrunk = 0;
    for (size_t i = 0; i < after.size(); i++) {
        if (after[i] < 0) return "illegal move: a pile is negative";
        if (before[i] == 0 && after[i] > 0) return "illegal move: an empty pile received shards";
        shrunk += after[i] < before[i];
    }
    if (shrunk != 1) return "illegal move: exactly one pile must shrink";
    return total(after) < total(before) ? nullptr : "illegal move: no shard was discarded";
}

// One pile of each size that an odd number of piles have, smallest first. None means that the mover loses the full game.
std::vector<int> unpaired(const Piles& piles) {
    std::vector<int> holder(*std::max_element(piles.begin(), piles.end()) + 1, -1), odd;
    for (size_t i = 0; i < piles.size(); i++) holder[piles[i]] = holder[piles[i]] < 0 ? i : -1;
    for (size_t size = 1; size < holder.size(); size++)
        if (holder[size] >= 0) odd.push_back(holder[size]);
    return odd;
}

// Whether `wanted` holds after any move that op 4 or 5 leaves the adversary. If so, `piles` is that move.
template <class Test>
bool any_restricted_move(Piles& piles, Test wanted) {
    for (size_t from = 0; from < piles.size(); from++)
        for (size_t to = 0; to < piles.size(); to++)
            for (int rest = 0; rest < piles[from] && piles[to] > 0 && (op == 5 || to == from); rest++) {
                Piles next = piles;
                next[from] = 0;
                next[to] += rest;
                if (wanted(next)) return piles = next, true;
            }
    return false;
}

bool engine_wins(Piles piles);

// Whether the engine wins by dealing up to `shards` to the piles from `first` on.
bool wins_by_dealing(Piles& piles, size_t first, int shards) {
    Piles reply = piles;
    if (!any_restricted_move(reply, [](const Piles& next) { return !engine_wins(next); })) return true;
    for (size_t to = first; shards > 0 && to < piles.size(); to++) {
        piles[to]++;
        bool wins = wins_by_dealing(piles, to, shards - 1);
        piles[to]--;
        if (wins) return true;
    }
    return false;
}

// With the engine to move, against the restricted adversary.
bool engine_wins(Piles piles) {
    static std::map<Piles, bool> known;
    if (!unpaired(piles).empty()) return true;
    piles.erase(std::remove(piles.begin(), piles.end(), 0), piles.end());
    std::sort(piles.begin(), piles.end());
    if (known.count(piles)) return known[piles];
    bool wins = false;
    for (size_t from = 0; from < piles.size() && !wins; from += 2) {
        Piles next = piles;
        next[from] = 0;
        wins = wins_by_dealing(next, 0, piles[from] - 1);
    }
    return known[piles] = wins;
}

// Only needed under op 4 and 5: elsewhere, an engine that lets the adversary win has already failed.
bool try_to_win(Piles& piles) {
    std::vector<int> odd = unpaired(piles);
    if (odd.empty()) return false;
    if (total(piles) <= SOLVED && any_restricted_move(piles, [](const Piles& next) { return !engine_wins(next); })) return true;
    if (odd.size() > (op == 5 ? 3 : 2)) return false;
    if (odd.size() == 3) piles[odd[0]] = piles[odd[1]];
    piles[odd.back()] = odd.size() == 2 ? piles[odd[0]] : 0;
    return true;
}

void adversary_moves(Piles& piles, Policy policy, std::minstd_rand& random) {
    if (try_to_win(piles)) return;
    std::vector<int> alive;
    for (size_t i = 0; i < piles.size(); i++)
        if (piles[i] > 0) alive.push_back(i);
    auto largest_but = [&](int except) {
        int best = except;
        for (int i : alive)
            if (i != except && (best == except || piles[i] > piles[best])) best = i;
        return best;
    };
    auto any_pile = [&] { return alive[random() % alive.size()]; };

    int largest = largest_but(-1);
    int from = policy == STALL || policy == EMPTY ? alive[0] : policy == GROW ? largest_but(largest) : largest;
    if (policy == RANDOM) from = any_pile();
    piles[from] -= policy == EMPTY ? piles[from] : policy == RANDOM ? 1 + random() % piles[from] : 1;
    bool may_deal = op != 4;
    auto deal = [&](int to, int shards) {
        if (!may_deal || to == from) return;
        if (op == 5) shards = piles[from], may_deal = false;
        shards = std::min(shards, piles[from]);
        piles[from] -= shards;
        piles[to] += shards;
    };
    if (policy == GROW) deal(largest, MAX_SHARDS);
    if (policy == SPREAD)
        for (int to : alive) deal(to, 1);
    if (policy == RANDOM)
        for (int deals = random() % 4; deals > 0; deals--) {
            int to = any_pile();
            deal(to, random() % (piles[from] + 1));
        }
}

// Why the engine fails this match, or null. Each legal move discards a shard, so the calls need no count of their own.
const char* play_match(Piles piles, size_t number) {
    size_t descents = 0;
    unsigned seed = number;
    for (size_t i = 0; i < piles.size(); i++) {
        descents += i > 0 && piles[i - 1] > piles[i];
        seed = seed * 10007 + piles[i];
    }
    std::minstd_rand random(seed);
    bool pairing_decides = op != 4 && op != 5;
    bool second = Init(piles.size(), op, piles);
    if (pairing_decides && second != unpaired(piles).empty()) return "wrong role";
    for (bool engine_next = !second;; engine_next = false) {
        if (!engine_next) {
            adversary_moves(piles, Policy((number + descents) % POLICIES), random);
            if (total(piles) == 0) return "lost: the adversary took the last shard";
            Get(piles);
        }
        Piles next = Play();
        if (const char* rule = broken_rule(piles, next)) return rule;
        piles = next;
        if (total(piles) == 0) return nullptr;
        if (pairing_decides && !unpaired(piles).empty()) return "lost: the move gives up a won position";
    }
}

bool read_number(int& number, int low, int high) { return std::scanf("%d", &number) == 1 && low <= number && number <= high; }

bool read_input(std::vector<Piles>& starts) {
    int matches, piles;
    if (!read_number(matches, 1, MAX_PILES) || !read_number(op, 0, 6)) return false;
    while (matches-- > 0) {
        if (!read_number(piles, 1, MAX_PILES)) return false;
        starts.emplace_back(piles);
        for (int& pile : starts.back())
            if (!read_number(pile, 1, MAX_PILES)) return false;
    }
    return true;
}

}  // namespace

int main() {
    std::vector<Piles> starts;
    if (!read_input(starts)) return std::fputs("the input is cut short, or outside the limits\n", stderr), 2;
    // The last line end is left unread, so that an engine which reads standard input gives itself away.
    int unread = std::ungetc(std::getchar(), stdin);
    for (size_t number = 0; number < starts.size(); number++) {
        const char* fault = play_match(starts[number], number);
        if (std::ungetc(std::getchar(), stdin) != unread) fault = "the engine read standard input";
        if (fault) return std::fprintf(stderr, "match %zu: %s\n", number + 1, fault), std::puts("WA"), 0;
    }
    std::puts("AC");
}
