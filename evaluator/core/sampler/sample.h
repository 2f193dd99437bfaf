/* Monte Carlo equity in any game.
 *
 * One independent sample is a Markov chain: a fresh deal, and the deals that follow from it by
 * Metropolis steps. PO_LANES chains run side by side, one in each SIMD lane. dealing.h describes
 * how ranges are dealt, and strength_table.h how the deals of a chain can share their runouts.
 */
#ifndef PO_SAMPLE_H
#define PO_SAMPLE_H

#include "kernels/spot.h"

enum { PO_LANES = 32, PO_TABLE_RUNOUTS = 16, PO_MAX_SHARING_DEALS = 512 };

/* A pool has a seat's listed hands, or holdings, in a fixed random order, each as often as its
 * weight asks. The first PO_LANES are repeated at the end, so that any PO_LANES in a row can be
 * read at once. */
typedef struct {
    size_t size;
    const uint32_t *holding;
    const uint8_t *cards; /* valid ones: a row of size + PO_LANES for each card of a holding */
    const double *ratio;  /* by holding: its weight over its share of the pool; NULL if all are 1 */
} po_pool;

/* A seat gets the cards that are not known in one of these ways. dealing.h describes the last
 * three. */
typedef enum { PO_FROM_DECK, PO_FROM_POOL, PO_SEAT_BY_SEAT, PO_FROM_UNLISTED_RANGE } po_dealing;

typedef struct {
    po_dealing dealing;
    po_pool pool;           /* of any seat that lists holdings */
    const double *proposal; /* seat by seat: the weights to draw by */
    int candidates; /* that way, or from an unlisted range: how many hands it chooses among */
} po_seat_dealing;

/* A chain has `deals` deals, each `steps` Metropolis steps after the last, and each played on
 * `runouts` separate runouts. Or else up to PO_MAX_SHARING_DEALS deals all share the runouts of one
 * strength table. */
typedef struct {
    po_seat_dealing seat[PO_MAX_SEATS];
    uint64_t seed, chains, tries; /* tries: to deal, at most */
    int deals, steps, runouts;
    bool shares_strength_table;
    uint64_t showdowns;
} po_sampling;

/* Adds the chains to the tally, and sets `chains` and `showdowns` to how many it played. Returns
 * false if out of memory. */
bool po_sample(const po_spot *spot, po_sampling *sampling, const po_tally *tally);
bool po_sample_avx2(const po_spot *spot, po_sampling *sampling, const po_tally *tally);

/* Returns the size of the pool for these weights. */
size_t po_pool_size(const double *weights, size_t count);

/* Fills a pool's three arrays. `ratio` may be NULL. */
void po_fill_pool(const uint64_t *hands, const double *weights, size_t count, uint64_t seed,
                  uint32_t *holding, uint8_t *cards, double *ratio);

/* Returns whether a few tries, by weight, find deals in which no card is used twice. */
bool po_deals_easily(const po_spot *spot);

/* Deals a board of five and `rules->hole` more cards, and counts the hands by category. */
void po_deal_categories(const po_rules *rules, uint64_t deck, uint64_t seed, uint64_t hands,
                        uint64_t counts[PO_CATEGORIES]);

#endif
