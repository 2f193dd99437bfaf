/* Orders the combos on each river by strength, and sweeps them from weakest to strongest with
 * running totals. river.h defines its blocks and items. */
#include "river.h"

#include "kernels/simd.h"
#include "kernels/vector.h"

const po_four PO_ROW_MASK[16] = {{{0, 0, 0, 0}}, {{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{1, 1, 0, 0}},
                                 {{0, 0, 1, 0}}, {{1, 0, 1, 0}}, {{0, 1, 1, 0}}, {{1, 1, 1, 0}},
                                 {{0, 0, 0, 1}}, {{1, 0, 0, 1}}, {{0, 1, 0, 1}}, {{1, 1, 0, 1}},
                                 {{0, 0, 1, 1}}, {{1, 0, 1, 1}}, {{0, 1, 1, 1}}, {{1, 1, 1, 1}}};

void po_list_blocks(const uint16_t *wanted, po_strength_order *blocks) {
    int count = 0;
    for (uint8_t high = 0, pair = 0; high < 13; high++)
        for (uint8_t low = 0; low <= high; low++, pair++) {
            blocks->item[count] = (po_item){0, wanted[pair], pair, high, low, true};
            count += wanted[pair] != 0;
        }
    if (count) blocks->item[count - 1].tied = false;
    blocks->count = count;
}

/* Adds the combos of a block that flush to `items`, and returns how many items it has then. They
 * differ by which cards have the suit. */
PO_INLINE int split_block(const po_table *table, po_texture texture, int kinds, po_item block,
                          po_item *items, int count) {
    const unsigned high = 0xFu << 4 * texture.suit, low = 0x1111u << texture.suit;
    const unsigned high_rank = 1u << block.high, low_rank = 1u << block.low;
    const unsigned masks[4] = {high & low, high & ~low, low & ~high, ~(high | low)};
    const unsigned ranks[4] = {high_rank | low_rank, high_rank, low_rank, 0};
    unsigned rest = block.mask;
    PO_UNROLL
    for (int i = 0; i < kinds; i++) {
        const uint16_t flush = table->flush[texture.ranks | ranks[i]] & 8191;
        const unsigned mask = rest & masks[i] & -(unsigned)(flush != 0);
        items[count] = block, items[count].strength = flush, items[count].mask = (uint16_t)mask;
        rest ^= mask;
        count += mask != 0;
    }
    items[count] = block, items[count].mask = (uint16_t)rest;
    return count + (rest != 0);
}

/* Sorts items by strength. An item's place is the number of weaker ones, which SIMD vectors count
 * faster than a comparison sort could run. */
PO_INLINE void sort_items(const po_item *items, int count, po_strength_order *order) {
    int16_t key[PO_MAX_ITEMS + 16], weaker[PO_MAX_ITEMS + 16];
    uint16_t equals[PO_MAX_ITEMS + 16]; /* placed so far, by the place of the first */
    po_store(key + count, po_shorts_of(0));
    for (int i = 0; i < count; i++) key[i] = (int16_t)items[i].strength;
    for (int first = 0; first < count; first += 16) {
        const po_vector strengths = po_load(key + first);
        po_vector less = po_shorts_of(0); /* counted downwards */
        for (int i = 0; i < count; i++)
            less = po_shorts_add(less, po_shorts_greater(strengths, po_shorts_of(key[i])));
        po_store(weaker + first, less);
        po_store(equals + first, po_shorts_of(0));
    }
    for (int i = 0; i < count; i++) {
        const int first = -weaker[i], slot = first + equals[first]++;
        order->item[slot] = items[i];
        order->item[slot - (slot > first)].tied = true;
        order->item[slot].tied = false;
    }
    order->count = count;
}

/* Splits the flushes off the blocks, and sorts the items. The blocks must already have their
 * strengths without a flush. */
PO_INLINE void po_order_combos_body(const po_table *table, const po_strength_order *blocks,
                                    po_texture texture, po_strength_order *order) {
    po_item items[PO_MAX_ITEMS + 1];
    int count = 0;
    if (po_popcount(texture.ranks) == 3)
        for (int i = 0; i < blocks->count; i++)
            count = split_block(table, texture, 1, blocks->item[i], items, count);
    else if (texture.ranks)
        for (int i = 0; i < blocks->count; i++)
            count = split_block(table, texture, 4, blocks->item[i], items, count);
    sort_items(texture.ranks ? items : blocks->item, texture.ranks ? count : blocks->count, order);
}

PO_INLINE po_running_weight running_weight_for(const po_four by_rank[13], po_four total,
                                               const po_item *item) {
    return (po_running_weight){by_rank[item->high], po_four_subtract(total, by_rank[item->low])};
}

PO_INLINE void add_to_totals(const po_range *range, const po_item *item, unsigned live,
                             po_four by_rank[13], po_four *total) {
    if (!(live & range->held[item->pair])) return;
    po_four rows[4];
    for (int row = 0; row < 4; row++)
        rows[row] = po_four_multiply(range->block[item->pair].row[row], po_row_mask(live, row));
    const po_four by_low =
        po_four_add(po_four_add(rows[0], rows[1]), po_four_add(rows[2], rows[3]));
    by_rank[item->low] = po_four_add(by_rank[item->low], by_low);
    by_rank[item->high] = po_four_add(by_rank[item->high], po_four_sums(rows));
    *total = po_four_add(*total, po_four_broadcast_sum(by_low));
}

PO_INLINE void po_sweep_river_body(const po_strength_order *order, const po_range *range,
                                   uint64_t board, po_river *river) {
    uint16_t as_high[13], as_low[13]; /* the combos that each rank's cards on the board leave */
    po_four *by_rank = river->by_rank, total = po_four_of(0);
    PO_UNROLL
    for (int rank = 0; rank < 13; rank++)
        as_high[rank] = as_low[rank] = 0xFFFF, by_rank[rank] = total;
    for (; board; board &= board - 1) {
        const int rank = po_lowest_bit(board) & 15, suit = po_lowest_bit(board) >> 4;
        as_high[rank] &= (uint16_t)~(0xFu << 4 * suit);
        as_low[rank] &= (uint16_t)~(0x1111u << suit);
    }
    const po_item *items = order->item;
    for (size_t i = 0, first = 0, count = (size_t)order->count; i < count; i++) {
        const uint16_t live = items[i].mask & as_high[items[i].high] & as_low[items[i].low];
        river->live[i] = live;
        river->below[i] = running_weight_for(by_rank, total, &items[i]);
        if (items[i].tied) continue;
        for (size_t equal = first; equal < i; equal++)
            add_to_totals(range, &items[equal], river->live[equal], by_rank, &total);
        add_to_totals(range, &items[i], live, by_rank, &total);
        for (; first < i; first++)
            river->up_to[first] = running_weight_for(by_rank, total, &items[first]);
        river->up_to[first++] = running_weight_for(by_rank, total, &items[i]);
    }
    river->total = total;
}

PO_TWO_PATHS(po_order_combos,
             (const po_table *table, const po_strength_order *blocks, po_texture texture,
              po_strength_order *order),
             (table, blocks, texture, order))
PO_TWO_PATHS(po_sweep_river,
             (const po_strength_order *order, const po_range *range, uint64_t board,
              po_river *river),
             (order, range, board, river))

static void visit_board_group(const po_boards *boards, const po_board_group *group) {
    po_rivers *rivers = boards->context;
    const po_table *table = rivers->table;
    uint64_t runout[PO_MAX_RUNOUTS];
    uint8_t texture[PO_MAX_RUNOUTS];
    po_strength_order order;
    const int runouts = po_list_runouts(boards, group, runout, texture);
    for (int i = 0; i < rivers->blocks.count; i++) {
        po_item *block = &rivers->blocks.item[i];
        const uint64_t key = po_rank_key(table, block->high) + po_rank_key(table, block->low);
        block->strength = po_lookup_ranks(table, group->key + key, 7) & 8191;
    }
    for (int t = 0; t < group->textures; t++)
        for (int i = 0, ordered = false; i < runouts; i++) {
            const int left = texture[i] == t
                                 ? po_isomorphic_suits_after(rivers->isomorphic_suits, runout[i])
                                 : -1;
            if (left < 0) continue;
            if (!ordered) po_order_combos(table, &rivers->blocks, group->texture[t], &order);
            ordered = true;
            rivers->play(rivers->context, &order, runout[i],
                         rivers->isomorphic_suits ? po_suit_permutations(rivers->isomorphic_suits) /
                                                        po_suit_permutations(left)
                                                  : 1);
        }
}

void po_each_river(po_rivers *rivers) {
    const po_boards boards = {.table = rivers->table,
                              .board = rivers->board,
                              .deck = rivers->deck,
                              .need = {3, 3, 3, 3},
                              .part = rivers->part,
                              .parts = rivers->parts,
                              .visit = visit_board_group,
                              .context = rivers};
    po_each_board_group(&boards);
}

void po_rivers_of_spot(const po_spot *spot, int part, int parts, po_rivers *rivers) {
    uint16_t held[PO_RANK_PAIRS] = {0};
    for (const po_seat *seat = spot->seat; seat < spot->seat + spot->seats; seat++)
        for (size_t i = 0; i < po_hand_count(seat); i++) {
            const po_block_position position = po_position_of_hand(seat, i);
            held[position.pair] |= (uint16_t)(1 << position.bit);
        }
    rivers->table = spot->rules.high;
    rivers->board = spot->board, rivers->deck = spot->deck,
    rivers->isomorphic_suits = spot->isomorphic_suits;
    rivers->part = part, rivers->parts = parts;
    po_list_blocks(held, &rivers->blocks);
}
