/* Two lists of hands on full boards, ranked once and then scored against weights many times. */
#ifndef PO_SHOWDOWN_H
#define PO_SHOWDOWN_H

#include "subsets.h"

enum { PO_MOST_LEVELS = 256 }; /* one river's combos have under 200 strengths */

/* My hands come first, and then theirs. A hand of two cards has them first, and its combo's number
 * for an id. */
typedef struct {
    int size; /* two cards or four */
    size_t mine, theirs, boards;
    const po_listed *hand;
    uint8_t *level; /* a row for each board: the top level, and each hand's. 0 is blocked */
} po_showdown;

/* Levels count up from 1. Neighbours that only one list has are merged, as no showdown parts them.
 */
void po_rank_showdown(const po_showdown *showdown, const po_table *table, const uint64_t *boards);

/* Row r of their weights is for board r % boards. For each of my hands it writes the weight beaten
 * less that lost to, or else all the weight that fits with the hand. */
typedef struct {
    size_t first, rows;
    bool single; /* floats, not doubles; only for two cards */
    bool wants_reach;
    const void *weights;
    void *out;
} po_scoring;

/* False if out of memory. */
bool po_score_showdown(const po_showdown *showdown, const po_scoring *scoring);

#endif
