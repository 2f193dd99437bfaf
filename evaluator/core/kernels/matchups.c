/* Two ranges before the flop, as a weighted sum over the table of match-ups.
 *
 * The table has a row for each of the 169 starting hands, with its higher card in clubs and the
 * other in clubs or diamonds. An entry is the boards on which that hand beats one of the 1,326
 * combos. Relabelling the suits finds any match-up in it; losses are the other seat's wins.
 */
#include <string.h>

#include "spot.h"

enum { COMBOS = 1326, BOARDS = 1712304 /* C(48, 5) */ };

typedef struct {
    uint64_t cards;
    int high, low;
    double weight, met, won, lost; /* the last three sum the other seat's weights */
} Combo;

static size_t list_combos(const po_seat *seat, Combo combo[COMBOS]) {
    size_t count = 0;
    for (; count < (seat->count ? seat->count : 1) && count < COMBOS; count++) {
        const uint64_t cards = (seat->known | (seat->count ? seat->holdings[count] : 0)) & PO_DECK;
        if (po_size(cards) != 2) break;
        const int a = po_card_at(po_first(cards)), b = po_card_at(po_first(cards & (cards - 1)));
        combo[count] = (Combo){
            cards, po_max(a, b), po_min(a, b), seat->count ? seat->weights[count] : 1, 0, 0, 0};
    }
    return count;
}

/* Each combo's column, once the two suits are renamed to clubs and diamonds. */
static void find_columns(const Combo *combo, size_t count, int first, int second,
                         uint16_t *column) {
    int renamed[4];
    po_rename_suits(first, second, renamed);
    for (size_t i = 0; i < count; i++) {
        const int a = combo[i].high / 4 * 4 + renamed[combo[i].high % 4];
        const int b = combo[i].low / 4 * 4 + renamed[combo[i].low % 4];
        column[i] = (uint16_t)(po_max(a, b) * (po_max(a, b) - 1) / 2 + po_min(a, b));
    }
}

static void play(Combo *hero, Combo *others, size_t count, const uint16_t *column,
                 const uint8_t *wins) {
    const int high = hero->high / 4, low = hero->low / 4, suited = hero->high % 4 == hero->low % 4;
    const uint8_t *row = wins + 4 * COMBOS * (suited ? 13 * high + low : 13 * low + high);
    const double weight = hero->weight;
    double met = 0, won = 0;
    for (size_t j = 0; j < count; j++) {
        uint32_t boards; /* 0 if they share a card */
        memcpy(&boards, row + 4 * column[j], sizeof boards);
        if (!(hero->cards & others[j].cards)) met += others[j].weight;
        won += others[j].weight * boards;
        others[j].lost += weight * boards;
    }
    hero->met = met * BOARDS;
    hero->won = won;
}

void po_matchups(const po_spot *spot, const uint8_t *wins, const po_tally *tally) {
    Combo combo[2][COMBOS];
    uint16_t column[COMBOS];
    const size_t count[2] = {list_combos(&spot->seat[0], combo[0]),
                             list_combos(&spot->seat[1], combo[1])};
    for (int s = 0; s < 2; s++)
        for (int suits = 0; suits < 16; suits++) {
            find_columns(combo[!s], count[!s], suits / 4, suits % 4, column);
            for (Combo *hero = combo[s]; hero < combo[s] + count[s]; hero++)
                if (hero->high % 4 == suits / 4 && hero->low % 4 == suits % 4)
                    play(hero, combo[!s], count[!s], column, wins);
        }
    for (int s = 0; s < 2; s++)
        for (size_t i = 0; i < count[s]; i++) {
            const Combo *own = &combo[s][i];
            const double tied = own->met - own->won - own->lost;
            const po_share share = {own->won, 0, tied, tied / 2, 0, 0};
            po_record(&tally->seat[s], &share, own->met, own->weight);
            if (tally->holding[s]) po_record(&tally->holding[s][i], &share, own->met, own->weight);
        }
}
