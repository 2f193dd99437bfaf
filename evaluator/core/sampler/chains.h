/* The sampler's main loop, which plays 32 Markov chains of deals side by side, one in each SIMD
 * lane.
 *
 * A chain is a fresh deal and those that follow from it by Metropolis steps (dealing.h). Each deal
 * gets separate runouts, unless the chain shares a strength table (sharing.h).
 */
#ifndef PO_CHAINS_H
#define PO_CHAINS_H

#include "kernels/outcomes.h"
#include "sharing.h"

PO_INLINE void award_pots(Sampler *sampler, bool split) {
    const po_showdowns *showdowns = &sampler->showdowns;
    const po_side_pots *side_pots = &sampler->tally->pots;
    const int seats = po_max(1, sampler->spot->seats);
    for (int pot = 0; pot <= side_pots->count; pot++)
        for (int half = 0; half < 2; half++) {
            po_vector high[PO_MAX_SEATS], low[PO_MAX_SEATS];
            for (int s = 0; s < seats; s++) {
                const po_vector visible = po_contender_mask(po_contenders(side_pots, pot), s);
                high[s] = po_and(visible, po_load(showdowns->high[s] + 16 * half));
                if (split) low[s] = po_and(visible, po_load(showdowns->low[s] + 16 * half));
            }
            po_award_lanes(high, split ? low : NULL, seats, sampler->counts[pot][half]);
        }
}

PO_STATIC void show_down(Sampler *sampler) {
    const po_spot *spot = sampler->spot;
    po_rank_lanes(&sampler->showdowns);
    if (spot->rules.low) award_pots(sampler, true);
    else award_pots(sampler, false);
    for (int s = 0; s < spot->seats && sampler->tally->categories; s++)
        EACH_LANE
            po_record_category(sampler->tally, spot->rules.high, s,
                               sampler->showdowns.high[s][lane], sampler->dealer.weight[lane]);
}

PO_STATIC void find_finishing_orders(const Sampler *sampler, int16_t (*strength)[PO_LANES],
                                     uint32_t *finishing_order) {
    const int seats = sampler->spot->seats;
    EACH_LANE {
        int lane_strength[PO_MAX_SEATS];
        for (int s = 0; s < seats; s++) lane_strength[s] = strength[s][lane];
        finishing_order[lane] = po_finishing_order(&sampler->tally->pots, seats, lane_strength);
    }
}

/* Records the finishing orders after the first board's showdown. It also plays any second board,
 * which counts as one more runout. */
PO_STATIC void record_outcomes(Sampler *sampler) {
    po_showdowns *showdowns = &sampler->showdowns;
    uint32_t first[PO_LANES], second[PO_LANES] = {0};
    find_finishing_orders(sampler, showdowns->high, first);
    if (sampler->spot->rules.low) find_finishing_orders(sampler, showdowns->low, second);
    if (sampler->spot->two_boards) {
        po_swap_boards(showdowns);
        show_down(sampler);
        find_finishing_orders(sampler, showdowns->high, second);
        po_swap_boards(showdowns);
    }
    EACH_LANE
        po_record_outcome(sampler->tally, first[lane], second[lane], sampler->dealer.weight[lane]);
}

PO_INLINE void play_runout(Sampler *sampler) {
    deal_the_rest(sampler, po_to_come(sampler->spot), po_second_to_come(sampler->spot));
    show_down(sampler);
    if (sampler->tally->outcomes) record_outcomes(sampler);
}

/* Moves the counts of so many runouts to the totals, times the weight that they have in common. */
PO_STATIC void weigh_counts(Sampler *sampler, int runouts) {
    const double *weight = sampler->dealer.weight;
    EACH_LANE
        sampler->totals.weight[lane] += weight[lane] * runouts;
    for (int pot = 0; pot <= sampler->tally->pots.count; pot++)
        for (int half = 0; half < 2; half++)
            for (int s = 0; s < sampler->spot->seats; s++) {
                po_pot_counts *counts = &sampler->counts[pot][half][s];
                po_add_by_lane(&sampler->totals.winnings[pot][s], counts, sampler->spot->rules.low,
                               16 * half, weight);
                for (int kind = 0; kind < PO_COUNTS; kind++) counts->of[kind] = po_shorts_of(0);
            }
}

PO_STATIC void play_separate_runouts(Sampler *sampler, int lanes) {
    po_sampling *sampling = sampler->sampling;
    const int most = po_counter_capacity(sampler->spot->rules.low);
    int counted = 0;
    for (int deal = 0; deal < sampling->deals; deal++) {
        deal_ranges(sampler, deal);
        const bool weight_ends = !sampler->dealer.equal_weights || deal + 1 == sampling->deals;
        for (int left = sampling->runouts - 1; left >= 0; left--) {
            play_runout(sampler);
            counted += 1 + sampler->spot->two_boards;
            if (counted >= most || (weight_ends && !left))
                weigh_counts(sampler, counted), counted = 0;
        }
    }
    sampling->showdowns +=
        (uint64_t)lanes * (uint64_t)sampling->deals * (uint64_t)sampling->runouts;
}

/* Records each lane's chain in the tally as one sample. Holdings, next cards and outcomes are only
 * asked for with one showdown to a chain. */
PO_STATIC void record_chains(Sampler *sampler) {
    const po_spot *spot = sampler->spot;
    const po_tally *tally = sampler->tally;
    const po_showdowns *showdowns = &sampler->showdowns;
    for (int s = 0, list = 0; s < spot->seats; s++) {
        const uint32_t *holding = sampler->dealer.holding[list];
        po_cell sum = tally->seat[s];
        EACH_LANE {
            const double weight = sampler->totals.weight[lane];
            const po_share share =
                po_share_of(&sampler->totals.winnings[0][s], lane, spot->rules.low);
            po_record_share(&sum, &share, weight, 1);
            if (tally->holding[s] && holding[lane] < spot->seat[s].count)
                po_record_share(&tally->holding[s][holding[lane]], &share, weight, 1);
            if (tally->next_card && s == tally->focus) {
                const uint64_t board = po_cards_in_lane(showdowns, showdowns->board.row, 5, lane);
                po_record_runout(tally, board & ~spot->board, po_pots_won(&share), weight, true);
            }
        }
        tally->seat[s] = sum;
        if (tally->side) po_record_side_pots(&sampler->totals, spot, tally, s);
        list += spot->seat[s].count > 0;
    }
}

PO_STATIC void play_lanes(Sampler *sampler, int lanes) {
    po_totals *totals = &sampler->totals;
    memset(totals->weight, 0, sizeof totals->weight);
    for (int pot = 0; pot <= sampler->tally->pots.count; pot++)
        memset(totals->winnings[pot], 0, (size_t)sampler->spot->seats * sizeof(po_winnings));
    if (sampler->sampling->shares_strength_table) play_shared_runouts(sampler, lanes);
    else play_separate_runouts(sampler, lanes);
    record_chains(sampler);
}

PO_STATIC bool po_play_chains(const po_spot *spot, po_sampling *sampling, const po_tally *tally) {
    const size_t kept =
        sampling->shares_strength_table ? (size_t)(sampling->deals * spot->seats) : 0;
    Sampler *sampler = po_new_aligned(sizeof *sampler + kept * sizeof(ComboNumbers));
    if (!sampler) return false;
    sampler->spot = spot, sampler->sampling = sampling, sampler->tally = tally;
    memset(sampler->counts, 0, (size_t)(tally->pots.count + 1) * sizeof sampler->counts[0]);
    po_begin_dealing(&sampler->dealer, spot, sampling);
    po_begin_showdowns(&sampler->showdowns, spot);
    if (sampling->shares_strength_table) po_begin_strength_table(&sampler->strength_table, spot);
    uint64_t played = sampling->showdowns = 0;
    for (int lanes = PO_LANES; lanes && played < sampling->chains; played += (uint64_t)lanes) {
        lanes = sampling->chains - played < PO_LANES ? (int)(sampling->chains - played) : PO_LANES;
        po_start_chains(&sampler->dealer, &lanes);
        if (lanes) play_lanes(sampler, lanes);
    }
    sampling->chains = played;
    po_free_aligned(sampler);
    return true;
}

#endif
