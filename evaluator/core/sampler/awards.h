/* Shares out a pot in sixteen showdowns at once, in whole numbers. */
#ifndef PO_AWARDS_H
#define PO_AWARDS_H

#include "kernels/vector.h"
#include "sample.h"

/* A bit above all strengths. A showdown in which any seat has it is not played. */
enum { PO_BLOCKED = 1 << 14 };

/* A pot, or half of one in a split game, in units that any number of winners can share. */
enum { PO_PRIZE = 2520 };

/* What is counted for a seat. Its wins and ties are the two bytes of one count. */
enum { PO_OUTCOMES, PO_HIGH, PO_LOW, PO_SCOOPS, PO_COUNTS };
enum { PO_A_WIN = 1, PO_A_TIE = 256 };

typedef struct {
    po_vector of[PO_COUNTS];
} po_counts;

PO_INLINE int po_whole_pot(bool split) { return split ? 2 * PO_PRIZE : PO_PRIZE; }

/* How many showdowns a count can take before it must be read. */
PO_INLINE int po_most_counted(bool split) { return UINT16_MAX / po_whole_pot(split); }

typedef struct {
    po_vector best, alone, each; /* `each` winner's part of the prize */
} po_verdict;

PO_INLINE po_verdict po_judge(const po_vector *strength, int seats) {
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
    return (po_verdict){best, po_shorts_equal(winners, po_shorts_of(-1)), each};
}

PO_INLINE void po_count_where(po_vector held, po_vector amount, po_vector *count) {
    *count = po_shorts_add(*count, po_and(held, amount));
}

/* `low` is NULL unless the pot is split. Returns the showdowns that were blocked. */
PO_INLINE po_vector po_award_lanes(const po_vector *high, const po_vector *low, int seats,
                                   po_counts *counts) {
    const po_verdict highs = po_judge(high, seats), lows = low ? po_judge(low, seats) : highs;
    const po_vector blocked = po_shorts_greater(highs.best, po_shorts_of(PO_BLOCKED - 1));
    const po_vector winning = po_or(highs.best, blocked);
    const po_vector no_low = po_shorts_equal(lows.best, po_shorts_of(0));
    const po_vector outcome = po_where(highs.alone, po_shorts_of(PO_A_WIN), po_shorts_of(PO_A_TIE));
    const po_vector prize =
        low ? po_shorts_add(highs.each, po_and(no_low, highs.each)) : highs.each;
    for (int s = 0; s < seats; s++) {
        const po_vector has_high = po_shorts_equal(high[s], winning);
        po_count_where(has_high, outcome, &counts[s].of[PO_OUTCOMES]);
        po_count_where(has_high, prize, &counts[s].of[PO_HIGH]);
        if (!low) continue;
        const po_vector has_low = po_not_and(no_low, po_shorts_equal(low[s], lows.best));
        const po_vector scoops =
            po_and(po_and(has_high, highs.alone), po_or(no_low, po_and(has_low, lows.alone)));
        po_count_where(has_low, lows.each, &counts[s].of[PO_LOW]);
        po_count_where(scoops, po_shorts_of(1), &counts[s].of[PO_SCOOPS]);
    }
    return blocked;
}

/* A bit for each seat that can win a pot. The main one is 0. */
PO_INLINE unsigned po_contenders(const po_side_pots *sides, int pot) {
    return pot ? sides->seats[pot - 1] : ~0u;
}

/* What shows of a seat's strength in a pot. One that cannot win it still blocks. */
PO_INLINE po_vector po_shown(unsigned contenders, int seat) {
    return po_shorts_of(contenders >> seat & 1 ? -1 : PO_BLOCKED);
}

#endif
