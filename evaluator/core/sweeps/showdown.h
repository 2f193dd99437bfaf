/* A prepared showdown: two lists of hands on full boards, ranked once and then scored against
 * weights many times. */
#ifndef PO_SHOWDOWN_H
#define PO_SHOWDOWN_H

#include "subsets.h"

enum { PO_MAX_MERGED_LEVELS = 256 }; /* one river's combos have under 200 strengths */

/* A showdown lists my hands first, and then the opponent's. A hand of two cards has them first, and
 * its combo's number for an id. */
typedef struct {
    int size; /* two cards or four */
    size_t mine, theirs, boards;
    const po_listed *hand;
    uint8_t *level; /* a row for each board: the top level, and each hand's. 0 is blocked */
} po_showdown;

/* Writes each hand's level of strength on each board. Levels count up from 1. Neighbouring
 * strengths that only one list has are merged, as no showdown separates them. */
void po_rank_showdown(const po_showdown *showdown, const po_table *table, const uint64_t *boards);

/* A scoring has rows of the opponent's weights, of which row r is for board (first + r) % boards.
 * Each of my hands gets the weight that it beats less the weight that beats it, or with
 * `wants_reach`, all the weight that it does not block. */
typedef struct {
    size_t first, rows;
    size_t stride;         /* from one row of weights to the next; 0 if one row serves for all */
    bool single_precision; /* floats, not doubles; only for two cards */
    bool wants_reach;
    const void *weights;
    void *out;
} po_scoring;

/* Returns whether no weight of a scoring is NaN or infinite. */
bool po_weights_are_finite(const po_showdown *showdown, const po_scoring *scoring);

/* Scores the rows into `scoring->out`. Returns false if out of memory. */
bool po_score_showdown(const po_showdown *showdown, const po_scoring *scoring);

#endif
