// The flag that pads an odd count with cell 0 is never reset for the next match.
// fault: wrong-role, lost, illegal-move
// smallest: 1 / 1 3
#include <deque>
#include <vector>

static bool padded = false;
static std::deque<int> line;
static int value;

void Get(std::vector<int> a)
{
    line.assign(a.begin(), a.end());
    if (padded)
        line.push_front(0);
    value = 0;
    for (unsigned k = 1; k < line.size(); k += 2)
        value ^= line[k] - line[k - 1] - 1;
}

bool Init(int n, int, std::vector<int> a)
{
    if (n % 2 != 0)
        padded = true;
    Get(a);
    return value == 0;
}

std::vector<int> Play()
{
    for (unsigned k = 1; k < line.size() && value != 0; k += 2)
    {
        const int space = line[k] - line[k - 1] - 1, slide = space - (space ^ value);
        if (slide > 0)
            line[k] -= slide, value = 0;
    }
    return std::vector<int>(line.begin() + padded, line.end());
}
