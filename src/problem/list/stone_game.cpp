// The first player loses exactly when the piles split into pairs of equal size.
#include <cstdio>
#include <set>

int main() {
    for (int piles; std::scanf("%d", &piles) == 1 && piles > 0;) {
        std::set<int> unpaired;
        for (int size; piles-- > 0 && std::scanf("%d", &size) == 1;)
            if (!unpaired.erase(size)) unpaired.insert(size);
        std::puts(unpaired.empty() ? "0" : "1");
    }
}
