/* Ranks every seat in 32 showdowns at once, one in each SIMD lane and each with a separate board.
 * With a board, hands are looked up by their ranks first, and the few flushes are corrected
 * afterwards. */
#ifndef PO_SHOWDOWNS_H
#define PO_SHOWDOWNS_H

#include "lanes.h"

typedef struct {
    po_card_row row[5]; /* the known cards first */
    uint64_t known;
} po_board_rows;

typedef struct {
    po_card_row hole[PO_MAX_SEATS][PO_MAX_HOLE];  /* the known cards first */
    po_card_row pair[PO_MAX_SEATS][PO_MAX_PAIRS]; /* with a board: each two hole ranks */
    po_hand held[PO_MAX_SEATS][PO_LANES];         /* without one: the hole */
    int16_t high[PO_MAX_SEATS][PO_LANES], low[PO_MAX_SEATS][PO_LANES];
    po_hand card[52];                              /* what each adds to a hand */
    _Alignas(32) po_board_rows board, other_board; /* of two boards, one at a time is ranked */
    const po_spot *spot;
} po_showdowns;

PO_INLINE uint64_t po_cards_in_lane(const po_showdowns *showdowns, const po_card_row *rows,
                                    int count, int lane) {
    uint64_t cards = 0;
    for (int i = 0; i < count; i++) cards |= showdowns->card[rows[i].card[lane]].cards;
    return cards;
}

/* Prepares a seat's hole cards for ranking. It must be called whenever they change. */
PO_STATIC void po_read_hole(po_showdowns *showdowns, int s) {
    const po_rules *rules = &showdowns->spot->rules;
    const po_card_row *hole = showdowns->hole[s];
    po_card_row *pair = showdowns->pair[s];
    if (!rules->board) {
        const uint64_t known = showdowns->spot->seat[s].known;
        const po_hand start = {po_empty().key + po_key_of(rules->high, known), known};
        EACH_LANE
            showdowns->held[s][lane] = start;
        for (int row = po_popcount(known); row < rules->hole; row++)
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

PO_INLINE void broadcast_cards(uint64_t set, po_card_row *rows) {
    uint8_t cards[52];
    for (int i = 0, count = po_list_cards(set, cards); i < count; i++)
        po_store(&rows[i], po_bytes_of(cards[i]));
}

PO_STATIC void po_begin_showdowns(po_showdowns *showdowns, const po_spot *spot) {
    showdowns->spot = spot;
    for (int card = 0; card < 52; card++)
        showdowns->card[card] = (po_hand){spot->rules.high->key[card], po_bit_of(card)};
    memset(showdowns->hole, 0, sizeof showdowns->hole);
    memset(showdowns->pair, 0, sizeof showdowns->pair);
    showdowns->board.known = spot->board;
    broadcast_cards(spot->board, showdowns->board.row);
    showdowns->other_board.known = spot->two_boards ? spot->second_board : 0;
    broadcast_cards(showdowns->other_board.known, showdowns->other_board.row);
    for (int s = 0; s < spot->seats; s++) {
        broadcast_cards(spot->seat[s].known, showdowns->hole[s]);
        po_read_hole(showdowns, s);
    }
}

PO_INLINE void po_swap_boards(po_showdowns *showdowns) {
    const po_board_rows next = showdowns->other_board;
    showdowns->other_board = showdowns->board, showdowns->board = next;
}

PO_INLINE void rank_without_board(po_showdowns *showdowns, const po_table *table,
                                  int16_t (*strength)[PO_LANES]) {
    for (int s = 0; s < showdowns->spot->seats; s++)
        EACH_LANE
            strength[s][lane] =
                (int16_t)po_lookup(table, showdowns->held[s][lane], showdowns->spot->rules.hole);
}

/* Ranks each seat by its best two hole ranks, suits aside. `to_come` and `pairs` are constants
 * wherever they can be. */
PO_INLINE void rank_by_pairs(po_showdowns *showdowns, const po_pair_table *pair_table, int to_come,
                             int pairs, int16_t (*restrict strength)[PO_LANES]) {
    const po_table *table = showdowns->spot->rules.high;
    const uint64_t known = to_come < 5 ? po_key_of(table, showdowns->board.known) : 0;
    const int seats = showdowns->spot->seats;
    EACH_LANE {
        uint64_t key = known;
        for (int i = 5 - to_come; i < 5; i++) key += table->key[showdowns->board.row[i].card[lane]];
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
    const int to_come = 5 - po_popcount(showdowns->board.known);
    if (to_come == 1) rank_by_pairs(showdowns, table, 1, pairs, strength);
    else if (to_come == 2) rank_by_pairs(showdowns, table, 2, pairs, strength);
    else rank_by_pairs(showdowns, table, 5, pairs, strength);
}

/* Counts, in each lane, the rows' cards that have the suit. */
PO_INLINE po_vector count_suit(const po_card_row *rows, int count, po_vector suit) {
    po_vector found = po_bytes_of(0);
    for (int i = 0; i < count; i++)
        found = po_bytes_subtract(found,
                                  po_bytes_equal(po_and(po_load(&rows[i]), po_bytes_of(3)), suit));
    return found;
}

/* Raises the strengths of the hands that flush. Only a suit with three cards on the board can
 * flush. The few hands that hold enough of it are found in all lanes at once, and then ranked one
 * by one. */
PO_INLINE void correct_flushes(po_showdowns *showdowns, int hole) {
    const po_rules *rules = &showdowns->spot->rules;
    po_vector suits = po_bytes_of(0), on_board = po_bytes_of(0);
    for (int one = 0; one < 4; one++) {
        const po_vector count = count_suit(showdowns->board.row, 5, po_bytes_of(one));
        const po_vector three = po_bytes_greater(count, po_bytes_of(2));
        suits = po_or(suits, po_and(three, po_bytes_of(one)));
        on_board = po_or(on_board, po_and(three, rules->two_play ? po_bytes_of(3) : count));
    }
    /* With fewer than three on the board, no number of hole cards is enough. */
    const po_vector never = po_and(po_bytes_equal(on_board, po_bytes_of(0)), po_bytes_of(16));
    const po_vector too_few = po_or(po_bytes_subtract(po_bytes_of(4), on_board), never);
    po_card_row suit;
    po_store(&suit, suits);
    /* Two seats go at a time, which halves the loops whose end is mispredicted. */
    for (int first = 0, seats = showdowns->spot->seats; first < seats; first += 2) {
        uint64_t flushes = 0;
        for (int s = first; s < first + 2 && s < seats; s++) {
            const po_vector enough =
                po_bytes_greater(count_suit(showdowns->hole[s], hole, suits), too_few);
            flushes |= (uint64_t)po_sign_bits(enough) << PO_LANES * (s - first);
        }
        for (; flushes; flushes &= flushes - 1) {
            const int s = first + po_lowest_bit(flushes) / PO_LANES,
                      lane = po_lowest_bit(flushes) % PO_LANES;
            const unsigned held_ranks = po_in_suit(
                po_cards_in_lane(showdowns, showdowns->hole[s], hole, lane), suit.card[lane]);
            const unsigned board = po_in_suit(
                po_cards_in_lane(showdowns, showdowns->board.row, 5, lane), suit.card[lane]);
            const int flush = hole == 2 || po_popcount(held_ranks | board) == 5
                                  ? rules->high->flush[held_ranks | board]
                                  : po_two_play_flush(rules->high, held_ranks, board);
            showdowns->high[s][lane] = (int16_t)po_max(flush, showdowns->high[s][lane]);
        }
    }
}

PO_INLINE void rank_with_board(po_showdowns *showdowns, int hole) {
    const po_spot *spot = showdowns->spot;
    rank_by_street(showdowns, spot->rules.high_pairs, hole * (hole - 1) / 2, showdowns->high);
    if (spot->rules.low)
        rank_by_street(showdowns, spot->rules.low_pairs, hole * (hole - 1) / 2, showdowns->low);
    correct_flushes(showdowns, hole);
}

/* Fills `high`, and in a split game `low`. */
PO_STATIC void po_rank_lanes(po_showdowns *showdowns) {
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

#endif
