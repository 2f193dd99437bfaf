/* Declares the exact kernels that enumerate or count deals. Each adds one slice of its job, a piece
 * that one thread does in one call, to the tally. */
#ifndef PO_EXACT_H
#define PO_EXACT_H

#include "kernels/spot.h"

/* Plays every deal from `first` to `last` in odometer order, with one digit for each seat.
 * `last_at_once` counts all of the last seat's hands together, which needs a whole board. Returns
 * false if out of memory. */
bool po_enumerate(const po_spot *spot, const uint32_t *first, const uint32_t *last,
                  bool last_at_once, const po_tally *tally);

/* Adds each row's equity to a cell for each seat. A row is every seat's hole cards and then the
 * board, which must be valid. Returns false if out of memory. */
bool po_equity_rows(const po_rules *rules, uint64_t deck, int seats, const uint8_t *cards,
                    size_t rows, int width, po_cell *cells);

/* Plays known two-card hands on every runout, for one pot. */
void po_play_known(const po_spot *spot, const po_tally *tally);

/* Plays known hands against one random hand, over one part of the boards. It needs the pair
 * tables. */
void po_against_one(const po_spot *spot, int part, int parts, const po_tally *tally);

/* Plays two seats of two-card hands before the flop, from the table of wins: [169 hands][1326
 * combos]. */
void po_matchups(const po_spot *spot, const uint8_t *wins, const po_tally *tally);

#endif
