/* Sweeps two lists of hands from weakest to strongest, and removes blockers by inclusion-exclusion
 * over the subsets of each hand's cards. */
#include "subsets.h"

#include "kernels/simd.h"

enum {
    CARDS = PO_CARDS_AND_FILLERS,
    PAIRS = CARDS * (CARDS - 1) / 2,
    TRIPLES = PAIRS * (CARDS - 2) / 3,
    WRITTEN_TRIPLES = PO_MY_FILLER * (PO_MY_FILLER - 1) * (PO_MY_FILLER - 2) / 6
};

/* A sorted hand remembers its level of strength, and where it was in its list. */
typedef struct {
    po_listed hand;
    uint32_t index; /* in its list */
    uint32_t level;
} SortedHand;

struct po_sweeper {
    SortedHand *mine, *theirs;
    double *by_id;
    uint32_t start[PO_LEVELS + 1];
    /* These totals have the weight passed so far, by the place of each subset in colex order. */
    double by_card[CARDS], by_pair[PAIRS], by_triple[TRIPLES];
};

po_sweeper *po_new_sweeper(size_t mine, size_t theirs) {
    const size_t hands = mine + theirs + 2, ids = theirs + 1;
    po_sweeper *sweeper =
        malloc(sizeof *sweeper + hands * sizeof(SortedHand) + ids * sizeof(double));
    if (!sweeper) return NULL;
    sweeper->by_id = (double *)(sweeper + 1);
    sweeper->mine = (SortedHand *)(sweeper->by_id + ids);
    sweeper->theirs = sweeper->mine + mine + 1;
    memset(sweeper->by_triple, 0, sizeof sweeper->by_triple);
    return sweeper;
}

/* Sorts a list by level, and returns the first hand that is not left out. It marks the end with a
 * level above all others. */
PO_INLINE const SortedHand *counting_sort(const po_list *list, int top, uint32_t *start,
                                          SortedHand *sorted) {
    memset(start, 0, (size_t)(top + 2) * sizeof *start);
    for (size_t i = 0; i < list->count; i++) start[list->level[i] + 1]++;
    for (int level = 0; level < top; level++) start[level + 1] += start[level];
    const uint32_t left_out = start[1];
    for (uint32_t i = 0; i < list->count; i++)
        sorted[start[list->level[i]]++] = (SortedHand){list->hand[i], i, list->level[i]};
    sorted[list->count].level = UINT32_MAX;
    return sorted + left_out;
}

/* A Subsets has the index of each subset of a hand's cards, which are a < b < c < d. */
typedef struct {
    size_t a, b, c, d, pair[6], triple[4];
} Subsets;

PO_INLINE Subsets subsets_of(const po_listed *hand) {
    const size_t a = hand->card[0], b = hand->card[1], c = hand->card[2], d = hand->card[3];
    const uint32_t *two = PO_CHOOSE[2], *three = PO_CHOOSE[3];
    const size_t ab = two[b] + a, ac = two[c] + a, bc = two[c] + b;
    return (Subsets){a,
                     b,
                     c,
                     d,
                     {ab, ac, bc, two[d] + a, two[d] + b, two[d] + c},
                     {three[c] + ab, three[d] + ab, three[d] + ac, three[d] + bc}};
}

/* Adds a hand's weight to the total of each of its subsets, and returns that weight. */
PO_INLINE double add_to_totals(po_sweeper *sweeper, const po_listed *hand, double weight) {
    const Subsets at = subsets_of(hand);
    double *card = sweeper->by_card;
    card[at.a] += weight, card[at.b] += weight, card[at.c] += weight, card[at.d] += weight;
    PO_UNROLL
    for (int i = 0; i < 6; i++) sweeper->by_pair[at.pair[i]] += weight;
    PO_UNROLL
    for (int i = 0; i < 4; i++) sweeper->by_triple[at.triple[i]] += weight;
    sweeper->by_id[hand->id] += weight;
    return weight;
}

/* Returns the weight passed so far that shares no card with the hand. */
PO_INLINE double unblocked_weight(const po_sweeper *sweeper, const po_listed *hand, double total) {
    const Subsets at = subsets_of(hand);
    const double *card = sweeper->by_card, *pair = sweeper->by_pair, *triple = sweeper->by_triple;
    const double cards = (card[at.a] + card[at.b]) + (card[at.c] + card[at.d]);
    const double pairs = (pair[at.pair[0]] + pair[at.pair[1]] + pair[at.pair[2]]) +
                         (pair[at.pair[3]] + pair[at.pair[4]] + pair[at.pair[5]]);
    const double triples = (triple[at.triple[0]] + triple[at.triple[1]]) +
                           (triple[at.triple[2]] + triple[at.triple[3]]);
    return (total - cards) + (pairs - triples) + sweeper->by_id[hand->id];
}

PO_INLINE void po_sweep_lists_body(po_sweeper *sweeper, const po_list *mine, const po_list *theirs,
                                   int top, po_opposing_weight *opposed) {
    const SortedHand *my_hand = counting_sort(mine, top, sweeper->start, sweeper->mine);
    const SortedHand *their_hand = counting_sort(theirs, top, sweeper->start, sweeper->theirs);
    double total = 0;
    memset(sweeper->by_card, 0, sizeof sweeper->by_card);
    memset(sweeper->by_pair, 0, sizeof sweeper->by_pair);
    memset(sweeper->by_triple, 0, WRITTEN_TRIPLES * sizeof(double));
    memset(sweeper->by_id, 0, (theirs->count + 1) * sizeof(double));
    for (;;) {
        const uint32_t level = my_hand->level;
        for (; their_hand->level < level; their_hand++)
            total += add_to_totals(sweeper, &their_hand->hand, theirs->weight[their_hand->index]);
        if (level == UINT32_MAX) break;
        const SortedHand *first = my_hand;
        for (; my_hand->level == level; my_hand++) {
            po_opposing_weight *found = &opposed[my_hand->index];
            found->below = found->up_to = unblocked_weight(sweeper, &my_hand->hand, total);
        }
        if (their_hand->level > level) continue;
        for (; their_hand->level == level; their_hand++)
            total += add_to_totals(sweeper, &their_hand->hand, theirs->weight[their_hand->index]);
        for (; first < my_hand; first++)
            opposed[first->index].up_to = unblocked_weight(sweeper, &first->hand, total);
    }
    for (size_t i = 0; i < mine->count; i++)
        if (mine->level[i]) opposed[i].all = unblocked_weight(sweeper, &mine->hand[i], total);
}

PO_TWO_PATHS(po_sweep_lists,
             (po_sweeper * sweeper, const po_list *mine, const po_list *theirs, int top,
              po_opposing_weight *opposed),
             (sweeper, mine, theirs, top, opposed))
