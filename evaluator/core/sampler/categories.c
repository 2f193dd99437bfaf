/* Counts the categories of random hands, dealt by a partial Fisher-Yates shuffle. The same seed
 * must deal the same cards in every release: the board comes from one random word and the hole from
 * the next, each off a fresh ordered deck. */
#include <string.h>

#include "kernels/random.h"
#include "sample.h"

PO_INLINE po_hand deal(const po_table *table, uint8_t *cards, int left, int count,
                       uint64_t *random) {
    po_hand hand = {0, 0};
    uint64_t word = count ? po_random(random) : 0;
    for (int i = 0; i < count; i++) {
        uint8_t *pick = cards + i + po_random_below(&word, (size_t)(left - i));
        hand.key += table->key[*pick];
        hand.cards |= table->bit[*pick];
        *pick = cards[i];
    }
    return hand;
}

void po_deal_categories(const po_rules *rules, uint64_t deck, uint64_t seed, uint64_t hands,
                        uint64_t counts[PO_CATEGORIES]) {
    const po_table *table = rules->high;
    uint8_t ordered[52] = {0}, cards[52];
    int size = 0;
    for (; deck; deck &= deck - 1) ordered[size++] = (uint8_t)po_card_at(po_lowest_bit(deck));
    for (; hands; hands--) {
        memcpy(cards, ordered, sizeof cards);
        const po_hand board = deal(table, cards, size, 5, &seed);
        const po_hand hole = deal(table, cards + 5, size - 5, rules->hole, &seed);
        const po_hand all = {po_empty().key + board.key + hole.key, board.cards | hole.cards};
        const int strength = rules->two_play
                                 ? po_best_strength(table, true, hole.cards, board.cards)
                                 : po_strength(table, all);
        counts[table->category[strength & 8191] % PO_CATEGORIES]++;
    }
}
