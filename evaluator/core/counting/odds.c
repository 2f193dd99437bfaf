/* Turns each class of board into a graph, whose matchings (matchings.h) are the random opponents'
 * deals.
 *
 * At most one suit can flush, so an unseen card matters only by its rank and whether it has that
 * suit. These are the graph's kinds, and one lookup for each pair of kinds ranks every hand.
 */
#include "odds.h"

#include <string.h>

#include "kernels/boards.h"

typedef struct {
    const po_odds_job *job;
    po_counter *counter;
    bool failed;
    uint64_t hole_key;
    int left[13]; /* unseen cards of each rank before the runout */
} Context;

/* A River has the graph of one board, and the strength of each two kinds. Cards are renumbered from
 * 4 * rank, as only their kinds matter. */
typedef struct {
    po_graph graph;
    uint16_t strength[PO_MAX_KINDS][PO_MAX_KINDS];
} River;

static void build_river(const Context *context, const po_board_group *group,
                        const po_texture *texture, uint16_t plain[13][13], River *river) {
    const po_odds_job *job = context->job;
    const unsigned suited =
        texture->ranks ? po_in_suit(job->deck, texture->suit) & ~texture->ranks : 0;
    int left[13], rank_of[PO_MAX_KINDS], kinds = 0;
    unsigned flush_bit[PO_MAX_KINDS];
    memcpy(left, context->left, sizeof left);
    for (int i = po_popcount(job->board); i < 5; i++) left[group->rank[i]]--;
    for (int rank = 0; rank < 13; rank++) {
        const unsigned has_suit = suited >> rank & 1;
        const uint64_t cards[2] = {has_suit, ((1u << left[rank]) - 1) ^ has_suit};
        for (int offsuit = 0; offsuit < 2; offsuit++) {
            if (!cards[offsuit]) continue;
            rank_of[kinds] = rank;
            flush_bit[kinds] = offsuit ? 0 : 1u << rank;
            river->graph.cards[kinds++] = cards[offsuit] << 4 * rank;
        }
    }
    river->graph.kinds = kinds;
    for (int a = 0; a < kinds; a++)
        for (int b = 0; b <= a; b++) {
            const uint16_t flush = job->table->flush[texture->ranks | flush_bit[a] | flush_bit[b]];
            river->strength[a][b] = river->strength[b][a] =
                flush ? flush : plain[rank_of[a]][rank_of[b]];
        }
}

static void mark_edges(River *river, int level) {
    po_graph *graph = &river->graph;
    for (int a = 0; a < graph->kinds; a++) {
        uint64_t beat = 0, tie = 0;
        for (int b = 0; b < graph->kinds; b++) {
            beat |= graph->cards[b] & -(uint64_t)(river->strength[a][b] > level);
            tie |= graph->cards[b] & -(uint64_t)(river->strength[a][b] == level);
        }
        graph->beat[a] = beat;
        graph->tie[a] = tie;
    }
}

static void count_deals(Context *context, const River *river, uint32_t ways, po_deal_counts deals) {
    const po_odds_job *job = context->job;
    if (!po_count_matchings(context->counter, &river->graph, job->fewest, job->most, ways, deals))
        context->failed = true;
}

/* Returns whether two players can hold tying hands at once: no one card is in all such hands. */
static bool can_be_shared(const po_graph *graph) {
    int ends = 0, busiest = 0;
    for (int kind = 0; kind < graph->kinds; kind++) {
        const int hands =
            po_popcount(graph->tie[kind] & ~(graph->cards[kind] & -graph->cards[kind]));
        ends += hands * po_popcount(graph->cards[kind]);
        busiest = po_max(busiest, hands);
    }
    return ends / 2 > busiest;
}

/* Counts the split pots among opponents, once for each strength above the hero's. */
static void count_rivals(Context *context, River *river, int hero, uint32_t ways) {
    uint64_t seen[8192 / 64] = {0};
    for (int a = 0; a < river->graph.kinds; a++)
        for (int b = 0; b <= a; b++) {
            const int level = river->strength[a][b] & 8191;
            if (level <= hero || seen[level / 64] >> level % 64 & 1) continue;
            seen[level / 64] |= UINT64_C(1) << level % 64;
            mark_edges(river, level);
            if (can_be_shared(&river->graph))
                count_deals(context, river, ways, context->job->rivals);
        }
}

/* Writes win, tie and equity, from one table size's counts out of `total` deals. */
static void find_chances(const po_uint128 *by_ties, int opponents, double total,
                         double chances[3]) {
    double tie = 0, shares = 0;
    for (int ties = 1; ties <= opponents; ties++) {
        tie += po_uint128_to_double(by_ties[ties]);
        shares += po_uint128_to_double(by_ties[ties]) / (ties + 1);
    }
    chances[0] = po_uint128_to_double(by_ties[0]) / total;
    chances[1] = tie / total;
    chances[2] = (po_uint128_to_double(by_ties[0]) + shares) / total;
}

/* Returns the hero's equity on one river, from what the river added to the counts. */
static double equity_since(const po_odds_job *job, po_uint128 *before) {
    double chances[3];
    for (int ties = 0; ties <= job->most; ties++)
        before[ties] = po_uint128_subtract(job->hero[job->most][ties], before[ties]);
    const int unseen = po_popcount(job->deck | job->board) - 5;
    find_chances(before, job->most, po_uint128_to_double(po_all_deals(unseen, job->most)), chances);
    return chances[2];
}

static void credit_next_cards(const po_boards *boards, const po_board_group *group,
                              const double *equity, double *next_card) {
    uint64_t runout[PO_MAX_RUNOUTS];
    uint8_t texture[PO_MAX_RUNOUTS];
    const int runouts = po_list_runouts(boards, group, runout, texture);
    for (int i = 0; i < runouts; i++)
        for (uint64_t left = runout[i]; left; left &= left - 1)
            next_card[po_card_at(po_lowest_bit(left))] += equity[texture[i]];
}

static void visit_board_group(const po_boards *boards, const po_board_group *group) {
    Context *context = boards->context;
    const po_odds_job *job = context->job;
    const po_table *table = job->table;
    uint16_t plain[13][13];
    double equity[PO_MAX_TEXTURES];
    for (int a = 0; a < 13; a++)
        for (int b = 0; b <= a; b++)
            plain[a][b] = (uint16_t)po_lookup_ranks(
                table, group->key + po_rank_key(table, a) + po_rank_key(table, b), 7);
    const int hero_plain = po_lookup_ranks(table, group->key + context->hole_key, 7);

    for (int t = 0; t < group->textures && !context->failed; t++) {
        const po_texture *texture = &group->texture[t];
        if (!texture->ways) continue;
        const int flush = table->flush[texture->ranks | po_in_suit(job->hole, texture->suit)];
        const int hero = flush ? flush : hero_plain;
        River river;
        po_uint128 before[PO_SIZES];
        build_river(context, group, texture, plain, &river);
        mark_edges(&river, hero);
        if (job->next_card) memcpy(before, job->hero[job->most], sizeof before);
        count_deals(context, &river, texture->ways, job->hero);
        if (job->next_card) equity[t] = equity_since(job, before) / texture->ways;
        if (job->rivals) count_rivals(context, &river, hero, texture->ways);
    }
    if (job->next_card && !context->failed)
        credit_next_cards(boards, group, equity, job->next_card);
}

bool po_odds(const po_odds_job *job, po_counter *counter) {
    Context context = {job, counter, false, po_key_of(job->table, job->hole), {0}};
    po_count_ranks(job->deck, context.left);
    const int isomorphic_suits = po_isomorphic_suits_in(
        po_isomorphic_suits_in(po_isomorphic_suits_in(PO_ALL_SUITS_ISOMORPHIC, job->hole),
                               job->board),
        job->deck);
    const po_boards boards = {.table = job->table,
                              .board = job->board,
                              .deck = job->deck,
                              .need = {3, 3, 3, 3},
                              .isomorphic_suits = job->next_card ? 0 : isomorphic_suits,
                              .part = job->part,
                              .parts = job->parts,
                              .visit = visit_board_group,
                              .context = &context};
    po_each_board_group(&boards);
    return !context.failed;
}

bool po_odds_rows(const po_table *table, po_counter *counter, const uint8_t *cards, size_t rows,
                  int width, int opponents, double *out) {
    const double total = po_uint128_to_double(
        po_uint128_times(po_choose(52 - width, 7 - width), po_all_deals(45, opponents)));
    po_deal_counts hero;
    for (size_t row = 0; row < rows; row++, cards += width) {
        const uint64_t hole = po_read_set(table, cards, 2) & PO_DECK;
        const uint64_t board = po_read_set(table, cards + 2, width - 2) & PO_DECK;
        const po_odds_job job = {.table = table,
                                 .hole = hole,
                                 .board = board,
                                 .deck = PO_DECK & ~hole & ~board,
                                 .fewest = opponents,
                                 .most = opponents,
                                 .parts = 1,
                                 .hero = hero};
        memset(hero[opponents], 0, sizeof hero[opponents]);
        if (!po_odds(&job, counter)) return false;
        find_chances(hero[opponents], opponents, total, out + 3 * row);
    }
    return true;
}
