// Logs to standard error from a static constructor, a static destructor and every call, and unties the C++ streams.
// fault: none
#include <cstdio>
#include <iostream>
#include <list>
#include <vector>

static struct Logger {
    std::vector<int> piles, odd;
    Logger() : odd(4001) {
        std::ios::sync_with_stdio(false);
        std::cerr << "engine loaded\n";
    }
    ~Logger() { std::fputs("engine unloaded\n", stderr); }
    std::list<int*> loose() {
        for (int p : piles) odd[p] = 1 - odd[p];
        std::list<int*> found;
        for (int& p : piles)
            if (odd[p]) {
                odd[p] = 0;
                if (p) found.push_back(&p);
            }
        found.sort([](int* x, int* y) { return *x > *y; });
        return found;
    }
} logged;

bool Init(int n, int op, std::vector<int> a) {
    std::fprintf(stderr, "Init: n = %d, op = %d, errors = 0\n", n, op);
    logged.piles = a;
    return logged.loose().empty();
}

void Get(std::vector<int> a) {
    std::fputs("Get\n", stderr);
    logged.piles = a;
}

std::vector<int> Play() {
    auto todo = logged.loose();
    std::fprintf(stderr, "Play: %zu unpaired\n", todo.size());
    int* top = todo.front();
    for (todo.pop_front(); todo.size() > 1; todo.pop_front()) {
        int goal = *todo.front();
        todo.pop_front();
        *todo.front() = goal;
    }
    *top = todo.empty() ? 0 : *todo.front();
    return logged.piles;
}
