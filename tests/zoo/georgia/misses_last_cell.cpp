// Walks the strip down from cell 9999, so a piece on cell 10000 is never seen.
// fault: wrong-answer
// smallest: 10000
#include <bitset>
#include <iostream>

constexpr int CELLS = 10000;

int main()
{
    int T, N;
    for (std::cin >> T; T-- && std::cin >> N;)
    {
        std::bitset<CELLS + 1> strip;
        for (int P; N-- && std::cin >> P;) strip.set(P);
        int result = 0, run = 0;
        bool inside = false;
        for (int c = CELLS - 1; c >= 1; --c)
        {
            if (strip[c]) result ^= run, run = 0, inside = !inside;
            else if (inside) ++run;
        }
        std::cout << (result != run ? "Georgia will win\n" : "Bob will win\n");
    }
}
