/* Pays out rows of showdowns, as `payouts` in pokerodds/hands/pots.py does for one. */
#ifndef PO_PAYOUTS_H
#define PO_PAYOUTS_H

#include "kernels/cards.h"

enum { PO_MAX_PAYOUT_SEATS = 26 };

/* A po_payouts has arrays with a row of seats for each showdown. */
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
