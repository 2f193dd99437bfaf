/* The spot that the equity kernels are given, and the exact kernels. */
#ifndef PO_SPOT_H
#define PO_SPOT_H

#include "suits.h"
#include "tally.h"

/* A player holds `known`, and then one of the holdings or `missing` random cards. */
typedef struct {
    uint64_t known;
    int missing;
    size_t count; /* of holdings: 0 if the seat lists none */
    const uint64_t *holdings;
    const double *weights;
} po_seat;

typedef struct {
    po_rules rules;
    uint64_t board, deck; /* deck: all but the board, the dead cards and the known cards */
    int twins;
    int seats; /* in this order: whole hands, lists of holdings, hands that miss cards */
    po_seat seat[PO_MAX_SEATS];
} po_spot;

PO_INLINE int po_to_come(const po_spot *spot) { return spot->rules.board - po_size(spot->board); }

/* Whether any five cards play with a board, for one pot, and no showdown is tallied by itself. */
PO_INLINE bool po_is_bare(const po_spot *spot, const po_tally *tally) {
    return spot->rules.board && !spot->rules.two_play && !spot->rules.low && !tally->categories &&
           !tally->next_card;
}

/* The kernels. Each adds one slice of its job to the tally. */

/* Every deal from `first` to `last` in odometer order, one digit for each seat. */
void po_enumerate(const po_spot *spot, const uint32_t *first, const uint32_t *last,
                  const po_tally *tally);

/* Two or three two-card seats, over every parts-th group of runouts. False if out of memory. */
bool po_sweep(const po_spot *spot, int part, int parts, const po_tally *tally);

/* Two two-card seats before the flop, from the table of wins: [169 hands][1326 combos]. */
void po_matchups(const po_spot *spot, const uint8_t *wins, const po_tally *tally);

#endif
