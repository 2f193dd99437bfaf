/* Counts the ways to deal two-card hands so that none of them beats a given strength. */
#ifndef PO_MATCHINGS_H
#define PO_MATCHINGS_H

#include "walk.h"

/* deals[b][j]: deals to b opponents of whom j tie. */
typedef po_count po_deal_counts[PO_SIZES][PO_SIZES];

/* Scratch memory for one thread. It remembers up to `memories` graphs, at 1 KB each. */
typedef struct po_counter po_counter;

void po_init_matchings(void); /* once, before any other call */
po_counter *po_new_counter(size_t memories);
void po_free_counter(po_counter *counter);

/* Adds `ways` times the graph's counts for `fewest` to `most` opponents. False if out of memory. */
bool po_count_matchings(po_counter *counter, const po_graph *graph, int fewest, int most,
                        uint32_t ways, po_deal_counts deals);

/* The ways to deal `hands` unordered hands from `cards` cards. */
po_count po_all_deals(int cards, int hands);

#endif
