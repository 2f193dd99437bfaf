/* Counts matchings in a graph whose vertices are the unseen cards and whose edges are two-card
 * hands. An edge is marked if its hand beats or ties a given strength. */
#ifndef PO_WALK_H
#define PO_WALK_H

#include "kernels/cards.h"

enum { PO_MAX_OPPONENTS = 22, PO_SIZES = PO_MAX_OPPONENTS + 1, PO_MAX_KINDS = 26 };

/* Sums wrap modulo 2^128. Every final count is below that, so it is exact. */
PO_INLINE po_uint128 po_uint128_times(uint64_t times, po_uint128 count) {
    return po_uint128_multiply(po_uint128_of(times), count);
}
PO_INLINE void po_uint128_add_to(po_uint128 *sum, po_uint128 more) {
    *sum = po_uint128_add(*sum, more);
}

/* A graph groups its cards into kinds, whose cards have the same edges. Here each rank's cards are
 * four bits in a row. */
typedef struct {
    int kinds;
    uint64_t cards[PO_MAX_KINDS];
    uint64_t beat[PO_MAX_KINDS], tie[PO_MAX_KINDS]; /* the partners that make such a hand */
} po_graph;

typedef struct po_walk po_walk; /* scratch memory, reused from one graph to the next */

po_walk *po_new_walk(void);
void po_free_walk(po_walk *walk);

/* Sets marked[j * (most + 1) + k] to the matchings of k marked edges of which j tie.
 * Returns the highest j, or -1 if out of memory. */
int po_walk_marked(po_walk *walk, const po_graph *graph, int most, po_uint128 *marked);

#endif
