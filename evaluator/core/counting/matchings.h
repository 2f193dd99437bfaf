/* Counts the ways to deal two-card hands so that none of them beats a given strength. Each such
 * deal is a matching in the graph of walk.h. */
#ifndef PO_MATCHINGS_H
#define PO_MATCHINGS_H

#include "walk.h"

/* deals[b][j] counts the deals to b opponents of whom j tie. */
typedef po_uint128 po_deal_counts[PO_SIZES][PO_SIZES];

/* A counter is scratch memory for one thread. It caches up to `cache_size` graphs, at 1 KB each. */
typedef struct po_counter po_counter;

void po_init_matchings(void); /* once, before any other call */
po_counter *po_new_counter(size_t cache_size);
void po_free_counter(po_counter *counter);

/* Adds `ways` times the graph's counts for `fewest` to `most` opponents. Returns false if out of
 * memory. */
bool po_count_matchings(po_counter *counter, const po_graph *graph, int fewest, int most,
                        uint32_t ways, po_deal_counts deals);

/* Returns the number of ways to deal `hands` unordered hands from `cards` cards. */
po_uint128 po_all_deals(int cards, int hands);

#endif
