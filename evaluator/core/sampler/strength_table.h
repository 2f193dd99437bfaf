/* A strength table has the strength of every two-card combo on sixteen runouts, one in each SIMD
 * lane. Making one costs as much as twenty showdowns. After that, a deal is played on all sixteen
 * in a few vector instructions. */
#ifndef PO_STRENGTH_TABLE_H
#define PO_STRENGTH_TABLE_H

#include "awards.h"
#include "kernels/random.h"

/* The table is indexed by a combo's number. A lane with no deal can name one beyond the last. */
enum { PO_TABLE_COMBOS = PO_COMBOS + 1 };

typedef struct {
    uint16_t number;
    uint8_t pair, high, low;
} po_table_combo;

typedef struct {
    uint16_t number, ranks; /* of its cards in one suit */
} po_suited_combo;

typedef struct {
    int16_t strength[PO_TABLE_COMBOS][PO_TABLE_RUNOUTS]; /* for the combos that can be dealt */
    const po_spot *spot;
    uint8_t deck[52];
    int cards, combos, pairs;
    po_table_combo combo[PO_TABLE_COMBOS];
    uint8_t pair[PO_RANK_PAIRS];
    /* Each suit lists the combos with two cards of it, with one and with none, and where each kind
     * ends. */
    po_suited_combo suited[4][PO_TABLE_COMBOS];
    int suited_end[4][3];
} StrengthTable;

#define EACH_RUNOUT for (int runout = 0; runout < PO_TABLE_RUNOUTS; runout++)

/* Finds, for each card, the cards that some seat can hold with it. */
PO_STATIC void find_partners(const po_spot *spot, uint64_t partners[52]) {
    for (const po_seat *seat = spot->seat; seat < spot->seat + spot->seats; seat++) {
        for (size_t i = 0; !seat->missing && i < po_hand_count(seat); i++) {
            const po_combo hole = po_combo_of(seat, i);
            partners[hole.high] |= hole.cards;
        }
        uint64_t firsts = seat->missing == 2 ? spot->deck : seat->missing ? seat->known : 0;
        for (; firsts; firsts &= firsts - 1)
            partners[po_card_at(po_lowest_bit(firsts))] |= spot->deck;
    }
}

PO_STATIC void list_combos(StrengthTable *strengths) {
    uint64_t partners[52] = {0};
    bool has_pair[PO_RANK_PAIRS] = {false};
    find_partners(strengths->spot, partners);
    strengths->combos = strengths->pairs = 0;
    for (uint8_t high = 1; high < 52; high++)
        for (uint8_t low = 0; low < high; low++) {
            if (!(partners[high] & po_bit_of(low)) && !(partners[low] & po_bit_of(high))) continue;
            const uint8_t pair = (uint8_t)po_rank_pair(high / 4, low / 4);
            strengths->combo[strengths->combos++] =
                (po_table_combo){po_combo_number(high, low), pair, high, low};
            has_pair[pair] = true;
        }
    for (uint8_t pair = 0; pair < PO_RANK_PAIRS; pair++)
        if (has_pair[pair]) strengths->pair[strengths->pairs++] = pair;
}

PO_STATIC void list_suited(StrengthTable *strengths, int suit) {
    int count = 0;
    for (int others = 0; others < 3; others++) {
        for (const po_table_combo *combo = strengths->combo;
             combo < strengths->combo + strengths->combos; combo++) {
            const unsigned ranks = po_in_suit(po_bit_of(combo->high) | po_bit_of(combo->low), suit);
            strengths->suited[suit][count] = (po_suited_combo){combo->number, (uint16_t)ranks};
            count += (combo->high % 4 != suit) + (combo->low % 4 != suit) == others;
        }
        strengths->suited_end[suit][others] = count;
    }
}

/* Lists the combos that the spot can deal. The game must have two hole cards, of which any may
 * play, and no low. */
PO_STATIC void po_begin_strength_table(StrengthTable *strengths, const po_spot *spot) {
    strengths->spot = spot;
    strengths->cards = po_list_cards(spot->deck, strengths->deck);
    list_combos(strengths);
    for (int suit = 0; suit < 4; suit++) list_suited(strengths, suit);
}

/* Deals the runouts off one deck until it runs out. Every card is then seen about as often as any
 * other, which removes most of the table's variance. */
PO_INLINE void deal_runouts(StrengthTable *strengths, uint64_t *random, po_hand *board,
                            int16_t (*blocked)[PO_TABLE_RUNOUTS]) {
    const po_spot *spot = strengths->spot;
    const po_table *table = spot->rules.high;
    const po_hand known = {po_empty().key + po_key_of(table, spot->board), spot->board};
    const int to_come = po_to_come(spot);
    int left = strengths->cards;
    EACH_RUNOUT {
        po_hand hand = known;
        uint64_t word = po_random(random);
        if (left < to_come) left = strengths->cards;
        for (int i = 0; i < to_come; i++) {
            const size_t at = po_random_below(&word, (size_t)left--);
            const uint8_t card = strengths->deck[at];
            strengths->deck[at] = strengths->deck[left];
            strengths->deck[left] = card;
            hand.key += table->key[card], hand.cards |= table->bit[card];
            blocked[card][runout] = PO_BLOCKED;
        }
        board[runout] = hand;
    }
}

PO_INLINE void rank_without_suits(StrengthTable *strengths, const po_hand *board,
                                  int16_t (*blocked)[PO_TABLE_RUNOUTS]) {
    const po_rules *rules = &strengths->spot->rules;
    int16_t by_pair[PO_RANK_PAIRS][PO_TABLE_RUNOUTS];
    const int16_t *row[PO_TABLE_RUNOUTS];
    EACH_RUNOUT {
        row[runout] = po_pair_row(rules->high, rules->high_pairs, board[runout].key);
        for (int i = 0; i < PO_PAIR_ROW; i += 32) po_prefetch(row[runout] + i);
        po_prefetch(row[runout] + PO_RANK_PAIRS - 1);
    }
    for (int i = 0; i < strengths->pairs; i++) {
        const int pair = strengths->pair[i];
        EACH_RUNOUT
            by_pair[pair][runout] = row[runout][pair];
    }
    for (int i = 0, count = strengths->combos; i < count; i++) {
        const po_table_combo combo = strengths->combo[i];
        const po_vector gone = po_or(po_load(blocked[combo.high]), po_load(blocked[combo.low]));
        po_store(strengths->strength[combo.number], po_or(po_load(by_pair[combo.pair]), gone));
    }
}

PO_INLINE void rank_flushes(StrengthTable *strengths, const po_hand *board) {
    const uint16_t *flush = strengths->spot->rules.high->flush;
    EACH_RUNOUT {
        /* Two more of each suit set the bit of any that has three. */
        const uint64_t three = ((board[runout].key >> 32) + 0x2222) & 0x8888;
        if (!three) continue;
        const int suit = po_lowest_bit(three) / 4;
        const unsigned ranks = po_in_suit(board[runout].cards, suit);
        const int end = strengths->suited_end[suit][po_max(0, po_min(po_popcount(ranks), 5) - 3)];
        for (const po_suited_combo *combo = strengths->suited[suit];
             combo < strengths->suited[suit] + end; combo++) {
            int16_t *strength = &strengths->strength[combo->number][runout];
            *strength = (int16_t)po_max(*strength, flush[ranks | combo->ranks]);
        }
    }
}

/* Deals new runouts, and ranks the combos on them. Each is a fair runout from the whole deck,
 * whatever the ranges hold. */
PO_STATIC void po_fill_strength_table(StrengthTable *strengths, uint64_t *random) {
    po_hand board[PO_TABLE_RUNOUTS];
    int16_t blocked[52][PO_TABLE_RUNOUTS] = {{0}};
    deal_runouts(strengths, random, board, blocked);
    rank_without_suits(strengths, board, blocked);
    rank_flushes(strengths, board);
}

#endif
