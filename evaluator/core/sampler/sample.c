/* Plays chains of deals, 32 side by side. Each chain is one independent draw: its showdowns are
 * added up first, so the standard error allows for whatever they have in common. */
#include <stdlib.h>

#include "kernels/simd.h"
#include "showdowns.h"

/* Half a pot in units that any number of winners can split. PO_MOST_RUNOUTS pots fit 16 bits of
 * them.
 */
enum { HALF_POT = 2520 };

/* What is counted for each seat. A side pot's count is its whole share. */
enum { WIN, TIE, HIGH, LOW, SCOOP, FIRST_SIDE, COUNTS = FIRST_SIDE + PO_MAX_SEATS };

typedef struct {
    const po_spot *spot;
    const po_sampling *how;
    const po_tally *tally;
    po_dealer dealer;
    po_showdowns showdowns;
    int unweighed;                                 /* runouts in `deal` */
    int counts;                                    /* in use */
    uint16_t deal[COUNTS][PO_MAX_SEATS][PO_LANES]; /* over a few runouts */
    double chain[COUNTS][PO_MAX_SEATS][PO_LANES], weight[PO_LANES];
} Sampler;

/* Who takes half a pot in each lane. */
typedef struct {
    int16_t best[PO_LANES];
    uint16_t winners[PO_LANES], each[PO_LANES];
} Contest;

PO_INLINE Contest contest(int16_t (*strength)[PO_LANES], unsigned seats) {
    Contest found = {{0}, {0}, {0}};
    for (unsigned left = seats; left; left &= left - 1) {
        const int16_t *own = strength[po_first(left)];
        EACH_LANE
            found.best[lane] = own[lane] > found.best[lane] ? own[lane] : found.best[lane];
    }
    for (unsigned left = seats; left; left &= left - 1) {
        const int16_t *own = strength[po_first(left)];
        EACH_LANE
            found.winners[lane] = (uint16_t)(found.winners[lane] + (own[lane] == found.best[lane]));
    }
    static const uint16_t EACH[PO_MAX_SEATS + 1] = {0,   2520, 1260, 840, 630, 504,
                                                    420, 360,  315,  280, 252};
    uint16_t most = 0;
    EACH_LANE
        most = found.winners[lane] > most ? found.winners[lane] : most;
    for (uint16_t winners = 1; winners <= (most > 3 ? most : 3); winners++) {
        const uint16_t each = EACH[winners];
        EACH_LANE
            found.each[lane] |= (uint16_t)(each & -(found.winners[lane] == winners));
    }
    return found;
}

/* Adds `amount` in the lanes where a seat's strength is the best. */
PO_INLINE void pay(uint16_t *restrict count, const int16_t *restrict own, const int16_t *best,
                   const uint16_t *amount) {
    EACH_LANE
        count[lane] =
            (uint16_t)(count[lane] + (amount[lane] & -(uint16_t)(own[lane] == best[lane])));
}

/* `pot` is HIGH for the main pot, whose every count is kept, or else the count of a side pot. */
PO_INLINE void award(Sampler *sampler, unsigned seats, int pot, bool split) {
    po_showdowns *showdowns = &sampler->showdowns;
    Contest high = contest(showdowns->high, seats), low = {{0}, {0}, {0}};
    uint16_t alone[PO_LANES], shared[PO_LANES], scoop[PO_LANES];
    if (split) low = contest(showdowns->low, seats);
    EACH_LANE {
        const uint16_t no_low = low.best[lane] ? 0 : UINT16_MAX;
        high.each[lane] = (uint16_t)(high.each[lane] + (high.each[lane] & no_low));
        low.each[lane] &= (uint16_t)~no_low;
        alone[lane] = high.winners[lane] == 1;
        shared[lane] = alone[lane] ^ 1;
    }
    for (; seats; seats &= seats - 1) {
        const int s = po_first(seats);
        const int16_t *own = showdowns->high[s], *own_low = showdowns->low[s];
        pay(sampler->deal[pot][s], own, high.best, high.each);
        if (split) pay(sampler->deal[pot == HIGH ? LOW : pot][s], own_low, low.best, low.each);
        if (pot != HIGH) continue;
        pay(sampler->deal[WIN][s], own, high.best, alone);
        pay(sampler->deal[TIE][s], own, high.best, shared);
        if (!split) continue;
        EACH_LANE
            scoop[lane] =
                alone[lane] & ((low.best[lane] == 0) |
                               ((own_low[lane] == low.best[lane]) & (low.winners[lane] == 1)));
        pay(sampler->deal[SCOOP][s], own, high.best, scoop);
    }
}

PO_INLINE void give(Sampler *sampler, int s, const po_row *rows, int count) {
    const int known = sampler->spot->rules.hole - count;
    for (int row = 0; row < count; row++) sampler->showdowns.hole[s][known + row] = rows[row];
    po_read_hole(&sampler->showdowns, s);
}

/* Deals the rest of the board and the random hands, and shows down. */
PO_INLINE void play_runout(Sampler *sampler) {
    const po_spot *spot = sampler->spot;
    const po_tally *tally = sampler->tally;
    const int to_come = po_to_come(spot);
    po_row dealt[52];
    int count = to_come;
    for (int s = 0; s < spot->seats; s++) count += spot->seat[s].sieve ? 0 : spot->seat[s].missing;
    po_deal_rows(&sampler->dealer.random, &sampler->dealer.taken, count, dealt);
    for (int row = 0; row < to_come; row++)
        sampler->showdowns.board[5 - to_come + row] = dealt[row];
    for (int s = 0; s < spot->seats; s++)
        if (spot->seat[s].missing && !spot->seat[s].sieve) {
            count -= spot->seat[s].missing;
            give(sampler, s, dealt + count, spot->seat[s].missing);
        }
    po_rank_lanes(&sampler->showdowns);
    if (spot->rules.low) award(sampler, (1u << spot->seats) - 1, HIGH, true);
    else award(sampler, (1u << spot->seats) - 1, HIGH, false);
    for (int pot = 0; pot < tally->pots.count; pot++)
        award(sampler, tally->pots.seats[pot], FIRST_SIDE + pot, spot->rules.low != NULL);
    for (int s = 0; s < spot->seats && tally->categories; s++)
        EACH_LANE
            po_record_category(tally, spot->rules.high, s, sampler->showdowns.high[s][lane],
                               sampler->dealer.weight[lane]);
}

PO_INLINE void play_deal(Sampler *sampler) {
    const po_spot *spot = sampler->spot;
    const po_dealer *dealer = &sampler->dealer;
    for (int list = 0; list < dealer->lists; list++) {
        const int first = dealer->first_row[list];
        give(sampler, dealer->list[list], dealer->held + first,
             dealer->first_row[list + 1] - first);
    }
    for (int s = 0; s < spot->seats; s++)
        if (spot->seat[s].sieve) give(sampler, s, dealer->sieved[s], spot->seat[s].missing);
    for (int runout = 0; runout < sampler->how->runouts; runout++) play_runout(sampler);
    sampler->unweighed += sampler->how->runouts;
}

/* Adds the counts to the chain's sums, by the weight that their deals have in common. */
PO_INLINE void weigh_counts(Sampler *sampler) {
    const po_spot *spot = sampler->spot;
    const double *weight = sampler->dealer.weight;
    EACH_LANE
        sampler->weight[lane] += weight[lane] * sampler->unweighed;
    for (int count = 0; count < sampler->counts; count++)
        for (int s = 0; s < spot->seats; s++) {
            if ((count == LOW || count == SCOOP) && !spot->rules.low) break;
            double *restrict sum = sampler->chain[count][s];
            EACH_LANE
                sum[lane] += weight[lane] * sampler->deal[count][s][lane];
            EACH_LANE
                sampler->deal[count][s][lane] = 0;
        }
    sampler->unweighed = 0;
}

PO_INLINE void record_side(po_cell *cell, const double pots[PO_LANES],
                           const double weight[PO_LANES]) {
    double sum[4] = {0}, xx[4] = {0}, xy[4] = {0}; /* four running sums of each make one vector */
    for (int first = 0; first < PO_LANES; first += 4)
        for (int i = 0; i < 4; i++) {
            const double x = pots[first + i] * (0.5 / HALF_POT);
            sum[i] += x, xx[i] += x * x, xy[i] += x * weight[first + i];
        }
    for (int i = 0; i < 4; i++) cell->high += sum[i], cell->xx += xx[i], cell->xy += xy[i];
}

PO_INLINE void record_sides(Sampler *sampler, int s) {
    const po_side_pots *pots = &sampler->tally->pots;
    const int seats = sampler->spot->seats;
    double all[PO_LANES];
    EACH_LANE
        all[lane] = pots->amount[pots->count] *
                    (sampler->chain[HIGH][s][lane] + sampler->chain[LOW][s][lane]);
    for (int pot = 0; pot < pots->count && pots->seats[pot] >> s & 1; pot++) {
        const double *own = sampler->chain[FIRST_SIDE + pot][s];
        record_side(&sampler->tally->side[pot * seats + s], own, sampler->weight);
        EACH_LANE
            all[lane] += pots->amount[pot] * own[lane];
    }
    record_side(&sampler->tally->side[pots->count * seats + s], all, sampler->weight);
}

/* Holdings and next cards are only asked for with one showdown to a chain. */
PO_INLINE void record_chains(Sampler *sampler) {
    const po_spot *spot = sampler->spot;
    const po_tally *tally = sampler->tally;
    for (int s = 0, list = 0; s<spot->seats; list += spot->seat[s++].count> 0) {
        po_cell sum = tally->seat[s];
        EACH_LANE {
            const double weight = sampler->weight[lane];
            const po_share share = {.win = sampler->chain[WIN][s][lane],
                                    .tie = sampler->chain[TIE][s][lane],
                                    .high = sampler->chain[HIGH][s][lane] * (0.5 / HALF_POT),
                                    .low = sampler->chain[LOW][s][lane] * (0.5 / HALF_POT),
                                    .scoop = sampler->chain[SCOOP][s][lane]};
            po_record(&sum, &share, weight, 1);
            if (tally->holding[s] && sampler->dealer.holding[list][lane] < spot->seat[s].count)
                po_record(&tally->holding[s][sampler->dealer.holding[list][lane]], &share, weight,
                          1);
            if (tally->next_card && s == tally->focus)
                po_record_runout(
                    tally,
                    po_cards_in_lane(&sampler->showdowns, sampler->showdowns.board, 5, lane) &
                        ~spot->board,
                    po_pots(&share), weight, true);
        }
        tally->seat[s] = sum;
        if (tally->side) record_sides(sampler, s);
    }
}

PO_INLINE void po_play_chains_body(Sampler *sampler, int lanes) {
    memset(sampler->weight, 0, sizeof sampler->weight);
    for (int count = 0; count < sampler->counts; count++)
        memset(sampler->chain[count], 0,
               (size_t)sampler->spot->seats * sizeof sampler->chain[0][0]);
    for (int deal = 0; deal < sampler->how->deals; deal++) {
        if (deal && sampler->how->sweeps) po_deal_again(&sampler->dealer, lanes);
        play_deal(sampler);
        const bool full = sampler->unweighed + sampler->how->runouts > PO_MOST_RUNOUTS;
        if (full || !sampler->dealer.even || deal + 1 == sampler->how->deals) weigh_counts(sampler);
    }
    record_chains(sampler);
}

PO_TWO_PATHS(po_play_chains, (Sampler * sampler, int lanes), (sampler, lanes))

bool po_sample(const po_spot *spot, po_sampling *how, const po_tally *tally) {
    Sampler *sampler = malloc(sizeof *sampler);
    if (!sampler) return false;
    sampler->spot = spot, sampler->how = how, sampler->tally = tally;
    sampler->counts = FIRST_SIDE + tally->pots.count;
    sampler->unweighed = 0;
    memset(sampler->deal, 0, sizeof sampler->deal);
    po_begin_dealing(&sampler->dealer, spot, how);
    po_begin_showdowns(&sampler->showdowns, spot);
    uint64_t played = 0;
    for (int lanes = PO_LANES; lanes && played < how->chains; played += (uint64_t)lanes) {
        lanes = how->chains - played < PO_LANES ? (int)(how->chains - played) : PO_LANES;
        po_deal_afresh(&sampler->dealer, &lanes);
        if (lanes) po_play_chains(sampler, lanes);
    }
    how->chains = played;
    free(sampler);
    return true;
}
