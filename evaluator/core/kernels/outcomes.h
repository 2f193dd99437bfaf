/* Tallies the chance of each whole outcome, for when sums by seat cannot say which seats won
 * together.
 *
 * A finishing order is as much of the seats' order at a showdown as the pots can distinguish. An
 * outcome is two finishing orders: the high and the low, or one on each board.
 * pokerodds/core/sums.py reads them.
 */
#ifndef PO_OUTCOMES_H
#define PO_OUTCOMES_H

#include "tally.h"

/* A seat that joins the others beats them, ties or loses: 3 to the power of PO_MAX_SEATS - 1. */
enum { PO_MAX_FINISHING_ORDERS = 19683 };

/* Encodes a showdown's finishing order, taking the pots from the smallest field outwards. There is
 * a bit for each seat that shares the first pot that it joins, and above those, a bit for each pot
 * that the previous pot's winners share. Where nobody has a strength, as with no low, the code is
 * 0. */
PO_INLINE uint32_t po_finishing_order(const po_side_pots *side_pots, int seats,
                                      const int *strength) {
    po_leaders leaders = {1, 0};
    uint32_t order = 0, joined = 0;
    for (int pot = side_pots->count; pot >= 0; pot--) {
        const unsigned field = pot ? side_pots->seats[pot - 1] : (1u << seats) - 1;
        for (unsigned left = field & ~joined; left; left &= left - 1)
            po_update_leaders(&leaders, po_lowest_bit(left), strength[po_lowest_bit(left)]);
        order |= leaders.winners & ~joined;
        order |= (uint32_t)((leaders.winners & joined) != 0) << (PO_MAX_SEATS + pot);
        joined = field;
    }
    return order;
}

typedef struct {
    uint32_t first, second; /* finishing orders; the first is never 0 */
    double weight, squares; /* the squares of independent draws' weights give a standard error */
} po_outcome;

/* The outcomes are kept in a hash table. It starts as all zeros, and its owner frees `slot`. */
struct po_outcomes {
    po_outcome *slot;
    size_t slots, count;
    bool out_of_memory;
};

void po_add_outcome(po_outcomes *outcomes, po_outcome more);

PO_INLINE void po_record_outcome(const po_tally *tally, uint32_t first, uint32_t second,
                                 double weight) {
    if (weight > 0)
        po_add_outcome(tally->outcomes, (po_outcome){first, second, weight, weight * weight});
}

#endif
