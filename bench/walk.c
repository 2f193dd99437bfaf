/* Times the embedded evaluator on every hand of seven cards, and prints the seconds and the sum of
 * the strengths. */
#include <stdio.h>
#include <time.h>

#include "pokerodds.h"

#define WITH(hand, at) po_join(hand, card[at])
static po_hand card[52];

/* Returns the sum of the strengths of the hands that three more cards make, from `first` up. */
static uint64_t walk(po_hand four, int first) {
    uint64_t total = 0;
    for (int e = first; e < 52; e++) {
        const po_hand five = WITH(four, e);
        for (int f = e + 1; f < 52; f++) {
            const po_hand six = WITH(five, f);
            for (int g = f + 1; g < 52; g++)
                total += (uint64_t)po_lookup(&po_holdem, WITH(six, g), 7);
        }
    }
    return total;
}

int main(void) {
    for (int at = 0; at < 52; at++) card[at] = po_card(&po_holdem, at);
    const clock_t start = clock();
    uint64_t total = 0;
    for (int a = 0; a < 52; a++)
        for (int b = a + 1; b < 52; b++)
            for (int c = b + 1; c < 52; c++)
                for (int d = c + 1; d < 52; d++)
                    total += walk(WITH(WITH(WITH(WITH(po_empty(), a), b), c), d), d + 1);
    printf("%f %.0f\n", (double)(clock() - start) / CLOCKS_PER_SEC, (double)total);
    return 0;
}
