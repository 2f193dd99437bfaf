/* What the equity kernels share: the spot they are given, and the tally they fill. */
#ifndef PO_SPOT_H
#define PO_SPOT_H

#include "cards.h"

enum { PO_MAX_SEATS = 10, PO_CATEGORIES = 10 };

typedef struct {
    uint32_t threshold, other; /* keep this holding if a random word is below the threshold */
} po_alias;

/* A player holds `known`, and then one of the holdings or `missing` random cards. */
typedef struct {
    uint64_t known;
    int missing;
    size_t count; /* of holdings: 0 if the seat lists none */
    const uint64_t *holdings;
    const double *weights;
    const po_alias *alias;  /* or NULL: for drawing by weight, unless all weights are equal */
    const double *proposal; /* or NULL: the weights to draw by when dealing seat by seat */
} po_seat;

typedef struct {
    po_rules rules;
    uint64_t board, deck; /* deck: all but the board, the dead cards and the known cards */
    int twins;
    int seats; /* in this order: whole hands, lists of holdings, hands that miss cards */
    po_seat seat[PO_MAX_SEATS];
} po_spot;

/* Weighted sums over showdowns. With x the pot share and y the weight of each independent
 * draw, the last three give a sample's standard error. */
typedef struct {
    double weight, win, tie, high, low, scoop, xx, xy, yy;
} po_cell;

/* The optional parts are NULL when they are not wanted. */
typedef struct {
    po_cell *seat;
    double (*categories)[PO_CATEGORIES]; /* by seat */
    po_cell *next_card;                  /* by card; `high` has the focus seat's whole share */
    int focus;
    po_cell *holding[PO_MAX_SEATS];
} po_tally;

/* One seat's results over the runouts of one deal. `alone` is the whole pot with no low in play:
 * by far the commonest case, so it costs one addition. */
typedef struct {
    double alone, win, tie, high, low, scoop;
} po_share;

static const double PO_ONE_OVER[PO_MAX_SEATS + 1] = {0,      1,      1. / 2, 1. / 3, 1. / 4, 1. / 5,
                                                     1. / 6, 1. / 7, 1. / 8, 1. / 9, 1. / 10};

/* A bit for each seat with the top strength, or none if that is 0. */
PO_INLINE unsigned po_winners(const int *strength, int seats) {
    int best = 0;
    unsigned winners = 0;
    for (int s = 0; s < seats; s++) best = po_max(best, strength[s]);
    for (int s = 0; s < seats; s++) winners |= (unsigned)(strength[s] == best) << s;
    return best ? winners : 0;
}

/* Each half is split by itself, and with no low the high hand takes all. */
static inline void po_split(unsigned high, unsigned low, double ways, po_share *share) {
    const bool sole = !(high & (high - 1));
    const double half = low ? ways / 2 : ways;
    const double high_part = half * PO_ONE_OVER[po_size(high)],
                 low_part = half * PO_ONE_OVER[po_size(low)];
    for (unsigned left = high; left; left &= left - 1) {
        po_share *own = &share[po_first(left)];
        own->high += high_part;
        *(sole ? &own->win : &own->tie) += ways;
        own->scoop += sole && low == high ? ways : 0;
    }
    for (unsigned left = low; left; left &= left - 1) share[po_first(left)].low += low_part;
}

/* Awards `ways` pots, given each seat's high strength and the winners of the low. */
PO_INLINE void po_award(const int *high, int seats, unsigned low, double ways, po_share *share) {
    int best = 0, second = -16; /* a strength times 16, plus its seat */
    for (int s = 0; s < seats; s++) {
        second = s ? po_max(second, po_min(best, 16 * high[s] + s)) : second;
        best = po_max(best, 16 * high[s] + s);
    }
    if (best >> 4 != second >> 4 && !low) share[best & 15].alone += ways;
    else po_split(po_winners(high, seats), low, ways, share);
}

PO_INLINE double po_pots(const po_share *share) { return share->alone + share->high + share->low; }

/* Adds a deal of the given weight, whose share is over `runouts` runouts. */
PO_INLINE void po_record(po_cell *cell, const po_share *share, double runouts, double weight) {
    const double x = weight * po_pots(share), y = weight * runouts;
    cell->weight += y;
    cell->win += weight * (share->alone + share->win);
    cell->tie += weight * share->tie;
    cell->high += weight * (share->alone + share->high);
    cell->low += weight * share->low;
    cell->scoop += weight * (share->alone + share->scoop);
    cell->xx += x * x;
    cell->xy += x * y;
    cell->yy += y * y;
}

/* Records every seat's share of a deal in which seat s had holding index[s]. */
PO_INLINE void po_record_deal(const po_tally *tally, int seats, const size_t *index,
                              const po_share *share, double runouts, double weight) {
    for (int s = 0; s < seats; s++) {
        po_record(&tally->seat[s], &share[s], runouts, weight);
        if (tally->holding[s]) po_record(&tally->holding[s][index[s]], &share[s], runouts, weight);
    }
}

PO_INLINE void po_record_category(const po_tally *tally, const po_table *table, int seat,
                                  int strength, double weight) {
    tally->categories[seat][table->category[strength & 8191] % PO_CATEGORIES] += weight;
}

/* Credits each card of a runout with the focus seat's `pots` out of `weight`. */
PO_INLINE void po_record_runout(const po_tally *tally, uint64_t runout, double pots, double weight,
                                bool sampled) {
    for (; runout; runout &= runout - 1) {
        po_cell *cell = &tally->next_card[po_card_at(po_first(runout))];
        cell->weight += weight;
        cell->high += pots;
        if (sampled)
            cell->xx += pots * pots, cell->xy += pots * weight, cell->yy += weight * weight;
    }
}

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
void po_heads_up(const po_spot *spot, const uint8_t *wins, const po_tally *tally);

/* Plays up to `showdowns` random showdowns, `runouts` for each deal of the holdings, in at most
 * `tries` attempts to deal. Returns how many it played. */
uint64_t po_sample(const po_spot *spot, uint64_t seed, uint64_t showdowns, int runouts,
                   uint64_t tries, const po_tally *tally);

/* Fills Walker's alias table for the weights. False if out of memory. */
bool po_build_alias(const double *weights, size_t count, po_alias *alias);

#endif
