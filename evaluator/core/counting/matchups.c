/* Exact equity of two ranges before the flop, as a weighted sum over the table of match-ups.
 *
 * The table has a row for each of the 169 starting hands, with its higher card in clubs and the
 * other in clubs or diamonds. An entry is the boards on which that hand beats one of the 1,326
 * combos. Relabelling the suits finds any match-up in it; losses are the other seat's wins.
 */
#include <string.h>

#include "exact.h"

enum { BOARDS = 1712304 /* C(48, 5) */ };

typedef struct {
    po_combo hole;
    double weight, deals, won, lost; /* the last three sum the other seat's weights */
} Combo;

static size_t list_combos(const po_seat *seat, Combo combo[PO_COMBOS]) {
    size_t count = 0;
    for (; count < po_hand_count(seat) && count < PO_COMBOS; count++)
        combo[count] =
            (Combo){.hole = po_combo_of(seat, count), .weight = po_weight_of(seat, count)};
    return count;
}

/* Finds each combo's column, once the two suits are renamed to clubs and diamonds. */
static void find_columns(const Combo *combo, size_t count, int first, int second,
                         uint16_t *column) {
    int renamed[4];
    po_rename_suits(first, second, renamed);
    for (size_t i = 0; i < count; i++) {
        const int high = combo[i].hole.high, low = combo[i].hole.low;
        column[i] =
            po_combo_number(high / 4 * 4 + renamed[high % 4], low / 4 * 4 + renamed[low % 4]);
    }
}

static void play_combo(Combo *hero, Combo *others, size_t count, const uint16_t *column,
                       const uint8_t *wins) {
    const int high = hero->hole.high / 4, low = hero->hole.low / 4;
    const bool suited = hero->hole.high % 4 == hero->hole.low % 4;
    const uint8_t *row = wins + 4 * PO_COMBOS * (suited ? 13 * high + low : 13 * low + high);
    const double weight = hero->weight;
    double deals = 0, won = 0;
    for (size_t j = 0; j < count; j++) {
        uint32_t boards; /* 0 if they share a card */
        memcpy(&boards, row + 4 * column[j], sizeof boards);
        if (!(hero->hole.cards & others[j].hole.cards)) deals += others[j].weight;
        won += others[j].weight * boards;
        others[j].lost += weight * boards;
    }
    hero->deals = deals * BOARDS;
    hero->won = won;
}

void po_matchups(const po_spot *spot, const uint8_t *wins, const po_tally *tally) {
    Combo combo[2][PO_COMBOS];
    uint16_t column[PO_COMBOS];
    const size_t count[2] = {list_combos(&spot->seat[0], combo[0]),
                             list_combos(&spot->seat[1], combo[1])};
    for (int s = 0; s < 2; s++)
        for (int suits = 0; suits < 16; suits++) {
            find_columns(combo[!s], count[!s], suits / 4, suits % 4, column);
            for (Combo *hero = combo[s]; hero < combo[s] + count[s]; hero++)
                if (hero->hole.high % 4 == suits / 4 && hero->hole.low % 4 == suits % 4)
                    play_combo(hero, combo[!s], count[!s], column, wins);
        }
    for (int s = 0; s < 2; s++)
        for (size_t i = 0; i < count[s]; i++) {
            const Combo *hero = &combo[s][i];
            const double tied = hero->deals - hero->won - hero->lost;
            const po_share share = {.alone = hero->won, .tie = tied, .high = tied / 2};
            po_record_share(&tally->seat[s], &share, hero->deals, hero->weight);
            if (tally->holding[s])
                po_record_share(&tally->holding[s][i], &share, hero->deals, hero->weight);
        }
}
