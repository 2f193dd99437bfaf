/* Sweeps two lists of hands from weakest to strongest, and removes blockers by inclusion-exclusion
 * over the subsets of each hand's cards. */
#include "subsets.h"

#include "kernels/simd.h"

enum {
    CARDS = PO_CARDS_AND_FILLERS,
    PAIRS = CARDS * (CARDS - 1) / 2,
    TRIPLES = PAIRS * (CARDS - 2) / 3,
    TRIPLES_OF_DECK = 52 * 51 * 50 / 6,
    LANES = PO_MAX_ALIKE
};

/* A sorted hand remembers its level of strength, and where it was in its list. */
typedef struct {
    po_listed hand;
    uint32_t index; /* in its list */
    uint32_t level;
} SortedHand;

struct po_sweeper {
    double leaves[52][LANES]; /* 1 where a runout does not have the card, and otherwise 0 */
    /* These totals have the weight passed so far, by the place of each subset in colex order, and
     * then by runout. */
    double by_card[CARDS * LANES], by_pair[PAIRS * LANES], by_triple[TRIPLES_OF_DECK * LANES];
    double *by_id;
    SortedHand *mine, *theirs;
    uint32_t start[PO_LEVELS + 1];
};

po_sweeper *po_new_sweeper(size_t mine, size_t theirs) {
    const size_t hands = mine + theirs + 2, ids = theirs + 1;
    po_sweeper *sweeper =
        po_new_aligned(sizeof *sweeper + hands * sizeof(SortedHand) + ids * sizeof(double));
    if (!sweeper) return NULL;
    sweeper->by_id = (double *)(sweeper + 1);
    sweeper->mine = (SortedHand *)(sweeper->by_id + ids);
    sweeper->theirs = sweeper->mine + mine + 1;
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
    size_t card[4], pair[6], triple[4];
} Subsets;

PO_INLINE Subsets subsets_of(const po_listed *hand) {
    const size_t a = hand->card[0], b = hand->card[1], c = hand->card[2], d = hand->card[3];
    const uint32_t *two = PO_CHOOSE[2], *three = PO_CHOOSE[3];
    const size_t ab = two[b] + a, ac = two[c] + a, bc = two[c] + b;
    return (Subsets){{a, b, c, d},
                     {ab, ac, bc, two[d] + a, two[d] + b, two[d] + c},
                     {three[c] + ab, three[d] + ab, three[d] + ac, three[d] + bc}};
}

/* A sweep is one pass from the weakest hand to the strongest. */
typedef struct {
    po_sweeper *sweeper;
    int lanes;            /* a constant: LANES, or 1 so that a lone runout's totals are compact */
    po_four times, total; /* by runout; the total is all the weight that has been passed */
} Sweep;

/* Returns 1 for each runout that leaves a hand's cards in the deck, and 0 for the others. */
PO_INLINE po_four leaves_hand(const Sweep *sweep, const Subsets *at) {
    po_four leaves = po_four_of(1);
    for (int i = 0; i < 4 && sweep->lanes > 1; i++)
        leaves = po_four_multiply(leaves, po_four_load(sweep->sweeper->leaves[at->card[i]]));
    return leaves;
}

PO_INLINE po_four total_of(const Sweep *sweep, const double *totals, size_t subset) {
    return sweep->lanes > 1 ? po_four_load(totals + LANES * subset) : po_four_of(totals[subset]);
}

PO_INLINE void add_to_each(const Sweep *sweep, double *totals, const size_t *subsets, int count,
                           po_four weight) {
    PO_UNROLL
    for (int i = 0; i < count; i++) {
        const po_four sum = po_four_add(total_of(sweep, totals, subsets[i]), weight);
        if (sweep->lanes > 1) po_four_store(totals + LANES * subsets[i], sum);
        else totals[subsets[i]] = sum.at[0];
    }
}

PO_INLINE po_four sum_of_each(const Sweep *sweep, const double *totals, const size_t *subsets,
                              int count) {
    po_four sum = total_of(sweep, totals, subsets[0]);
    PO_UNROLL
    for (int i = 1; i < count; i++) sum = po_four_add(sum, total_of(sweep, totals, subsets[i]));
    return sum;
}

/* Adds a hand's weight to the total of each of its subsets. */
PO_INLINE void add_to_totals(Sweep *sweep, const po_listed *hand, double weight) {
    po_sweeper *sweeper = sweep->sweeper;
    const Subsets at = subsets_of(hand);
    const po_four by_runout = po_four_multiply(po_four_of(weight), leaves_hand(sweep, &at));
    sweep->total = po_four_add(sweep->total, by_runout);
    add_to_each(sweep, sweeper->by_card, at.card, 4, by_runout);
    add_to_each(sweep, sweeper->by_pair, at.pair, 6, by_runout);
    add_to_each(sweep, sweeper->by_triple, at.triple, 4, by_runout);
    sweeper->by_id[hand->id] += weight;
}

/* Returns the weight passed so far that shares no card with the hand. */
PO_INLINE double unblocked_weight(const Sweep *sweep, const po_listed *hand) {
    const po_sweeper *sweeper = sweep->sweeper;
    const Subsets at = subsets_of(hand);
    const po_four added =
        po_four_add(po_four_add(sweep->total, po_four_of(sweeper->by_id[hand->id])),
                    sum_of_each(sweep, sweeper->by_pair, at.pair, 6));
    const po_four taken = po_four_add(sum_of_each(sweep, sweeper->by_card, at.card, 4),
                                      sum_of_each(sweep, sweeper->by_triple, at.triple, 4));
    const po_four times = po_four_multiply(sweep->times, leaves_hand(sweep, &at));
    const po_four weight = po_four_multiply(po_four_subtract(added, taken), times);
    return sweep->lanes > 1 ? po_four_sum(weight) : weight.at[0];
}

PO_INLINE void sweep_lanes(po_sweeper *sweeper, const po_list *mine, const po_list *theirs, int top,
                           const po_alike_runouts *runouts, po_opposing_weight *opposed,
                           int lanes) {
    const SortedHand *my_hand = counting_sort(mine, top, sweeper->start, sweeper->mine);
    const SortedHand *their_hand = counting_sort(theirs, top, sweeper->start, sweeper->theirs);
    Sweep sweep = {sweeper, lanes, po_four_load(runouts->times), po_four_of(0)};
    for (int card = 0; card < 52; card++)
        for (int lane = 0; lane < lanes; lane++)
            sweeper->leaves[card][lane] =
                lane < runouts->count && !(runouts->cards[lane] & po_bit_of(card));
    memset(sweeper->by_card, 0, CARDS * (size_t)lanes * sizeof(double));
    memset(sweeper->by_pair, 0, PAIRS * (size_t)lanes * sizeof(double));
    memset(sweeper->by_triple, 0,
           (lanes == 1 ? TRIPLES : TRIPLES_OF_DECK * LANES) * sizeof(double));
    memset(sweeper->by_id, 0, (theirs->count + 1) * sizeof(double));
    for (;;) {
        const uint32_t level = my_hand->level;
        for (; their_hand->level < level; their_hand++)
            add_to_totals(&sweep, &their_hand->hand, theirs->weight[their_hand->index]);
        if (level == UINT32_MAX) break;
        const SortedHand *first = my_hand;
        for (; my_hand->level == level; my_hand++) {
            po_opposing_weight *found = &opposed[my_hand->index];
            found->below = found->up_to = unblocked_weight(&sweep, &my_hand->hand);
        }
        if (their_hand->level > level) continue;
        for (; their_hand->level == level; their_hand++)
            add_to_totals(&sweep, &their_hand->hand, theirs->weight[their_hand->index]);
        for (; first < my_hand; first++)
            opposed[first->index].up_to = unblocked_weight(&sweep, &first->hand);
    }
    for (size_t i = 0; i < mine->count; i++)
        if (mine->level[i]) opposed[i].all = unblocked_weight(&sweep, &mine->hand[i]);
}

PO_INLINE void po_sweep_lists_body(po_sweeper *sweeper, const po_list *mine, const po_list *theirs,
                                   int top, const po_alike_runouts *runouts,
                                   po_opposing_weight *opposed) {
    if (runouts->count == 1) sweep_lanes(sweeper, mine, theirs, top, runouts, opposed, 1);
    else sweep_lanes(sweeper, mine, theirs, top, runouts, opposed, LANES);
}

PO_TWO_PATHS(po_sweep_lists,
             (po_sweeper * sweeper, const po_list *mine, const po_list *theirs, int top,
              const po_alike_runouts *runouts, po_opposing_weight *opposed),
             (sweeper, mine, theirs, top, runouts, opposed))
