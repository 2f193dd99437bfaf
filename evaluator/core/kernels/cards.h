/* Sets of cards as bit masks, and a player's strength under a game's rules.
 *
 * A set is a 64-bit mask with bit 16 * suit + rank for each card, so the thirteen bits of one suit
 * index the flush table directly. Colex (colexicographic) order sorts hands of one size by their
 * highest card, then by the next highest, and so on.
 */
#ifndef PO_CARDS_H
#define PO_CARDS_H

#include <stddef.h>

#include "compat.h"
#include "pokerodds.h"

#define PO_DECK UINT64_C(0x1FFF1FFF1FFF1FFF)
#define PO_DEUCES UINT64_C(0x0001000100010001)

enum { PO_COMBOS = 1326, PO_MAX_HOLE = 7, PO_MAX_PAIRS = PO_MAX_HOLE * (PO_MAX_HOLE - 1) / 2 };

typedef struct {
    const po_table *high, *low; /* low is NULL unless the pot is split */
    int hole, board;            /* the cards of each at showdown */
    bool two_play;              /* exactly two hole cards play, with three from the board */
    const struct po_pair_table *high_pairs, *low_pairs; /* for the kernels that ask for them */
} po_rules;

PO_INLINE bool po_sizes_fit(const po_rules *rules) {
    if (rules->hole < 0 || rules->hole > PO_MAX_HOLE) return false;
    return rules->board == 5 ? rules->two_play || rules->hole <= 2
                             : !rules->board && rules->hole >= 5;
}

/* Counts the bits of a set. It is written out because the builtin is a library call unless the
 * build assumes a recent x86. */
PO_INLINE int po_popcount(uint64_t set) {
    set -= set >> 1 & UINT64_C(0x5555555555555555);
    set = (set & UINT64_C(0x3333333333333333)) + (set >> 2 & UINT64_C(0x3333333333333333));
    set = (set + (set >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int)(set * UINT64_C(0x0101010101010101) >> 56);
}

PO_INLINE int po_min(int a, int b) { return a < b ? a : b; }
PO_INLINE int po_max(int a, int b) { return a > b ? a : b; }
PO_INLINE unsigned po_in_suit(uint64_t set, int suit) { return set >> 16 * suit & 0x1FFF; }
PO_INLINE uint64_t po_bit_of(int card) {
    return UINT64_C(1) << (16 * (card & 3) + (card >> 2 & 15));
}
PO_INLINE int po_card_at(int bit) { return 4 * (bit & 15) + (bit >> 4); }

/* Returns the place of two cards, given in either order, among 2d2c, 2h2c, 2h2d ... It is worked
 * out in 16 bits, so that a loop of them makes short vectors. */
PO_INLINE uint16_t po_combo_number(int one, int other) {
    const uint16_t high = (uint16_t)po_max(one, other), low = (uint16_t)po_min(one, other);
    return (uint16_t)((uint16_t)(high * (high - 1)) / 2 + low);
}

/* Returns the set of `count` cards, with PO_SPOILED set if one is unknown or repeats. */
PO_INLINE uint64_t po_read_set(const po_table *table, const uint8_t *cards, int count) {
    po_hand hand = po_empty();
    for (int i = 0; i < count; i++) hand = po_add(table, hand, cards[i]);
    return hand.cards;
}

/* Hashes a word with the finalizer of SplitMix64: each input bit flips about half of the output
 * bits. */
PO_INLINE uint64_t po_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

/* Returns what a card of this rank adds to a key, for lookups that ignore suits. */
PO_INLINE uint64_t po_rank_key(const po_table *table, int rank) { return table->key[4 * rank]; }

PO_INLINE uint64_t po_key_of(const po_table *table, uint64_t set) {
    uint64_t key = 0;
    for (set &= PO_DECK; set; set &= set - 1) key += table->key[po_card_at(po_lowest_bit(set))];
    return key;
}

PO_INLINE void po_count_ranks(uint64_t set, int count[13]) {
    for (int rank = 0; rank < 13; rank++) count[rank] = po_popcount(set & PO_DEUCES << rank);
}

static inline uint64_t po_choose(int n, int k) {
    uint64_t ways = k <= n;
    for (int i = 1; i <= k && ways; i++) ways = ways * (uint64_t)(n - k + i) / (uint64_t)i;
    return ways;
}

/* Adds `count` of the deck's lowest cards to a set. */
PO_INLINE uint64_t po_with_lowest(uint64_t set, uint64_t deck, int count) {
    for (; count > 0; count--, deck &= deck - 1) set |= deck & -deck;
    return set;
}

/* Returns the deck's next set of the same size, or 0 after the last. As in Gosper's hack, the
 * lowest run of cards carries. */
PO_INLINE uint64_t po_next_set(uint64_t set, uint64_t deck) {
    const uint64_t carried = ((set | ~deck) + (set & -set)) & deck;
    return carried ? po_with_lowest(carried, deck, po_popcount(set & ~carried) - 1) : 0;
}

/* PO_CHOOSE[k][n] is po_choose(n, k). */
extern uint32_t PO_CHOOSE[PO_MAX_HOLE + 1][64];
void po_init_cards(void); /* once, before any other call */

#define PO_FIRST_HAND {0, 1, 2, 3, 4, 5, 6}

/* Advances a hand's rising cards to the hand at a later place in colex order, and returns its set.
 * `card` starts as PO_FIRST_HAND, and serves the next call. */
PO_INLINE uint64_t po_advance_to_hand(int card[PO_MAX_HOLE], int size, uint32_t place) {
    uint64_t set = 0;
    for (int at = size - 1, moved = false; at > 0; at--) {
        if (moved) card[at] = at;
        for (; card[at] < 51 && PO_CHOOSE[at + 1][card[at] + 1] <= place; card[at]++) moved = true;
        place -= PO_CHOOSE[at + 1][card[at]], set |= po_bit_of(card[at]);
    }
    return set | po_bit_of((int)(place % 52));
}

/* Writes the cards of a set in rising order, and returns how many there are. */
int po_list_cards(uint64_t set, uint8_t *cards);

/* Returns the strength of the best hand that the rules let `hole` make with `board`. */
int po_best_strength(const po_table *table, bool two_play, uint64_t hole, uint64_t board);

/* Returns the best flush from exactly two of the hole ranks and three of the board ranks, or 0. */
int po_two_play_flush(const po_table *table, unsigned hole, unsigned board);

/* Writes the key of each pair of the cards, and returns how many there are. */
int po_pair_keys(const po_table *table, uint64_t hole, uint64_t keys[PO_MAX_PAIRS]);

/* Returns the best hand, suits aside, that one of the pairs makes with three cards of the given
 * key. */
PO_INLINE int po_best_pair(const po_table *table, const uint64_t *pairs, int count,
                           uint64_t three) {
    int best = 0;
    for (int i = 0; i < count; i++)
        best = po_max(best, po_lookup_ranks(table, pairs[i] + three, 5));
    return best;
}

#endif
