/* Random numbers from SplitMix64. Seeded deals depend on po_random and po_random_below, so those
 * never change. */
#ifndef PO_RANDOM_H
#define PO_RANDOM_H

#include "kernels/cards.h"

/* Advances the state, and returns 64 random bits. */
PO_INLINE uint64_t po_random(uint64_t *state) {
    return po_mix(*state += UINT64_C(0x9E3779B97F4A7C15));
}

/* Takes a number below `bound` from the top of a random word, and leaves the rest in the word. */
PO_INLINE size_t po_random_below(uint64_t *word, size_t bound) {
    uint64_t number;
    *word = po_multiply(*word, bound, &number);
    return (size_t)number;
}

PO_INLINE double po_uniform(uint64_t *random) {
    return (double)(int64_t)(po_random(random) >> 11) * 0x1p-53;
}

#endif
