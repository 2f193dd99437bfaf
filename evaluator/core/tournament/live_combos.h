/* The strength of every two-card combo on one board, laid out so that counting them by starting
 * hand takes a few vector instructions.
 *
 * A combo's place is its pair of suits and its pair of ranks. A starting hand's cell is its pair of
 * ranks, among the suited cells or among the others. A combo that a dealt card blocks has strength
 * 0, as has every place that is no combo.
 */
#ifndef PO_LIVE_COMBOS_H
#define PO_LIVE_COMBOS_H

#include <string.h>

#include "kernels/pairs.h"

enum {
    PO_SUIT_PAIRS = 16,
    PO_PADDED_PAIRS = 96, /* 91, rounded up to whole vectors */
    PO_CELLS = 2 * PO_PADDED_PAIRS,
};

/* For each pair of ranks, the bit of its higher rank and of its lower one. */
typedef struct {
    uint16_t high[PO_PADDED_PAIRS], low[PO_PADDED_PAIRS];
} po_rank_bits;

typedef struct {
    int16_t strength[PO_SUIT_PAIRS][PO_PADDED_PAIRS]; /* by 4 * the high card's suit + the low's */
} po_live_combos;

PO_INLINE bool po_is_suited(int suit_pair) { return suit_pair / 4 == suit_pair % 4; }

/* Returns the cell of the starting hand that two cards make. */
PO_INLINE int po_cell_of(int card, int other) {
    const int high = po_max(card, other), low = po_min(card, other);
    return po_rank_pair(high / 4, low / 4) + (high % 4 == low % 4 ? PO_PADDED_PAIRS : 0);
}

PO_INLINE po_rank_bits po_list_rank_bits(void) {
    po_rank_bits bits = {{0}, {0}};
    for (int high = 0; high < 13; high++)
        for (int low = 0; low <= high; low++) {
            bits.high[po_rank_pair(high, low)] = (uint16_t)(1 << high);
            bits.low[po_rank_pair(high, low)] = (uint16_t)(1 << low);
        }
    return bits;
}

/* Ranks every combo on a board. Strengths are doubled, so that an odd one ties with none. */
PO_INLINE void po_rank_live_combos(const po_table *table, po_hand board, po_live_combos *combos) {
    memset(combos, 0, sizeof *combos);
    for (int high = 1; high < 52; high++) {
        if (board.cards & po_bit_of(high)) continue;
        const po_hand six = po_join(board, po_card(table, high));
        for (int low = 0; low < high; low++) {
            if (board.cards & po_bit_of(low)) continue;
            const int strength = po_lookup(table, po_join(six, po_card(table, low)), 7);
            combos->strength[high % 4 * 4 + low % 4][po_rank_pair(high / 4, low / 4)] =
                (int16_t)(2 * strength);
        }
    }
}

/* Copies the combos that use none of the `dealt` cards. */
PO_INLINE void po_copy_unblocked(const po_rank_bits *restrict bits,
                                 const po_live_combos *restrict all, uint64_t dealt,
                                 po_live_combos *restrict live) {
    for (int suits = 0; suits < PO_SUIT_PAIRS; suits++) {
        const uint16_t high = (uint16_t)po_in_suit(dealt, suits / 4);
        const uint16_t low = (uint16_t)po_in_suit(dealt, suits % 4);
        for (int ranks = 0; ranks < PO_PADDED_PAIRS; ranks++) {
            const uint16_t blockers = (bits->high[ranks] & high) | (bits->low[ranks] & low);
            const int16_t strength = all->strength[suits][ranks];
            live->strength[suits][ranks] = blockers ? 0 : strength;
        }
    }
}

/* Counts, in each cell, the combos that are stronger than `strength`. Above 0 are all live ones. */
PO_INLINE void po_count_stronger(const po_live_combos *restrict live, int16_t strength,
                                 int16_t count[restrict PO_CELLS]) {
    for (int ranks = 0; ranks < PO_PADDED_PAIRS; ranks++) {
        int16_t suited = 0, others = 0;
        PO_UNROLL
        for (int suits = 0; suits < PO_SUIT_PAIRS; suits++) {
            const int16_t is_stronger = live->strength[suits][ranks] > strength;
            if (po_is_suited(suits)) suited += is_stronger;
            else others += is_stronger;
        }
        count[ranks] = others, count[PO_PADDED_PAIRS + ranks] = suited;
    }
}

#endif
