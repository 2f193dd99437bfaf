/* Sampled equity in any game. */
#ifndef PO_SAMPLE_H
#define PO_SAMPLE_H

#include "spot.h"

typedef struct {
    uint32_t threshold, other; /* keep this holding if a random word is below the threshold */
} po_alias;

/* How one seat's holdings are drawn. Either may be NULL. */
typedef struct {
    const po_alias *alias;  /* for drawing by weight, unless all weights are equal */
    const double *proposal; /* the weights to draw by when dealing seat by seat */
} po_draw;

typedef struct {
    po_draw draw[PO_MAX_SEATS];
    uint64_t seed, showdowns;
    int runouts;    /* for each deal of the holdings */
    uint64_t tries; /* to deal, at most */
} po_sampling;

/* Returns how many showdowns it played. */
uint64_t po_sample(const po_spot *spot, const po_sampling *sampling, const po_tally *tally);

/* Fills Walker's alias table for the weights. False if out of memory. */
bool po_build_alias(const double *weights, size_t count, po_alias *alias);

/* Deals a board of five and `rules->hole` more cards, and counts the hands by category. */
void po_deal_categories(const po_rules *rules, uint64_t deck, uint64_t seed, uint64_t hands,
                        uint64_t counts[PO_CATEGORIES]);

#endif
