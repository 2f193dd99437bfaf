/* A tally is what the equity kernels fill in: weighted sums over showdowns. This file also shares
 * out the pots of one showdown. */
#ifndef PO_TALLY_H
#define PO_TALLY_H

#include "cards.h"

enum { PO_MAX_SEATS = 10, PO_CATEGORIES = 10 };

/* A cell has weighted sums over showdowns. With x the pot share and y the weight of each
 * independent sample, the last three give the standard error of their ratio. */
typedef struct {
    double weight, win, tie, high, low, scoop, xx, xy, yy;
} po_cell;

/* Side pots are those beyond the main pot, which every seat contests. Each has fewer seats than the
 * one before. */
typedef struct {
    int count;
    unsigned seats[PO_MAX_SEATS];    /* a bit for each seat that can win it */
    double amount[PO_MAX_SEATS + 1]; /* as shares of all the pots; the main pot's comes last */
} po_side_pots;

typedef struct po_outcomes po_outcomes; /* in outcomes.h */

/* A tally points to all of a kernel's outputs. Those that are not wanted are NULL. */
typedef struct {
    po_cell *seat;
    double (*categories)[PO_CATEGORIES]; /* by seat */
    po_cell *next_card;                  /* by card; `high` has the focus seat's whole share */
    int focus;                           /* the seat that `next_card` is about */
    po_cell *holding[PO_MAX_SEATS];
    po_side_pots pots;
    /* The side pots have a row of seats each, and all pots together have one more, which only the
     * sampler fills. `high` has the whole share; `weight` and `yy` are left out, as `seat` has
     * them. */
    po_cell *side;
    /* Each flop, in colex order, has the weight of its deals and the first seat's pots. */
    double (*flop)[2];
    po_outcomes *outcomes; /* most kernels do not fill these */
} po_tally;

/* A share is one seat's results over the runouts of one deal. `alone` is the whole pot with no low
 * in play: by far the commonest case, so it costs one addition. */
typedef struct {
    double alone, win, tie, high, low, scoop;
} po_share;

static const double PO_ONE_OVER[PO_MAX_SEATS + 1] = {0,      1,      1. / 2, 1. / 3, 1. / 4, 1. / 5,
                                                     1. / 6, 1. / 7, 1. / 8, 1. / 9, 1. / 10};

/* Returns a bit for each seat with the top strength, or none if that is 0. */
PO_INLINE unsigned po_winners(const int *strength, int seats) {
    int best = 0;
    unsigned winners = 0;
    for (int s = 0; s < seats; s++) best = po_max(best, strength[s]);
    for (int s = 0; s < seats; s++) winners |= (unsigned)(strength[s] == best) << s;
    return best ? winners : 0;
}

/* Splits `ways` pots among the winners of the high and of the low. Each half is split by itself,
 * and with no low the high hand takes all. */
static inline void po_split_pot(unsigned high, unsigned low, double ways, po_share *share) {
    const bool sole = !(high & (high - 1));
    const double half = low ? ways / 2 : ways;
    const double high_part = half * PO_ONE_OVER[po_popcount(high)],
                 low_part = half * PO_ONE_OVER[po_popcount(low)];
    for (unsigned left = high; left; left &= left - 1) {
        po_share *winner = &share[po_lowest_bit(left)];
        winner->high += high_part;
        *(sole ? &winner->win : &winner->tie) += ways;
        winner->scoop += sole && low == high ? ways : 0;
    }
    for (unsigned left = low; left; left &= left - 1) share[po_lowest_bit(left)].low += low_part;
}

/* Awards `ways` pots, given each seat's high strength and the winners of the low. */
PO_INLINE void po_award_pot(const int *high, int seats, unsigned low, double ways,
                            po_share *share) {
    int best = 0, second = -16; /* a strength times 16, plus its seat */
    for (int s = 0; s < seats; s++) {
        second = s ? po_max(second, po_min(best, 16 * high[s] + s)) : second;
        best = po_max(best, 16 * high[s] + s);
    }
    if (best >> 4 != second >> 4 && !low) share[best & 15].alone += ways;
    else po_split_pot(po_winners(high, seats), low, ways, share);
}

/* The leaders are the best of the seats that have been compared so far: their strength, and a bit
 * for each. */
typedef struct {
    int best;
    unsigned winners;
} po_leaders;

PO_INLINE void po_update_leaders(po_leaders *leaders, int seat, int strength) {
    const unsigned stay = leaders->winners & -(unsigned)(strength <= leaders->best);
    leaders->winners = stay | (unsigned)(strength >= leaders->best) << seat;
    leaders->best = po_max(leaders->best, strength);
}

PO_INLINE void po_pay_winners(po_cell *row, unsigned winners, double weight) {
    if (!(winners & (winners - 1))) {
        row[po_lowest_bit(winners)].high += weight;
        return;
    }
    weight *= PO_ONE_OVER[po_popcount(winners)];
    for (; winners; winners &= winners - 1) row[po_lowest_bit(winners)].high += weight;
}

/* Scores the side pots of one showdown, from the smallest field outwards. `low` can be NULL. */
PO_INLINE void po_award_side_pots(const po_tally *tally, int seats, const int *high, const int *low,
                                  double weight) {
    po_leaders highs = {-1, 0}, lows = {0, 0};
    unsigned joined = 0;
    for (int pot = tally->pots.count - 1; pot >= 0; joined = tally->pots.seats[pot--]) {
        for (unsigned left = tally->pots.seats[pot] & ~joined; left; left &= left - 1) {
            const int s = po_lowest_bit(left);
            po_update_leaders(&highs, s, high[s]);
            if (low) po_update_leaders(&lows, s, low[s]);
        }
        po_pay_winners(tally->side + pot * seats, highs.winners, lows.best ? weight / 2 : weight);
        if (lows.best) po_pay_winners(tally->side + pot * seats, lows.winners, weight / 2);
    }
}

PO_INLINE double po_pots_won(const po_share *share) {
    return share->alone + share->high + share->low;
}

/* Adds a deal of the given weight, whose share is over `runouts` runouts. */
PO_INLINE void po_record_share(po_cell *cell, const po_share *share, double runouts,
                               double weight) {
    const double x = weight * po_pots_won(share), y = weight * runouts;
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
        po_record_share(&tally->seat[s], &share[s], runouts, weight);
        if (tally->holding[s])
            po_record_share(&tally->holding[s][index[s]], &share[s], runouts, weight);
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
        po_cell *cell = &tally->next_card[po_card_at(po_lowest_bit(runout))];
        cell->weight += weight;
        cell->high += pots;
        if (sampled)
            cell->xx += pots * pots, cell->xy += pots * weight, cell->yy += weight * weight;
    }
}

#endif
