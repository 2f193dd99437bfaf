/* Counts deals to random opponents as matchings in a graph. docs/how-it-works.md derives it.
 *
 * A deal is a matching in the graph of walk.h.
 * 1. Drop the cards that beat the hero with any partner: they are simply never dealt.
 * 2. Among the rest, few edges are marked. Count the matchings made of marked edges alone, by
 *    their size and their number of ties.
 * 3. Inclusion-exclusion turns those into the deals with no beating edge and exactly j ties.
 */
#include "matchings.h"

#include <stdlib.h>
#include <string.h>

enum { CACHED_TERMS = 50 }; /* nine opponents, of whom up to four tie */

typedef struct {
    uint64_t signature[PO_MAX_KINDS];
    int most, ties;
    po_uint128 marked[CACHED_TERMS];
} CacheEntry;

struct po_counter {
    po_walk *walk;
    size_t cache_size;
    uint64_t *hash; /* 0 where there is no entry yet */
    CacheEntry *cache;
};

static po_uint128 ALL_DEALS[53][PO_SIZES];
static uint32_t PASCAL[PO_SIZES][PO_SIZES];

void po_init_matchings(void) {
    for (int cards = 0; cards <= 52; cards++) {
        ALL_DEALS[cards][0] = po_uint128_of(1);
        for (int hands = 1; hands < PO_SIZES && 2 * hands <= cards; hands++)
            ALL_DEALS[cards][hands] = po_uint128_add(
                ALL_DEALS[cards - 1][hands],
                po_uint128_times((uint64_t)cards - 1, ALL_DEALS[cards - 2][hands - 1]));
    }
    for (int n = 0; n < PO_SIZES; n++)
        for (int k = 0; k <= n; k++) PASCAL[n][k] = (uint32_t)po_choose(n, k);
}

po_uint128 po_all_deals(int cards, int hands) { return ALL_DEALS[cards][hands]; }

po_counter *po_new_counter(size_t cache_size) {
    po_counter *counter = malloc(sizeof *counter);
    if (!counter) return NULL;
    *counter = (po_counter){po_new_walk(), cache_size, calloc(cache_size + 1, sizeof(uint64_t)),
                            malloc((cache_size + 1) * sizeof(CacheEntry))};
    if (counter->walk && counter->hash && counter->cache) return counter;
    po_free_counter(counter);
    return NULL;
}

void po_free_counter(po_counter *counter) {
    if (!counter) return;
    po_free_walk(counter->walk);
    free(counter->hash);
    free(counter->cache);
    free(counter);
}

/* Does step 2 for up to two edges: all pairs of edges, less those that meet at a card. */
static int count_marked_pairs(const po_graph *graph, po_uint128 *marked) {
    uint64_t beats = 0, ties = 0, meeting[3] = {0};
    for (int kind = 0; kind < graph->kinds; kind++) {
        const uint64_t cards = (uint64_t)po_popcount(graph->cards[kind]);
        const uint64_t others = ~(graph->cards[kind] & -graph->cards[kind]);
        const uint64_t beat = (uint64_t)po_popcount(graph->beat[kind] & others);
        const uint64_t tie = (uint64_t)po_popcount(graph->tie[kind] & others);
        beats += cards * beat;
        ties += cards * tie;
        meeting[0] += cards * (beat * (beat - 1) / 2);
        meeting[1] += cards * beat * tie;
        meeting[2] += cards * (tie * (tie - 1) / 2);
    }
    beats /= 2;
    ties /= 2;
    const uint64_t by_ties[3][3] = {{1, beats, beats * (beats - 1) / 2 - meeting[0]},
                                    {0, ties, beats * ties - meeting[1]},
                                    {0, 0, ties * (ties - 1) / 2 - meeting[2]}};
    for (int i = 0; i < 9; i++) marked[i] = po_uint128_of(by_ties[i / 3][i % 3]);
    return 2;
}

/* Does step 1. It keeps the kinds with a marked edge, those with the same edges merged, and returns
 * how many cards can be dealt. If every hand that does not beat ties, as when the board plays, ties
 * go unmarked. */
static int reduce_graph(const po_graph *graph, po_graph *marked, bool *all_tie) {
    uint64_t all = 0, kept = 0, unmarked = 0;
    for (int kind = 0; kind < graph->kinds; kind++) all |= graph->cards[kind];
    for (int kind = 0; kind < graph->kinds; kind++) {
        const uint64_t others = all ^ (graph->cards[kind] & -graph->cards[kind]);
        if (others & ~graph->beat[kind]) kept |= graph->cards[kind];
        unmarked |= others & ~graph->beat[kind] & ~graph->tie[kind];
    }
    *all_tie = !unmarked;
    marked->kinds = 0;
    for (int kind = 0; kind < graph->kinds; kind++) {
        const uint64_t beat = graph->beat[kind] & kept,
                       tie = *all_tie ? 0 : graph->tie[kind] & kept;
        if (!(graph->cards[kind] & kept) || !(beat | tie)) continue;
        int same = 0;
        while (same < marked->kinds && (marked->beat[same] != beat || marked->tie[same] != tie))
            same++;
        if (same == marked->kinds) {
            marked->kinds++;
            marked->cards[same] = 0;
            marked->beat[same] = beat;
            marked->tie[same] = tie;
        }
        marked->cards[same] |= graph->cards[kind];
    }
    return po_popcount(kept);
}

/* Writes the graph without its ranks: the kinds in an order that mostly depends on their edges
 * alone, each as its size and its neighbours. Equal signatures mean equal counts. Returns a
 * hash. */
static uint64_t signature_of(const po_graph *graph, uint64_t signature[PO_MAX_KINDS]) {
    uint64_t degree[PO_MAX_KINDS], trait[PO_MAX_KINDS], hash = 1;
    int order[PO_MAX_KINDS];
    for (int a = 0; a < graph->kinds; a++) {
        const int sizes = po_popcount(graph->cards[a]) << 12 | po_popcount(graph->beat[a]) << 6 |
                          po_popcount(graph->tie[a]);
        degree[a] = po_mix((uint64_t)sizes);
    }
    for (int a = 0; a < graph->kinds; a++) {
        trait[a] = 3 * degree[a];
        for (int b = 0; b < graph->kinds; b++)
            trait[a] += graph->beat[a] & graph->cards[b] ? degree[b] : 0;
        int at = a;
        for (; at && trait[order[at - 1]] > trait[a]; at--) order[at] = order[at - 1];
        order[at] = a;
    }
    memset(signature, 0, PO_MAX_KINDS * sizeof *signature);
    for (int a = 0; a < graph->kinds; a++) {
        uint64_t line = (uint64_t)po_popcount(graph->cards[order[a]]);
        for (int b = 0; b < graph->kinds; b++) {
            const uint64_t cards = graph->cards[order[b]];
            line = 4 * line + (graph->beat[order[a]] & cards ? 2u : 0) +
                   (graph->tie[order[a]] & cards ? 1u : 0);
        }
        hash = po_mix(hash + (signature[a] = line));
    }
    return hash | 1;
}

/* Does step 2. Many boards give the same graph, so the walk's results are cached. */
static int count_marked(po_counter *counter, const po_graph *graph, int most, po_uint128 *marked) {
    if (!counter->cache_size) return po_walk_marked(counter->walk, graph, most, marked);
    uint64_t signature[PO_MAX_KINDS];
    const uint64_t hash = signature_of(graph, signature);
    const size_t at = (hash >> 32) % counter->cache_size;
    CacheEntry *entry = &counter->cache[at];
    if (counter->hash[at] == hash && entry->most == most &&
        !memcmp(entry->signature, signature, sizeof signature)) {
        memcpy(marked, entry->marked, (size_t)((entry->ties + 1) * (most + 1)) * sizeof *marked);
        return entry->ties;
    }
    const int ties = po_walk_marked(counter->walk, graph, most, marked),
              terms = (ties + 1) * (most + 1);
    if (ties >= 0 && terms <= CACHED_TERMS) {
        counter->hash[at] = hash;
        entry->most = most;
        entry->ties = ties;
        memcpy(entry->signature, signature, sizeof signature);
        memcpy(entry->marked, marked, (size_t)terms * sizeof *marked);
    }
    return ties;
}

bool po_count_matchings(po_counter *counter, const po_graph *graph, int fewest, int most,
                        uint32_t ways, po_deal_counts deals) {
    po_graph reduced;
    po_uint128 marked[PO_SIZES * PO_SIZES];
    bool all_tie;
    const int cards = reduce_graph(graph, &reduced, &all_tie);
    most = po_min(most, cards / 2);
    if (most < fewest) return true;
    const int row = po_max(most, 2) + 1;
    const int ties = most <= 2 ? count_marked_pairs(&reduced, marked)
                               : count_marked(counter, &reduced, most, marked);
    if (ties < 0) return false;

    /* Step 3. An edge weighs 1 if unmarked, 1 - 1 if it beats and 1 + (t - 1) if it ties. */
    for (int j = 0; j <= ties; j++)
        for (int k = j; k <= most; k++) {
            po_uint128 term = po_uint128_of(0);
            for (int chosen = j; chosen <= ties; chosen++)
                po_uint128_add_to(&term,
                                  po_uint128_times(PASCAL[chosen][j], marked[chosen * row + k]));
            term = po_uint128_times(
                ways, (k - j) % 2 ? po_uint128_subtract(po_uint128_of(0), term) : term);
            for (int b = po_max(k, fewest); b <= most; b++)
                po_uint128_add_to(&deals[b][all_tie ? b : j],
                                  po_uint128_multiply(term, ALL_DEALS[cards - 2 * k][b - k]));
        }
    return true;
}
