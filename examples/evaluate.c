/* Use the evaluator from C or C++, with no Python at run time.
 *
 *     pokerodds export vendor
 *     cc -O3 -Ivendor evaluate.c vendor/pokerodds_holdem.c -o evaluate
 */
#include <stdio.h>

#include "pokerodds.h"

/* Whole hands: seven cards to a row. */
long total_strength(const uint8_t *cards, long hands) {
    long total = 0;
    for (long row = 0; row < hands; row++) total += po_evaluate(&po_holdem, cards + 7 * row, 7);
    return total;
}

int main(void) {
    const uint8_t cards[7] = {50, 46, 45, 31, 22, 8, 1}; /* Ah Kh Kd 9s 7h 4c 2d */
    printf("strength: %ld\n", total_strength(cards, 1));

    /* A card at a time: the first six are added once, and each river once. */
    const uint8_t known[6] = {50, 46, 42, 22, 0, 5}; /* Ah Kh on Qh 7h 2c 3d */
    po_hand turn = po_empty();
    for (int i = 0; i < 6; i++) turn = po_add(&po_holdem, turn, known[i]);
    int flushes = 0;
    for (int river = 0; river < 52; river++) {
        const int strength = po_strength(&po_holdem, po_add(&po_holdem, turn, river));
        flushes += strength != PO_INVALID && po_category(&po_holdem, strength) == 5;
    }
    printf("rivers that make a flush: %d\n", flushes);
    return 0;
}
