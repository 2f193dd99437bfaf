/* Exact equity of known hands against one random hand, in any game with a board.
 *
 * On one river the best known hand sets a target, and all that matters of the random hand is how it
 * compares with that: weaker, equal or stronger. So its hands are counted by comparison, for the
 * high and the low, and one showdown is played for each.
 */
#include <string.h>

#include "cliques.h"
#include "exact.h"
#include "kernels/boards.h"
#include "kernels/simd.h"

enum { WEAKER, EQUAL, STRONGER, COMPARISONS };
enum { BEST_FLUSH = 0x1E80 /* AKQJ9 */, STRONGEST = 8191 };

/* An AtMost counts the hands that compare no higher than [h] for the high and [l] for the low. */
typedef double AtMost[COMPARISONS][COMPARISONS];

/* RankPairs has, for each two ranks, the unseen combos, and each rank's bit and the unseen cards
 * that can go with a card of the other. A pocket pair has only one bit. */
typedef struct {
    int16_t ways[PO_PAIR_ROW], high_bit[PO_PAIR_ROW], low_bit[PO_PAIR_ROW];
    int16_t high_left[PO_PAIR_ROW], low_left[PO_PAIR_ROW];
} RankPairs;

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
    int left[13], unseen; /* the cards of each rank before the runout, and of all ranks after it */
    double hands;         /* that the random player can have on a river */
    int pairs, pair[PO_MAX_SEATS][PO_MAX_PAIRS]; /* the known hands' ranks, two at a time */
    RankPairs ranks;                             /* on the group of boards being played */
    po_share share[PO_MAX_SEATS];
    double deals;
} Context;

/* Two-card hands are counted by their ranks, apart from the few that flush. */

PO_INLINE void list_rank_pairs(const int left[13], RankPairs *pairs) {
    for (int high = 0, pair = 0; high < 13; high++)
        for (int low = 0; low <= high; low++, pair++) {
            pairs->ways[pair] = (int16_t)po_rank_pair_combos(left, high, low);
            pairs->high_bit[pair] = (int16_t)(1 << high);
            pairs->low_bit[pair] = (int16_t)((high != low) << low);
            pairs->high_left[pair] = (int16_t)left[high];
            pairs->low_left[pair] = (int16_t)(left[low] - (high == low));
        }
}

typedef struct {
    int below, at_most;
} Combos;

/* Counts the combos that make no flush. The loop is in 16 bits and has masks for branches, so that
 * it becomes a few SIMD operations. */
PO_INLINE Combos count_without_flushes(const RankPairs *pairs, const po_unseen_cards *river,
                                       int16_t target) {
    const int16_t suited = (int16_t)river->suited,
                  one_is_enough = (int16_t)-(po_popcount(river->board) == 4);
    int16_t below = 0, at_most = 0;
    for (int pair = 0; pair < PO_PAIR_ROW; pair++) {
        const int16_t high = (int16_t)-((suited & pairs->high_bit[pair]) != 0);
        const int16_t low = (int16_t)-((suited & pairs->low_bit[pair]) != 0);
        const int16_t with_both = high & low & 1;
        const int16_t with_either =
            (int16_t)((high & pairs->low_left[pair]) + (low & pairs->high_left[pair]) - with_both);
        const int16_t ways = (int16_t)(pairs->ways[pair] - (one_is_enough & with_either) -
                                       (~one_is_enough & with_both));
        below = (int16_t)(below + (ways & -(river->high[pair] < target)));
        at_most = (int16_t)(at_most + (ways & -(river->high[pair] <= target)));
    }
    return (Combos){below, at_most};
}

PO_INLINE void count_as(Combos *count, int strength, int target, int ways) {
    count->below += ways & -(strength < target);
    count->at_most += ways & -(strength <= target);
}

/* Counts the combos that make a flush. The rank of an offsuit card makes no difference. */
PO_INLINE void add_flushes(Combos *count, const po_unseen_cards *river, int unseen, int target) {
    const uint16_t *flush = river->table->flush;
    const int offsuit = unseen - po_popcount(river->suited), shown = po_popcount(river->board);
    for (unsigned left = river->suited; left; left &= left - 1) {
        const unsigned with_one = river->board | (left & -left);
        for (unsigned others = left & (left - 1); others; others &= others - 1)
            count_as(count, flush[with_one | (others & -others)], target, 1);
        if (shown >= 4) count_as(count, flush[with_one], target, offsuit);
    }
    if (shown == 5) count_as(count, flush[river->board], target, offsuit * (offsuit - 1) / 2);
}

PO_INLINE void count_combos(const Context *context, const po_unseen_cards *river, int target,
                            AtMost found) {
    const po_table *table = river->table;
    const int best_flush = table->flush[BEST_FLUSH];
    const bool beats_a_flush =
        target > best_flush || table->category[target] == table->category[best_flush];
    Combos count = {0, 0};
    if (po_popcount(river->board) < 5)
        count = count_without_flushes(&context->ranks, river, (int16_t)target);
    if (river->board && beats_a_flush) add_flushes(&count, river, context->unseen, target);
    found[WEAKER][STRONGER] = count.below;
    found[EQUAL][STRONGER] = count.at_most;
    found[STRONGER][STRONGER] = context->hands;
}

/* Counts Omaha hands as cliques. Nothing is weaker than a target of 0, which is no low. */
static void count_omaha_hands(const po_unseen_cards *river, int size, int high_target,
                              int low_target, AtMost found) {
    po_edges high[COMPARISONS], low[COMPARISONS];
    for (int at = WEAKER; at <= STRONGER; at++) {
        po_join_ranks(river->high, at == STRONGER ? STRONGEST : high_target + at - EQUAL, high[at]);
        if (at != STRONGER) po_cut_flushes(river, high_target + at - EQUAL, high[at]);
        if (river->low)
            po_join_ranks(river->low, at == STRONGER ? STRONGEST : low_target + at - EQUAL,
                          low[at]);
    }
    const int first_low = !river->low ? STRONGER : low_target ? WEAKER : EQUAL;
    for (int h = WEAKER; h <= STRONGER; h++)
        for (int l = first_low; l <= STRONGER; l++)
            found[h][l] = po_count_cliques(river, high[h], river->low ? low[l] : high[h], size);
}

/* Raises each known seat's strength to what it makes by ranks, and returns the best of them. */
PO_INLINE int find_target(const Context *context, const int16_t *by_pair, int *strength) {
    int target = 0;
    for (int s = 0; s < context->spot->seats - 1; s++) {
        for (int i = 0; i < context->pairs; i++)
            strength[s] = po_max(strength[s], by_pair[context->pair[s][i]]);
        target = po_max(target, strength[s]);
    }
    return target;
}

/* Returns the hands that compare exactly as h and l, by differencing the cumulative counts. */
PO_INLINE double count_exactly(AtMost found, int h, int l) {
    return found[h][l] - (h ? found[h - 1][l] : 0) - (l ? found[h][l - 1] : 0) +
           (h && l ? found[h - 1][l - 1] : 0);
}

/* Awards the pots of all the rivers of one texture. */
PO_INLINE void play_river(Context *context, const po_unseen_cards *river,
                          const po_texture *texture) {
    const po_spot *spot = context->spot;
    const int last = spot->seats - 1;
    int high[PO_MAX_SEATS], low[PO_MAX_SEATS] = {0};
    for (int s = 0; s < last; s++) {
        const unsigned suited = po_in_suit(spot->seat[s].known, texture->suit);
        high[s] = spot->rules.two_play ? po_two_play_flush(river->table, suited, river->board)
                                       : river->table->flush[suited | river->board];
    }
    const int high_target = find_target(context, river->high, high);
    const int low_target = river->low ? find_target(context, river->low, low) : 0;
    AtMost found = {{0}};
    if (spot->rules.two_play)
        count_omaha_hands(river, spot->rules.hole, high_target, low_target, found);
    else count_combos(context, river, high_target, found);
    for (int h = WEAKER; h <= STRONGER; h++)
        for (int l = river->low ? WEAKER : STRONGER; l <= STRONGER; l++) {
            const double ways = count_exactly(found, h, l) * texture->ways;
            high[last] = high_target + h - EQUAL, low[last] = low_target + l - EQUAL;
            if (ways > 0)
                po_award_pot(high, last + 1, river->low ? po_winners(low, last + 1) : 0, ways,
                             context->share);
        }
    context->deals += context->hands * texture->ways;
}

PO_INLINE void po_visit_against_one_body(const po_boards *boards, const po_board_group *group) {
    Context *context = boards->context;
    const po_spot *spot = context->spot;
    const po_rules *rules = &spot->rules;
    const po_share *focus = &context->share[po_max(0, context->tally->focus)];
    double pots[PO_MAX_TEXTURES]; /* the focus seat's, on one river of each */
    po_unseen_cards river = {
        .table = rules->high,
        .high = po_pair_row(rules->high, rules->high_pairs, group->key),
        .low = rules->low ? po_pair_row(rules->high, rules->low_pairs, group->key) : NULL};
    memcpy(river.left, context->left, sizeof river.left);
    for (int i = po_popcount(spot->board); i < 5; i++) river.left[group->rank[i]]--;
    if (!rules->two_play) list_rank_pairs(river.left, &context->ranks);
    for (int t = 0; t < group->textures; t++) {
        const po_texture *texture = &group->texture[t];
        const double before = po_pots_won(focus);
        if (!texture->ways) continue;
        river.board = texture->ranks;
        river.suited = t ? po_in_suit(spot->deck, texture->suit) & ~river.board : 0;
        play_river(context, &river, texture);
        pots[t] = (po_pots_won(focus) - before) / texture->ways;
    }
    if (context->tally->next_card)
        po_credit_runouts(boards, group, context->tally, pots, context->hands);
}

PO_TWO_PATHS(po_visit_against_one, (const po_boards *boards, const po_board_group *group),
             (boards, group))

void po_against_one(const po_spot *spot, int part, int parts, const po_tally *tally) {
    Context context = {
        .spot = spot, .tally = tally, .unseen = po_popcount(spot->deck) - po_to_come(spot)};
    context.hands = PO_CHOOSE[spot->rules.hole][context.unseen];
    po_count_ranks(spot->deck, context.left);
    for (int s = 0; s < spot->seats - 1; s++) {
        uint8_t cards[52];
        context.pairs = 0;
        for (int a = 0, count = po_list_cards(spot->seat[s].known, cards); a < count; a++)
            for (int b = 0; b < a; b++)
                context.pair[s][context.pairs++] = po_rank_pair(cards[a] / 4, cards[b] / 4);
    }
    const po_boards boards = {.table = spot->rules.high,
                              .board = spot->board,
                              .deck = spot->deck,
                              .need = {3, 3, 3, 3},
                              .isomorphic_suits = tally->next_card ? 0 : spot->isomorphic_suits,
                              .part = part,
                              .parts = parts,
                              .visit = po_visit_against_one,
                              .context = &context};
    po_each_board_group(&boards);
    for (int s = 0; s < spot->seats; s++)
        po_record_share(&tally->seat[s], &context.share[s], context.deals, 1);
}
