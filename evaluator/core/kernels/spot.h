/* A spot is what the equity kernels are given: the rules, the board, the deck and each seat's
 * possible hands. A holding is one hand, of any size, in a seat's list. */
#ifndef PO_SPOT_H
#define PO_SPOT_H

#include "pairs.h"
#include "suits.h"
#include "tally.h"

/* A player holds `known`, and then one of the holdings or `missing` random cards. */
typedef struct {
    uint64_t known;
    int missing;
    size_t count; /* of holdings: 0 if the seat lists none */
    const uint64_t *holdings;
    const double *weights;
    /* A range that is too wide to list weighs the `missing` cards instead. It is kept as bit
     * planes: a hand has one bit in each plane, at its place in colex order, and together those
     * bits index `weights`. */
    const uint64_t *unlisted_range;
    int planes;
    size_t plane_words, palette_size;
} po_seat;

typedef struct {
    po_rules rules;
    uint64_t board, deck; /* deck: all but the board, the dead cards and the known cards */
    int isomorphic_suits; /* as in suits.h */
    int seats;            /* in this order: whole hands, lists of holdings, hands that miss cards */
    po_seat seat[PO_MAX_SEATS];
    /* Each of two boards takes half of every pot. The cards that lead both are in both. */
    bool two_boards;
    uint64_t second_board;
} po_spot;

/* Counts the hands of a seat that misses no cards: its holdings, or else the one that is known. */
PO_INLINE size_t po_hand_count(const po_seat *seat) { return seat->count ? seat->count : 1; }
PO_INLINE double po_weight_of(const po_seat *seat, size_t index) {
    return seat->count ? seat->weights[index] : 1;
}

/* A combo is a hand of two cards, as a set and as the numbers of its higher and lower card. */
typedef struct {
    uint64_t cards;
    int high, low;
} po_combo;

PO_INLINE po_combo po_combo_of(const po_seat *seat, size_t index) {
    const uint64_t cards = seat->known | (seat->count ? seat->holdings[index] : 0);
    const int one = po_card_at(po_lowest_bit(cards)), other = po_card_at(po_highest_bit(cards));
    return (po_combo){cards, po_max(one, other), po_min(one, other)};
}

/* Returns a hand's weight in the seat's unlisted range. `cards` are the seat's `missing` ones, in
 * rising order. */
PO_INLINE double po_unlisted_weight(const po_seat *seat, const uint8_t *cards) {
    size_t place = 0, code = 0;
    for (int i = 0; i < seat->missing; i++) place += PO_CHOOSE[i + 1][cards[i]];
    if (place / 64 >= seat->plane_words) return 0;
    for (int plane = 0; plane < seat->planes; plane++)
        code |= (size_t)(seat->unlisted_range[(size_t)plane * seat->plane_words + place / 64] >>
                             place % 64 &
                         1)
                << plane;
    return code < seat->palette_size ? seat->weights[code] : 0;
}

PO_INLINE int po_to_come(const po_spot *spot) {
    return spot->rules.board - po_popcount(spot->board);
}

PO_INLINE int po_second_to_come(const po_spot *spot) {
    return spot->two_boards ? spot->rules.board - po_popcount(spot->second_board) : 0;
}

/* Returns how many cards are in the deck once every seat has its hole cards. */
PO_INLINE int po_cards_left(const po_spot *spot) {
    int left = po_popcount(spot->deck);
    for (int s = 0; s < spot->seats; s++)
        left -= spot->rules.hole - po_popcount(spot->seat[s].known);
    return left;
}

/* Returns how many runouts, or ways to complete the board, each deal of the hole cards has. */
PO_INLINE double po_runout_count(const po_spot *spot) {
    return (double)po_choose(po_cards_left(spot), po_to_come(spot));
}

/* Returns whether any five cards play with a board, there is no low, and the tally wants no
 * categories, next cards or outcomes. */
PO_INLINE bool po_is_simple_showdown(const po_spot *spot, const po_tally *tally) {
    return spot->rules.board && !spot->rules.two_play && !spot->rules.low && !tally->categories &&
           !tally->next_card && !tally->outcomes;
}

#endif
