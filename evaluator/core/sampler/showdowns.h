/* Ranks every seat in 32 showdowns at once. */
#ifndef PO_SHOWDOWNS_H
#define PO_SHOWDOWNS_H

#include "lanes.h"

typedef struct {
    const po_spot *spot;
    po_hand card[52];                       /* what each adds to a hand */
    po_row hole[PO_MAX_SEATS][PO_MAX_HOLE]; /* the known cards first */
    po_row board[5];
    po_row pair[PO_MAX_SEATS][PO_MAX_PAIRS]; /* with a board: each two hole ranks */
    po_hand held[PO_MAX_SEATS][PO_LANES];    /* without one: the hole */
    int16_t high[PO_MAX_SEATS][PO_LANES], low[PO_MAX_SEATS][PO_LANES];
} po_showdowns;

PO_INLINE uint64_t po_cards_in_lane(const po_showdowns *showdowns, const po_row *rows, int count,
                                    int lane) {
    uint64_t cards = 0;
    for (int i = 0; i < count; i++) cards |= showdowns->card[rows[i].card[lane]].cards;
    return cards;
}

void po_begin_showdowns(po_showdowns *showdowns, const po_spot *spot);

/* To be called for each seat whose hole cards have changed. */
void po_read_hole(po_showdowns *showdowns, int seat);

/* Fills `high`, and in a split game `low`. */
void po_rank_lanes(po_showdowns *showdowns);

#endif
