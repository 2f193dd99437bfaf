/* Exact odds of a hold'em hand against random opponents, by counting their deals on each of the
 * boards to come. */
#ifndef PO_ODDS_H
#define PO_ODDS_H

#include "matchings.h"

typedef struct {
    const po_table *table;
    uint64_t hole, board, deck;     /* deck: the unseen cards */
    int fewest, most;               /* opponents */
    int part, parts;                /* it takes one of so many parts of the boards */
    po_uint128 (*hero)[PO_SIZES];   /* [b][j]: nobody beats the hero and j of b tie */
    po_uint128 (*rivals)[PO_SIZES]; /* or NULL. [b][j > 1]: j of b share a better hand */
    double *next_card; /* or NULL. [card]: equity against `most`, summed over the card's runouts */
} po_odds_job;

/* Adds the job's counts to its outputs. Returns false if out of memory. */
bool po_odds(const po_odds_job *job, po_counter *counter);

/* Writes win, tie and equity for each row of two hole cards and a board, which must be valid.
 * Returns false if out of memory. */
bool po_odds_rows(const po_table *table, po_counter *counter, const uint8_t *cards, size_t rows,
                  int width, int opponents, double *out);

#endif
