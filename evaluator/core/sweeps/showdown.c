/* Ranks and scores prepared showdowns. Two-card hands are scored by the prefix sums of by_level.h,
 * and Omaha hands by the inclusion-exclusion of subsets.h. */
#include "showdown.h"

#include "kernels/pairs.h"
#include "kernels/simd.h"

enum { ROW = 56 /* the cards, in whole vectors */, LANES = 16, MINE = 1, THEIRS = 2 };

PO_INLINE uint8_t *levels_of_row(const po_showdown *showdown, size_t row) {
    return showdown->level + row % showdown->boards * (1 + showdown->mine + showdown->theirs);
}

PO_INLINE int strength_of(const po_showdown *showdown, po_strengths by_combo, size_t i) {
    const uint8_t *cards = showdown->hand[i].card;
    const uint16_t best =
        showdown->size == 2 ? po_best_combo(by_combo, cards, 2) : po_best_combo(by_combo, cards, 4);
    return (uint16_t)(best + 1);
}

void po_rank_showdown(const po_showdown *showdown, const po_table *table, const uint64_t *boards) {
    const size_t hands = showdown->mine + showdown->theirs;
    for (size_t board = 0; board < showdown->boards; board++) {
        po_strengths by_combo;
        uint8_t by_strength[PO_LEVELS] = {0}; /* which lists have each, and then its level */
        uint8_t *level = levels_of_row(showdown, board), top = 0, before = 0;
        po_rank_combos(table, showdown->size > 2, boards[board], by_combo);
        po_block_combos(boards[board], by_combo);
        for (size_t i = 0; i < hands; i++)
            by_strength[strength_of(showdown, by_combo, i)] |= i < showdown->mine ? MINE : THEIRS;
        for (int strength = 1; strength < PO_LEVELS; strength++) {
            const uint8_t lists = by_strength[strength];
            if (!lists) continue;
            if ((lists != before || lists == (MINE | THEIRS)) && top < PO_MAX_MERGED_LEVELS - 1)
                top++;
            by_strength[strength] = top, before = lists;
        }
        by_strength[0] = 0, level[0] = top;
        for (size_t i = 0; i < hands; i++)
            level[1 + i] = by_strength[strength_of(showdown, by_combo, i)];
    }
}

#define REAL float
#define NAME(name) name##_of_floats
#include "by_level.h"

#define REAL double
#define NAME(name) name##_of_doubles
#include "by_level.h"

PO_INLINE void po_score_combos_body(const po_showdown *showdown, const po_scoring *scoring,
                                    void *memory) {
    if (scoring->single_precision) score_of_floats(showdown, scoring, memory);
    else score_of_doubles(showdown, scoring, memory);
}

PO_TWO_PATHS(po_score_combos,
             (const po_showdown *showdown, const po_scoring *scoring, void *memory),
             (showdown, scoring, memory))

static bool score_omaha(const po_showdown *showdown, const po_scoring *scoring) {
    const size_t my_count = showdown->mine, hands = my_count + showdown->theirs;
    po_sweeper *sweeper = po_new_sweeper(my_count, showdown->theirs);
    po_opposing_weight *opposed = malloc(my_count * sizeof *opposed + hands * sizeof(uint16_t) + 1);
    const po_alike_runouts river = {.count = 1, .times = {1}};
    const bool ready = sweeper && opposed;
    for (size_t row = 0; ready && row < scoring->rows; row++) {
        const double *weights = (const double *)scoring->weights + row * scoring->stride;
        double *out = (double *)scoring->out + row * my_count;
        const uint8_t *ranked = levels_of_row(showdown, scoring->first + row);
        uint16_t *level = (uint16_t *)(opposed + my_count);
        for (size_t i = 0; i < hands; i++) level[i] = ranked[1 + i];
        const po_list mine = {my_count, showdown->hand, level, NULL};
        const po_list theirs = {showdown->theirs, showdown->hand + my_count, level + my_count,
                                weights};
        po_sweep_lists(sweeper, &mine, &theirs, PO_MAX_MERGED_LEVELS - 1, &river, opposed);
        for (size_t i = 0; i < my_count; i++) {
            const po_opposing_weight *found = &opposed[i];
            if (!level[i] || scoring->wants_reach) out[i] = level[i] ? found->all : 0;
            else out[i] = found->below - (found->all - found->up_to);
        }
    }
    po_free_aligned(sweeper), free(opposed);
    return ready;
}

bool po_weights_are_finite(const po_showdown *showdown, const po_scoring *scoring) {
    const size_t count = showdown->theirs * (scoring->stride ? scoring->rows : 1);
    return scoring->single_precision ? are_finite_of_floats(scoring->weights, count)
                                     : are_finite_of_doubles(scoring->weights, count);
}

bool po_score_showdown(const po_showdown *showdown, const po_scoring *scoring) {
    if (showdown->size > 2) return score_omaha(showdown, scoring);
    void *memory = po_new_aligned(PO_MAX_MERGED_LEVELS * ROW * sizeof(double));
    if (!memory) return false;
    po_score_combos(showdown, scoring, memory);
    po_free_aligned(memory);
    return true;
}
