/* Shares out a pot in sixteen showdowns at once, one in each SIMD lane, in whole numbers. */
#ifndef PO_AWARDS_H
#define PO_AWARDS_H

#include "kernels/vector.h"
#include "sample.h"

/* PO_BLOCKED is a bit above all strengths. A showdown in which any seat has it is not played. */
enum { PO_BLOCKED = 1 << 14 };

/* A pot, or half of one in a split game, is this many units, which any number of winners can
 * share. */
enum { PO_POT_UNITS = 2520 };

/* Each seat has these counts. Its wins and ties are the two bytes of one count. */
enum { PO_WINS_AND_TIES, PO_HIGH, PO_LOW, PO_SCOOPS, PO_COUNTS };
enum { PO_ONE_WIN = 1, PO_ONE_TIE = 256 };

typedef struct {
    po_vector of[PO_COUNTS];
} po_pot_counts;

PO_INLINE int po_whole_pot(bool split) { return split ? 2 * PO_POT_UNITS : PO_POT_UNITS; }

/* Returns how many showdowns a 16-bit count can take before it must be read. */
PO_INLINE int po_counter_capacity(bool split) { return UINT16_MAX / po_whole_pot(split); }

typedef struct {
    po_vector best, alone, each; /* `each` winner's part of the prize */
} po_lane_winners;

PO_INLINE po_lane_winners po_find_lane_winners(const po_vector *strength, int seats) {
    po_vector best = strength[0], winners = po_shorts_of(0); /* counted downwards */
    for (int s = 1; s < seats; s++) best = po_shorts_max(best, strength[s]);
    for (int s = 0; s < seats; s++)
        winners = po_shorts_add(winners, po_shorts_equal(strength[s], best));
    static const int16_t EACH[PO_MAX_SEATS + 1] = {0,   2520, 1260, 840, 630, 504,
                                                   420, 360,  315,  280, 252};
    po_vector each = po_shorts_of(0);
    for (int ways = 1; ways <= seats; ways++)
        each = po_or(
            each, po_and(po_shorts_equal(winners, po_shorts_of(-ways)), po_shorts_of(EACH[ways])));
    return (po_lane_winners){best, po_shorts_equal(winners, po_shorts_of(-1)), each};
}

PO_INLINE void po_add_where(po_vector mask, po_vector amount, po_vector *count) {
    *count = po_shorts_add(*count, po_and(mask, amount));
}

/* Adds each lane's showdown to the seats' counts, and returns a mask of the lanes that were
 * blocked. `low` is NULL unless the pot is split. */
PO_INLINE po_vector po_award_lanes(const po_vector *high, const po_vector *low, int seats,
                                   po_pot_counts *counts) {
    const po_lane_winners highs = po_find_lane_winners(high, seats),
                          lows = low ? po_find_lane_winners(low, seats) : highs;
    const po_vector blocked = po_shorts_greater(highs.best, po_shorts_of(PO_BLOCKED - 1));
    const po_vector winning = po_or(highs.best, blocked);
    const po_vector no_low = po_shorts_equal(lows.best, po_shorts_of(0));
    const po_vector win_or_tie =
        po_select(highs.alone, po_shorts_of(PO_ONE_WIN), po_shorts_of(PO_ONE_TIE));
    const po_vector prize =
        low ? po_shorts_add(highs.each, po_and(no_low, highs.each)) : highs.each;
    for (int s = 0; s < seats; s++) {
        const po_vector has_high = po_shorts_equal(high[s], winning);
        po_add_where(has_high, win_or_tie, &counts[s].of[PO_WINS_AND_TIES]);
        po_add_where(has_high, prize, &counts[s].of[PO_HIGH]);
        if (!low) continue;
        const po_vector has_low = po_not_and(no_low, po_shorts_equal(low[s], lows.best));
        const po_vector scoops =
            po_and(po_and(has_high, highs.alone), po_or(no_low, po_and(has_low, lows.alone)));
        po_add_where(has_low, lows.each, &counts[s].of[PO_LOW]);
        po_add_where(scoops, po_shorts_of(1), &counts[s].of[PO_SCOOPS]);
    }
    return blocked;
}

/* Returns a bit for each seat that can win a pot. The main pot is number 0. */
PO_INLINE unsigned po_contenders(const po_side_pots *side_pots, int pot) {
    return pot ? side_pots->seats[pot - 1] : ~0u;
}

/* Returns the mask for a seat's strength in one pot. A seat that cannot win the pot keeps only
 * PO_BLOCKED, as its cards still block. */
PO_INLINE po_vector po_contender_mask(unsigned contenders, int seat) {
    return po_shorts_of(contenders >> seat & 1 ? -1 : PO_BLOCKED);
}

#endif
