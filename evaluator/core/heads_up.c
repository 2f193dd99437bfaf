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
    double weight;
    uint8_t high, low, relabel[4];
    const uint8_t *row;
} Combo;

static Combo locate(uint64_t cards, double weight, const uint8_t *wins) {
    const int a = po_card_at(po_first(cards)), b = po_card_at(po_first(cards & (cards - 1)));
    Combo combo = {cards, weight, (uint8_t)po_max(a, b), (uint8_t)po_min(a, b), {0}, NULL};
    const int high = combo.high / 4, low = combo.low / 4, first = combo.high % 4, second = combo.low % 4;
    uint8_t next = first == second ? 1 : 2;
    for (int suit = 0; suit < 4; suit++) combo.relabel[suit] = suit == first ? 0 : suit == second ? 1 : next++;
    combo.row = wins + 4 * COMBOS * (first == second ? 13 * high + low : 13 * low + high);
    return combo;
}

PO_INLINE double wins_over(const Combo *hero, const Combo *other) {
    const int a = (other->high & ~3) | hero->relabel[other->high & 3];
    const int b = (other->low & ~3) | hero->relabel[other->low & 3];
    const int high = po_max(a, b);
    uint32_t wins;
    memcpy(&wins, hero->row + 4 * (high * (high - 1) / 2 + po_min(a, b)), sizeof wins);
    return wins;
}

static size_t list_combos(const po_seat *seat, const uint8_t *wins, Combo combo[COMBOS]) {
    size_t count = 0;
    for (; count < (seat->count ? seat->count : 1) && count < COMBOS; count++) {
        const uint64_t cards = (seat->known | (seat->count ? seat->holdings[count] : 0)) & PO_DECK;
        if (po_size(cards) != 2) break;
        combo[count] = locate(cards, seat->count ? seat->weights[count] : 1, wins);
    }
    return count;
}

typedef struct {
    double met, won, lost;
} Record;

void po_heads_up(const po_spot *spot, const uint8_t *wins, const po_tally *tally) {
    Combo combo[2][COMBOS];
    Record record[2][COMBOS];
    size_t count[2];
    for (int s = 0; s < 2; s++) {
        count[s] = list_combos(&spot->seat[s], wins, combo[s]);
        memset(record[s], 0, count[s] * sizeof(Record));
    }
    for (int s = 0; s < 2; s++)
        for (size_t i = 0; i < count[s]; i++) {
            const Combo *hero = &combo[s][i];
            double met = 0, won = 0;
            for (size_t j = 0; j < count[!s]; j++) {
                const Combo *other = &combo[!s][j];
                const double boards = wins_over(hero, other); /* 0 if they share a card */
                met += hero->cards & other->cards ? 0 : other->weight;
                won += other->weight * boards;
                record[!s][j].lost += hero->weight * boards;
            }
            record[s][i].met = met * BOARDS, record[s][i].won = won;
        }
    for (int s = 0; s < 2; s++)
        for (size_t i = 0; i < count[s]; i++) {
            const Record *own = &record[s][i];
            const double tied = own->met - own->won - own->lost;
            const po_share share = {own->won, 0, tied, tied / 2, 0, 0};
            po_record(&tally->seat[s], &share, own->met, combo[s][i].weight);
            if (tally->holding[s]) po_record(&tally->holding[s][i], &share, own->met, combo[s][i].weight);
        }
}
