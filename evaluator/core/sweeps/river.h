/* The sweep of one river, which scores every combo against a weighted range in a few hundred vector
 * operations.
 *
 * The sixteen combos of two ranks are a block, and equal in strength unless they flush. A sweep
 * visits the blocks from weakest to strongest. Running totals hold the weight passed so far, in all
 * and by card, so the weight that a combo beats is the total less that of its two cards. A combo's
 * reach is all the opposing weight that it does not block.
 */
#ifndef PO_RIVER_H
#define PO_RIVER_H

#include <string.h>

#include "kernels/boards.h"
#include "kernels/spot.h"

enum { PO_MAX_ITEMS = 4 * PO_RANK_PAIRS };

/* A block has a number for each combo of two ranks, by the higher card's suit and then the lower's.
 * A mask of its combos has bit 4 * higher + lower for each. */
typedef struct {
    po_four row[4];
} po_block;

typedef struct {
    _Alignas(64) po_block block[PO_RANK_PAIRS];
    uint16_t held[PO_RANK_PAIRS]; /* the combos that have any weight */
} po_range;

/* An item is those combos of one block that have one strength. */
typedef struct {
    uint16_t strength, mask;
    uint8_t pair, high, low;
    bool tied; /* with the next */
} po_item;

/* A strength order lists a river's items from weakest to strongest. */
typedef struct {
    int count;
    po_item item[PO_MAX_ITEMS];
} po_strength_order;

/* A running weight has the weight passed so far that each combo of a block does not block: `rest`
 * by its lower card's suit, less `high` by its higher card's. */
typedef struct {
    po_four high, rest;
} po_running_weight;

/* A swept river has, for each item, the weight below it and the weight up to and including its
 * equals. The latter has the weight of the identical combo subtracted twice, so that must be added
 * back. */
typedef struct {
    _Alignas(64) po_running_weight below[PO_MAX_ITEMS], up_to[PO_MAX_ITEMS];
    po_four by_rank[13];         /* all the weight, by card */
    po_four total;               /* the same in all four elements */
    uint16_t live[PO_MAX_ITEMS]; /* the combos that the board does not block */
} po_river;

/* A combo's position is its block, and its bit in that block's masks. */
typedef struct {
    int pair, bit;
} po_block_position;

PO_INLINE po_block_position po_position_of(int high, int low) {
    return (po_block_position){po_rank_pair(high / 4, low / 4), high % 4 * 4 + low % 4};
}

PO_INLINE po_block_position po_position_of_hand(const po_seat *seat, size_t index) {
    const po_combo combo = po_combo_of(seat, index);
    return po_position_of(combo.high, combo.low);
}

/* PO_AT is one combo's entry in a block, to read or to write. */
#define PO_AT(block, bit) ((block).row[(bit) / 4].at[(bit) % 4])

/* PO_ROW_MASK turns four bits of a mask into ones and zeros. */
extern const po_four PO_ROW_MASK[16];

PO_INLINE po_four po_row_mask(unsigned mask, int row) { return PO_ROW_MASK[mask >> 4 * row & 15]; }

PO_INLINE po_four po_running_weight_row(const po_running_weight *passed, int row) {
    return po_four_subtract(passed->rest, po_four_of(passed->high.at[row]));
}

/* Returns the reach of each combo in one row of a block. */
PO_INLINE po_four po_reach_row(const po_river *river, const po_range *range, po_item item,
                               int row) {
    const po_running_weight all = {river->by_rank[item.high],
                                   po_four_subtract(river->total, river->by_rank[item.low])};
    return po_four_add(po_running_weight_row(&all, row), range->block[item.pair].row[row]);
}

/* Adds `times` the weight that each live combo beats, and the weight that it beats or ties
 * (`beaten_or_tied`), for the blocks that `wanted` has. */
PO_INLINE void po_add_river(const po_strength_order *order, const po_river *river,
                            const po_range *range, const uint16_t *wanted, double times,
                            po_block *beaten, po_block *beaten_or_tied) {
    for (int i = 0; i < order->count; i++) {
        const int pair = order->item[i].pair;
        if (!(river->live[i] & wanted[pair])) continue;
        PO_UNROLL
        for (int row = 0; row < 4; row++) {
            const po_four factor =
                po_four_multiply(po_row_mask(river->live[i], row), po_four_of(times));
            const po_four up_to = po_four_add(po_running_weight_row(&river->up_to[i], row),
                                              range->block[pair].row[row]);
            beaten[pair].row[row] =
                po_four_add(beaten[pair].row[row],
                            po_four_multiply(factor, po_running_weight_row(&river->below[i], row)));
            beaten_or_tied[pair].row[row] =
                po_four_add(beaten_or_tied[pair].row[row], po_four_multiply(factor, up_to));
        }
    }
}

/* Lists the `wanted` combos of each block, as an order in which all are equal. */
void po_list_blocks(const uint16_t *wanted, po_strength_order *blocks);

void po_sweep_river(const po_strength_order *order, const po_range *range, uint64_t board,
                    po_river *river);

/* A po_rivers says which runouts to visit. `play` is called with the strength order of each one
 * that is canonical under suit isomorphism, and `times` is how many it stands for. */
typedef struct po_rivers {
    const po_table *table;
    uint64_t board, deck;
    int isomorphic_suits, part, parts;
    po_strength_order blocks; /* from po_list_blocks */
    void (*play)(void *context, const po_strength_order *order, uint64_t runout, double times);
    void *context;
} po_rivers;

void po_each_river(po_rivers *rivers);

/* Sets `rivers` to one part of a spot's boards, and to every combo that one of its seats can
 * hold. */
void po_rivers_of_spot(const po_spot *spot, int part, int parts, po_rivers *rivers);

#endif
