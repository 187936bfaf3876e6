// Tracks the parity of each size in one 64-bit word, so sizes 64 apart cancel.
// fault: wrong-answer
// smallest: 1 65
#include <stdint.h>
#include <stdio.h>

int main(void)
{
    unsigned piles, stones;
    while (scanf("%u", &piles) == 1 && piles != 0)
    {
        uint64_t mask = 0;
        do
        {
            scanf("%u", &stones);
            mask ^= UINT64_C(1) << (stones & 63);
        } while (--piles);
        puts(mask ? "1" : "0");
    }
    return 0;
}
