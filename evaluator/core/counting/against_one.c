/* Known hands against one random hand, in any game with a board.
 *
 * On a whole board a hand is as good as its best two cards. Join two unseen cards if together they
 * make no more than some level: the hands that make no more are then the cliques of that graph.
 * Counting those just below and at the best known hand, for the high and the low, gives every
 * outcome.
 */
#include <string.h>

#include "kernels/boards.h"
#include "kernels/simd.h"
#include "kernels/spot.h"

enum { ANY = 8191 /* a level that no hand passes */, BEST_FLUSH = 0x1E80 /* AKQJ9 */ };

/* For each two ranks: the unseen combos, and each rank's bit and the unseen cards that can go with
 * a card of the other. A pair has only one bit. */
typedef struct {
    int16_t ways[PO_PAIR_ROW], high_bit[PO_PAIR_ROW], low_bit[PO_PAIR_ROW];
    int16_t high_left[PO_PAIR_ROW], low_left[PO_PAIR_ROW];
} RankPairs;

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
    int left[13];                                /* unseen cards of each rank before the runout */
    int pairs, pair[PO_MAX_SEATS][PO_MAX_PAIRS]; /* the known hands' ranks, two at a time */
    RankPairs ranks;                             /* on the group of boards being played */
    po_share share[PO_MAX_SEATS];
    double deals;
} Context;

/* A river as the random hand meets it. Cards are renumbered from 4 * rank, the suited one first. */
typedef struct {
    const po_table *table;
    const int16_t *high, *low; /* by pair of ranks */
    int left[13];
    unsigned board, suited; /* the ranks of the suit that can flush: shown, and unseen */
} River;

/* Counts two-card hands below and at a level. */
typedef struct {
    int below, at_most;
} Combos;

PO_INLINE void count_as(Combos *count, int strength, int level, int ways) {
    count->below += ways & -(strength < level);
    count->at_most += ways & -(strength <= level);
}

/* The two-card hands that make a flush. Their other card's rank makes no difference. */
PO_INLINE void count_flushes(Combos *count, const River *river, int unseen, int level) {
    const uint16_t *flush = river->table->flush;
    const int offsuit = unseen - po_size(river->suited);
    const int shown = po_size(river->board);
    for (unsigned left = river->suited; left; left &= left - 1) {
        const unsigned with_one = river->board | (left & -left);
        for (unsigned others = left & (left - 1); others; others &= others - 1)
            count_as(count, flush[with_one | (others & -others)], level, 1);
        if (shown >= 4) count_as(count, flush[with_one], level, offsuit);
    }
    if (shown == 5) count_as(count, flush[river->board], level, offsuit * (offsuit - 1) / 2);
}

/* Those that make no flush are counted by their ranks, in a loop that becomes a few vectors. */
PO_INLINE Combos count_combos(const Context *context, const River *river, int level) {
    const RankPairs *pairs = &context->ranks;
    const int shown = po_size(river->board);
    const int16_t suited = (int16_t)river->suited, one_flushes = (int16_t)-(shown >= 4);
    int16_t below = 0, at_most = 0;
    for (int pair = 0; pair < PO_PAIR_ROW && shown < 5; pair++) {
        const int16_t high = (int16_t)-((suited & pairs->high_bit[pair]) != 0),
                      low = (int16_t)-((suited & pairs->low_bit[pair]) != 0);
        const int16_t with_one =
            (int16_t)((high & pairs->low_left[pair]) + (low & pairs->high_left[pair]));
        const int16_t with_two = high & low & 1;
        const int16_t ways = (int16_t)(pairs->ways[pair] - (one_flushes & with_one) +
                                       ((one_flushes & 2) - 1) * with_two);
        below = (int16_t)(below + (ways & -(river->high[pair] < (int16_t)level)));
        at_most = (int16_t)(at_most + (ways & -(river->high[pair] <= (int16_t)level)));
    }
    Combos count = {below, at_most};
    const po_table *table = river->table;
    const int best_flush = table->flush[BEST_FLUSH];
    if (shown && (level > best_flush || table->category[level] == table->category[best_flush]))
        count_flushes(&count, river, po_size(context->spot->deck) - po_to_come(context->spot),
                      level);
    return count;
}

/* By card: those with which it makes no more than the level. A card's bit for itself says whether
 * two of its kind would. */
static void join_cards(const River *river, const int16_t *strength, bool flushes, int level,
                       uint64_t joined[52]) {
    for (int a = 0; a < 13; a++) {
        uint64_t ranks = 0;
        for (int b = 0; b < 13; b++)
            ranks |= (uint64_t)(strength[po_rank_pair(po_max(a, b), po_min(a, b))] <= level) * 15
                     << 4 * b;
        for (int card = 4 * a; card < 4 * a + 4; card++) joined[card] = ranks;
    }
    for (unsigned a = flushes ? river->suited : 0; a; a &= a - 1)
        for (unsigned b = a & (a - 1); b; b &= b - 1)
            if (po_two_play_flush(river->table, (a & -a) | (b & -b), river->board) > level) {
                joined[4 * po_first(a)] &= ~(UINT64_C(1) << 4 * po_first(b));
                joined[4 * po_first(b)] &= ~(UINT64_C(1) << 4 * po_first(a));
            }
}

typedef struct {
    uint64_t joined[52], kind[52]; /* kind: the cards with the same partners */
} Graph;

/* Takes one or more cards of the first kind and goes on with their partners, or else none of it. */
static uint64_t count_cliques(const Graph *graph, uint64_t cards, int size) {
    uint64_t found = 0;
    while (cards) {
        const int card = po_first(cards), have = po_size(cards & graph->kind[card]);
        const int most = graph->joined[card] >> card & 1 ? po_min(have, size) : 1;
        cards &= ~graph->kind[card];
        const uint64_t partners = cards & graph->joined[card];
        for (int taken = 1; taken <= most; taken++) {
            const int rest = size - taken;
            const uint64_t ways = !rest       ? 1
                                  : rest == 1 ? (uint64_t)po_size(partners)
                                              : count_cliques(graph, partners, rest);
            found += PO_CHOOSE[taken][have] * ways;
        }
    }
    return found;
}

static double count_hands(const River *river, const uint64_t *high, const uint64_t *low, int size) {
    Graph graph;
    uint64_t cards = 0;
    for (int rank = 0; rank < 13; rank++)
        cards |= ((UINT64_C(1) << river->left[rank]) - 1) << 4 * rank;
    for (int card = 0; card < 52; card++)
        graph.joined[card] = cards & high[card] & (low ? low[card] : UINT64_MAX);
    for (uint64_t left = cards; left;) {
        uint64_t kind = 0;
        for (uint64_t others = left; others; others &= others - 1)
            kind |= graph.joined[po_first(others)] == graph.joined[po_first(left)]
                        ? others & -others
                        : 0;
        for (uint64_t members = kind; members; members &= members - 1)
            graph.kind[po_first(members)] = kind;
        left ^= kind;
    }
    return (double)count_cliques(&graph, cards, size);
}

/* at_most[h][l] is for the levels just below the mark, at it, and any: h for the high, l for the
 * low. */
static void count_omaha_hands(const River *river, int size, int high_mark, int low_mark,
                              double at_most[3][3]) {
    uint64_t high[3][52], low[3][52];
    for (int i = 0; i < 3; i++) {
        join_cards(river, river->high, i < 2, i < 2 ? high_mark - 1 + i : ANY, high[i]);
        if (river->low)
            join_cards(river, river->low, false, i < 2 ? low_mark - 1 + i : ANY, low[i]);
    }
    for (int h = 0; h < 3; h++)
        for (int l = !river->low ? 2 : low_mark ? 0 : 1; l < 3; l++)
            at_most[h][l] = count_hands(river, high[h], river->low ? low[l] : NULL, size);
}

/* Fills the known seats' strengths, and returns the best of them. */
PO_INLINE int rank_known(const Context *context, const River *river, const int16_t *by_pair,
                         const po_texture *texture, int *strength) {
    const po_spot *spot = context->spot;
    int mark = 0;
    for (int s = 0; s < spot->seats - 1; s++) {
        const unsigned suited = texture ? po_lane(spot->seat[s].known, texture->suit) : 0;
        strength[s] = !texture               ? 0
                      : spot->rules.two_play ? po_two_play_flush(river->table, suited, river->board)
                                             : river->table->flush[suited | river->board];
        for (int i = 0; i < context->pairs; i++)
            strength[s] = po_max(strength[s], by_pair[context->pair[s][i]]);
        mark = po_max(mark, strength[s]);
    }
    return mark;
}

/* Awards the pots of one river `ways` times, and returns the focus seat's share of one of them. */
PO_INLINE double play_river(Context *context, const River *river, const po_texture *texture,
                            double hands) {
    const po_spot *spot = context->spot;
    const int last = spot->seats - 1, focus = po_max(0, context->tally->focus);
    int high[PO_MAX_SEATS], low[PO_MAX_SEATS];
    const int high_mark = rank_known(context, river, river->high, texture, high);
    const int low_mark = river->low ? rank_known(context, river, river->low, NULL, low) : 0;
    double at_most[3][3] = {{0}};
    if (spot->rules.two_play) {
        count_omaha_hands(river, spot->rules.hole, high_mark, low_mark, at_most);
    } else {
        const Combos combos = count_combos(context, river, high_mark);
        at_most[0][2] = combos.below, at_most[1][2] = combos.at_most, at_most[2][2] = hands;
    }
    const double before = po_pots(&context->share[focus]);
    for (int h = 0; h < 3; h++)
        for (int l = river->low ? 0 : 2; l < 3; l++) {
            const double count = at_most[h][l] - (h ? at_most[h - 1][l] : 0) -
                                 (l ? at_most[h][l - 1] : 0) + (h && l ? at_most[h - 1][l - 1] : 0);
            high[last] = high_mark - 1 + h, low[last] = low_mark - 1 + l;
            if (count > 0)
                po_award(high, last + 1, river->low ? po_winners(low, last + 1) : 0,
                         count * texture->ways, context->share);
        }
    context->deals += hands * texture->ways;
    return (po_pots(&context->share[focus]) - before) / texture->ways;
}

PO_INLINE void list_rank_pairs(const int left[13], RankPairs *pairs) {
    for (int a = 0, pair = 0; a < 13; a++)
        for (int b = 0; b <= a; b++, pair++) {
            pairs->ways[pair] = (int16_t)(a == b ? left[a] * (left[a] - 1) / 2 : left[a] * left[b]);
            pairs->high_bit[pair] = (int16_t)(1 << a),
            pairs->low_bit[pair] = (int16_t)((a != b) << b);
            pairs->high_left[pair] = (int16_t)left[a],
            pairs->low_left[pair] = (int16_t)(left[b] - (a == b));
        }
}

PO_INLINE void po_visit_against_one_body(const po_boards *boards, const po_group *group) {
    Context *context = boards->context;
    const po_spot *spot = context->spot;
    const po_rules *rules = &spot->rules;
    const double hands = PO_CHOOSE[rules->hole][po_size(spot->deck) - po_to_come(spot)];
    River river = {
        .table = rules->high,
        .high = po_pair_row(rules->high, rules->high_pairs, group->key),
        .low = rules->low ? po_pair_row(rules->high, rules->low_pairs, group->key) : NULL};
    double pots[PO_MAX_TEXTURES];
    memcpy(river.left, context->left, sizeof river.left);
    for (int i = po_size(spot->board); i < 5; i++) river.left[group->rank[i]]--;
    if (!rules->two_play) list_rank_pairs(river.left, &context->ranks);
    for (int t = 0; t < group->textures; t++) {
        const po_texture *texture = &group->texture[t];
        river.board = texture->ranks;
        river.suited = t ? po_lane(spot->deck, texture->suit) & ~river.board : 0;
        pots[t] = texture->ways ? play_river(context, &river, texture, hands) : 0;
    }
    if (context->tally->next_card) po_credit_runouts(boards, group, context->tally, pots, hands);
}

PO_TWO_PATHS(po_visit_against_one, (const po_boards *boards, const po_group *group),
             (boards, group))

void po_against_one(const po_spot *spot, int part, int parts, const po_tally *tally) {
    Context context = {.spot = spot, .tally = tally};
    for (int rank = 0; rank < 13; rank++)
        context.left[rank] = po_size(spot->deck & PO_DEUCES << rank);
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
                              .twins = tally->next_card ? 0 : spot->twins,
                              .part = part,
                              .parts = parts,
                              .visit = po_visit_against_one,
                              .context = &context};
    po_each_group(&boards);
    for (int s = 0; s < spot->seats; s++)
        po_record(&tally->seat[s], &context.share[s], context.deals, 1);
}
