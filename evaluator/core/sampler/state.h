/* Holds the sampler's memory, and the dealing that both ways of playing a Markov chain begin with:
 * on separate runouts (chains.h) and on shared ones (sharing.h). Each SIMD lane is one chain. */
#ifndef PO_STATE_H
#define PO_STATE_H

#include "dealing.h"
#include "strength_table.h"
#include "showdowns.h"
#include "totals.h"

typedef struct {
    uint16_t number[PO_LANES];
} ComboNumbers;

typedef struct {
    _Alignas(64) po_dealer dealer;
    _Alignas(64) po_showdowns showdowns;
    _Alignas(64) po_totals totals;
    po_pot_counts counts[PO_MAX_SEATS][2][PO_MAX_SEATS]; /* by pot, sixteen lanes, and seat */
    const po_spot *spot;
    po_sampling *sampling;
    const po_tally *tally;
    /* The rest is for shared runouts. The chains' deals are kept until each has its turn. */
    _Alignas(64) StrengthTable strength_table;
    double weight[PO_MAX_SHARING_DEALS][PO_LANES];
    _Alignas(64) ComboNumbers combo_numbers[]; /* by deal and seat */
} Sampler;

PO_INLINE void give_hole_cards(Sampler *sampler, int s, const po_card_row *rows, int count) {
    po_card_row *hole = sampler->showdowns.hole[s] + sampler->spot->rules.hole - count;
    for (int row = 0; row < count; row++) po_store(&hole[row], po_load(&rows[row]));
    if (!sampler->sampling->shares_strength_table) po_read_hole(&sampler->showdowns, s);
}

/* Gives the seats with ranges their hands for one deal of a chain. The dealer has the first deal
 * already, and takes Metropolis steps to each later one. */
PO_STATIC void deal_ranges(Sampler *sampler, int deal) {
    const po_spot *spot = sampler->spot;
    po_dealer *dealer = &sampler->dealer;
    if (deal && sampler->sampling->steps) po_advance_chains(dealer);
    for (int list = 0; list < dealer->lists; list++) {
        const int first = dealer->first_row[list];
        give_hole_cards(sampler, dealer->list[list], dealer->held + first,
                        dealer->first_row[list + 1] - first);
    }
    for (int s = 0; s < spot->seats; s++)
        if (sampler->sampling->seat[s].dealing == PO_FROM_UNLISTED_RANGE)
            give_hole_cards(sampler, s, dealer->unlisted_hands[s], spot->seat[s].missing);
}

/* Deals the random hands, and so many last cards of the board and of any second one. */
PO_STATIC void deal_the_rest(Sampler *sampler, int to_come, int second_to_come) {
    const po_spot *spot = sampler->spot;
    const po_seat_dealing *seat_dealing = sampler->sampling->seat;
    po_card_row dealt[52];
    int count = to_come + second_to_come;
    if (!sampler->dealer.deals_from_deck) return;
    for (int s = 0; s < spot->seats; s++)
        if (seat_dealing[s].dealing == PO_FROM_DECK) count += spot->seat[s].missing;
    po_deal_rows(&sampler->dealer.random, &sampler->dealer.taken, count, dealt);
    for (int row = 0; row < to_come; row++)
        po_store(&sampler->showdowns.board.row[5 - to_come + row], po_load(&dealt[row]));
    for (int row = 0; row < second_to_come; row++)
        sampler->showdowns.other_board.row[5 - second_to_come + row] = dealt[to_come + row];
    for (int s = 0; s < spot->seats; s++)
        if (seat_dealing[s].dealing == PO_FROM_DECK && spot->seat[s].missing) {
            count -= spot->seat[s].missing;
            give_hole_cards(sampler, s, dealt + count, spot->seat[s].missing);
        }
}

#endif
