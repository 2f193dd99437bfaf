/* Suit symmetry. pokerodds/cards/suits.py is its counterpart in Python.
 *
 * `twins` has a bit for each pair of suits that can be swapped without changing the spot. Of all
 * the deals that such swaps turn into each other, kernels visit the one whose suits descend, and
 * weigh it by how many there are.
 */
#ifndef PO_SUITS_H
#define PO_SUITS_H

#include "cards.h"

enum { PO_ALL_TWINS = 63 };

PO_INLINE int po_twin_bit(int lower, int upper) { return 1 << (upper * (upper - 1) / 2 + lower); }

/* The twins left once `set` is dealt, or -1 if another deal stands for this one. */
PO_INLINE int po_twins_after(int twins, uint64_t set) {
    for (int upper = 1; upper < 4 && twins; upper++)
        for (int lower = 0; lower < upper; lower++) {
            if (!(twins & po_twin_bit(lower, upper))) continue;
            if (po_in_suit(set, lower) < po_in_suit(set, upper)) return -1;
            if (po_in_suit(set, lower) > po_in_suit(set, upper)) twins ^= po_twin_bit(lower, upper);
        }
    return twins;
}

/* How many relabellings of the suits the twins allow. */
PO_INLINE int po_relabellings(int twins) {
    return (1 + (twins & 1)) * (1 + po_size(twins & 6)) * (1 + po_size(twins & 56));
}

/* How many suits this one stands for: 0 if an earlier twin stands for it. */
PO_INLINE uint32_t po_suits_like(int suit, int twins) {
    uint32_t suits = 1;
    for (int other = 0; other < 4; other++) {
        if (other < suit && (twins & po_twin_bit(other, suit))) return 0;
        if (other > suit && (twins & po_twin_bit(suit, other))) suits++;
    }
    return suits;
}

/* Those of the twins that have the same ranks in the set. */
PO_INLINE int po_twins_in(int twins, uint64_t set) {
    for (int upper = 1; upper < 4; upper++)
        for (int lower = 0; lower < upper; lower++)
            if (po_in_suit(set, lower) != po_in_suit(set, upper))
                twins &= ~po_twin_bit(lower, upper);
    return twins;
}

PO_INLINE uint64_t po_swap_suits(uint64_t set, int one, int other) {
    const uint64_t difference = po_in_suit(set, one) ^ po_in_suit(set, other);
    return set ^ difference << 16 * one ^ difference << 16 * other;
}

/* Swaps twin suits in two sets alike, until they ascend by the first set and then by the second. */
PO_INLINE void po_sort_suits(int twins, uint64_t *first, uint64_t *second) {
    for (int upper = 3; upper > 0; upper--)
        for (int lower = 0; lower < upper; lower++) {
            const unsigned low = po_in_suit(*first, lower) << 16 | po_in_suit(*second, lower);
            const unsigned high = po_in_suit(*first, upper) << 16 | po_in_suit(*second, upper);
            const int other = (twins & po_twin_bit(lower, upper)) && low > high ? lower : upper;
            *first = po_swap_suits(*first, other, upper);
            *second = po_swap_suits(*second, other, upper);
        }
}

/* A new name for each suit, which makes `first` clubs, and `second` diamonds if it is another. */
PO_INLINE void po_rename_suits(int first, int second, int renamed[4]) {
    for (int suit = 0, next = first == second ? 1 : 2; suit < 4; suit++)
        renamed[suit] = suit == first ? 0 : suit == second ? 1 : next++;
}

/* Those of the twins whose swap leaves a sorted, weighted list of hands as it is. */
int po_twins_in_list(int twins, const uint64_t *hands, const double *weights, size_t count);

#endif
