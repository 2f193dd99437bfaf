/* Declares the sweeps: exact kernels that visit the hands on each river from weakest to strongest,
 * with running totals of their weight. */
#ifndef PO_SWEEPS_H
#define PO_SWEEPS_H

#include "kernels/spot.h"

/* po_sweep_two and po_sweep_three play that many ranges of two-card hands. Each adds one part of
 * the runouts to the tally, and returns false if out of memory. More seats can come before
 * the three, of which only the last may be a range; the tally then gets only each seat's sums. */
bool po_sweep_two(const po_spot *spot, int part, int parts, const po_tally *tally);
bool po_sweep_three(const po_spot *spot, int part, int parts, const po_tally *tally);

/* Sweeps two seats of four-card Omaha, or two that each lack up to four cards in a game with no
 * board. It adds every parts-th runout to the tally, and only the first seat gets sums by holding.
 * Returns false if out of memory. */
bool po_sweep_wide(const po_spot *spot, int part, int parts, const po_tally *tally);

/* Plays each hand of the first of two seats against the second's, as in against_range.h. Neither
 * may miss cards. Returns false if out of memory. */
bool po_against_range(const po_spot *spot, const po_tally *tally);

/* Each row is a hand and a board, to be played against a spot's only seat. Rows are sorted by board
 * and then by hand, so that a board is swept once for all its hands. */
typedef struct {
    size_t count;
    const uint64_t *board, *hand;
    int part, parts;     /* of each board's runouts */
    size_t most_unswept; /* Omaha hands on a board, up to which it is quicker not to sweep */
    po_cell *cell;       /* for each hand, to add to */
} po_hand_rows;

PO_INLINE size_t po_end_of_board(const po_hand_rows *rows, size_t first) {
    size_t end = first;
    while (end < rows->count && rows->board[end] == rows->board[first]) end++;
    return end;
}

bool po_sweep_combo_rows(const po_spot *spot, const po_hand_rows *rows);
bool po_sweep_wide_rows(const po_spot *spot, const po_hand_rows *rows);

/* An answer is what is written for each of the 1,326 combos, against one vector of weights. */
typedef enum {
    PO_EQUITIES,  /* a double; NaN where there is no deal */
    PO_OUTCOMES,  /* three: the weight beaten, tied and lost to. Parts add up to the whole */
    PO_MOMENTS,   /* two: the mean and the mean square of the equity on each river */
    PO_HISTOGRAMS /* `bins` 32-bit counts of rivers, which must start at 0 */
} po_answer;

typedef struct {
    const po_table *table;
    uint64_t board, deck;
    po_answer answer;
    int bins, part, parts;
} po_range_vector_job;

typedef enum { PO_DONE, PO_NO_MEMORY, PO_BAD_WEIGHT } po_status;

po_status po_answer_vector(const po_range_vector_job *job, const double *weights, void *out);

#endif
