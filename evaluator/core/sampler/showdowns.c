#include "showdowns.h"

#include "kernels/simd.h"

void po_begin_showdowns(po_showdowns *showdowns, const po_spot *spot) {
    uint8_t cards[52];
    showdowns->spot = spot;
    for (int card = 0; card < 52; card++)
        showdowns->card[card] = (po_hand){spot->rules.high->key[card], po_bit_of(card)};
    memset(showdowns->hole, 0, sizeof showdowns->hole);
    memset(showdowns->pair, 0, sizeof showdowns->pair);
    for (int i = 0, count = po_list_cards(spot->board, cards); i < count; i++)
        showdowns->board[i] = po_row_of(cards[i]);
    for (int s = 0; s < spot->seats; s++) {
        for (int i = 0, count = po_list_cards(spot->seat[s].known, cards); i < count; i++)
            showdowns->hole[s][i] = po_row_of(cards[i]);
        po_read_hole(showdowns, s);
    }
}

PO_INLINE void po_read_hole_body(po_showdowns *showdowns, int s) {
    const po_rules *rules = &showdowns->spot->rules;
    const po_row *hole = showdowns->hole[s];
    po_row *pair = showdowns->pair[s];
    if (!rules->board) {
        const uint64_t known = showdowns->spot->seat[s].known;
        const po_hand start = {po_empty().key + po_key_of(rules->high, known), known};
        EACH_LANE
            showdowns->held[s][lane] = start;
        for (int row = po_size(known); row < rules->hole; row++)
            EACH_LANE {
                showdowns->held[s][lane].key += showdowns->card[hole[row].card[lane]].key;
                showdowns->held[s][lane].cards += showdowns->card[hole[row].card[lane]].cards;
            }
    }
    for (int a = 0; a < rules->hole && rules->board; a++)
        for (int b = 0; b < a; b++) {
            const uint8_t *restrict one = hole[a].card, *restrict other = hole[b].card;
            uint8_t *restrict found = pair++->card;
            EACH_LANE {
                const uint8_t x = one[lane] / 4, y = other[lane] / 4;
                const uint8_t high = x > y ? x : y, low = x > y ? y : x;
                found[lane] = (uint8_t)((uint8_t)(high * (high + 1)) / 2 + low);
            }
        }
}

PO_INLINE void rank_without_board(po_showdowns *showdowns, const po_table *table,
                                  int16_t (*strength)[PO_LANES]) {
    for (int s = 0; s < showdowns->spot->seats; s++)
        EACH_LANE
            strength[s][lane] =
                (int16_t)po_lookup(table, showdowns->held[s][lane], showdowns->spot->rules.hole);
}

/* `to_come` and `pairs` are constants wherever they can be. */
PO_INLINE void rank_by_pairs(po_showdowns *showdowns, const po_pair_table *pair_table, int to_come,
                             int pairs, int16_t (*restrict strength)[PO_LANES]) {
    const po_table *table = showdowns->spot->rules.high;
    const uint64_t known = to_come < 5 ? po_key_of(table, showdowns->spot->board) : 0;
    const int seats = showdowns->spot->seats;
    EACH_LANE {
        uint64_t key = known;
        for (int i = 5 - to_come; i < 5; i++) key += table->key[showdowns->board[i].card[lane]];
        const int16_t *row = po_pair_row(table, pair_table, key);
        for (int first = 0; first < seats; first += 2) /* an odd seat's neighbour is all zeros */
            for (int s = first; s < first + 2; s++) {
                int best = row[showdowns->pair[s][0].card[lane]];
                for (int i = 1; i < pairs; i++)
                    best = po_max(best, row[showdowns->pair[s][i].card[lane]]);
                strength[s][lane] = (int16_t)best;
            }
    }
}

PO_INLINE void rank_by_street(po_showdowns *showdowns, const po_pair_table *table, int pairs,
                              int16_t (*strength)[PO_LANES]) {
    const int to_come = po_to_come(showdowns->spot);
    if (to_come == 1) rank_by_pairs(showdowns, table, 1, pairs, strength);
    else if (to_come == 2) rank_by_pairs(showdowns, table, 2, pairs, strength);
    else rank_by_pairs(showdowns, table, 5, pairs, strength);
}

/* How many of the rows' cards have the suit. */
PO_INLINE po_bytes count_suit(const po_row *rows, int count, int half, po_bytes suit) {
    const po_bytes suit_bits = po_bytes_of(3);
    po_bytes found = po_bytes_of(0);
    for (int i = 0; i < count; i++)
        found = po_bytes_subtract(
            found, po_bytes_equal(po_bytes_and(rows[i].half[half], suit_bits), suit));
    return found;
}

/* Only a suit with three cards on the board can flush. The few hands that hold enough of it are
 * found in all lanes at once, and then ranked one by one. */
PO_INLINE void mend_flushes(po_showdowns *showdowns, int hole) {
    const po_rules *rules = &showdowns->spot->rules;
    po_row suit = po_row_of(0), too_few = po_row_of(0);
    EACH_HALF {
        po_bytes on_board = po_bytes_of(0);
        for (int one = 0; one < 4; one++) {
            const po_bytes count = count_suit(showdowns->board, 5, half, po_bytes_of(one));
            const po_bytes three = po_bytes_greater(count, po_bytes_of(2));
            suit.half[half] = po_bytes_or(suit.half[half], po_bytes_and(three, po_bytes_of(one)));
            on_board = po_bytes_or(on_board,
                                   po_bytes_and(three, rules->two_play ? po_bytes_of(3) : count));
        }
        /* With fewer than three on the board, no number of hole cards is enough. */
        const po_bytes never =
            po_bytes_and(po_bytes_equal(on_board, po_bytes_of(0)), po_bytes_of(16));
        too_few.half[half] = po_bytes_or(po_bytes_subtract(po_bytes_of(4), on_board), never);
    }
    for (int first = 0, seats = showdowns->spot->seats; first < seats; first += 2) {
        uint64_t flushes =
            0; /* two seats at a time, which halves the loops whose end is a surprise */
        for (int s = first; s < first + 2 && s < seats; s++) {
            po_bytes enough[2];
            EACH_HALF
                enough[half] =
                    po_bytes_greater(count_suit(showdowns->hole[s], hole, half, suit.half[half]),
                                     too_few.half[half]);
            flushes |= (uint64_t)po_marked(enough) << PO_LANES * (s - first);
        }
        for (; flushes; flushes &= flushes - 1) {
            const int s = first + po_first(flushes) / PO_LANES, lane = po_first(flushes) % PO_LANES;
            const unsigned own = po_lane(
                po_cards_in_lane(showdowns, showdowns->hole[s], hole, lane), suit.card[lane]);
            const unsigned board =
                po_lane(po_cards_in_lane(showdowns, showdowns->board, 5, lane), suit.card[lane]);
            const int flush = hole == 2 || po_size(own | board) == 5
                                  ? rules->high->flush[own | board]
                                  : po_two_play_flush(rules->high, own, board);
            showdowns->high[s][lane] = (int16_t)po_max(flush, showdowns->high[s][lane]);
        }
    }
}

PO_INLINE void rank_with_board(po_showdowns *showdowns, int hole) {
    const po_spot *spot = showdowns->spot;
    rank_by_street(showdowns, spot->rules.high_pairs, hole * (hole - 1) / 2, showdowns->high);
    if (spot->rules.low)
        rank_by_street(showdowns, spot->rules.low_pairs, hole * (hole - 1) / 2, showdowns->low);
    mend_flushes(showdowns, hole);
}

PO_INLINE void po_rank_lanes_body(po_showdowns *showdowns) {
    const po_rules *rules = &showdowns->spot->rules;
    if (!rules->board) {
        rank_without_board(showdowns, rules->high, showdowns->high);
        if (rules->low) rank_without_board(showdowns, rules->low, showdowns->low);
    } else if (rules->hole == 2) { /* constants let the compiler unroll the usual sizes */
        rank_with_board(showdowns, 2);
    } else if (rules->hole == 4) {
        rank_with_board(showdowns, 4);
    } else {
        rank_with_board(showdowns, rules->hole);
    }
}

PO_TWO_PATHS(po_read_hole, (po_showdowns * showdowns, int seat), (showdowns, seat))
PO_TWO_PATHS(po_rank_lanes, (po_showdowns * showdowns), (showdowns))
