/* Counts all of the last seat's hands at once, with bit sets.
 *
 * The hands are sorted by their high strength, and a set of them is a row of bits. There is a row
 * for the hands with each card, and for those below each low. The others' best hands cut the list
 * into stretches whose hands all fare alike, so a showdown is played once for each stretch.
 */
#include "last_seat.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/simd.h"

enum { STRENGTHS = 8192, LOWS = 64, MAX_CUTS = 2 * PO_MAX_SEATS + 2 };

struct po_last_seat {
    const po_spot *spot;
    const po_tally *tally;
    size_t words;
    double weight;
    uint32_t start[STRENGTHS + 2]; /* of each strength's hands */
    uint64_t rows[]; /* 64 by a card's bit, then LOWS + 1 by low, then one of scratch */
};

enum { FIRST_LOW_ROW = 64, UNBLOCKED_ROW = FIRST_LOW_ROW + LOWS + 1, ROWS };

typedef struct {
    uint64_t cards;
    int high, low;
} Hand;

static void rank_hands(const po_spot *spot, Hand *hands, size_t count) {
    const po_seat *seat = &spot->seat[spot->seats - 1];
    const po_rules *rules = &spot->rules;
    uint64_t cards = po_with_lowest(0, spot->deck, seat->missing);
    for (size_t i = 0; i < count; i++, cards = po_next_set(cards, spot->deck)) {
        if (seat->count) cards = seat->holdings[i] & PO_DECK;
        hands[i] = (Hand){
            cards,
            po_best_strength(rules->high, rules->two_play, seat->known | cards, spot->board) %
                STRENGTHS,
            0};
        if (rules->low)
            hands[i].low =
                po_best_strength(rules->low, rules->two_play, seat->known | cards, spot->board) %
                LOWS;
    }
}

po_last_seat *po_new_last_seat(const po_spot *spot, const po_tally *tally) {
    const po_seat *seat = &spot->seat[spot->seats - 1];
    const size_t count = po_hand_count(seat) * PO_CHOOSE[seat->missing][po_popcount(spot->deck)];
    const size_t words = count / 64 + 1;
    po_last_seat *last = calloc(1, sizeof *last + ROWS * words * sizeof *last->rows);
    Hand *hands = malloc(count * sizeof *hands);
    if (!last || !hands) return free(last), free(hands), NULL;
    last->spot = spot, last->tally = tally, last->words = words;
    last->weight = po_weight_of(seat, 0);
    rank_hands(spot, hands, count);
    for (size_t i = 0; i < count; i++) last->start[hands[i].high]++;
    for (int strength = 1; strength <= STRENGTHS + 1; strength++)
        last->start[strength] += last->start[strength - 1];
    for (size_t i = 0; i < count; i++) {
        const uint32_t place = --last->start[hands[i].high];
        uint64_t *word = last->rows + place / 64, bit = UINT64_C(1) << place % 64;
        for (uint64_t left = hands[i].cards; left; left &= left - 1)
            word[(size_t)po_lowest_bit(left) * words] |= bit;
        word[(size_t)(FIRST_LOW_ROW + hands[i].low + 1) * words] |= bit;
    }
    for (uint64_t *word = last->rows + (FIRST_LOW_ROW + 1) * words;
         word < last->rows + UNBLOCKED_ROW * words; word++)
        *word |= *(word - words);
    free(hands);
    return last;
}

/* Lists the strengths at which the last seat's result changes, in rising order from 0 to `end`.
 * Returns the number of stretches between them. */
PO_INLINE int find_cuts(const po_last_seat *last, const int *strength, int end, int cut[MAX_CUTS]) {
    const po_side_pots *pots = &last->tally->pots;
    const unsigned others = (1u << (last->spot->seats - 1)) - 1;
    int cuts = 1, best = 0;
    cut[0] = 0;
    for (int pot = pots->count - 1; pot >= -1; pot--) { /* wider pots have better hands */
        for (unsigned left = others & (pot < 0 ? others : pots->seats[pot]); left; left &= left - 1)
            best = po_max(best, strength[po_lowest_bit(left)] % end);
        if (best > cut[cuts - 1]) cut[cuts++] = best;
        if (best == cut[cuts - 1]) cut[cuts++] = best + 1;
    }
    cut[cuts] = end;
    return cuts;
}

PO_INLINE int count_between(const uint64_t *unblocked, const uint64_t *lows, uint32_t first,
                            uint32_t end) {
    int count = 0;
    for (size_t word = first / 64; word < end / 64; word++)
        count += po_popcount(unblocked[word] & lows[word]);
    count += po_popcount(unblocked[end / 64] & lows[end / 64] & ((UINT64_C(1) << end % 64) - 1));
    return count - po_popcount(unblocked[first / 64] & lows[first / 64] &
                               ((UINT64_C(1) << first % 64) - 1));
}

PO_INLINE void po_count_last_seat_body(po_last_seat *last, const po_deal *deal, po_share *share,
                                       double *hands) {
    const po_spot *spot = last->spot;
    const size_t words = last->words;
    const int seat = spot->seats - 1;
    const bool split = spot->rules.low;
    uint64_t *restrict unblocked = last->rows + UNBLOCKED_ROW * words;
    int high[MAX_CUTS], low[MAX_CUTS] = {0, LOWS};
    const int highs = find_cuts(last, deal->high, STRENGTHS, high),
              lows = split ? find_cuts(last, deal->low, LOWS, low) : 1;
    for (size_t word = 0; word < words; word++) unblocked[word] = UINT64_MAX;
    for (uint64_t left = spot->deck & ~deal->deck; left; left &= left - 1) {
        const uint64_t *with_card = last->rows + (size_t)po_lowest_bit(left) * words;
        for (size_t word = 0; word < words; word++) unblocked[word] &= ~with_card[word];
    }
    *hands = 0;
    for (int h = 0; h < highs; h++)
        for (int l = 0, counted = 0; l < lows; l++) {
            const uint64_t *below = last->rows + (size_t)(FIRST_LOW_ROW + low[l + 1]) * words;
            const int count =
                count_between(unblocked, below, last->start[high[h]], last->start[high[h + 1]]) -
                counted;
            if (!count) continue;
            const double ways = count * last->weight;
            counted += count, *hands += ways;
            deal->high[seat] = high[h], deal->low[seat] = low[l];
            po_award_pot(deal->high, seat + 1, split ? po_winners(deal->low, seat + 1) : 0, ways,
                         share);
            if (last->tally->side)
                po_award_side_pots(last->tally, seat + 1, deal->high, split ? deal->low : NULL,
                                   ways * deal->weight);
        }
}

PO_TWO_PATHS(po_count_last_seat,
             (po_last_seat * last, const po_deal *deal, po_share *share, double *hands),
             (last, deal, share, hands))
