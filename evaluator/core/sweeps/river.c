#include "river.h"

#include "kernels/simd.h"

const po_four PO_ROW_MASK[16] = {{{0, 0, 0, 0}}, {{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{1, 1, 0, 0}},
                                 {{0, 0, 1, 0}}, {{1, 0, 1, 0}}, {{0, 1, 1, 0}}, {{1, 1, 1, 0}},
                                 {{0, 0, 0, 1}}, {{1, 0, 0, 1}}, {{0, 1, 0, 1}}, {{1, 1, 0, 1}},
                                 {{0, 0, 1, 1}}, {{1, 0, 1, 1}}, {{0, 1, 1, 1}}, {{1, 1, 1, 1}}};

/* The items of one block: on a flushy board its combos differ by which cards have the suit. */
PO_INLINE int split_block(const po_table *table, const po_texture *texture, po_item plain,
                          po_item *items) {
    const unsigned high = 0xFu << 4 * texture->suit, low = 0x1111u << texture->suit;
    const unsigned high_rank = 1u << plain.high, low_rank = 1u << plain.low;
    const unsigned masks[4] = {high & low, high & ~low, low & ~high, ~(high | low)};
    const unsigned ranks[4] = {high_rank | low_rank, high_rank, low_rank, 0};
    int count = 0;
    for (int i = 0; i < (po_size(texture->ranks) == 3 ? 1 : 4); i++) {
        const uint16_t flush = table->flush[texture->ranks | ranks[i]] & 8191;
        const uint16_t mask = flush ? plain.mask & (uint16_t)masks[i] : 0;
        items[count] = (po_item){flush, mask, plain.pair, plain.high, plain.low};
        plain.mask ^= mask;
        count += mask != 0;
    }
    items[count] = plain;
    return count + (plain.mask != 0);
}

PO_INLINE void po_order_combos_body(const po_table *table, const po_group *group,
                                    const po_texture *texture, const uint16_t *wanted,
                                    po_order *order) {
    po_item items[PO_MAX_ITEMS + 1];
    int16_t key[PO_MAX_ITEMS + 16];
    uint16_t equals_before[PO_MAX_ITEMS] = {0};
    int count = 0;
    for (int high = 0, pair = 0; high < 13; high++)
        for (int low = 0; low <= high; low++, pair++) {
            if (!wanted[pair]) continue;
            po_item item = {0, wanted[pair], (uint8_t)pair, (uint8_t)high, (uint8_t)low};
            if (group)
                item.strength =
                    po_lookup_ranks(
                        table, group->key + po_rank_key(table, high) + po_rank_key(table, low), 7) &
                    8191;
            if (group && texture->ranks) count += split_block(table, texture, item, items + count);
            else items[count++] = item;
        }
    /* An item's place is the number of weaker ones, which vectors count faster than a sort. */
    const int padded = (count + 15) / 16 * 16;
    for (int i = 0; i < padded; i++) key[i] = i < count ? (int16_t)items[i].strength : INT16_MAX;
    for (int i = 0; i < count; i++) {
        const int16_t own = key[i];
        int16_t weaker = 0;
        for (int j = 0; j < padded; j++) weaker = (int16_t)(weaker + (key[j] < own));
        order->item[weaker + equals_before[weaker]++] = items[i];
    }
    order->count = count;
}

PO_INLINE po_passed passed_for(const po_four by_rank[13], double total, po_item item) {
    return (po_passed){by_rank[item.high], po_four_subtract(po_four_of(total), by_rank[item.low])};
}

PO_INLINE void po_sweep_river_body(const po_order *order, const po_range *range, uint64_t board,
                                   po_river *river) {
    uint16_t as_high[13], as_low[13]; /* the combos that each rank's cards on the board leave */
    po_four *by_rank = river->by_rank;
    double total = 0;
    for (int rank = 0; rank < 13; rank++)
        as_high[rank] = as_low[rank] = 0xFFFF, by_rank[rank] = po_four_of(0);
    for (; board; board &= board - 1) {
        const int rank = po_first(board) & 15, suit = po_first(board) >> 4;
        as_high[rank] &= (uint16_t) ~(0xFu << 4 * suit);
        as_low[rank] &= (uint16_t) ~(0x1111u << suit);
    }
    for (int start = 0, end = 0; start < order->count; start = end) {
        do {
            const po_item item = order->item[end];
            river->live[end] = item.mask & as_high[item.high] & as_low[item.low];
            river->below[end] = passed_for(by_rank, total, item);
        } while (++end < order->count && order->item[end].strength == order->item[start].strength);
        for (int i = start; i < end; i++) {
            const po_item item = order->item[i];
            if (!(river->live[i] & range->held[item.pair])) continue;
            po_four rows[4], by_high;
            for (int row = 0; row < 4; row++)
                rows[row] = po_four_multiply(range->block[item.pair].row[row],
                                             po_row_mask(river->live[i], row));
            const po_four by_low =
                po_four_add(po_four_add(rows[0], rows[1]), po_four_add(rows[2], rows[3]));
            by_high = po_four_sums(rows);
            by_rank[item.low] = po_four_add(by_rank[item.low], by_low);
            by_rank[item.high] = po_four_add(by_rank[item.high], by_high);
            total += po_four_sum(by_low);
        }
        for (int i = start; i < end; i++)
            river->up_to[i] = passed_for(by_rank, total, order->item[i]);
    }
    river->total = total;
}

PO_TWO_PATHS(po_order_combos,
             (const po_table *table, const po_group *group, const po_texture *texture,
              const uint16_t *wanted, po_order *order),
             (table, group, texture, wanted, order))
PO_TWO_PATHS(po_sweep_river,
             (const po_order *order, const po_range *range, uint64_t board, po_river *river),
             (order, range, board, river))

static void visit(const po_boards *boards, const po_group *group) {
    const po_rivers *rivers = boards->context;
    uint64_t runout[PO_MAX_RUNOUTS];
    uint8_t texture[PO_MAX_RUNOUTS];
    po_order order;
    const int runouts = po_list_runouts(boards, group, runout, texture);
    for (int t = 0; t < group->textures; t++)
        for (int i = 0, ordered = false; i < runouts; i++) {
            const int left = texture[i] == t ? po_twins_after(rivers->twins, runout[i]) : -1;
            if (left < 0) continue;
            if (!ordered)
                po_order_combos(rivers->table, group, &group->texture[t], rivers->wanted, &order);
            ordered = true;
            rivers->play(
                rivers->context, &order, runout[i],
                rivers->twins ? po_relabellings(rivers->twins) / po_relabellings(left) : 1);
        }
}

void po_each_river(const po_rivers *rivers) {
    po_rivers own = *rivers;
    const po_boards boards = {.table = rivers->table,
                              .board = rivers->board,
                              .deck = rivers->deck,
                              .need = {3, 3, 3, 3},
                              .part = rivers->part,
                              .parts = rivers->parts,
                              .visit = visit,
                              .context = &own};
    po_each_group(&boards);
}
