// Allocates and clears a 2 MiB scratch table on every move and never frees it.
// fault: memory
// smallest: 1 *384
// options: --time-limit 10s
#include <vector>

struct Scratch {
    int slot[1 << 18];
    int list[1 << 18];
};

static std::vector<int> position;
Scratch* scratch;

bool Init(int, int, std::vector<int> a) {
    std::vector<bool> odd(2001);
    int unpaired = 0;
    for (int size : a) {
        odd[size].flip();
        unpaired += odd[size] ? 1 : -1;
    }
    position = a;
    return unpaired == 0;
}

void Get(std::vector<int> a) { position = a; }

std::vector<int> Play() {
    scratch = new Scratch();
    int number = 0;
    for (int size : position) {
        ++number;
        scratch->slot[size] = scratch->slot[size] ? 0 : number;
    }
    int *begin = scratch->list, *end = begin;
    for (int size = 1; size <= 4000; ++size)
        if (scratch->slot[size]) *end++ = scratch->slot[size] - 1;
    --end;
    position[*end] = (end - begin) % 2 ? position[*begin++] : 0;
    for (; begin < end; begin += 2) position[begin[0]] = position[begin[1]];
    return position;
}
