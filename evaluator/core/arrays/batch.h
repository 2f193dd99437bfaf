/* The batch evaluator, for rows of one-byte cards. Each ranking call returns the number of rows
 * that it ranked, which is the index of the first bad row if there is one. */
#ifndef PO_BATCH_H
#define PO_BATCH_H

#include "kernels/cards.h"

/* Ranks the best five of each row of 5 to 7 cards. */
size_t po_rank_rows(const po_table *table, const uint8_t *cards, size_t rows, int width,
                    uint16_t *out);

/* Ranks rows of `hole` cards, of which exactly two play, and then a board. */
size_t po_rank_two_play_rows(const po_table *table, const uint8_t *cards, size_t rows, int width,
                             int hole, uint16_t *out);

/* Copies rows of `width` cards, which start `step` bytes apart, into rows of `to_width`. */
void po_copy_rows(const uint8_t *from, ptrdiff_t step, size_t rows, size_t width, uint8_t *to,
                  size_t to_width);

/* Returns the first row with a card that the deck lacks or that repeats, or else `rows`. */
size_t po_check_rows(uint64_t deck, const uint8_t *cards, size_t rows, int width);

/* Ranks whole blocks of rows, and stops before a block with a bad row or too near the end. */
size_t po_rank_blocks_avx2(const po_table *table, const uint8_t *cards, size_t rows, int width,
                           uint16_t *out);

#endif
