/* Plays chains of deals, 32 side by side. Either each deal has runouts of its own, or all the deals
 * of a chain share one sheet of them. */
#ifndef PO_CHAINS_H
#define PO_CHAINS_H

#include "dealing.h"
#include "sheet.h"
#include "showdowns.h"
#include "totals.h"

typedef struct {
    uint16_t line[PO_LANES];
} Lines;

typedef struct {
    _Alignas(64) po_dealer dealer;
    _Alignas(64) po_showdowns showdowns;
    _Alignas(64) po_totals totals;
    po_counts counts[PO_MAX_SEATS][2][PO_MAX_SEATS]; /* by pot, sixteen lanes, and seat */
    const po_spot *spot;
    po_sampling *how;
    const po_tally *tally;
    /* The rest is for sharing sheets. The chains' deals are kept until each has its turn. */
    _Alignas(64) po_sheet sheet;
    double weight[PO_MOST_SHARING][PO_LANES];
    _Alignas(64) Lines lines[]; /* by deal and seat */
} Sampler;

PO_INLINE void give(Sampler *sampler, int s, const po_row *rows, int count) {
    po_row *hole = sampler->showdowns.hole[s] + sampler->spot->rules.hole - count;
    for (int row = 0; row < count; row++) po_store(&hole[row], po_load(&rows[row]));
    if (!sampler->how->shares_sheet) po_read_hole(&sampler->showdowns, s);
}

/* The first deal of a chain is there already. */
PO_STATIC void deal_ranges(Sampler *sampler, int deal, int lanes) {
    const po_spot *spot = sampler->spot;
    po_dealer *dealer = &sampler->dealer;
    if (deal && sampler->how->sweeps) po_deal_again(dealer, lanes);
    for (int list = 0; list < dealer->lists; list++) {
        const int first = dealer->first_row[list];
        give(sampler, dealer->list[list], dealer->held + first,
             dealer->first_row[list + 1] - first);
    }
    for (int s = 0; s < spot->seats; s++)
        if (spot->seat[s].sieve) give(sampler, s, dealer->sieved[s], spot->seat[s].missing);
}

/* Deals the random hands, and the last `to_come` cards of the board. */
PO_STATIC void deal_the_rest(Sampler *sampler, int to_come) {
    const po_spot *spot = sampler->spot;
    po_row dealt[52];
    int count = to_come;
    if (!sampler->dealer.deals_more) return;
    for (int s = 0; s < spot->seats; s++) count += spot->seat[s].sieve ? 0 : spot->seat[s].missing;
    po_deal_rows(&sampler->dealer.random, &sampler->dealer.taken, count, dealt);
    for (int row = 0; row < to_come; row++)
        po_store(&sampler->showdowns.board[5 - to_come + row], po_load(&dealt[row]));
    for (int s = 0; s < spot->seats; s++)
        if (spot->seat[s].missing && !spot->seat[s].sieve) {
            count -= spot->seat[s].missing;
            give(sampler, s, dealt + count, spot->seat[s].missing);
        }
}

/* Runouts of their own. */

PO_INLINE void award_pots(Sampler *sampler, bool split) {
    const po_showdowns *showdowns = &sampler->showdowns;
    const po_side_pots *sides = &sampler->tally->pots;
    const int seats = po_max(1, sampler->spot->seats);
    for (int pot = 0; pot <= sides->count; pot++)
        for (int half = 0; half < 2; half++) {
            po_vector high[PO_MAX_SEATS], low[PO_MAX_SEATS];
            for (int s = 0; s < seats; s++) {
                const po_vector shown = po_shown(po_contenders(sides, pot), s);
                high[s] = po_and(shown, po_load(showdowns->high[s] + 16 * half));
                if (split) low[s] = po_and(shown, po_load(showdowns->low[s] + 16 * half));
            }
            po_award_lanes(high, split ? low : NULL, seats, sampler->counts[pot][half]);
        }
}

PO_STATIC void play_runout(Sampler *sampler) {
    const po_spot *spot = sampler->spot;
    deal_the_rest(sampler, po_to_come(spot));
    po_rank_lanes(&sampler->showdowns);
    if (spot->rules.low) award_pots(sampler, true);
    else award_pots(sampler, false);
    for (int s = 0; s < spot->seats && sampler->tally->categories; s++)
        EACH_LANE
            po_record_category(sampler->tally, spot->rules.high, s,
                               sampler->showdowns.high[s][lane], sampler->dealer.weight[lane]);
}

/* Moves the counts of so many runouts to the totals, by the weight that they have in common. */
PO_STATIC void weigh_counts(Sampler *sampler, int runouts) {
    const double *weight = sampler->dealer.weight;
    EACH_LANE
        sampler->totals.weight[lane] += weight[lane] * runouts;
    for (int pot = 0; pot <= sampler->tally->pots.count; pot++)
        for (int half = 0; half < 2; half++)
            for (int s = 0; s < sampler->spot->seats; s++) {
                po_counts *counts = &sampler->counts[pot][half][s];
                po_add_by_lane(&sampler->totals.takings[pot][s], counts, sampler->spot->rules.low,
                               16 * half, weight);
                for (int kind = 0; kind < PO_COUNTS; kind++) counts->of[kind] = po_shorts_of(0);
            }
}

PO_STATIC void play_own_runouts(Sampler *sampler, int lanes) {
    po_sampling *how = sampler->how;
    const int most = po_most_counted(sampler->spot->rules.low);
    int counted = 0;
    for (int deal = 0; deal < how->deals; deal++) {
        deal_ranges(sampler, deal, lanes);
        const bool weight_ends = !sampler->dealer.even || deal + 1 == how->deals;
        for (int left = how->runouts - 1; left >= 0; left--) {
            play_runout(sampler);
            if (++counted == most || (weight_ends && !left))
                weigh_counts(sampler, counted), counted = 0;
        }
    }
    how->showdowns += (uint64_t)lanes * (uint64_t)how->deals * (uint64_t)how->runouts;
}

/* Shared sheets. */

PO_STATIC void keep_deals(Sampler *sampler, int lanes) {
    Lines *restrict lines = sampler->lines;
    for (int deal = 0; deal < sampler->how->deals; deal++) {
        deal_ranges(sampler, deal, lanes);
        deal_the_rest(sampler, 0);
        for (int s = 0; s < sampler->spot->seats; s++, lines++) {
            const po_row *hole = sampler->showdowns.hole[s];
            EACH_LANE
                lines->line[lane] = po_line_of(hole[0].card[lane], hole[1].card[lane]);
        }
        if (!sampler->dealer.even)
            memcpy(sampler->weight[deal], sampler->dealer.weight, sizeof sampler->weight[deal]);
    }
}

/* Picks as many of a chain's deals as it has, each about as often as its weight asks and exactly
 * so on average. They then all have the same weight, which is returned. */
PO_STATIC double pick_deals(Sampler *sampler, int chain, uint16_t *picked) {
    const int deals = sampler->how->deals;
    double total = 0;
    for (int deal = 0; deal < deals; deal++) total += sampler->weight[deal][chain];
    const double mean = total / deals;
    double ahead = sampler->weight[0][chain] - mean * po_uniform(&sampler->dealer.random);
    for (int pick = 0, deal = 0; pick < deals; pick++, ahead -= mean) {
        while (ahead <= 0 && deal + 1 < deals) ahead += sampler->weight[++deal][chain];
        picked[pick] = (uint16_t)deal;
    }
    return mean;
}

/* Some deals of one chain, for one pot. */
typedef struct {
    const uint16_t *picked;
    int deals, chain, pot;
    double weight;
} Turn;

PO_INLINE void play_turn_with(Sampler *sampler, Turn turn, int seats) {
    po_vector shown[PO_MAX_SEATS], played = po_shorts_of(turn.deals);
    po_counts counts[PO_MAX_SEATS];
    for (int s = 0; s < seats; s++) {
        shown[s] = po_shown(po_contenders(&sampler->tally->pots, turn.pot), s);
        counts[s].of[PO_OUTCOMES] = counts[s].of[PO_HIGH] = po_shorts_of(0);
    }
    for (int at = 0; at < turn.deals; at++) {
        const Lines *lines = sampler->lines + turn.picked[at] * seats;
        po_vector strength[PO_MAX_SEATS];
        for (int s = 0; s < seats; s++)
            strength[s] =
                po_and(shown[s], po_load(sampler->sheet.strength[lines[s].line[turn.chain]]));
        played = po_shorts_add(played, po_award_lanes(strength, NULL, seats, counts));
    }
    for (int s = 0; s < seats; s++)
        po_add_together(&sampler->totals.takings[turn.pot][s], &counts[s], turn.chain, turn.weight);
    if (turn.pot) return;
    int showdowns, none;
    po_sum_bytes(played, &showdowns, &none);
    sampler->totals.weight[turn.chain] += turn.weight * showdowns;
    sampler->how->showdowns += (uint64_t)showdowns;
}

/* With the number of seats as a constant, their counts stay in registers. */
PO_STATIC void play_turn(Sampler *sampler, Turn turn) {
    switch (sampler->spot->seats) {
        case 3:
            play_turn_with(sampler, turn, 3);
            break;
        case 4:
            play_turn_with(sampler, turn, 4);
            break;
        case 5:
            play_turn_with(sampler, turn, 5);
            break;
        case 6:
            play_turn_with(sampler, turn, 6);
            break;
        default:
            play_turn_with(sampler, turn, po_max(1, sampler->spot->seats));
    }
}

PO_STATIC void play_shared_sheets(Sampler *sampler, int lanes) {
    const int deals = sampler->how->deals, most = po_most_counted(false);
    uint16_t picked[PO_MOST_SHARING];
    for (int deal = 0; deal < deals; deal++) picked[deal] = (uint16_t)deal;
    keep_deals(sampler, lanes);
    for (int chain = 0; chain < lanes; chain++) {
        const double weight = sampler->dealer.even ? 1 : pick_deals(sampler, chain, picked);
        po_fill_sheet(&sampler->sheet, &sampler->dealer.random);
        for (int pot = 0; pot <= sampler->tally->pots.count; pot++)
            for (int first = 0; first < deals; first += most)
                play_turn(sampler,
                          (Turn){picked + first, po_min(most, deals - first), chain, pot, weight});
    }
}

/* Holdings and next cards are only asked for with one showdown to a chain. */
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
                po_share_of(&sampler->totals.takings[0][s], lane, spot->rules.low);
            po_record(&sum, &share, weight, 1);
            if (tally->holding[s] && holding[lane] < spot->seat[s].count)
                po_record(&tally->holding[s][holding[lane]], &share, weight, 1);
            if (tally->next_card && s == tally->focus) {
                const uint64_t board = po_cards_in_lane(showdowns, showdowns->board, 5, lane);
                po_record_runout(tally, board & ~spot->board, po_pots(&share), weight, true);
            }
        }
        tally->seat[s] = sum;
        if (tally->side) po_record_sides(&sampler->totals, spot, tally, s);
        list += spot->seat[s].count > 0;
    }
}

PO_STATIC void play_lanes(Sampler *sampler, int lanes) {
    po_totals *totals = &sampler->totals;
    memset(totals->weight, 0, sizeof totals->weight);
    for (int pot = 0; pot <= sampler->tally->pots.count; pot++)
        memset(totals->takings[pot], 0, (size_t)sampler->spot->seats * sizeof(po_takings));
    if (sampler->how->shares_sheet) play_shared_sheets(sampler, lanes);
    else play_own_runouts(sampler, lanes);
    record_chains(sampler);
}

PO_STATIC bool po_play_chains(const po_spot *spot, po_sampling *how, const po_tally *tally) {
    const size_t kept = how->shares_sheet ? (size_t)(how->deals * spot->seats) : 0;
    Sampler *sampler = po_new_aligned(sizeof *sampler + kept * sizeof(Lines));
    if (!sampler) return false;
    sampler->spot = spot, sampler->how = how, sampler->tally = tally;
    memset(sampler->counts, 0, (size_t)(tally->pots.count + 1) * sizeof sampler->counts[0]);
    po_begin_dealing(&sampler->dealer, spot, how);
    po_begin_showdowns(&sampler->showdowns, spot);
    if (how->shares_sheet) po_begin_sheets(&sampler->sheet, spot);
    uint64_t played = how->showdowns = 0;
    for (int lanes = PO_LANES; lanes && played < how->chains; played += (uint64_t)lanes) {
        lanes = how->chains - played < PO_LANES ? (int)(how->chains - played) : PO_LANES;
        po_deal_afresh(&sampler->dealer, &lanes);
        if (lanes) play_lanes(sampler, lanes);
    }
    how->chains = played;
    po_free_aligned(sampler);
    return true;
}

#endif
