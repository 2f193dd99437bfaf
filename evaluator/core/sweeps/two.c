/* Exact equity of two ranges of two-card hands. Each river is swept from its weakest combo to its
 * strongest, as river.h describes. Unless sums by combo or by category are wanted, only one seat is
 * scored, and the other has what is left. */
#include <stddef.h>

#include "kernels/simd.h"
#include "river.h"
#include "sweeps.h"

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
    uint64_t board;
    bool scored[2];
    po_range range[2];
    /* For each combo, the opponent's weight: summed over the rivers, and with no card in common. */
    po_block beaten[2][PO_RANK_PAIRS], beaten_or_tied[2][PO_RANK_PAIRS], unblocked[PO_RANK_PAIRS];
    po_river river;
} HeadsUp;

static void read_range(const po_seat *seat, po_range *range) {
    for (size_t i = 0; i < po_hand_count(seat); i++) {
        const po_block_position position = po_position_of_hand(seat, i);
        PO_AT(range->block[position.pair], position.bit) = po_weight_of(seat, i);
        range->held[position.pair] |= (uint16_t)(1 << position.bit);
    }
}

/* Returns the weight of a seat's deals on the river just swept, and sets twice the pots that it
 * takes. It also records the seat's categories, if they are wanted. */
PO_INLINE double sum_river(const HeadsUp *heads_up, const po_strength_order *order, int s,
                           double times, double *twice_pots) {
    const po_river *river = &heads_up->river;
    const po_range *hero = &heads_up->range[s], *villain = &heads_up->range[!s];
    po_four deals = po_four_of(0), pots = po_four_of(0);
    for (int i = 0; i < order->count; i++) {
        const po_item item = order->item[i];
        if (!(river->live[i] & hero->held[item.pair])) continue;
        po_four reach = po_four_of(0);
        PO_UNROLL
        for (int row = 0; row < 4; row++) {
            const po_four weight =
                po_four_multiply(hero->block[item.pair].row[row], po_row_mask(river->live[i], row));
            const po_four both = po_four_add(po_running_weight_row(&river->below[i], row),
                                             po_running_weight_row(&river->up_to[i], row));
            reach = po_four_add(reach,
                                po_four_multiply(weight, po_reach_row(river, villain, item, row)));
            pots = po_four_add(
                pots,
                po_four_multiply(weight, po_four_add(both, villain->block[item.pair].row[row])));
        }
        deals = po_four_add(deals, reach);
        if (heads_up->tally->categories)
            po_record_category(heads_up->tally, heads_up->spot->rules.high, s, item.strength,
                               times * po_four_sum(reach));
    }
    *twice_pots = times * po_four_sum(pots);
    return times * po_four_sum(deals);
}

/* Adds one runout's deals and pots to each flop among its cards. */
static void credit_flops(const po_tally *tally, uint64_t runout, double deals, double pots) {
    uint8_t card[52];
    const int cards = po_list_cards(runout, card);
    for (int c = 2; c < cards; c++)
        for (int b = 1; b < c; b++)
            for (int a = 0; a < b; a++) {
                double *flop = tally->flop[PO_CHOOSE[3][card[c]] + PO_CHOOSE[2][card[b]] + card[a]];
                flop[0] += deals, flop[1] += pots;
            }
}

PO_INLINE void po_play_heads_up_body(void *context, const po_strength_order *order, uint64_t runout,
                                     double times) {
    HeadsUp *heads_up = context;
    const po_tally *tally = heads_up->tally;
    for (int s = 0; s < 2; s++) {
        if (!heads_up->scored[s]) continue;
        const po_range *villain = &heads_up->range[!s];
        const bool next_cards = tally->next_card && s == tally->focus;
        double twice_pots;
        po_sweep_river(order, villain, heads_up->board | runout, &heads_up->river);
        if (tally->flop) {
            const double deals = sum_river(heads_up, order, s, times, &twice_pots);
            credit_flops(tally, runout, deals, s ? deals - twice_pots / 2 : twice_pots / 2);
            return;
        }
        po_add_river(order, &heads_up->river, villain, heads_up->range[s].held, times,
                     heads_up->beaten[s], heads_up->beaten_or_tied[s]);
        if (!next_cards && !tally->categories) continue;
        const double deals = sum_river(heads_up, order, s, times, &twice_pots);
        if (next_cards) po_record_runout(tally, runout, twice_pots / 2, deals, false);
    }
}

PO_TWO_PATHS(po_play_heads_up,
             (void *context, const po_strength_order *order, uint64_t runout, double times),
             (context, order, runout, times))

/* Records one seat's sums in the tally. Every deal has the same number of runouts, so one slice can
 * record the weight of them all. It comes from a sweep of `all_equal`, in which every combo ties.
 */
static void record_seat(HeadsUp *heads_up, const po_strength_order *all_equal, int s,
                        double runouts) {
    const po_seat *seat = &heads_up->spot->seat[s];
    const po_tally *tally = heads_up->tally;
    po_sweep_river(all_equal, &heads_up->range[!s], 0, &heads_up->river);
    for (int i = 0; i < all_equal->count; i++)
        for (int row = 0; row < 4; row++)
            heads_up->unblocked[all_equal->item[i].pair].row[row] =
                po_reach_row(&heads_up->river, &heads_up->range[!s], all_equal->item[i], row);
    for (size_t i = 0; i < po_hand_count(seat); i++) {
        const po_block_position position = po_position_of_hand(seat, i);
        const double weight = po_weight_of(seat, i);
        const double deals = runouts * PO_AT(heads_up->unblocked[position.pair], position.bit);
        const double won = PO_AT(heads_up->beaten[s][position.pair], position.bit);
        const double tied = PO_AT(heads_up->beaten_or_tied[s][position.pair], position.bit) - won;
        const po_share share = {.alone = won, .tie = tied, .high = tied / 2};
        const po_share opponent_share = {
            .alone = deals - won - tied, .tie = tied, .high = tied / 2};
        po_record_share(&tally->seat[s], &share, deals, weight);
        if (tally->holding[s]) po_record_share(&tally->holding[s][i], &share, deals, weight);
        if (!heads_up->scored[!s])
            po_record_share(&tally->seat[!s], &opponent_share, deals, weight);
    }
}

bool po_sweep_two(const po_spot *spot, int part, int parts, const po_tally *tally) {
    HeadsUp *heads_up = po_new_aligned(sizeof *heads_up);
    if (!heads_up) return false;
    memset(heads_up, 0, offsetof(HeadsUp, river));
    heads_up->spot = spot, heads_up->tally = tally, heads_up->board = spot->board;
    const int narrower = spot->seat[1].count < spot->seat[0].count;
    for (int s = 0; s < 2; s++) {
        read_range(&spot->seat[s], &heads_up->range[s]);
        heads_up->scored[s] = tally->holding[s] || tally->categories ||
                              s == (tally->next_card ? tally->focus : narrower);
    }
    po_rivers rivers = {.play = po_play_heads_up, .context = heads_up};
    po_rivers_of_spot(spot, part, parts, &rivers);
    po_each_river(&rivers);
    for (int s = 0; s < 2; s++)
        if (heads_up->scored[s])
            record_seat(heads_up, &rivers.blocks, s, part ? 0 : po_runout_count(spot));
    po_free_aligned(heads_up);
    return true;
}

/* The rest plays rows of hands against one range. Each board's hands take the place of the first
 * range. */

static double weight_of(const po_range *range, int one, int other) {
    const po_block_position position = po_position_of(po_max(one, other), po_min(one, other));
    return PO_AT(range->block[position.pair], position.bit);
}

/* Returns the range's weight that has none of the cards, by inclusion-exclusion. `by_card` has its
 * total last. */
static double unblocked_weight(const po_range *range, const double by_card[53], uint64_t seen) {
    uint8_t card[52];
    double weight = by_card[52];
    for (int i = 0, count = po_list_cards(seen, card); i < count; i++) {
        weight -= by_card[card[i]];
        for (int j = 0; j < i; j++) weight += weight_of(range, card[i], card[j]);
    }
    return weight;
}

static po_block_position position_of_row(const po_hand_rows *rows, size_t row) {
    return po_position_of_hand(&(po_seat){.known = rows->hand[row]}, 0);
}

static void play_board(HeadsUp *heads_up, const po_spot *spot, const po_hand_rows *rows,
                       size_t first, size_t end) {
    po_rivers rivers;
    uint16_t *wanted = heads_up->range[0].held, either[PO_RANK_PAIRS];
    memset(wanted, 0, sizeof either);
    for (size_t row = first; row < end; row++) {
        const po_block_position position = position_of_row(rows, row);
        wanted[position.pair] |= (uint16_t)(1 << position.bit);
        heads_up->beaten[0][position.pair] = heads_up->beaten_or_tied[0][position.pair] =
            (po_block){0};
    }
    for (int pair = 0; pair < PO_RANK_PAIRS; pair++)
        either[pair] = wanted[pair] | heads_up->range[1].held[pair];
    rivers.board = heads_up->board = rows->board[first];
    rivers.table = spot->rules.high, rivers.deck = spot->deck & ~rivers.board;
    rivers.isomorphic_suits = 0, rivers.part = rows->part, rivers.parts = rows->parts;
    rivers.play = po_play_heads_up, rivers.context = heads_up;
    po_list_blocks(either, &rivers.blocks);
    po_each_river(&rivers);
}

bool po_sweep_combo_rows(const po_spot *spot, const po_hand_rows *rows) {
    HeadsUp *heads_up = po_new_aligned(sizeof *heads_up);
    if (!heads_up) return false;
    memset(heads_up, 0, offsetof(HeadsUp, river));
    heads_up->tally = &(po_tally){0}, heads_up->scored[0] = true;
    const po_seat *seat = &spot->seat[0];
    double by_card[53] = {0};
    read_range(seat, &heads_up->range[1]);
    for (size_t i = 0; i < po_hand_count(seat); i++) {
        const po_combo combo = po_combo_of(seat, i);
        const double weight = po_weight_of(seat, i);
        by_card[combo.high] += weight, by_card[combo.low] += weight, by_card[52] += weight;
    }
    for (size_t first = 0, end; first < rows->count; first = end) {
        const int shown = po_popcount(rows->board[first]);
        const double runouts = PO_CHOOSE[5 - shown][po_max(0, po_popcount(spot->deck) - shown - 4)];
        play_board(heads_up, spot, rows, first, end = po_end_of_board(rows, first));
        for (size_t row = first; row < end; row++) {
            const po_block_position position = position_of_row(rows, row);
            const double won = PO_AT(heads_up->beaten[0][position.pair], position.bit);
            const double tied =
                PO_AT(heads_up->beaten_or_tied[0][position.pair], position.bit) - won;
            const double reach =
                unblocked_weight(&heads_up->range[1], by_card, heads_up->board | rows->hand[row]);
            const po_share share = {.alone = won, .tie = tied, .high = tied / 2};
            po_record_share(&rows->cell[row], &share, rows->part ? 0 : runouts * reach, 1);
        }
    }
    po_free_aligned(heads_up);
    return true;
}
