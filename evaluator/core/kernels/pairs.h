/* What every two hole ranks make with every five board ranks, suits aside. It takes 1.5 MB. */
#ifndef PO_PAIRS_H
#define PO_PAIRS_H

#include "cards.h"

enum { PO_RANK_PAIRS = 91, PO_PAIR_ROW = 96 /* whole cache lines */ };

typedef struct po_pair_table {
    int16_t strength[PO_SLOTS_5][PO_PAIR_ROW]; /* by the board's slot in the perfect hash */
} po_pair_table;

PO_INLINE int po_rank_pair(int high, int low) { return high * (high + 1) / 2 + low; }

/* The ways to take two cards of these ranks, from so many of each. */
PO_INLINE int po_two_cards(const int left[13], int one, int other) {
    return one == other ? left[one] * (left[one] - 1) / 2 : left[one] * left[other];
}

PO_INLINE size_t po_board_slot(const po_table *table, uint64_t board_key) {
    return (board_key + table->offset[0][board_key >> 51]) % PO_SLOTS_5;
}

PO_INLINE const int16_t *po_pair_row(const po_table *table, const po_pair_table *pairs,
                                     uint64_t board_key) {
    return pairs->strength[po_board_slot(table, board_key)];
}

/* `pairs` must be all zeros. False if out of memory. */
bool po_fill_pair_table(const po_table *table, bool two_play, po_pair_table *pairs);

#endif
