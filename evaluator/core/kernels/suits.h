/* Suit isomorphism. pokerodds/cards/suits.py is its counterpart in Python.
 *
 * Two suits are isomorphic if swapping them does not change the spot, and `isomorphic_suits` has a
 * bit for each such pair. Of all the deals that those swaps turn into each other, kernels visit the
 * canonical one, whose suits descend, and weigh it by how many there are.
 */
#ifndef PO_SUITS_H
#define PO_SUITS_H

#include "cards.h"

enum { PO_ALL_SUITS_ISOMORPHIC = 63 };

PO_INLINE int po_suit_pair_bit(int lower, int upper) {
    return 1 << (upper * (upper - 1) / 2 + lower);
}

/* Returns the suits that are still isomorphic once `set` is dealt, or -1 if the deal is not
 * canonical. */
PO_INLINE int po_isomorphic_suits_after(int isomorphic_suits, uint64_t set) {
    for (int upper = 1; upper < 4 && isomorphic_suits; upper++)
        for (int lower = 0; lower < upper; lower++) {
            if (!(isomorphic_suits & po_suit_pair_bit(lower, upper))) continue;
            if (po_in_suit(set, lower) < po_in_suit(set, upper)) return -1;
            if (po_in_suit(set, lower) > po_in_suit(set, upper))
                isomorphic_suits ^= po_suit_pair_bit(lower, upper);
        }
    return isomorphic_suits;
}

/* Returns how many permutations of the suits leave the spot as it is. */
PO_INLINE int po_suit_permutations(int isomorphic_suits) {
    return (1 + (isomorphic_suits & 1)) * (1 + po_popcount(isomorphic_suits & 6)) *
           (1 + po_popcount(isomorphic_suits & 56));
}

/* Returns how many suits this one stands for: 0 if it is isomorphic to an earlier one. */
PO_INLINE uint32_t po_suits_represented(int suit, int isomorphic_suits) {
    uint32_t suits = 1;
    for (int other = 0; other < 4; other++) {
        if (other < suit && (isomorphic_suits & po_suit_pair_bit(other, suit))) return 0;
        if (other > suit && (isomorphic_suits & po_suit_pair_bit(suit, other))) suits++;
    }
    return suits;
}

/* Returns those pairs of isomorphic suits that have the same ranks in the set. */
PO_INLINE int po_isomorphic_suits_in(int isomorphic_suits, uint64_t set) {
    for (int upper = 1; upper < 4; upper++)
        for (int lower = 0; lower < upper; lower++)
            if (po_in_suit(set, lower) != po_in_suit(set, upper))
                isomorphic_suits &= ~po_suit_pair_bit(lower, upper);
    return isomorphic_suits;
}

PO_INLINE uint64_t po_swap_suits(uint64_t set, int one, int other) {
    const uint64_t difference = po_in_suit(set, one) ^ po_in_suit(set, other);
    return set ^ difference << 16 * one ^ difference << 16 * other;
}

/* Swaps isomorphic suits in two sets alike, until they ascend by the first set and then by the
 * second. */
PO_INLINE void po_sort_suits(int isomorphic_suits, uint64_t *first, uint64_t *second) {
    for (int upper = 3; upper > 0; upper--)
        for (int lower = 0; lower < upper; lower++) {
            const unsigned low = po_in_suit(*first, lower) << 16 | po_in_suit(*second, lower);
            const unsigned high = po_in_suit(*first, upper) << 16 | po_in_suit(*second, upper);
            const int other =
                (isomorphic_suits & po_suit_pair_bit(lower, upper)) && low > high ? lower : upper;
            *first = po_swap_suits(*first, other, upper);
            *second = po_swap_suits(*second, other, upper);
        }
}

/* Writes a permutation of the suits that makes `first` clubs, and `second` diamonds if it is
 * another suit. */
PO_INLINE void po_rename_suits(int first, int second, int renamed[4]) {
    for (int suit = 0, next = first == second ? 1 : 2; suit < 4; suit++)
        renamed[suit] = suit == first ? 0 : suit == second ? 1 : next++;
}

/* Returns those pairs of isomorphic suits whose swap leaves a sorted, weighted list of hands as it
 * is. */
int po_isomorphic_suits_in_list(int isomorphic_suits, const uint64_t *hands, const double *weights,
                                size_t count);

#endif
