#include "suits.h"

/* Where a hand is in a sorted list, if it is there at all. */
static size_t find(const uint64_t *hands, size_t count, uint64_t hand) {
    size_t at = 0;
    for (; count > 1; count -= count / 2) at += hands[at + count / 2] <= hand ? count / 2 : 0;
    return at;
}

static bool ignores_swap(const uint64_t *hands, const double *weights, size_t count, int one,
                         int other) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t swapped = po_swap_suits(hands[i], one, other);
        const size_t at = swapped == hands[i] ? i : find(hands, count, swapped);
        if (hands[at] != swapped || weights[at] != weights[i]) return false;
    }
    return true;
}

int po_twins_in_list(int twins, const uint64_t *hands, const double *weights, size_t count) {
    int first_twin[4] = {0, 1, 2, 3}, found = 0;
    for (int upper = 1; upper < 4; upper++)
        for (int lower = 0; lower < upper; lower++) {
            /* A twin of a twin is a twin, so only the first suit of each group is tried. */
            if (first_twin[lower] == lower && first_twin[upper] == upper &&
                (twins & po_twin_bit(lower, upper)) &&
                ignores_swap(hands, weights, count, lower, upper))
                first_twin[upper] = lower;
            if (first_twin[lower] == first_twin[upper]) found |= po_twin_bit(lower, upper);
        }
    return found & twins;
}
