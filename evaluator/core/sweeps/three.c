/* Exact equity of three ranges of two-card hands, in time linear in their combos.
 *
 * On each river the combos are passed from weakest to strongest, in river.c's order. Running totals
 * hold each seat's weight passed so far: in all, by card and by combo. From them, inclusion and
 * exclusion gives the weight of the two opponents' pairs of combos that share no card with a combo
 * or with each other.
 */
#include <stddef.h>

#include "kernels/simd.h"
#include "river.h"
#include "sweeps.h"

enum { CARDS = 52, SEATS = 3 };

typedef struct {
    uint64_t cards;
    int a, b;     /* its cards, numbered so that the first seats' cards come first */
    int strength; /* on the river being played */
    double weight[SEATS];
    size_t index[SEATS]; /* among each seat's holdings */
} Combo;

/* By the combo's seat: the opposing weight that it beats, beats or ties, and its share of pots. */
typedef struct {
    double beaten[SEATS], matched[SEATS], share[SEATS];
} Score;

/* The combos of one seat that the sweep has passed. */
typedef struct {
    double total, by_card[CARDS], by_combo[CARDS][CARDS];
} Passed;

/* For one seat: the weight with which both other seats hold the same combo. */
typedef struct {
    double total, by_card[CARDS];
} Same;

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
    int combos, extent[SEATS];          /* extent[s]: how many cards the seats up to s use */
    uint16_t number[PO_RANK_PAIRS][16]; /* by its place: one more than a combo's index, or 0 */
    Passed passed[SEATS];
    Same same[SEATS];
    /* For a side pot: the seat that is out of it, all of that seat's combos, and the pot's sums. */
    int out;
    Passed whole;
    Same same_with_whole[SEATS];
    Combo combo[PO_COMBOS];
    Score score[PO_COMBOS], scratch[PO_COMBOS];
} Sweep;

static void gather_combos(Sweep *sweep) {
    int renumbered[CARDS], cards = 0;
    memset(renumbered, -1, sizeof renumbered);
    for (int s = 0; s < SEATS; s++) {
        const po_seat *seat = &sweep->spot->seat[s];
        for (size_t i = 0; i < po_hands_of(seat); i++) {
            const po_combo hole = po_combo_of(seat, i);
            const po_place place = po_place_of(hole.high, hole.low);
            uint16_t *number = &sweep->number[place.pair][place.bit];
            if (renumbered[hole.low] < 0) renumbered[hole.low] = cards++;
            if (renumbered[hole.high] < 0) renumbered[hole.high] = cards++;
            if (!*number) {
                sweep->combo[sweep->combos] = (Combo){
                    .cards = hole.cards, .a = renumbered[hole.low], .b = renumbered[hole.high]};
                sweep->score[sweep->combos] = (Score){{0}, {0}, {0}};
                *number = (uint16_t)++sweep->combos;
            }
            sweep->combo[*number - 1].weight[s] = po_weight_of(seat, i);
            sweep->combo[*number - 1].index[s] = i;
        }
        sweep->extent[s] = cards;
    }
}

/* The combos that a runout does not block, in levels of equal strength. */
typedef struct {
    int levels, combos;
    uint16_t combo[PO_COMBOS + 1], end[PO_MAX_ITEMS];
} Field;

static void list_field(Sweep *sweep, const po_order *order, uint64_t runout, Field *field) {
    int levels = 0, combos = 0;
    for (const po_item *item = order->item; item < order->item + order->count; item++) {
        for (unsigned left = item->mask; left; left &= left - 1) {
            const int at = sweep->number[item->pair][po_first(left)] - 1;
            sweep->combo[at].strength = item->strength;
            field->combo[combos] = (uint16_t)at;
            combos += !(sweep->combo[at].cards & runout);
        }
        if (!item->tied) field->end[levels++] = (uint16_t)combos;
    }
    field->levels = levels, field->combos = combos;
}

/* For four cards from c: the passed weight of a seat's combos that hold it, and neither a nor b. */
PO_INLINE po_four fitting(const Passed *seat, int a, int b, int c) {
    return po_four_subtract(
        po_four_subtract(po_four_load(&seat->by_card[c]), po_four_load(&seat->by_combo[a][c])),
        po_four_load(&seat->by_combo[b][c]));
}

/* The passed weight of the other two seats' pairs of combos that fit with this one. */
PO_INLINE double opposing_pairs(const Passed *q, const Passed *r, const Same *same, int shared,
                                const Combo *combo) {
    const int a = combo->a, b = combo->b;
    po_four sums = po_four_of(0);
    for (int c = 0; c < shared; c += 4)
        sums = po_four_add(sums, po_four_multiply(fitting(q, a, b, c), fitting(r, a, b, c)));
    const double q_ab = q->by_combo[a][b], r_ab = r->by_combo[a][b];
    const double q_a = q->by_card[a] - q_ab, q_b = q->by_card[b] - q_ab;
    const double r_a = r->by_card[a] - r_ab, r_b = r->by_card[b] - r_ab;
    const double sharing_a_card = po_four_sum(sums) - q_a * r_a - q_b * r_b;
    const double sharing_both = same->total - same->by_card[a] - same->by_card[b] + q_ab * r_ab;
    return (q->total - q_a - q_b - q_ab) * (r->total - r_a - r_b - r_ab) - sharing_a_card +
           sharing_both;
}

PO_INLINE void pass(Passed *passed, const Combo *combo, double weight) {
    passed->total += weight;
    passed->by_card[combo->a] += weight;
    passed->by_card[combo->b] += weight;
    passed->by_combo[combo->b][combo->a] = passed->by_combo[combo->a][combo->b] += weight;
}

PO_INLINE void pass_same(Same *same, const Combo *combo, double weight) {
    same->total += weight;
    same->by_card[combo->a] += weight;
    same->by_card[combo->b] += weight;
}

static void forget(const Sweep *sweep, Passed *passed) {
    for (const Combo *combo = sweep->combo; combo < sweep->combo + sweep->combos; combo++)
        passed->by_combo[combo->a][combo->b] = passed->by_combo[combo->b][combo->a] = 0;
    memset(passed->by_card, 0, sizeof passed->by_card);
    passed->total = 0;
}

/* Passes half of a combo's weight. `square` is what that adds to the square of the part passed. */
PO_INLINE void pass_half(Sweep *sweep, const Combo *combo, double square, bool side) {
    for (int s = 0; s < SEATS; s++) {
        const double both = combo->weight[(s + 1) % 3] * combo->weight[(s + 2) % 3];
        pass(&sweep->passed[s], combo, combo->weight[s] / 2);
        pass_same(&sweep->same[s], combo, square * both);
        if (side) pass_same(&sweep->same_with_whole[s], combo, both / 2);
    }
}

/* With half of its level passed, a combo has beaten its rival for the side pot as often as it wins
 * that pot. The seat that is out of it only blocks cards. */
PO_INLINE void score_side_pot(Sweep *sweep, int s, const Combo *combo, double times) {
    const int rival = SEATS - s - sweep->out;
    const double weight = opposing_pairs(&sweep->passed[rival], &sweep->whole,
                                         &sweep->same_with_whole[s], sweep->extent[s == 0], combo);
    sweep->tally->side[s].high += times * combo->weight[s] * weight;
}

/* With a part t of its own level passed, a combo's opposing weight is a quadratic in t, whose
 * integral from 0 to 1 is the combo's share of the pots. Simpson's rule makes that exact. */
PO_INLINE void po_sweep_field_body(Sweep *sweep, const Field *field, double times, bool side,
                                   Score *score) {
    for (int i = 0; side && i < field->combos; i++)
        pass(&sweep->whole, &sweep->combo[field->combo[i]],
             sweep->combo[field->combo[i]].weight[sweep->out]);
    for (int level = 0, start = 0; level < field->levels; start = field->end[level++])
        for (int halves = 0; halves <= 2; halves++) {
            for (int i = start; i < field->end[level] && halves; i++)
                pass_half(sweep, &sweep->combo[field->combo[i]], halves == 1 ? 0.25 : 0.75, side);
            for (int i = start; i < field->end[level]; i++)
                for (int s = 0; s < SEATS; s++) {
                    const Combo *combo = &sweep->combo[field->combo[i]];
                    Score *own = &score[field->combo[i]];
                    if (combo->weight[s] == 0) continue;
                    const Passed *q = &sweep->passed[s == 0], *r = &sweep->passed[s == 2 ? 1 : 2];
                    const double weight =
                        times * opposing_pairs(q, r, &sweep->same[s], sweep->extent[s == 0], combo);
                    own->share[s] += halves == 1 ? 4 * weight : weight; /* six times the share */
                    if (halves == 0) own->beaten[s] += weight;
                    if (halves == 2) own->matched[s] += weight;
                    if (side && halves == 1 && s != sweep->out)
                        score_side_pot(sweep, s, combo, times);
                }
        }
    for (int s = 0; s < SEATS; s++) forget(sweep, &sweep->passed[s]);
    if (side) forget(sweep, &sweep->whole);
    memset(sweep->same, 0, sizeof sweep->same);
    memset(sweep->same_with_whole, 0, sizeof sweep->same_with_whole);
}

PO_TWO_PATHS(po_sweep_field,
             (Sweep * sweep, const Field *field, double times, bool side, Score *score),
             (sweep, field, times, side, score))

/* Scores one field by itself, and the main pot alone. */
static const Score *sweep_apart(Sweep *sweep, const Field *field, double times) {
    memset(sweep->scratch, 0, (size_t)sweep->combos * sizeof *sweep->scratch);
    po_sweep_field(sweep, field, times, false, sweep->scratch);
    return sweep->scratch;
}

/* If all hands are equal, a combo matches all the weight that can oppose it. */
static const Score *sweep_as_equals(Sweep *sweep, Field *field, double times) {
    field->levels = 1, field->end[0] = (uint16_t)field->combos;
    return sweep_apart(sweep, field, times);
}

/* Adds a runout's scores to the running ones, and credits its cards. */
static void credit_next_cards(Sweep *sweep, const Score *found, uint64_t runout) {
    double pots[SEATS] = {0};
    for (int i = 0; i < sweep->combos; i++)
        for (int s = 0; s < SEATS; s++) {
            sweep->score[i].beaten[s] += found[i].beaten[s];
            sweep->score[i].matched[s] += found[i].matched[s];
            sweep->score[i].share[s] += found[i].share[s];
            pots[s] += sweep->combo[i].weight[s] * found[i].share[s];
        }
    po_record_runout(sweep->tally, runout, pots[sweep->tally->focus] / 6,
                     (pots[0] + pots[1] + pots[2]) / 6, false);
}

static void record_categories(const Sweep *sweep, const Score *reach) {
    for (int i = 0; i < sweep->combos; i++)
        for (int s = 0; s < SEATS; s++)
            po_record_category(sweep->tally, sweep->spot->rules.high, s, sweep->combo[i].strength,
                               sweep->combo[i].weight[s] * reach[i].matched[s]);
}

static void play(void *context, const po_order *order, uint64_t runout, double times) {
    Sweep *sweep = context;
    const po_tally *tally = sweep->tally;
    Field field;
    list_field(sweep, order, runout, &field);
    if (tally->next_card) credit_next_cards(sweep, sweep_apart(sweep, &field, times), runout);
    else po_sweep_field(sweep, &field, times, tally->side, sweep->score);
    if (tally->categories) record_categories(sweep, sweep_as_equals(sweep, &field, times));
}

/* Every deal has the same number of runouts, so one slice can record the weight of them all. */
static void record_scores(Sweep *sweep, const po_order *all, double runouts) {
    const po_tally *tally = sweep->tally;
    Field field;
    list_field(sweep, all, 0, &field);
    const Score *reach = sweep_as_equals(sweep, &field, runouts);
    for (int i = 0; i < sweep->combos; i++)
        for (int s = 0; s < SEATS; s++) {
            const Combo *combo = &sweep->combo[i];
            const Score *score = &sweep->score[i];
            const po_share share = {.alone = score->beaten[s],
                                    .tie = score->matched[s] - score->beaten[s],
                                    .high = score->share[s] / 6 - score->beaten[s]};
            po_record(&tally->seat[s], &share, reach[i].matched[s], combo->weight[s]);
            if (tally->holding[s])
                po_record(&tally->holding[s][combo->index[s]], &share, reach[i].matched[s],
                          combo->weight[s]);
        }
}

bool po_sweep_three(const po_spot *spot, int part, int parts, const po_tally *tally) {
    Sweep *sweep = malloc(sizeof *sweep);
    if (!sweep) return false;
    memset(sweep, 0, offsetof(Sweep, combo)); /* the rest is large, and is filled as it is needed */
    sweep->spot = spot, sweep->tally = tally;
    sweep->out = tally->side ? po_first(~tally->pots.seats[0]) : 0;
    gather_combos(sweep);
    po_rivers rivers = {.play = play, .context = sweep};
    po_rivers_of_spot(spot, part, parts, &rivers);
    po_each_river(&rivers);
    record_scores(sweep, &rivers.blocks, part ? 0 : po_runouts(spot));
    free(sweep);
    return true;
}
