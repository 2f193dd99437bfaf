/* Exact equity of two ranges of two-card hands, river by river. Unless their combos or categories
 * are wanted, only one seat is scored, and the other has what is left. */
#include <stddef.h>

#include "kernels/simd.h"
#include "river.h"
#include "sweeps.h"

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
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

PO_INLINE void po_play_duel_body(void *context, const po_order *order, uint64_t runout,
                                 double times) {
    Duel *duel = context;
    const po_tally *tally = duel->tally;
    for (int s = 0; s < 2; s++) {
        if (!duel->scored[s]) continue;
        const po_range *other = &duel->range[!s];
        const bool next_cards = tally->next_card && s == tally->focus;
        double twice_pots;
        po_sweep_river(order, other, duel->spot->board | runout, &duel->river);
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
    duel->spot = spot, duel->tally = tally;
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
