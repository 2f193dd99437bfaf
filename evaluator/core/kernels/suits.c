/* Finds the isomorphic suits of a range, by swapping two suits in each hand and looking the result
 * up. */
#include "suits.h"

/* Returns where a hand is in a sorted list, if it is there at all. */
static size_t binary_search(const uint64_t *hands, size_t count, uint64_t hand) {
    size_t at = 0;
    for (; count > 1; count -= count / 2) at += hands[at + count / 2] <= hand ? count / 2 : 0;
    return at;
}

static bool is_unchanged_by_swap(const uint64_t *hands, const double *weights, size_t count,
                                 int one, int other) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t swapped = po_swap_suits(hands[i], one, other);
        const size_t at = swapped == hands[i] ? i : binary_search(hands, count, swapped);
        if (hands[at] != swapped || weights[at] != weights[i]) return false;
    }
    return true;
}

int po_isomorphic_suits_in_list(int isomorphic_suits, const uint64_t *hands, const double *weights,
                                size_t count) {
    int representative[4] = {0, 1, 2, 3}, found = 0;
    for (int upper = 1; upper < 4; upper++)
        for (int lower = 0; lower < upper; lower++) {
            /* Isomorphism is transitive, so only the first suit of each class is tried. */
            if (representative[lower] == lower && representative[upper] == upper &&
                (isomorphic_suits & po_suit_pair_bit(lower, upper)) &&
                is_unchanged_by_swap(hands, weights, count, lower, upper))
                representative[upper] = lower;
            if (representative[lower] == representative[upper])
                found |= po_suit_pair_bit(lower, upper);
        }
    return found & isomorphic_suits;
}
