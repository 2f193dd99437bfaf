/* Adds up the showdowns of 32 Markov chains, one in each SIMD lane, and records each chain as one
 * independent sample. The standard error then allows for the correlation within a chain. */
#ifndef PO_TOTALS_H
#define PO_TOTALS_H

#include "awards.h"
#include "lanes.h"

/* Winnings are one seat's sums for one pot, by chain. Shares are in the units of awards.h. */
typedef struct {
    double win[PO_LANES], tie[PO_LANES], high[PO_LANES], low[PO_LANES], scoop[PO_LANES];
} po_winnings;

typedef struct {
    po_winnings winnings[PO_MAX_SEATS][PO_MAX_SEATS]; /* by pot, the main one first, and by seat */
    double weight[PO_LANES];
} po_totals;

#define EACH_SHORT for (int i = 0; i < 16; i++)

/* Adds counts in which each lane is a chain, from `first` on. */
PO_INLINE void po_add_by_lane(po_winnings *restrict winnings, const po_pot_counts *counts,
                              bool split, int first, const double *restrict weight) {
    uint16_t count[PO_COUNTS][16];
    for (int kind = 0; kind < PO_COUNTS; kind++) po_store(count[kind], counts->of[kind]);
    EACH_SHORT {
        const int chain = first + i;
        winnings->win[chain] += weight[chain] * (count[PO_WINS_AND_TIES][i] % PO_ONE_TIE);
        winnings->tie[chain] += weight[chain] * (count[PO_WINS_AND_TIES][i] / PO_ONE_TIE);
        winnings->high[chain] += weight[chain] * count[PO_HIGH][i];
    }
    if (split)
        EACH_SHORT {
            const int chain = first + i;
            winnings->low[chain] += weight[chain] * count[PO_LOW][i];
            winnings->scoop[chain] += weight[chain] * count[PO_SCOOPS][i];
        }
}

/* Sums the low bytes of a vector's shorts, and separately their high bytes. */
PO_INLINE void po_sum_bytes(po_vector shorts, int *low, int *high) {
    const uint64_t bytes = UINT64_C(0x00FF00FF00FF00FF), all = UINT64_C(0x0001000100010001);
    uint64_t words[4], lows = 0, highs = 0;
    po_store(words, shorts);
    for (int i = 0; i < 4; i++) lows += words[i] & bytes, highs += words[i] >> 8 & bytes;
    *low = (int)(lows * all >> 48), *high = (int)(highs * all >> 48);
}

/* Adds counts with no low, in which all lanes are of one chain. */
PO_INLINE void po_add_to_chain(po_winnings *winnings, const po_pot_counts *counts, int chain,
                               double weight) {
    int wins, ties, units, more;
    po_sum_bytes(counts->of[PO_WINS_AND_TIES], &wins, &ties);
    po_sum_bytes(counts->of[PO_HIGH], &units, &more);
    winnings->win[chain] += weight * wins;
    winnings->tie[chain] += weight * ties;
    winnings->high[chain] += weight * (units + 256 * more);
}

PO_INLINE po_share po_share_of(const po_winnings *winnings, int chain, bool split) {
    const double unit = 1.0 / po_whole_pot(split);
    return (po_share){.win = winnings->win[chain],
                      .tie = winnings->tie[chain],
                      .high = winnings->high[chain] * unit,
                      .low = winnings->low[chain] * unit,
                      .scoop = winnings->scoop[chain]};
}

PO_INLINE void record_side_pot(po_cell *cell, const double pots[PO_LANES],
                               const double weight[PO_LANES]) {
    double sum[4] = {0}, xx[4] = {0}, xy[4] = {0}; /* four running sums of each make one vector */
    for (int first = 0; first < PO_LANES; first += 4)
        for (int i = 0; i < 4; i++) {
            const double x = pots[first + i];
            sum[i] += x, xx[i] += x * x, xy[i] += x * weight[first + i];
        }
    for (int i = 0; i < 4; i++) cell->high += sum[i], cell->xx += xx[i], cell->xy += xy[i];
}

/* Records a seat's share of each side pot that it plays for, and of all the pots together. */
PO_STATIC void po_record_side_pots(const po_totals *totals, const po_spot *spot,
                                   const po_tally *tally, int s) {
    const po_side_pots *side_pots = &tally->pots;
    const double unit = 1.0 / po_whole_pot(spot->rules.low);
    double all[PO_LANES] = {0}, share[PO_LANES];
    for (int pot = 0; pot <= side_pots->count && po_contenders(side_pots, pot) >> s & 1; pot++) {
        const po_winnings *winnings = &totals->winnings[pot][s];
        const double amount = side_pots->amount[pot ? pot - 1 : side_pots->count];
        EACH_LANE {
            share[lane] = (winnings->high[lane] + winnings->low[lane]) * unit;
            all[lane] += amount * share[lane];
        }
        if (pot) record_side_pot(&tally->side[(pot - 1) * spot->seats + s], share, totals->weight);
    }
    record_side_pot(&tally->side[side_pots->count * spot->seats + s], all, totals->weight);
}

#endif
