#include "subsets.h"

#include "kernels/simd.h"

enum {
    CARDS = PO_CARDS_AND_FILLERS,
    PAIRS = CARDS * (CARDS - 1) / 2,
    TRIPLES = PAIRS * (CARDS - 2) / 3,
    WRITTEN_TRIPLES = PO_MY_FILLER * (PO_MY_FILLER - 1) * (PO_MY_FILLER - 2) / 6
};

/* A hand, at its place in the order of strength. */
typedef struct {
    po_listed hand;
    uint32_t index; /* in its list */
    uint32_t level;
} Placed;

struct po_sweeper {
    Placed *mine, *theirs;
    double *by_id;
    uint32_t start[PO_LEVELS + 1];
    /* The weight passed so far, by the place of each subset in colex order. */
    double by_card[CARDS], by_pair[PAIRS], by_triple[TRIPLES];
};

po_sweeper *po_new_sweeper(size_t mine, size_t theirs) {
    const size_t hands = mine + theirs + 2, ids = theirs + 1;
    po_sweeper *sweeper = malloc(sizeof *sweeper + hands * sizeof(Placed) + ids * sizeof(double));
    if (!sweeper) return NULL;
    sweeper->by_id = (double *)(sweeper + 1);
    sweeper->mine = (Placed *)(sweeper->by_id + ids);
    sweeper->theirs = sweeper->mine + mine + 1;
    memset(sweeper->by_triple, 0, sizeof sweeper->by_triple);
    return sweeper;
}

/* A counting sort. It returns the first hand that is not left out, and marks the end with a level
 * above all others. */
PO_INLINE const Placed *sort(const po_list *list, int top, uint32_t *start, Placed *sorted) {
    memset(start, 0, (size_t)(top + 2) * sizeof *start);
    for (size_t i = 0; i < list->count; i++) start[list->level[i] + 1]++;
    for (int level = 0; level < top; level++) start[level + 1] += start[level];
    const uint32_t left_out = start[1];
    for (uint32_t i = 0; i < list->count; i++)
        sorted[start[list->level[i]]++] = (Placed){list->hand[i], i, list->level[i]};
    sorted[list->count].level = UINT32_MAX;
    return sorted + left_out;
}

/* Where a hand's subsets are. The cards are a < b < c < d. */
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

/* Returns the weight. */
PO_INLINE double pass(po_sweeper *sweeper, const po_listed *hand, double weight) {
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

PO_INLINE double fitting(const po_sweeper *sweeper, const po_listed *hand, double total) {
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
                                   int top, po_opposed *opposed) {
    const Placed *own = sort(mine, top, sweeper->start, sweeper->mine);
    const Placed *other = sort(theirs, top, sweeper->start, sweeper->theirs);
    double total = 0;
    memset(sweeper->by_card, 0, sizeof sweeper->by_card);
    memset(sweeper->by_pair, 0, sizeof sweeper->by_pair);
    memset(sweeper->by_triple, 0, WRITTEN_TRIPLES * sizeof(double));
    memset(sweeper->by_id, 0, (theirs->count + 1) * sizeof(double));
    for (;;) {
        const uint32_t level = own->level;
        for (; other->level < level; other++)
            total += pass(sweeper, &other->hand, theirs->weight[other->index]);
        if (level == UINT32_MAX) break;
        const Placed *first = own;
        for (; own->level == level; own++) {
            po_opposed *found = &opposed[own->index];
            found->below = found->up_to = fitting(sweeper, &own->hand, total);
        }
        if (other->level > level) continue;
        for (; other->level == level; other++)
            total += pass(sweeper, &other->hand, theirs->weight[other->index]);
        for (; first < own; first++)
            opposed[first->index].up_to = fitting(sweeper, &first->hand, total);
    }
    for (size_t i = 0; i < mine->count; i++)
        if (mine->level[i]) opposed[i].all = fitting(sweeper, &mine->hand[i], total);
}

PO_TWO_PATHS(po_sweep_lists,
             (po_sweeper * sweeper, const po_list *mine, const po_list *theirs, int top,
              po_opposed *opposed),
             (sweeper, mine, theirs, top, opposed))
