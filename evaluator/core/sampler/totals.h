/* Adds up the showdowns of 32 chains, and records each chain as one independent draw. The standard
 * error then allows for whatever a chain's showdowns have in common. */
#ifndef PO_TOTALS_H
#define PO_TOTALS_H

#include "awards.h"
#include "lanes.h"

/* One seat's sums for one pot, by chain. Shares are in the units of the counts. */
typedef struct {
    double win[PO_LANES], tie[PO_LANES], high[PO_LANES], low[PO_LANES], scoop[PO_LANES];
} po_takings;

typedef struct {
    po_takings takings[PO_MAX_SEATS][PO_MAX_SEATS]; /* by pot, the main one first, and by seat */
    double weight[PO_LANES];
} po_totals;

#define EACH_SHORT for (int i = 0; i < 16; i++)

/* Adds counts in which each lane is a chain, from `first` on. */
PO_INLINE void po_add_by_lane(po_takings *restrict takings, const po_counts *counts, bool split,
                              int first, const double *restrict weight) {
    uint16_t count[PO_COUNTS][16];
    for (int kind = 0; kind < PO_COUNTS; kind++) po_store(count[kind], counts->of[kind]);
    EACH_SHORT {
        const int chain = first + i;
        takings->win[chain] += weight[chain] * (count[PO_OUTCOMES][i] % PO_A_TIE);
        takings->tie[chain] += weight[chain] * (count[PO_OUTCOMES][i] / PO_A_TIE);
        takings->high[chain] += weight[chain] * count[PO_HIGH][i];
    }
    if (split)
        EACH_SHORT {
            const int chain = first + i;
            takings->low[chain] += weight[chain] * count[PO_LOW][i];
            takings->scoop[chain] += weight[chain] * count[PO_SCOOPS][i];
        }
}

/* The sums of the low bytes of the shorts and of the high bytes. */
PO_INLINE void po_sum_bytes(po_vector shorts, int *low, int *high) {
    const uint64_t bytes = UINT64_C(0x00FF00FF00FF00FF), all = UINT64_C(0x0001000100010001);
    uint64_t words[4], lows = 0, highs = 0;
    po_store(words, shorts);
    for (int i = 0; i < 4; i++) lows += words[i] & bytes, highs += words[i] >> 8 & bytes;
    *low = (int)(lows * all >> 48), *high = (int)(highs * all >> 48);
}

/* Adds counts with no low, in which all lanes are of one chain. */
PO_INLINE void po_add_together(po_takings *takings, const po_counts *counts, int chain,
                               double weight) {
    int wins, ties, units, more;
    po_sum_bytes(counts->of[PO_OUTCOMES], &wins, &ties);
    po_sum_bytes(counts->of[PO_HIGH], &units, &more);
    takings->win[chain] += weight * wins;
    takings->tie[chain] += weight * ties;
    takings->high[chain] += weight * (units + 256 * more);
}

PO_INLINE po_share po_share_of(const po_takings *takings, int chain, bool split) {
    const double unit = 1.0 / po_whole_pot(split);
    return (po_share){.win = takings->win[chain],
                      .tie = takings->tie[chain],
                      .high = takings->high[chain] * unit,
                      .low = takings->low[chain] * unit,
                      .scoop = takings->scoop[chain]};
}

PO_INLINE void record_side(po_cell *cell, const double pots[PO_LANES],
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
PO_STATIC void po_record_sides(const po_totals *totals, const po_spot *spot, const po_tally *tally,
                               int s) {
    const po_side_pots *sides = &tally->pots;
    const double unit = 1.0 / po_whole_pot(spot->rules.low);
    double all[PO_LANES] = {0}, own[PO_LANES];
    for (int pot = 0; pot <= sides->count && po_contenders(sides, pot) >> s & 1; pot++) {
        const po_takings *takings = &totals->takings[pot][s];
        const double amount = sides->amount[pot ? pot - 1 : sides->count];
        EACH_LANE {
            own[lane] = (takings->high[lane] + takings->low[lane]) * unit;
            all[lane] += amount * own[lane];
        }
        if (pot) record_side(&tally->side[(pot - 1) * spot->seats + s], own, totals->weight);
    }
    record_side(&tally->side[sides->count * spot->seats + s], all, totals->weight);
}

#endif
