/* Lookup tables of what two hole cards make with a board. A "pair" here is any two ranks, equal or
 * not, so there are 91. */
#ifndef PO_PAIRS_H
#define PO_PAIRS_H

#include "cards.h"

enum { PO_RANK_PAIRS = 91, PO_PAIR_ROW = 96 /* whole cache lines */ };

/* A pair table has the strength of every two hole ranks with every five board ranks, suits aside.
 * It takes 1.5 MB. */
typedef struct po_pair_table {
    int16_t strength[PO_SLOTS_5][PO_PAIR_ROW]; /* by the board's slot in the perfect hash */
} po_pair_table;

PO_INLINE int po_rank_pair(int high, int low) { return high * (high + 1) / 2 + low; }

/* Returns the number of combos of two ranks, given how many cards of each rank are left. */
PO_INLINE int po_rank_pair_combos(const int left[13], int one, int other) {
    return one == other ? left[one] * (left[one] - 1) / 2 : left[one] * left[other];
}

PO_INLINE size_t po_board_slot(const po_table *table, uint64_t board_key) {
    return (board_key + table->offset[0][board_key >> 51]) % PO_SLOTS_5;
}

PO_INLINE const int16_t *po_pair_row(const po_table *table, const po_pair_table *pairs,
                                     uint64_t board_key) {
    return pairs->strength[po_board_slot(table, board_key)];
}

/* A po_board has the strength of every two hole ranks on one board of three to five cards, and what
 * is needed to add the flushes. */
typedef struct {
    const po_table *table;
    bool two_play;
    int suit;        /* in which a flush can be made, or -1 */
    unsigned suited; /* the board's ranks in it */
    uint16_t by_ranks[PO_RANK_PAIRS];
    uint64_t used[PO_RANK_PAIRS]; /* where exactly two play: the three board cards with them */
} po_board;

void po_read_board(const po_table *table, bool two_play, uint64_t cards, po_board *board);

/* Returns the flush that hole cards with these ranks in the board's suit make, or 0. */
PO_INLINE int po_flush_on(const po_board *board, unsigned held) {
    if (board->two_play) return po_two_play_flush(board->table, held, board->suited) & 8191;
    return board->table->flush[(board->suited | held) & 8191] & 8191;
}

/* Fills a pair table, which must be all zeros. Returns false if out of memory. */
bool po_fill_pair_table(const po_table *table, bool two_play, po_pair_table *pairs);

/* A po_strengths has every combo's strength on one board, by its higher card and then its lower.
 * po_block_combos gives PO_ON_BOARD to those that have one of the cards. */
enum { PO_ON_BOARD = UINT16_MAX };
typedef uint16_t po_strengths[52][64];

void po_rank_combos(const po_table *table, bool two_play, uint64_t board, po_strengths strength);
void po_block_combos(uint64_t cards, po_strengths strength);

/* Returns the strength of the best combo in a hand of two or four rising cards, or PO_ON_BOARD if
 * the hand is blocked. */
PO_INLINE uint16_t po_best_combo(po_strengths strength, const uint8_t *cards, int size) {
    int best = 0;
    PO_UNROLL
    for (int high = 1; high < size; high++) {
        PO_UNROLL
        for (int low = 0; low < high; low++) best = po_max(best, strength[cards[high]][cards[low]]);
    }
    return (uint16_t)best;
}

#endif
