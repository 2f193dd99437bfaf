/* Pays out rows of showdowns, as `payouts` in pokerodds/hands/pots.py does for one. */
#ifndef PO_PAYOUTS_H
#define PO_PAYOUTS_H

#include "kernels/cards.h"

enum { PO_MOST_HANDS = 26 };

/* Each array has a row of seats for each showdown. */
typedef struct {
    size_t rows;
    int seats;
    bool whole;                 /* the bets are whole numbers, and so must the payouts be */
    const uint16_t *high, *low; /* a high of 0 has folded; `low` is NULL unless pots are split */
    const double *bets;
    double *paid;
} po_payouts;

void po_pay_rows(const po_payouts *payouts);

#endif
