/* Samples hands in which each seat in turn goes all in or folds, with one deck for all the cards.
 *
 * A decision is a seat and the set of earlier seats that are all in. An ending is who is all in and
 * as much of their order at the showdown as the pots can tell apart. The caller has worked out what
 * each ending is worth to each seat, so nothing here knows of chips or prizes.
 */
#ifndef PO_SHOVE_OR_FOLD_H
#define PO_SHOVE_OR_FOLD_H

#include "live_combos.h"

enum { PO_MAX_SHOVE_SEATS = 9, PO_MAX_DECISIONS = (1 << PO_MAX_SHOVE_SEATS) - 1 };

/* An ending's number has a base-4 digit for each seat. The lowest digit is the largest stack's, and
 * each says how its seat did against the best hand among the digits below it. */
enum { PO_FOLDS, PO_LOSES, PO_TIES, PO_WINS };

/* What a seat gains in a showdown with one rival alone: `losing`, and `swing` more if it wins. */
typedef struct {
    float losing, swing;
} po_duel_stakes;

typedef struct {
    const po_table *table;
    int seats;
    uint8_t by_stack[PO_MAX_SHOVE_SEATS]; /* the seats, from the largest stack down */
    const float *payoffs;                 /* by ending and seat */
    const float *strategy;                /* by decision and cell, the chance of going all in */
    /* A range weighs the 1,326 combos 1 on average. These are by decision, for the hands that fold
     * and then for those that go all in. */
    const float *ranges;
    const float *opener_range; /* of the last seat, if it has raised already; else NULL */
    /* The control variate: a decision's duels are played on each of its deals, and what they gain
     * beyond their mean is taken off. A rival is a seat that is dealt at random, or else the first
     * that is dealt from a range; the others' stakes are 0. */
    const po_duel_stakes *stakes; /* by decision and rival */
    const float *duel_means;      /* by decision and cell */
} po_shove_game;

/* Sums over the samples of one decision. In a sample, a cell's `weight` is the deal's weight times
 * the cell's live combos, and its `gain` is the same sum of what going all in gains over folding.
 */
typedef struct {
    float weight[PO_CELLS], gain[PO_CELLS];
    float weight_squared[PO_CELLS], weight_gain[PO_CELLS], gain_squared[PO_CELLS];
} po_gain_sums;

PO_INLINE int po_decision(int seat, unsigned all_in) { return (1 << seat) - 1 + (int)all_in; }

/* Deals `boards` boards, and samples each decision on that share of them which `rates` gives. */
void po_sample_gains(const po_shove_game *game, const float *rates, size_t boards, uint64_t seed,
                     po_gain_sums *sums);

/* Deals `deals` whole hands, plays by the strategy those that any opener would have raised with,
 * and counts each ending. */
void po_count_endings(const po_shove_game *game, size_t deals, uint64_t seed, uint32_t *counts);

#endif
