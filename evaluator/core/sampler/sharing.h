/* Plays Markov chains whose deals all share the sixteen runouts of one strength table. The 32
 * chains are dealt side by side, one in each SIMD lane, and kept. Then each chain in turn gets a
 * new table. */
#ifndef PO_SHARING_H
#define PO_SHARING_H

#include "state.h"

PO_STATIC void keep_deals(Sampler *sampler) {
    ComboNumbers *restrict combo_numbers = sampler->combo_numbers;
    for (int deal = 0; deal < sampler->sampling->deals; deal++) {
        deal_ranges(sampler, deal);
        deal_the_rest(sampler, 0, 0);
        for (int s = 0; s < sampler->spot->seats; s++, combo_numbers++) {
            const po_card_row *hole = sampler->showdowns.hole[s];
            EACH_LANE
                combo_numbers->number[lane] =
                    po_combo_number(hole[0].card[lane], hole[1].card[lane]);
        }
        if (!sampler->dealer.equal_weights)
            memcpy(sampler->weight[deal], sampler->dealer.weight, sizeof sampler->weight[deal]);
    }
}

/* Evens out the weights of a chain's deals by systematic resampling: each is picked about as often
 * as its weight asks, and exactly so on average. They then all have the same weight, which is
 * returned. */
PO_STATIC double resample_deals(Sampler *sampler, int chain, uint16_t *picked) {
    const int deals = sampler->sampling->deals;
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

/* A batch is some deals of one chain, to be played for one pot. */
typedef struct {
    const uint16_t *picked;
    int deals, chain, pot;
    double weight;
} Batch;

PO_INLINE void play_batch_with(Sampler *sampler, Batch batch, int seats) {
    po_vector visible[PO_MAX_SEATS], played = po_shorts_of(batch.deals);
    po_pot_counts counts[PO_MAX_SEATS];
    for (int s = 0; s < seats; s++) {
        visible[s] = po_contender_mask(po_contenders(&sampler->tally->pots, batch.pot), s);
        counts[s].of[PO_WINS_AND_TIES] = counts[s].of[PO_HIGH] = po_shorts_of(0);
    }
    for (int at = 0; at < batch.deals; at++) {
        const ComboNumbers *combo_numbers = sampler->combo_numbers + batch.picked[at] * seats;
        po_vector strength[PO_MAX_SEATS];
        for (int s = 0; s < seats; s++)
            strength[s] = po_and(
                visible[s],
                po_load(sampler->strength_table.strength[combo_numbers[s].number[batch.chain]]));
        played = po_shorts_add(played, po_award_lanes(strength, NULL, seats, counts));
    }
    for (int s = 0; s < seats; s++)
        po_add_to_chain(&sampler->totals.winnings[batch.pot][s], &counts[s], batch.chain,
                        batch.weight);
    if (batch.pot) return;
    int showdowns, none;
    po_sum_bytes(played, &showdowns, &none);
    sampler->totals.weight[batch.chain] += batch.weight * showdowns;
    sampler->sampling->showdowns += (uint64_t)showdowns;
}

/* Plays a batch. With the number of seats as a constant, their counts stay in registers. */
PO_STATIC void play_batch(Sampler *sampler, Batch batch) {
    const int seats = po_max(1, sampler->spot->seats);
    if (seats == 3) play_batch_with(sampler, batch, 3);
    else if (seats == 4) play_batch_with(sampler, batch, 4);
    else if (seats == 5) play_batch_with(sampler, batch, 5);
    else if (seats == 6) play_batch_with(sampler, batch, 6);
    else play_batch_with(sampler, batch, seats);
}

PO_STATIC void play_shared_runouts(Sampler *sampler, int lanes) {
    const int deals = sampler->sampling->deals, most = po_counter_capacity(false);
    uint16_t picked[PO_MAX_SHARING_DEALS];
    for (int deal = 0; deal < deals; deal++) picked[deal] = (uint16_t)deal;
    keep_deals(sampler);
    for (int chain = 0; chain < lanes; chain++) {
        const double weight = sampler->dealer.equal_weights
                                  ? sampler->dealer.weight[chain]
                                  : resample_deals(sampler, chain, picked);
        po_fill_strength_table(&sampler->strength_table, &sampler->dealer.random);
        for (int pot = 0; pot <= sampler->tally->pots.count; pot++)
            for (int first = 0; first < deals; first += most)
                play_batch(sampler, (Batch){picked + first, po_min(most, deals - first), chain, pot,
                                            weight});
    }
}

#endif
