/* Sampled equity in any game. */
#ifndef PO_SAMPLE_H
#define PO_SAMPLE_H

#include "kernels/spot.h"

enum { PO_LANES = 32, PO_SHEET_RUNOUTS = 16, PO_MOST_SHARING = 512 };

/* A seat's holdings in a fixed random order, each as often as its weight asks. The first PO_LANES
 * are repeated at the end, so that any PO_LANES in a row can be read at once. */
typedef struct {
    size_t size;
    const uint32_t *holding;
    const uint8_t *cards; /* valid ones: a row of size + PO_LANES for each card of a holding */
    const double *ratio;  /* by holding: its weight over its share of the pool; NULL if all are 1 */
} po_pool;

/* How a seat gets the cards that are not known. dealing.h describes the last three. */
typedef enum { PO_FROM_DECK, PO_FROM_POOL, PO_SEAT_BY_SEAT, PO_THROUGH_SIEVE } po_dealing;

typedef struct {
    po_dealing dealing;
    po_pool pool;           /* from a pool */
    const double *proposal; /* seat by seat: the weights to draw by */
    int candidates;         /* through a sieve: how many it chooses among */
} po_draw;

/* One independent draw is a chain of `deals` deals, each `steps` after the last, and each played on
 * `runouts` runouts of its own. Or else up to PO_MOST_SHARING deals all share one sheet. */
typedef struct {
    po_draw draw[PO_MAX_SEATS];
    uint64_t seed, chains, tries; /* tries: to deal, at most */
    int deals, steps, runouts;
    bool shares_sheet;
    uint64_t showdowns;
} po_sampling;

/* Sets `chains` and `showdowns` to how many it played. False if out of memory. */
bool po_sample(const po_spot *spot, po_sampling *how, const po_tally *tally);
bool po_sample_avx2(const po_spot *spot, po_sampling *how, const po_tally *tally);

/* The size of the pool for these weights. */
size_t po_pool_size(const double *weights, size_t count);

/* Fills a pool's three arrays. `ratio` may be NULL. */
void po_fill_pool(const uint64_t *hands, const double *weights, size_t count, uint64_t seed,
                  uint32_t *holding, uint8_t *cards, double *ratio);

/* Whether a few tries, by weight, find deals in which no card is used twice. */
bool po_deals_easily(const po_spot *spot);

/* Deals a board of five and `rules->hole` more cards, and counts the hands by category. */
void po_deal_categories(const po_rules *rules, uint64_t deck, uint64_t seed, uint64_t hands,
                        uint64_t counts[PO_CATEGORIES]);

#endif
