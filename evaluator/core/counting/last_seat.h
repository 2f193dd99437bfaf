/* Speeds up the enumeration by counting the last seat's hands instead of dealing them.
 *
 * With no board cards to come, a hand's strength is the same whatever the others hold. So the last
 * seat's hands, which must weigh alike, are ranked once, and each deal of the others counts them.
 */
#ifndef PO_LAST_SEAT_H
#define PO_LAST_SEAT_H

#include "kernels/spot.h"

typedef struct po_last_seat po_last_seat;

/* A po_deal is one deal of all the other seats. The last seat's place in `high` and `low` is
 * overwritten. */
typedef struct {
    int *high, *low;
    uint64_t deck;
    double weight; /* for the side pots, which go straight into the tally */
} po_deal;

/* Ranks the last seat's hands into one block of memory, for `free`. Returns NULL if out of
 * memory. */
po_last_seat *po_new_last_seat(const po_spot *spot, const po_tally *tally);

/* Adds the showdowns to `share`, and sets `hands` to their weight. */
void po_count_last_seat(po_last_seat *seat, const po_deal *deal, po_share *share, double *hands);

#endif
