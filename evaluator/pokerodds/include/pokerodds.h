/* pokerodds: rank five, six or seven cards with two table reads. C99 or C++11.
 *
 * `pokerodds export DIR` writes this header beside pokerodds_holdem.c, which defines the table:
 *
 *     const uint8_t cards[7] = {50, 46, 45, 31, 22, 8, 1};
 *     int strength = po_evaluate(&po_holdem, cards, 7);
 *
 * A card is 4 * rank + suit, from 2c = 0 to As = 51. A higher strength wins. Nothing here
 * allocates or keeps state, and no input to a checked call reads outside the table.
 */
#ifndef POKERODDS_H
#define POKERODDS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PO_FORMAT 1     /* the layout of po_table */
#define PO_INVALID (-1) /* for an unknown or repeated card, or a count outside 5..7 */

enum { PO_ROWS = 8192, PO_SLOTS_5 = 8192, PO_SLOTS_6 = 32768, PO_SLOTS_7 = 65536 };

typedef struct po_table {
    uint64_t key[52];    /* what each card adds to po_hand.key */
    uint64_t bit[52];    /* its bit in po_hand.cards, or PO_SPOILED if the deck lacks it */
    uint64_t flush_test; /* the key bits that show five of a suit; 0 if flushes do not count */
    uint16_t offset[3][PO_ROWS];                          /* the perfect hash for 5, 6, 7 cards */
    uint16_t plain[PO_SLOTS_5 + PO_SLOTS_6 + PO_SLOTS_7]; /* strength by ranks alone */
    uint16_t flush[8192];                                 /* strength by the ranks of one suit */
    uint8_t category[8192];                               /* by strength */
} po_table;

/* Each table is defined by the exported file of its name. */
extern const po_table po_holdem, po_shortdeck, po_shortdeck_trips, po_razz, po_low8, po_deuce7;

/* Each exported file also defines two functions, for languages that cannot read this header. For
 * po_holdem they are po_holdem_evaluate and po_holdem_evaluate_many. The second ranks `hands` rows
 * of `count` cards. It stops at a bad row, and returns how many it ranked. */
#define PO_DECLARE(table)                                  \
    int table##_evaluate(const uint8_t *cards, int count); \
    size_t table##_evaluate_many(const uint8_t *cards, int count, size_t hands, uint16_t *out)
PO_DECLARE(po_holdem);
PO_DECLARE(po_shortdeck);
PO_DECLARE(po_shortdeck_trips);
PO_DECLARE(po_razz);
PO_DECLARE(po_low8);
PO_DECLARE(po_deuce7);

/* A po_hand is a hand being built. It is a plain value: copy it to try another card.
 *
 * key:   bits 0-15 sum the hash columns, 24-31 count the cards, 32-47 count each suit in four
 *        bits (from 3, so that the fifth card sets the top bit), 48-63 sum the hash rows.
 * cards: bit 16 * suit + rank for each card.
 */
typedef struct po_hand {
    uint64_t key, cards;
} po_hand;

#define PO_SPOILED (UINT64_C(1) << 63)

static inline po_hand po_empty(void) {
    po_hand hand = {UINT64_C(0x3333) << 32, 0};
    return hand;
}

/* Returns the hand with one more card. A bad card spoils it, and po_strength then says so. */
static inline po_hand po_add(const po_table *table, po_hand hand, int card) {
    if (card < 0 || card > 51 || (hand.cards & table->bit[card])) {
        hand.cards |= PO_SPOILED;
    } else {
        hand.key += table->key[card];
        hand.cards |= table->bit[card];
    }
    return hand;
}

/* Returns a hand of one card. Unchecked: the card must be in the table's deck. */
static inline po_hand po_card(const po_table *table, int card) {
    po_hand hand = {po_empty().key + table->key[card], table->bit[card]};
    return hand;
}

/* Returns the cards of two hands together. Unchecked: they must have none in common. This is the
 * quick way to walk many hands: make each card once with po_card, join them in nested loops, and
 * call po_lookup. */
static inline po_hand po_join(po_hand hand, po_hand card) {
    hand.key = (hand.key - po_empty().key) + card.key;
    hand.cards |= card.cards;
    return hand;
}

/* Returns where in `plain` the hands of `count` cards (5..7) start. */
static inline int po_first_slot(int count) {
    return count == 5 ? 0 : count == 6 ? PO_SLOTS_5 : PO_SLOTS_5 + PO_SLOTS_6;
}
static inline int po_slots(int count) {
    return count == 5 ? PO_SLOTS_5 : count == 6 ? PO_SLOTS_6 : PO_SLOTS_7;
}

/* Returns the strength of `count` cards by their ranks alone. Unchecked: `count` must be 5..7. */
static inline int po_lookup_ranks(const po_table *table, uint64_t key, int count) {
    const uint64_t slot = key + table->offset[count - 5][key >> 51];
    return (table->plain + po_first_slot(count))[slot & (uint64_t)(po_slots(count) - 1)];
}

/* Returns the strength of a hand. Unchecked: it must be `count` (5..7) unspoiled cards. */
static inline int po_lookup(const po_table *table, po_hand hand, int count) {
    const uint64_t five = hand.key & table->flush_test;
    if (five) {
        const unsigned suit = (unsigned)((five >> 39 & 1) | (five >> 42 & 2) | (five >> 47) * 3);
        return table->flush[hand.cards >> 16 * (suit & 3) & 0x1FFF];
    }
    return po_lookup_ranks(table, hand.key, count);
}

/* Returns the strength of the best five cards of a hand, or PO_INVALID. */
static inline int po_strength(const po_table *table, po_hand hand) {
    const int count = (int)(hand.key >> 24 & 0xFF);
    if (count < 5 || count > 7 || (hand.cards & PO_SPOILED)) return PO_INVALID;
    return po_lookup(table, hand, count);
}

/* Returns the strength of the best five of `count` cards, or PO_INVALID. */
static inline int po_evaluate(const po_table *table, const uint8_t *cards, int count) {
    po_hand hand = po_empty();
    uint64_t sum = 0; /* differs from the union of the bits only if a card repeats */
    if (count < 5 || count > 7) return PO_INVALID;
    for (int i = 0; i < count; i++) {
        if (cards[i] > 51) return PO_INVALID;
        hand.key += table->key[cards[i]];
        hand.cards |= table->bit[cards[i]];
        sum += table->bit[cards[i]];
    }
    if (sum != hand.cards || (sum & PO_SPOILED)) return PO_INVALID;
    return po_lookup(table, hand, count);
}

/* Returns the category of a strength from the same table, from 0 (high card) to 9 (royal flush), or
 * PO_INVALID. */
static inline int po_category(const po_table *table, int strength) {
    if (strength < 1 || strength > 8191 || table->category[strength] > 9) return PO_INVALID;
    return table->category[strength];
}

#ifdef __cplusplus
}
#endif
#endif
