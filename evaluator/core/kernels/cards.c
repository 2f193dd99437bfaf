/* Lists sets of cards, and ranks one hand. Where exactly two hole cards play, as in Omaha, it tries
 * every two of them with every three of the board. */
#include "cards.h"

uint32_t PO_CHOOSE[PO_MAX_HOLE + 1][64];

void po_init_cards(void) {
    for (int k = 0; k <= PO_MAX_HOLE; k++)
        for (int n = 0; n < 64; n++) PO_CHOOSE[k][n] = (uint32_t)po_choose(n, k);
}

int po_list_cards(uint64_t set, uint8_t *cards) {
    uint64_t by_number = 0;
    int count = 0;
    for (set &= PO_DECK; set; set &= set - 1)
        by_number |= UINT64_C(1) << po_card_at(po_lowest_bit(set));
    for (; by_number; by_number &= by_number - 1)
        cards[count++] = (uint8_t)po_lowest_bit(by_number);
    return count;
}

static int card_keys(const po_table *table, uint64_t set, uint64_t keys[PO_MAX_HOLE]) {
    int count = 0;
    for (set &= PO_DECK; set && count < PO_MAX_HOLE; set &= set - 1)
        keys[count++] = table->key[po_card_at(po_lowest_bit(set))];
    return count;
}

int po_pair_keys(const po_table *table, uint64_t hole, uint64_t keys[PO_MAX_PAIRS]) {
    uint64_t card[PO_MAX_HOLE];
    const int cards = card_keys(table, hole, card);
    int pairs = 0;
    for (int a = 0; a < cards; a++)
        for (int b = 0; b < a; b++) keys[pairs++] = card[a] + card[b];
    return pairs;
}

int po_two_play_flush(const po_table *table, unsigned hole, unsigned board) {
    int best = 0;
    for (unsigned a = hole; a; a &= a - 1)
        for (unsigned b = a & (a - 1); b; b &= b - 1) {
            const unsigned two = (a & -a) | (b & -b);
            for (unsigned x = board; x; x &= x - 1)
                for (unsigned y = x & (x - 1); y; y &= y - 1)
                    for (unsigned z = y & (y - 1); z; z &= z - 1)
                        best = po_max(best, table->flush[two | (x & -x) | (y & -y) | (z & -z)]);
        }
    return best;
}

static int best_of_two_and_three(const po_table *table, uint64_t hole, uint64_t board) {
    uint64_t pairs[PO_MAX_PAIRS], card[PO_MAX_HOLE];
    const int pair_count = po_pair_keys(table, hole, pairs), cards = card_keys(table, board, card);
    uint64_t suits = UINT64_C(0x5555) << 32; /* counting from 5, a third card sets the top bit */
    int best = 0;
    for (int x = 0; x < cards; x++) {
        suits += card[x];
        for (int y = 0; y < x; y++)
            for (int z = 0; z < y; z++)
                best = po_max(best,
                              po_best_pair(table, pairs, pair_count, card[x] + card[y] + card[z]));
    }
    if ((suits &= table->flush_test)) {
        const int suit = po_lowest_bit(suits) >> 2 & 3;
        best =
            po_max(best, po_two_play_flush(table, po_in_suit(hole, suit), po_in_suit(board, suit)));
    }
    return best;
}

int po_best_strength(const po_table *table, bool two_play, uint64_t hole, uint64_t board) {
    if (two_play) return best_of_two_and_three(table, hole, board);
    const po_hand hand = {po_empty().key + po_key_of(table, hole | board), hole | board};
    return po_max(0, po_strength(table, hand));
}
