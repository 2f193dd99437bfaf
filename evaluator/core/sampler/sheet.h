/* A sheet has the strength of every two-card combo on sixteen runouts. Making one costs as much as
 * twenty showdowns. After that, a deal is played on all sixteen in a few vector instructions. */
#ifndef PO_SHEET_H
#define PO_SHEET_H

#include "awards.h"
#include "random.h"

/* A combo's line is its number. A lane with no deal can name one more. */
enum { PO_LINES = PO_COMBOS + 1 };

typedef struct {
    uint16_t line;
    uint8_t pair, high, low;
} po_line;

typedef struct {
    uint16_t line, ranks; /* of its cards in one suit */
} po_suited;

typedef struct {
    int16_t strength[PO_LINES][PO_SHEET_RUNOUTS]; /* for the combos that can be dealt */
    const po_spot *spot;
    uint8_t deck[52];
    int cards, combos, pairs;
    po_line combo[PO_LINES];
    uint8_t pair[PO_RANK_PAIRS];
    /* By suit: the combos with two cards of it, with one and with none, and where each kind ends.
     */
    po_suited suited[4][PO_LINES];
    int suited_end[4][3];
} po_sheet;

#define EACH_RUNOUT for (int runout = 0; runout < PO_SHEET_RUNOUTS; runout++)

/* For each card, the cards that some seat can hold with it. */
PO_STATIC void find_partners(const po_spot *spot, uint64_t partners[52]) {
    for (const po_seat *seat = spot->seat; seat < spot->seat + spot->seats; seat++) {
        for (size_t i = 0; !seat->missing && i < po_hands_of(seat); i++) {
            const po_combo hole = po_combo_of(seat, i);
            partners[hole.high] |= hole.cards;
        }
        uint64_t firsts = seat->missing == 2 ? spot->deck : seat->missing ? seat->known : 0;
        for (; firsts; firsts &= firsts - 1) partners[po_card_at(po_first(firsts))] |= spot->deck;
    }
}

PO_STATIC void list_combos(po_sheet *sheet) {
    uint64_t partners[52] = {0};
    bool has_pair[PO_RANK_PAIRS] = {false};
    find_partners(sheet->spot, partners);
    sheet->combos = sheet->pairs = 0;
    for (uint8_t high = 1; high < 52; high++)
        for (uint8_t low = 0; low < high; low++) {
            if (!(partners[high] & po_bit_of(low)) && !(partners[low] & po_bit_of(high))) continue;
            const uint8_t pair = (uint8_t)po_rank_pair(high / 4, low / 4);
            sheet->combo[sheet->combos++] = (po_line){po_combo_number(high, low), pair, high, low};
            has_pair[pair] = true;
        }
    for (uint8_t pair = 0; pair < PO_RANK_PAIRS; pair++)
        if (has_pair[pair]) sheet->pair[sheet->pairs++] = pair;
}

PO_STATIC void list_suited(po_sheet *sheet, int suit) {
    int count = 0;
    for (int others = 0; others < 3; others++) {
        for (const po_line *combo = sheet->combo; combo < sheet->combo + sheet->combos; combo++) {
            const unsigned ranks = po_in_suit(po_bit_of(combo->high) | po_bit_of(combo->low), suit);
            sheet->suited[suit][count] = (po_suited){combo->line, (uint16_t)ranks};
            count += (combo->high % 4 != suit) + (combo->low % 4 != suit) == others;
        }
        sheet->suited_end[suit][others] = count;
    }
}

/* The game has two hole cards, of which any may play, and no low. */
PO_STATIC void po_begin_sheets(po_sheet *sheet, const po_spot *spot) {
    sheet->spot = spot;
    sheet->cards = po_list_cards(spot->deck, sheet->deck);
    list_combos(sheet);
    for (int suit = 0; suit < 4; suit++) list_suited(sheet, suit);
}

/* The runouts come off one deck until it runs out. Every card is then seen about as often as any
 * other, which takes most of the luck out of the sheet. */
PO_INLINE void deal_runouts(po_sheet *sheet, uint64_t *random, po_hand *board,
                            int16_t (*blocked)[PO_SHEET_RUNOUTS]) {
    const po_spot *spot = sheet->spot;
    const po_table *table = spot->rules.high;
    const po_hand known = {po_empty().key + po_key_of(table, spot->board), spot->board};
    const int to_come = po_to_come(spot);
    int left = sheet->cards;
    EACH_RUNOUT {
        po_hand hand = known;
        uint64_t word = po_random(random);
        if (left < to_come) left = sheet->cards;
        for (int i = 0; i < to_come; i++) {
            const size_t at = po_take_below(&word, (size_t)left--);
            const uint8_t card = sheet->deck[at];
            sheet->deck[at] = sheet->deck[left];
            sheet->deck[left] = card;
            hand.key += table->key[card], hand.cards |= table->bit[card];
            blocked[card][runout] = PO_BLOCKED;
        }
        board[runout] = hand;
    }
}

PO_INLINE void rank_without_suits(po_sheet *sheet, const po_hand *board,
                                  int16_t (*blocked)[PO_SHEET_RUNOUTS]) {
    const po_rules *rules = &sheet->spot->rules;
    int16_t by_pair[PO_RANK_PAIRS][PO_SHEET_RUNOUTS];
    const int16_t *row[PO_SHEET_RUNOUTS];
    EACH_RUNOUT {
        row[runout] = po_pair_row(rules->high, rules->high_pairs, board[runout].key);
        for (int i = 0; i < PO_PAIR_ROW; i += 32) po_prefetch(row[runout] + i);
        po_prefetch(row[runout] + PO_RANK_PAIRS - 1);
    }
    for (int i = 0; i < sheet->pairs; i++) {
        const int pair = sheet->pair[i];
        EACH_RUNOUT
            by_pair[pair][runout] = row[runout][pair];
    }
    for (int i = 0, count = sheet->combos; i < count; i++) {
        const po_line combo = sheet->combo[i];
        const po_vector gone = po_or(po_load(blocked[combo.high]), po_load(blocked[combo.low]));
        po_store(sheet->strength[combo.line], po_or(po_load(by_pair[combo.pair]), gone));
    }
}

PO_INLINE void rank_flushes(po_sheet *sheet, const po_hand *board) {
    const uint16_t *flush = sheet->spot->rules.high->flush;
    EACH_RUNOUT {
        /* Two more of each suit set the bit of any that has three. */
        const uint64_t three = ((board[runout].key >> 32) + 0x2222) & 0x8888;
        if (!three) continue;
        const int suit = po_first(three) / 4;
        const unsigned ranks = po_in_suit(board[runout].cards, suit);
        const int end = sheet->suited_end[suit][po_max(0, po_min(po_size(ranks), 5) - 3)];
        for (const po_suited *own = sheet->suited[suit]; own < sheet->suited[suit] + end; own++) {
            int16_t *strength = &sheet->strength[own->line][runout];
            *strength = (int16_t)po_max(*strength, flush[ranks | own->ranks]);
        }
    }
}

/* Deals new runouts. Each is a fair one from the whole deck, whatever the ranges hold. */
PO_STATIC void po_fill_sheet(po_sheet *sheet, uint64_t *random) {
    po_hand board[PO_SHEET_RUNOUTS];
    int16_t blocked[52][PO_SHEET_RUNOUTS] = {{0}};
    deal_runouts(sheet, random, board, blocked);
    rank_without_suits(sheet, board, blocked);
    rank_flushes(sheet, board);
}

#endif
