// Names its globals after C library functions that it does not include: read, write, time, link, pipe and y1.
// fault: none
#include <vector>

int read[2000];   // the position that came in
int write[2000];  // the position going out
int time;         // a new number for every scan
int link[4001];   // a pile of each size
int pipe[4001];   // equal to time when the size is unpaired
int y1, piles;

void Get(std::vector<int> a) {
    ++time;
    y1 = 0;
    for (int i = 0; i < piles; ++i) {
        int s = write[i] = read[i] = a[i];
        link[s] = i;
        pipe[s] = pipe[s] == time ? 0 : time;
        if (s > y1) y1 = s;
    }
    while (y1 > 0 && pipe[y1] != time) --y1;
}

bool Init(int n, int, std::vector<int> a) {
    piles = n;
    Get(a);
    return y1 == 0;
}

std::vector<int> Play() {
    int open = 0;
    for (int s = y1 - 1; s > 0; --s) {
        if (pipe[s] != time) continue;
        if (open) write[link[s]] = open, open = 0;
        else open = read[link[s]];
    }
    write[link[y1]] = open;
    return std::vector<int>(write, write + piles);
}
