/* Exact equity of two ranges of two-card hands, river by river. Unless their combos or categories
 * are wanted, only one seat is scored, and the other has what is left. */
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
    po_block beaten[2][PO_RANK_PAIRS], matched[2][PO_RANK_PAIRS], reach[PO_RANK_PAIRS];
    po_river river;
} Duel;

static void read_range(const po_seat *seat, po_range *range) {
    for (size_t i = 0; i < po_hands_of(seat); i++) {
        const po_place place = po_place_of_hand(seat, i);
        PO_AT(range->block[place.pair], place.bit) = po_weight_of(seat, i);
        range->held[place.pair] |= (uint16_t)(1 << place.bit);
    }
}

/* For one river: the weight of the seat's deals, by its category if that is wanted, and twice the
 * pots that it takes. */
PO_INLINE double sum_river(const Duel *duel, const po_order *order, int s, double times,
                           double *twice_pots) {
    const po_river *river = &duel->river;
    const po_range *own = &duel->range[s], *other = &duel->range[!s];
    po_four deals = po_four_of(0), pots = po_four_of(0);
    for (int i = 0; i < order->count; i++) {
        const po_item item = order->item[i];
        if (!(river->live[i] & own->held[item.pair])) continue;
        po_four reach = po_four_of(0);
        PO_UNROLL
        for (int row = 0; row < 4; row++) {
            const po_four weight =
                po_four_multiply(own->block[item.pair].row[row], po_row_mask(river->live[i], row));
            const po_four both = po_four_add(po_passed_row(&river->below[i], row),
                                             po_passed_row(&river->up_to[i], row));
            reach =
                po_four_add(reach, po_four_multiply(weight, po_reach_row(river, other, item, row)));
            pots = po_four_add(
                pots,
                po_four_multiply(weight, po_four_add(both, other->block[item.pair].row[row])));
        }
        deals = po_four_add(deals, reach);
        if (duel->tally->categories)
            po_record_category(duel->tally, duel->spot->rules.high, s, item.strength,
                               times * po_four_sum(reach));
    }
    *twice_pots = times * po_four_sum(pots);
    return times * po_four_sum(deals);
}

static void credit_flops(const po_tally *tally, uint64_t river, double deals, double pots) {
    uint8_t card[52];
    const int cards = po_list_cards(river, card);
    for (int c = 2; c < cards; c++)
        for (int b = 1; b < c; b++)
            for (int a = 0; a < b; a++) {
                double *flop = tally->flop[PO_CHOOSE[3][card[c]] + PO_CHOOSE[2][card[b]] + card[a]];
                flop[0] += deals, flop[1] += pots;
            }
}

PO_INLINE void po_play_duel_body(void *context, const po_order *order, uint64_t runout,
                                 double times) {
    Duel *duel = context;
    const po_tally *tally = duel->tally;
    for (int s = 0; s < 2; s++) {
        if (!duel->scored[s]) continue;
        const po_range *other = &duel->range[!s];
        const bool next_cards = tally->next_card && s == tally->focus;
        double twice_pots;
        po_sweep_river(order, other, duel->board | runout, &duel->river);
        if (tally->flop) {
            const double deals = sum_river(duel, order, s, times, &twice_pots);
            credit_flops(tally, runout, deals, s ? deals - twice_pots / 2 : twice_pots / 2);
            return;
        }
        po_add_river(order, &duel->river, other, duel->range[s].held, times, duel->beaten[s],
                     duel->matched[s]);
        if (!next_cards && !tally->categories) continue;
        const double deals = sum_river(duel, order, s, times, &twice_pots);
        if (next_cards) po_record_runout(tally, runout, twice_pots / 2, deals, false);
    }
}

PO_TWO_PATHS(po_play_duel, (void *context, const po_order *order, uint64_t runout, double times),
             (context, order, runout, times))

/* Every deal has the same number of runouts, so one slice can record the weight of them all. */
static void record_seat(Duel *duel, const po_order *all_equal, int s, double runouts) {
    const po_seat *seat = &duel->spot->seat[s];
    const po_tally *tally = duel->tally;
    po_sweep_river(all_equal, &duel->range[!s], 0, &duel->river);
    for (int i = 0; i < all_equal->count; i++)
        for (int row = 0; row < 4; row++)
            duel->reach[all_equal->item[i].pair].row[row] =
                po_reach_row(&duel->river, &duel->range[!s], all_equal->item[i], row);
    for (size_t i = 0; i < po_hands_of(seat); i++) {
        const po_place place = po_place_of_hand(seat, i);
        const double weight = po_weight_of(seat, i);
        const double deals = runouts * PO_AT(duel->reach[place.pair], place.bit);
        const double won = PO_AT(duel->beaten[s][place.pair], place.bit);
        const double tied = PO_AT(duel->matched[s][place.pair], place.bit) - won;
        const po_share own = {.alone = won, .tie = tied, .high = tied / 2};
        const po_share other = {.alone = deals - won - tied, .tie = tied, .high = tied / 2};
        po_record(&tally->seat[s], &own, deals, weight);
        if (tally->holding[s]) po_record(&tally->holding[s][i], &own, deals, weight);
        if (!duel->scored[!s]) po_record(&tally->seat[!s], &other, deals, weight);
    }
}

bool po_sweep_two(const po_spot *spot, int part, int parts, const po_tally *tally) {
    Duel *duel = po_new_aligned(sizeof *duel);
    if (!duel) return false;
    memset(duel, 0, offsetof(Duel, river));
    duel->spot = spot, duel->tally = tally, duel->board = spot->board;
    const int narrower = spot->seat[1].count < spot->seat[0].count;
    for (int s = 0; s < 2; s++) {
        read_range(&spot->seat[s], &duel->range[s]);
        duel->scored[s] = tally->holding[s] || tally->categories ||
                          s == (tally->next_card ? tally->focus : narrower);
    }
    po_rivers rivers = {.play = po_play_duel, .context = duel};
    po_rivers_of_spot(spot, part, parts, &rivers);
    po_each_river(&rivers);
    for (int s = 0; s < 2; s++)
        if (duel->scored[s]) record_seat(duel, &rivers.blocks, s, part ? 0 : po_runouts(spot));
    po_free_aligned(duel);
    return true;
}

/* Hands in rows are the first range, made afresh for each board. */

static double weight_of(const po_range *range, int one, int other) {
    const po_place place = po_place_of(po_max(one, other), po_min(one, other));
    return PO_AT(range->block[place.pair], place.bit);
}

/* The range's weight that has none of the cards. `by_card` has its total last. */
static double unblocked(const po_range *range, const double by_card[53], uint64_t seen) {
    uint8_t card[52];
    double weight = by_card[52];
    for (int i = 0, count = po_list_cards(seen, card); i < count; i++) {
        weight -= by_card[card[i]];
        for (int j = 0; j < i; j++) weight += weight_of(range, card[i], card[j]);
    }
    return weight;
}

static po_place place_of_row(const po_rows *rows, size_t row) {
    return po_place_of_hand(&(po_seat){.known = rows->hand[row]}, 0);
}

static void play_board(Duel *duel, const po_spot *spot, const po_rows *rows, size_t first,
                       size_t end) {
    po_rivers rivers;
    uint16_t *wanted = duel->range[0].held, either[PO_RANK_PAIRS];
    memset(wanted, 0, sizeof either);
    for (size_t row = first; row < end; row++) {
        const po_place place = place_of_row(rows, row);
        wanted[place.pair] |= (uint16_t)(1 << place.bit);
        duel->beaten[0][place.pair] = duel->matched[0][place.pair] = (po_block){0};
    }
    for (int pair = 0; pair < PO_RANK_PAIRS; pair++)
        either[pair] = wanted[pair] | duel->range[1].held[pair];
    rivers.board = duel->board = rows->board[first];
    rivers.table = spot->rules.high, rivers.deck = spot->deck & ~rivers.board;
    rivers.twins = 0, rivers.part = rows->part, rivers.parts = rows->parts;
    rivers.play = po_play_duel, rivers.context = duel;
    po_list_blocks(either, &rivers.blocks);
    po_each_river(&rivers);
}

bool po_sweep_combo_rows(const po_spot *spot, const po_rows *rows) {
    Duel *duel = po_new_aligned(sizeof *duel);
    if (!duel) return false;
    memset(duel, 0, offsetof(Duel, river));
    duel->tally = &(po_tally){0}, duel->scored[0] = true;
    const po_seat *seat = &spot->seat[0];
    double by_card[53] = {0};
    read_range(seat, &duel->range[1]);
    for (size_t i = 0; i < po_hands_of(seat); i++) {
        const po_combo combo = po_combo_of(seat, i);
        const double weight = po_weight_of(seat, i);
        by_card[combo.high] += weight, by_card[combo.low] += weight, by_card[52] += weight;
    }
    for (size_t first = 0, end; first < rows->count; first = end) {
        const int shown = po_size(rows->board[first]);
        const double runouts = PO_CHOOSE[5 - shown][po_max(0, po_size(spot->deck) - shown - 4)];
        play_board(duel, spot, rows, first, end = po_end_of_board(rows, first));
        for (size_t row = first; row < end; row++) {
            const po_place place = place_of_row(rows, row);
            const double won = PO_AT(duel->beaten[0][place.pair], place.bit);
            const double tied = PO_AT(duel->matched[0][place.pair], place.bit) - won;
            const double reach = unblocked(&duel->range[1], by_card, duel->board | rows->hand[row]);
            const po_share share = {.alone = won, .tie = tied, .high = tied / 2};
            po_record(&rows->cell[row], &share, rows->part ? 0 : runouts * reach, 1);
        }
    }
    po_free_aligned(duel);
    return true;
}
