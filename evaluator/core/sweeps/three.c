/* Exact equity of three ranges of two-card hands, by a sweep whose time is linear in their combos.
 *
 * On each river the sweep passes the combos from weakest to strongest, in river.c's order. Running
 * totals hold each seat's weight passed so far: in all, by card and by combo. From them,
 * inclusion-exclusion gives the weight of the two opponents' pairs of combos that share no card
 * with a combo or with each other.
 *
 * With more seats, the last three are swept for each deal of those before them, the fixed seats.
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

/* A combo's score has, for each seat that may hold it, the opposing weight that it beats, the
 * weight that it beats or ties, and its share of the pots. */
typedef struct {
    double beaten[SEATS], beaten_or_tied[SEATS], share[SEATS];
} Score;

/* Running totals have the weight of one seat's combos that the sweep has passed. */
typedef struct {
    double total, by_card[CARDS], by_combo[CARDS][CARDS];
} RunningTotals;

/* For one seat, these totals have the weight with which both other seats hold the same combo. */
typedef struct {
    double total, by_card[CARDS];
} SameComboTotals;

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
    int fixed;                          /* how many seats come before the three */
    int combos, extent[SEATS];          /* extent[s]: how many cards the seats up to s use */
    uint16_t number[PO_RANK_PAIRS][16]; /* by its place: one more than a combo's index, or 0 */
    RunningTotals passed[SEATS];
    SameComboTotals same[SEATS];
    /* A side pot needs the seat that is out of it, the totals of all that seat's combos, and its
     * separate same-combo totals. */
    int excluded_seat;
    RunningTotals whole;
    SameComboTotals same_with_whole[SEATS];
    Combo combo[PO_COMBOS];
    Score score[PO_COMBOS], scratch[PO_COMBOS];
} Sweep;

/* Lists the combos of the three seats, and then with no weight those of the fixed seats. */
static void gather_combos(Sweep *sweep) {
    const po_spot *spot = sweep->spot;
    int renumbered[CARDS], cards = 0;
    memset(renumbered, -1, sizeof renumbered);
    for (int s = 0; s < spot->seats; s++) {
        const po_seat *seat = &spot->seat[(sweep->fixed + s) % spot->seats];
        for (size_t i = 0; i < po_hand_count(seat); i++) {
            const po_combo hole = po_combo_of(seat, i);
            const po_block_position position = po_position_of(hole.high, hole.low);
            uint16_t *number = &sweep->number[position.pair][position.bit];
            if (renumbered[hole.low] < 0) renumbered[hole.low] = cards++;
            if (renumbered[hole.high] < 0) renumbered[hole.high] = cards++;
            if (!*number) {
                sweep->combo[sweep->combos] = (Combo){
                    .cards = hole.cards, .a = renumbered[hole.low], .b = renumbered[hole.high]};
                sweep->score[sweep->combos] = (Score){{0}, {0}, {0}};
                *number = (uint16_t)++sweep->combos;
            }
            if (s >= SEATS) continue;
            sweep->combo[*number - 1].weight[s] = po_weight_of(seat, i);
            sweep->combo[*number - 1].index[s] = i;
        }
        if (s < SEATS) sweep->extent[s] = cards;
    }
}

/* The live combos are those that no runout or fixed hand blocks, in levels of equal strength. */
typedef struct {
    int levels, combos;
    uint16_t combo[PO_COMBOS + 1], end[PO_MAX_ITEMS];
} LiveCombos;

static void list_live_combos(Sweep *sweep, const po_strength_order *order, uint64_t gone,
                             LiveCombos *live) {
    int levels = 0, combos = 0;
    for (const po_item *item = order->item; item < order->item + order->count; item++) {
        for (unsigned left = item->mask; left; left &= left - 1) {
            const int at = sweep->number[item->pair][po_lowest_bit(left)] - 1;
            sweep->combo[at].strength = item->strength;
            live->combo[combos] = (uint16_t)at;
            combos += !(sweep->combo[at].cards & gone);
        }
        if (!item->tied) live->end[levels++] = (uint16_t)combos;
    }
    live->levels = levels, live->combos = combos;
}

/* Returns, for each of four cards from c, the passed weight of a seat's combos that hold that card,
 * and neither a nor b. */
PO_INLINE po_four unblocked_weight(const RunningTotals *seat, int a, int b, int c) {
    return po_four_subtract(
        po_four_subtract(po_four_load(&seat->by_card[c]), po_four_load(&seat->by_combo[a][c])),
        po_four_load(&seat->by_combo[b][c]));
}

/* Returns the passed weight of the other two seats' pairs of combos that can be dealt with this
 * one. */
PO_INLINE double opposing_pairs(const RunningTotals *q, const RunningTotals *r,
                                const SameComboTotals *same, int shared, const Combo *combo) {
    const int a = combo->a, b = combo->b;
    po_four sums = po_four_of(0);
    for (int c = 0; c < shared; c += 4)
        sums = po_four_add(
            sums, po_four_multiply(unblocked_weight(q, a, b, c), unblocked_weight(r, a, b, c)));
    const double q_ab = q->by_combo[a][b], r_ab = r->by_combo[a][b];
    const double q_a = q->by_card[a] - q_ab, q_b = q->by_card[b] - q_ab;
    const double r_a = r->by_card[a] - r_ab, r_b = r->by_card[b] - r_ab;
    const double sharing_a_card = po_four_sum(sums) - q_a * r_a - q_b * r_b;
    const double sharing_both = same->total - same->by_card[a] - same->by_card[b] + q_ab * r_ab;
    return (q->total - q_a - q_b - q_ab) * (r->total - r_a - r_b - r_ab) - sharing_a_card +
           sharing_both;
}

PO_INLINE void add_to_totals(RunningTotals *passed, const Combo *combo, double weight) {
    passed->total += weight;
    passed->by_card[combo->a] += weight;
    passed->by_card[combo->b] += weight;
    passed->by_combo[combo->b][combo->a] = passed->by_combo[combo->a][combo->b] += weight;
}

PO_INLINE void add_to_same_combo(SameComboTotals *same, const Combo *combo, double weight) {
    same->total += weight;
    same->by_card[combo->a] += weight;
    same->by_card[combo->b] += weight;
}

static void clear_totals(const Sweep *sweep, RunningTotals *passed) {
    for (const Combo *combo = sweep->combo; combo < sweep->combo + sweep->combos; combo++)
        passed->by_combo[combo->a][combo->b] = passed->by_combo[combo->b][combo->a] = 0;
    memset(passed->by_card, 0, sizeof passed->by_card);
    passed->total = 0;
}

/* Passes half of a combo's weight. `square` is what that adds to the square of the part passed. */
PO_INLINE void pass_half(Sweep *sweep, const Combo *combo, double square, bool has_side_pot) {
    for (int s = 0; s < SEATS; s++) {
        const double both = combo->weight[(s + 1) % 3] * combo->weight[(s + 2) % 3];
        add_to_totals(&sweep->passed[s], combo, combo->weight[s] / 2);
        add_to_same_combo(&sweep->same[s], combo, square * both);
        if (has_side_pot) add_to_same_combo(&sweep->same_with_whole[s], combo, both / 2);
    }
}

/* Adds a combo's share of the side pot. With half of its level passed, a combo has beaten its rival
 * for the side pot as often as it wins that pot. The seat that is out of it only blocks cards. */
PO_INLINE void score_side_pot(Sweep *sweep, int s, const Combo *combo, double times) {
    const int rival = SEATS - s - sweep->excluded_seat;
    const double weight = opposing_pairs(&sweep->passed[rival], &sweep->whole,
                                         &sweep->same_with_whole[s], sweep->extent[s == 0], combo);
    sweep->tally->side[s].high += times * combo->weight[s] * weight;
}

/* Scores the live combos of one river. With a part t of its level passed, a combo's opposing weight
 * is a quadratic in t, whose integral from 0 to 1 is the combo's share of the pots. Simpson's rule
 * makes that exact. */
PO_INLINE void po_sweep_live_combos_body(Sweep *sweep, const LiveCombos *live, double times,
                                         bool has_side_pot, Score *score) {
    for (int i = 0; has_side_pot && i < live->combos; i++)
        add_to_totals(&sweep->whole, &sweep->combo[live->combo[i]],
                      sweep->combo[live->combo[i]].weight[sweep->excluded_seat]);
    for (int level = 0, start = 0; level < live->levels; start = live->end[level++])
        for (int halves = 0; halves <= 2; halves++) {
            for (int i = start; i < live->end[level] && halves; i++)
                pass_half(sweep, &sweep->combo[live->combo[i]], halves == 1 ? 0.25 : 0.75,
                          has_side_pot);
            for (int i = start; i < live->end[level]; i++)
                for (int s = 0; s < SEATS; s++) {
                    const Combo *combo = &sweep->combo[live->combo[i]];
                    Score *combo_score = &score[live->combo[i]];
                    if (combo->weight[s] == 0) continue;
                    const RunningTotals *q = &sweep->passed[s == 0],
                                        *r = &sweep->passed[s == 2 ? 1 : 2];
                    const double weight =
                        times * opposing_pairs(q, r, &sweep->same[s], sweep->extent[s == 0], combo);
                    combo_score->share[s] +=
                        halves == 1 ? 4 * weight : weight; /* six times the share */
                    if (halves == 0) combo_score->beaten[s] += weight;
                    if (halves == 2) combo_score->beaten_or_tied[s] += weight;
                    if (has_side_pot && halves == 1 && s != sweep->excluded_seat)
                        score_side_pot(sweep, s, combo, times);
                }
        }
    for (int s = 0; s < SEATS; s++) clear_totals(sweep, &sweep->passed[s]);
    if (has_side_pot) clear_totals(sweep, &sweep->whole);
    memset(sweep->same, 0, sizeof sweep->same);
    memset(sweep->same_with_whole, 0, sizeof sweep->same_with_whole);
}

PO_TWO_PATHS(po_sweep_live_combos,
             (Sweep * sweep, const LiveCombos *live, double times, bool has_side_pot, Score *score),
             (sweep, live, times, has_side_pot, score))

/* Scores one river into scratch memory, for the main pot alone. */
static const Score *sweep_into_scratch(Sweep *sweep, const LiveCombos *live, double times) {
    memset(sweep->scratch, 0, (size_t)sweep->combos * sizeof *sweep->scratch);
    po_sweep_live_combos(sweep, live, times, false, sweep->scratch);
    return sweep->scratch;
}

/* Scores the combos as if all were equal, so that each one's `beaten_or_tied` is all the weight
 * that can oppose it. */
static const Score *sweep_as_equals(Sweep *sweep, LiveCombos *live, double times) {
    live->levels = 1, live->end[0] = (uint16_t)live->combos;
    return sweep_into_scratch(sweep, live, times);
}

/* Adds a runout's scores to the running ones, and credits its cards. */
static void credit_next_cards(Sweep *sweep, const Score *found, uint64_t runout) {
    double pots[SEATS] = {0};
    for (int i = 0; i < sweep->combos; i++)
        for (int s = 0; s < SEATS; s++) {
            sweep->score[i].beaten[s] += found[i].beaten[s];
            sweep->score[i].beaten_or_tied[s] += found[i].beaten_or_tied[s];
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
                               sweep->combo[i].weight[s] * reach[i].beaten_or_tied[s]);
}

static void play_river(void *context, const po_strength_order *order, uint64_t runout,
                       double times) {
    Sweep *sweep = context;
    const po_tally *tally = sweep->tally;
    LiveCombos live;
    list_live_combos(sweep, order, runout, &live);
    if (tally->next_card) credit_next_cards(sweep, sweep_into_scratch(sweep, &live, times), runout);
    else po_sweep_live_combos(sweep, &live, times, tally->side, sweep->score);
    if (tally->categories) record_categories(sweep, sweep_as_equals(sweep, &live, times));
}

/* Records the scores in the tally. Every deal has the same number of runouts, so one slice can
 * record the weight of them all. */
static void record_scores(Sweep *sweep, const po_strength_order *all, double runouts) {
    const po_tally *tally = sweep->tally;
    LiveCombos live;
    list_live_combos(sweep, all, 0, &live);
    const Score *reach = sweep_as_equals(sweep, &live, runouts);
    for (int i = 0; i < sweep->combos; i++)
        for (int s = 0; s < SEATS; s++) {
            const Combo *combo = &sweep->combo[i];
            const Score *score = &sweep->score[i];
            const po_share share = {.alone = score->beaten[s],
                                    .tie = score->beaten_or_tied[s] - score->beaten[s],
                                    .high = score->share[s] / 6 - score->beaten[s]};
            po_record_share(&tally->seat[s], &share, reach[i].beaten_or_tied[s], combo->weight[s]);
            if (tally->holding[s])
                po_record_share(&tally->holding[s][combo->index[s]], &share,
                                reach[i].beaten_or_tied[s], combo->weight[s]);
        }
}

/* Returns a combo's share of the pots that it splits with so many fixed hands. Each of those is one
 * more factor t in the integral of the quadratic, which the combo's three scores determine. */
static double share_with_fixed_hands(const Score *score, int s, int hands) {
    const double beaten = score->beaten[s], beaten_or_tied = score->beaten_or_tied[s];
    const double bulge = score->share[s] - 3 * (beaten + beaten_or_tied); /* times t (1 - t) */
    return (beaten / (hands + 1) + beaten_or_tied + bulge / (hands + 3)) / (hands + 2);
}

/* Sweeps one deal of the fixed seats, whose `leaders` take the pots that the three do not. */
static void sweep_against_leaders(Sweep *sweep, const LiveCombos *live, po_leaders leaders,
                                  double weight) {
    const Score *scores = sweep_into_scratch(sweep, live, weight);
    const int sharers = po_popcount(leaders.winners);
    po_share share[PO_MAX_SEATS] = {0};
    double deals = 0, weaker = 0, equal = 0, given_up = 0; /* by the best hand of the three */
    for (int i = 0; i < live->combos; i++) {
        const Combo *combo = &sweep->combo[live->combo[i]];
        const Score *score = &scores[live->combo[i]];
        for (int s = 0; s < SEATS; s++) {
            const double held = combo->weight[s], pots = held * score->share[s] / 6;
            po_share *swept = &share[sweep->fixed + s];
            deals += pots;
            if (combo->strength < leaders.best) {
                weaker += pots;
            } else if (combo->strength == leaders.best) {
                const double part = held * share_with_fixed_hands(score, s, sharers);
                equal += pots, given_up += part;
                swept->tie += held * score->beaten_or_tied[s], swept->high += part;
            } else {
                swept->alone += held * score->beaten[s];
                swept->tie += held * (score->beaten_or_tied[s] - score->beaten[s]);
                swept->high += pots - held * score->beaten[s];
            }
        }
    }
    const double alone = sharers == 1 ? weaker : 0, split = weaker + equal - alone;
    for (unsigned left = leaders.winners; left; left &= left - 1)
        share[po_lowest_bit(left)] =
            (po_share){.alone = alone, .tie = split, .high = (split - given_up) / sharers};
    for (int s = 0; s < sweep->spot->seats; s++)
        po_record_share(&sweep->tally->seat[s], &share[s], deals, 1);
}

static int strength_of(const Sweep *sweep, const po_seat *seat, size_t index) {
    const po_block_position position = po_position_of_hand(seat, index);
    return sweep->combo[sweep->number[position.pair][position.bit] - 1].strength;
}

/* Plays a river for each hand of the last fixed seat. The seats before it hold known hands. */
static void play_fixed_hands(void *context, const po_strength_order *order, uint64_t runout,
                             double times) {
    Sweep *sweep = context;
    const po_seat *seats = sweep->spot->seat, *last = &seats[sweep->fixed - 1];
    for (size_t i = 0; i < po_hand_count(last); i++) {
        const uint64_t cards = po_combo_of(last, i).cards;
        if (cards & runout) continue;
        LiveCombos live;
        po_leaders leaders = {-1, 0};
        list_live_combos(sweep, order, runout | cards, &live);
        for (int s = 0; s < sweep->fixed; s++)
            po_update_leaders(&leaders, s,
                              strength_of(sweep, &seats[s], &seats[s] == last ? i : 0));
        sweep_against_leaders(sweep, &live, leaders, times * po_weight_of(last, i));
    }
}

bool po_sweep_three(const po_spot *spot, int part, int parts, const po_tally *tally) {
    Sweep *sweep = malloc(sizeof *sweep);
    if (!sweep) return false;
    memset(sweep, 0, offsetof(Sweep, combo)); /* the rest is large, and is filled as it is needed */
    sweep->spot = spot, sweep->tally = tally, sweep->fixed = spot->seats - SEATS;
    sweep->excluded_seat = tally->side ? po_lowest_bit(~tally->pots.seats[0]) : 0;
    gather_combos(sweep);
    po_rivers rivers = {.play = sweep->fixed ? play_fixed_hands : play_river, .context = sweep};
    po_rivers_of_spot(spot, part, parts, &rivers);
    po_each_river(&rivers);
    if (!sweep->fixed) record_scores(sweep, &rivers.blocks, part ? 0 : po_runout_count(spot));
    free(sweep);
    return true;
}
