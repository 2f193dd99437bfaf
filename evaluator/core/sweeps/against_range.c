/* Exact equity of one hand against a list of hands, with sets of rivers in place of showdowns.
 *
 * An opposing hand beats mine if any of its combos does. So each combo gets the set of rivers on
 * which it beats my hand, and the set on which it at least ties. A hand's sets are the unions of
 * its combos' sets, and counting their cards plays every river at once. A flop takes one such pass
 * for each turn, which meets each runout twice.
 */
#include "against_range.h"

#include "kernels/outcomes.h"
#include "kernels/simd.h"
#include "sweeps.h"

/* A verdict says who takes one half of the pot: the high, the low, or a board. */
enum { MINE, TIED, THEIRS, VERDICTS, NO_LOW = VERDICTS };
static const unsigned WINNERS[VERDICTS + 1] = {1, 3, 2, 0}; /* a bit for each seat */

typedef double Ways[VERDICTS][VERDICTS + 1]; /* by the verdicts on the two halves */

#define NO_CARD (UINT64_C(1) << 15) /* stands for the river of a board that is already whole */

typedef struct {
    uint64_t no_weaker, stronger; /* than my hand */
} Rivers;

/* These are one opposing hand's sums over the turns of two flops. */
typedef struct {
    int32_t runouts[2][VERDICTS];        /* twice those of each board */
    int32_t clashes[VERDICTS][VERDICTS]; /* twice the pairs of runouts that share a card */
} TwoFlops;

struct po_opponent {
    const po_seat *seat;
    size_t count;
    int combos; /* in each hand */
    uint64_t *hand;
    TwoFlops *two_flops;
    uint16_t *combo;               /* each hand's, as places in `by_combo` */
    Rivers by_combo[2][PO_COMBOS]; /* for each half of the pot, after the present turn */
};

/* Writes the number of each combo in a hand. */
static void list_combos(uint64_t hand, int size, uint16_t *combo) {
    uint8_t cards[52] = {0};
    po_list_cards(hand, cards);
    for (int high = 1; high < size; high++)
        for (int low = 0; low < high; low++) *combo++ = po_combo_number(cards[high], cards[low]);
}

po_opponent *po_new_opponent(const po_spot *spot, const po_seat *seat) {
    const size_t count = po_hand_count(seat), combos = PO_CHOOSE[2][spot->rules.hole];
    const size_t paired = spot->two_boards ? count : 0;
    po_opponent *opponent = malloc(sizeof *opponent + paired * sizeof(TwoFlops) +
                                   count * (sizeof(uint64_t) + combos * sizeof(uint16_t)));
    if (!opponent) return NULL;
    opponent->seat = seat, opponent->count = count, opponent->combos = (int)combos;
    opponent->hand = (uint64_t *)(opponent + 1);
    opponent->two_flops = (TwoFlops *)(opponent->hand + count);
    opponent->combo = (uint16_t *)(opponent->two_flops + paired);
    for (size_t i = 0; i < count; i++) {
        opponent->hand[i] = (seat->known | (seat->count ? seat->holdings[i] : 0)) & PO_DECK;
        list_combos(opponent->hand[i], spot->rules.hole, opponent->combo + i * combos);
    }
    return opponent;
}

/* A pass plays my hand on some rivers, which follow a turn that may be known or be dealt for it. */
typedef struct {
    const po_spot *spot;
    uint64_t hand, turn, rivers;
} Pass;

/* Compares every combo with my hand on each river of a board. Returns the rivers on which my hand
 * has a strength at all, as a low may not. */
PO_INLINE uint64_t compare_combos(Pass pass, const po_table *table, uint64_t board,
                                  Rivers *by_combo) {
    const bool two_play = pass.spot->rules.two_play;
    uint64_t qualifies = 0;
    memset(by_combo, 0, PO_COMBOS * sizeof *by_combo);
    for (uint64_t left = pass.rivers; left; left &= left - 1) {
        const uint64_t river = left & -left, cards = (board | pass.turn | river) & PO_DECK;
        const int mine = po_best_strength(table, two_play, pass.hand, cards) & 8191;
        po_strengths strength;
        po_rank_combos(table, two_play, cards, strength);
        qualifies |= mine ? river : 0;
        for (int high = 1; high < 52; high++) {
            Rivers *row = by_combo + PO_CHOOSE[2][high];
            for (int low = 0; low < high; low++) {
                row[low].no_weaker |= strength[high][low] >= mine ? river : 0;
                row[low].stronger |= strength[high][low] > mine ? river : 0;
            }
        }
    }
    return qualifies;
}

/* Sorts the rivers that an opposing hand leaves by their verdict on one half of the pot. */
PO_INLINE void judge_hand(const po_opponent *opponent, Pass pass, size_t i, int combos, int half,
                          uint64_t by_verdict[VERDICTS]) {
    const uint64_t hand = opponent->hand[i], used = pass.spot->board | pass.hand | pass.turn;
    const uint64_t rivers = hand & used ? 0 : pass.rivers & ~hand;
    const uint16_t *combo = opponent->combo + i * (size_t)combos;
    Rivers best = {0, 0};
    for (int at = 0; at < combos; at++) {
        best.no_weaker |= opponent->by_combo[half][combo[at]].no_weaker;
        best.stronger |= opponent->by_combo[half][combo[at]].stronger;
    }
    by_verdict[MINE] = rivers & ~best.no_weaker;
    by_verdict[TIED] = rivers & (best.no_weaker ^ best.stronger);
    by_verdict[THEIRS] = rivers & best.stronger;
}

PO_INLINE void play_one_board(po_opponent *opponent, Pass pass, int combos, bool split, Ways ways) {
    const po_rules *rules = &pass.spot->rules;
    const uint64_t board = pass.spot->board;
    compare_combos(pass, rules->high, board, opponent->by_combo[0]);
    const uint64_t my_lows =
        split ? compare_combos(pass, rules->low, board, opponent->by_combo[1]) : 0;
    Ways sum = {{0}};
    for (size_t i = 0; i < opponent->count; i++) {
        uint64_t highs[VERDICTS], lows[VERDICTS + 1] = {[NO_LOW] = UINT64_MAX};
        judge_hand(opponent, pass, i, combos, 0, highs);
        if (split) {
            judge_hand(opponent, pass, i, combos, 1, lows);
            lows[NO_LOW] = lows[TIED] & ~my_lows, lows[TIED] &= my_lows;
        }
        for (int high = MINE; high < VERDICTS; high++)
            for (int low = split ? MINE : NO_LOW; low <= NO_LOW; low++)
                sum[high][low] +=
                    po_weight_of(opponent->seat, i) * po_popcount(highs[high] & lows[low]);
    }
    memcpy(ways, sum, sizeof sum);
}

/* Plays one turn on both flops. Any two of its rivers make a pair of runouts that clash. A pair
 * that shares both cards is met again with the other card as the turn, and so counts half. */
PO_INLINE void play_two_flops(po_opponent *opponent, Pass pass, int combos) {
    const po_spot *spot = pass.spot;
    compare_combos(pass, spot->rules.high, spot->board, opponent->by_combo[0]);
    compare_combos(pass, spot->rules.high, spot->second_board, opponent->by_combo[1]);
    for (size_t i = 0; i < opponent->count; i++) {
        TwoFlops *sums = &opponent->two_flops[i];
        uint64_t first[VERDICTS], second[VERDICTS];
        judge_hand(opponent, pass, i, combos, 0, first);
        judge_hand(opponent, pass, i, combos, 1, second);
        for (int a = MINE; a < VERDICTS; a++) {
            sums->runouts[0][a] += po_popcount(first[a]);
            sums->runouts[1][a] += po_popcount(second[a]);
            for (int b = MINE; b < VERDICTS; b++)
                sums->clashes[a][b] += 2 * po_popcount(first[a]) * po_popcount(second[b]) -
                                       po_popcount(first[a] & second[b]);
        }
    }
}

PO_INLINE void play_combos(po_opponent *opponent, Pass pass, int combos, Ways ways) {
    if (pass.spot->two_boards) play_two_flops(opponent, pass, combos);
    else if (pass.spot->rules.low) play_one_board(opponent, pass, combos, true, ways);
    else play_one_board(opponent, pass, combos, false, ways);
}

PO_INLINE void po_play_pass_body(po_opponent *opponent, Pass pass, Ways ways) {
    /* A constant lets the compiler unroll four-card Omaha. */
    if (opponent->combos == 6) play_combos(opponent, pass, 6, ways);
    else play_combos(opponent, pass, opponent->combos, ways);
}

PO_TWO_PATHS(po_play_pass, (po_opponent * opponent, Pass pass, Ways ways), (opponent, pass, ways))

/* Counts the pairs of runouts of two flops that share no card. */
static void pair_runouts(const po_opponent *opponent, Ways ways) {
    for (size_t i = 0; i < opponent->count; i++) {
        const TwoFlops *sums = &opponent->two_flops[i];
        for (int a = MINE; a < VERDICTS; a++)
            for (int b = MINE; b < VERDICTS; b++) {
                const int32_t all = sums->runouts[0][a] * sums->runouts[1][b] / 4;
                ways[a][b] += po_weight_of(opponent->seat, i) * (all - sums->clashes[a][b] / 2);
            }
    }
}

/* Adds to the tally. Of two boards, each is a showdown by itself, as in the enumeration. */
static void record_ways(const po_tally *tally, Pass pass, Ways ways, double weight) {
    po_share share[2] = {0};
    double deals = 0;
    for (int first = MINE; first < VERDICTS; first++)
        for (int second = MINE; second <= NO_LOW; second++) {
            const double count = ways[first][second];
            const bool is_board = pass.spot->two_boards && second != NO_LOW;
            po_award_pot((int[]){2, 1 + first}, 2, is_board ? 0 : WINNERS[second], count, share);
            if (is_board) po_award_pot((int[]){2, 1 + second}, 2, 0, count, share);
            if (tally->outcomes)
                po_record_outcome(tally, WINNERS[first], WINNERS[second], weight * count);
            deals += is_board ? 2 * count : count;
        }
    for (int s = 0; s < 2; s++) po_record_share(&tally->seat[s], &share[s], deals, weight);
    if (tally->next_card)
        po_record_runout(tally, pass.turn, weight * po_pots_won(&share[tally->focus]),
                         weight * deals, false);
}

void po_play_opponent(po_opponent *opponent, const po_spot *spot, uint64_t hand, double weight,
                      const po_tally *tally) {
    const int to_come = po_to_come(spot);
    const uint64_t deck = spot->deck & PO_DECK & ~hand;
    /* On a turn, sums by next card need a pass for each river. */
    const bool deals_turn = to_come == 2 || (to_come && tally->next_card);
    const bool deals_river = to_come > deals_turn;
    Pass pass = {.spot = spot, .hand = hand};
    Ways ways = {{0}};
    if (spot->two_boards) memset(opponent->two_flops, 0, opponent->count * sizeof(TwoFlops));
    uint64_t turns = deals_turn ? deck : 0;
    do {
        pass.turn = turns & -turns, pass.rivers = deals_river ? deck ^ pass.turn : NO_CARD;
        po_play_pass(opponent, pass, ways);
        if (!spot->two_boards) record_ways(tally, pass, ways, weight);
    } while (turns ^= pass.turn);
    if (spot->two_boards) pair_runouts(opponent, ways), record_ways(tally, pass, ways, weight);
}

bool po_against_range(const po_spot *spot, const po_tally *tally) {
    const po_seat *mine = &spot->seat[0];
    po_opponent *opponent = po_new_opponent(spot, &spot->seat[1]);
    if (!opponent) return false;
    for (size_t i = 0; i < po_hand_count(mine); i++) {
        const uint64_t hand = mine->known | (mine->count ? mine->holdings[i] : 0);
        po_play_opponent(opponent, spot, hand & PO_DECK, po_weight_of(mine, i), tally);
    }
    free(opponent);
    return true;
}
