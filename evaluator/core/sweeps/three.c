/* Exact equity of three ranges of two-card hands, in time linear in their combos.
 *
 * For each runout the combos are visited from weakest to strongest. Running totals hold the
 * weight passed so far, in all and by card, so the weight that a combo beats is the total less
 * that of its two cards. For two opposing ranges, inclusion and exclusion also removes the pairs
 * of their combos that share a card. Runouts of one texture share one sorted order.
 */
#include <stdlib.h>
#include <string.h>

#include "kernels/boards.h"
#include "kernels/simd.h"
#include "sweeps.h"

enum { MAX_COMBOS = 1326, CARDS = 52, SEATS = 3 };

typedef struct {
    uint64_t cards, key;
    int a, b; /* its cards, numbered so that the first seats' cards come first */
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
    int combos, levels, extent[SEATS]; /* extent[s]: how many cards the seats up to s use */
    Combo combo[MAX_COMBOS];
    uint16_t strength[MAX_COMBOS], order[MAX_COMBOS], level_end[MAX_COMBOS];
    Score score[MAX_COMBOS], reach[MAX_COMBOS];
    Passed passed[SEATS];
    Same same[SEATS];
    /* For a side pot: the seat that is out of it, all of that seat's combos, and the pot's sums. */
    int out;
    Passed whole;
    Same same_with_whole[SEATS];
    int16_t slot[CARDS][CARDS];
} Sweep;

static void gather_combos(Sweep *sweep) {
    const po_spot *spot = sweep->spot;
    int number[64], cards = 0;
    memset(number, -1, sizeof number);
    memset(sweep->slot, -1, sizeof sweep->slot);
    sweep->combos = 0;
    for (int s = 0; s < spot->seats; s++) {
        const po_seat *seat = &spot->seat[s];
        for (size_t i = 0; i < (seat->count ? seat->count : 1); i++) {
            const uint64_t hole = (seat->known | (seat->count ? seat->holdings[i] : 0)) & PO_DECK;
            if (po_size(hole) != 2) continue;
            int *a = &number[po_first(hole)], *b = &number[po_first(hole & (hole - 1))];
            if (*a < 0) *a = cards++;
            if (*b < 0) *b = cards++;
            int16_t *slot = &sweep->slot[*a][*b];
            if (*slot < 0) {
                *slot = (int16_t)sweep->combos++;
                sweep->combo[*slot] =
                    (Combo){hole, po_key_of(spot->rules.high, hole), *a, *b, {0}, {0}};
            }
            sweep->combo[*slot].weight[s] = seat->count ? seat->weights[i] : 1;
            sweep->combo[*slot].index[s] = i;
        }
        sweep->extent[s] = cards;
    }
}

/* Ranks the combos on a texture, and sorts them into levels of equal strength. */
static void sort_combos(Sweep *sweep, const po_group *group, const po_texture *texture) {
    const po_table *table = sweep->spot->rules.high;
    uint16_t low[129] = {0}, high[65] = {0}, half_sorted[MAX_COMBOS], *strength = sweep->strength;
    const int combos = sweep->combos;
    for (int i = 0; i < combos; i++) {
        const int flush =
            table->flush[texture->ranks | po_lane(sweep->combo[i].cards, texture->suit)];
        const int plain = po_lookup_ranks(table, group->key + sweep->combo[i].key, 7);
        strength[i] = (uint16_t)((flush ? flush : plain) & 8191);
        low[1 + strength[i] % 128]++;
        high[1 + strength[i] / 128]++;
    }
    for (int i = 0; i < 128; i++) low[i + 1] += low[i];
    for (int i = 0; i < 64; i++) high[i + 1] += high[i];
    for (int i = 0; i < combos; i++) half_sorted[low[strength[i] % 128]++] = (uint16_t)i;
    for (int i = 0; i < combos; i++)
        sweep->order[high[strength[half_sorted[i]] / 128]++] = half_sorted[i];
    int levels = 0;
    for (int i = 1; i < combos; i++) {
        sweep->level_end[levels] = (uint16_t)i;
        levels += strength[sweep->order[i]] != strength[sweep->order[i - 1]];
    }
    sweep->level_end[levels] = (uint16_t)combos;
    sweep->levels = levels + 1;
}

/* The combos of one runout: those that it does not block, in levels of equal strength. */
typedef struct {
    int levels;
    uint16_t combo[MAX_COMBOS + 1], end[MAX_COMBOS];
} Field;

static void pick_field(const Sweep *sweep, uint64_t runout, Field *field) {
    uint16_t live_before[MAX_COMBOS + 1], live = 0;
    for (int i = 0; i < sweep->combos; i++) {
        field->combo[live] = sweep->order[i];
        live_before[i + 1] = live =
            (uint16_t)(live + !(sweep->combo[sweep->order[i]].cards & runout));
    }
    for (int level = 0; level < sweep->levels; level++)
        field->end[level] = live_before[sweep->level_end[level]];
    field->levels = sweep->levels;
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
PO_INLINE void po_sweep_field_body(Sweep *sweep, const Field *field, double times, Score *score) {
    const bool side = sweep->tally->side && score == sweep->score;
    for (int i = 0; side && i < field->end[field->levels - 1]; i++)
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

PO_TWO_PATHS(po_sweep_field, (Sweep * sweep, const Field *field, double times, Score *score),
             (sweep, field, times, score))

/* Sets `reach` to the weight that opposes each combo: what it matches if all hands are equal. */
static void find_reach(Sweep *sweep, Field *field, double times) {
    field->end[0] = field->end[field->levels - 1];
    field->levels = 1;
    memset(sweep->reach, 0, (size_t)sweep->combos * sizeof *sweep->reach);
    po_sweep_field(sweep, field, times, sweep->reach);
}

PO_INLINE po_share share_of(const Score *score, int s) {
    const double pots = score->share[s] / 6;
    return (po_share){score->beaten[s],        0, score->matched[s] - score->beaten[s],
                      pots - score->beaten[s], 0, 0};
}

/* Sweeps a runout by itself, to credit its cards before it joins the running scores. */
static void sweep_for_next_cards(Sweep *sweep, const Field *field, uint64_t runout, double times) {
    Score sum = {{0}, {0}, {0}};
    memset(sweep->reach, 0, (size_t)sweep->combos * sizeof *sweep->reach);
    po_sweep_field(sweep, field, times, sweep->reach);
    for (int i = 0; i < sweep->combos; i++)
        for (int s = 0; s < SEATS; s++) {
            const Score *own = &sweep->reach[i];
            const double weight = sweep->combo[i].weight[s];
            sweep->score[i].beaten[s] += own->beaten[s];
            sum.beaten[s] += weight * own->beaten[s];
            sweep->score[i].matched[s] += own->matched[s];
            sum.matched[s] += weight * own->matched[s];
            sweep->score[i].share[s] += own->share[s];
            sum.share[s] += weight * own->share[s];
        }
    double pots[SEATS] = {0};
    for (int s = 0; s < sweep->spot->seats; s++) {
        const po_share share = share_of(&sum, s);
        pots[s] = po_pots(&share);
    }
    po_record_runout(sweep->tally, runout, pots[sweep->tally->focus], pots[0] + pots[1] + pots[2],
                     false);
}

static void play(Sweep *sweep, uint64_t runout, double times) {
    Field field;
    pick_field(sweep, runout, &field);
    if (sweep->tally->next_card) sweep_for_next_cards(sweep, &field, runout, times);
    else po_sweep_field(sweep, &field, times, sweep->score);
    if (!sweep->tally->categories) return;
    find_reach(sweep, &field, times);
    for (int i = 0; i < sweep->combos; i++)
        for (int s = 0; s < sweep->spot->seats; s++)
            po_record_category(sweep->tally, sweep->spot->rules.high, s, sweep->strength[i],
                               sweep->combo[i].weight[s] * sweep->reach[i].matched[s]);
}

static void visit(const po_boards *boards, const po_group *group) {
    Sweep *sweep = boards->context;
    const int twins = sweep->spot->twins;
    uint64_t runout[PO_MAX_RUNOUTS];
    uint8_t texture[PO_MAX_RUNOUTS];
    const int runouts = po_list_runouts(boards, group, runout, texture);
    for (int t = 0; t < group->textures; t++)
        for (int i = 0, sorted = false; i < runouts; i++) {
            const int left = texture[i] == t ? po_twins_after(twins, runout[i]) : -1;
            if (left < 0) continue;
            if (!sorted) sort_combos(sweep, group, &group->texture[t]), sorted = true;
            play(sweep, runout[i], po_relabellings(twins) / po_relabellings(left));
        }
}

/* Every deal has the same number of runouts, so one slice can record the weight of them all. */
static void record_scores(Sweep *sweep, bool with_weights) {
    const po_spot *spot = sweep->spot;
    Field all = {1, {0}, {(uint16_t)sweep->combos}};
    for (int i = 0; i < sweep->combos; i++) all.combo[i] = (uint16_t)i;
    find_reach(sweep, &all, with_weights ? po_runouts(spot) : 0);
    for (int i = 0; i < sweep->combos; i++)
        for (int s = 0; s < spot->seats; s++) {
            const Combo *combo = &sweep->combo[i];
            const po_share share = share_of(&sweep->score[i], s);
            const double reach = sweep->reach[i].matched[s];
            po_record(&sweep->tally->seat[s], &share, reach, combo->weight[s]);
            if (sweep->tally->holding[s])
                po_record(&sweep->tally->holding[s][combo->index[s]], &share, reach,
                          combo->weight[s]);
        }
}

bool po_sweep_three(const po_spot *spot, int part, int parts, const po_tally *tally) {
    Sweep *sweep = malloc(sizeof *sweep);
    if (!sweep) return false;
    sweep->spot = spot;
    sweep->tally = tally;
    gather_combos(sweep);
    memset(sweep->score, 0, (size_t)sweep->combos * sizeof *sweep->score);
    memset(sweep->passed, 0, sizeof sweep->passed);
    memset(sweep->same, 0, sizeof sweep->same);
    memset(sweep->same_with_whole, 0, sizeof sweep->same_with_whole);
    memset(&sweep->whole, 0, sizeof sweep->whole);
    sweep->out = tally->side ? po_first(~tally->pots.seats[0]) : 0;
    const po_boards boards = {.table = spot->rules.high,
                              .board = spot->board,
                              .deck = spot->deck,
                              .need = {3, 3, 3, 3},
                              .part = part,
                              .parts = parts,
                              .visit = visit,
                              .context = sweep};
    if (sweep->combos) {
        po_each_group(&boards);
        record_scores(sweep, part == 0);
    }
    free(sweep);
    return true;
}
