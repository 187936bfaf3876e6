// Leaves its search by throwing an exception that it catches itself, and keeps every match on the heap for good.
// fault: none
#include <vector>

struct Found { unsigned index; int cell; };

class Match {
public:
    std::vector<int> pieces;

    template <typename Visitor> void pairs(Visitor visit) const {
        for (unsigned r = pieces.size(); r >= 1; r -= r >= 2 ? 2 : 1)
            visit(r - 1, r >= 2 ? pieces[r - 2] + 1 : 1, pieces[r - 1]);
    }
    int grundy() const {
        int g = 0;
        pairs([&g](unsigned, int floor, int cell) { g ^= cell - floor; });
        return g;
    }
};

Match* current;

bool Init(int, int, std::vector<int> a) {
    current = new Match{a};
    return current->grundy() == 0;
}

void Get(std::vector<int> a) { current->pieces = a; }

std::vector<int> Play() {
    try {
        const int g = current->grundy();
        current->pairs([g](unsigned index, int floor, int cell) {
            const int goal = floor + ((cell - floor) ^ g);
            if (goal < cell) throw Found{index, goal};
        });
    } catch (const Found& move) {
        current->pieces[move.index] = move.cell;
    }
    return current->pieces;
}
