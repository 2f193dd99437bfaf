/* Exact equity of two seats with larger hands: four-card Omaha, or stud and draw hands that lack up
 * to four cards. On each river both seats' hands are ranked, and subsets.h opposes them.
 *
 * All that matters of the second seat's hand is how it stands to the first's: below, level or
 * above, for the high and for the low. In a split game, the first seat's hands of each low are
 * swept twice more, against the hands with a worse low and against those with no better one.
 */
#include "kernels/simd.h"
#include "subsets.h"
#include "sweeps.h"

enum { BELOW, LEVEL, ABOVE, STANDINGS };
enum { LOWS = 64, FEW = 8 /* hands, which are quicker to compare with each of theirs */ };

typedef double Standings[STANDINGS][STANDINGS]; /* their weight, by low and then by high */

typedef struct {
    size_t count;
    uint64_t known; /* in a game with no board; with one, each hand is whole */
    uint64_t *set;
    double *weight;
    po_listed *hand;
    uint16_t *high, *low, *chosen; /* on this river: one more than the strength, or 0 if blocked */
} Side;

typedef struct {
    const po_rules *rules;
    Side mine, theirs;
    po_sweeper *sweeper;
    po_opposed *opposed[STANDINGS]; /* by the hands that stand no higher than that for the low */
    po_cell *each;                  /* of my hands, if wanted */
    Standings sum[2];               /* on this river, of my hands without a low and with one */
} Duel;

static bool new_side(Side *side, size_t count) {
    const size_t bytes = sizeof(uint64_t) + sizeof(double) + sizeof(po_listed) + 3 * 2;
    side->count = count;
    if (!(side->set = malloc(count * bytes + 1))) return false;
    side->weight = (double *)(side->set + count), side->hand = (po_listed *)(side->weight + count);
    side->high = (uint16_t *)(side->hand + count);
    side->low = side->high + count, side->chosen = side->low + count;
    return true;
}

static bool new_duel(Duel *duel, size_t mine, size_t theirs) {
    const bool has_sides = new_side(&duel->mine, mine) && new_side(&duel->theirs, theirs);
    duel->sweeper = po_new_sweeper(mine, theirs);
    duel->opposed[0] = malloc(STANDINGS * mine * sizeof(po_opposed) + 1);
    for (int at = 1; at < STANDINGS && duel->opposed[0]; at++)
        duel->opposed[at] = duel->opposed[at - 1] + mine;
    return has_sides && duel->sweeper && duel->opposed[0];
}

static void free_duel(Duel *duel) {
    free(duel->mine.set), free(duel->theirs.set), free(duel->sweeper), free(duel->opposed[0]);
}

static void set_hand(Side *side, size_t i, uint64_t set, double weight, int filler) {
    side->set[i] = set, side->weight[i] = weight, side->hand[i].id = (uint32_t)i;
    uint8_t cards[52] = {0};
    const int size = po_list_cards(set, cards);
    for (int at = 0; at < 4; at++)
        side->hand[i].card[at] = at < size ? cards[at] : (uint8_t)filler++;
}

static size_t hands_of(const po_spot *spot, const po_seat *seat) {
    return po_hands_of(seat) * PO_CHOOSE[seat->missing][po_size(spot->deck)];
}

static void read_seat(const po_spot *spot, const po_seat *seat, Side *side, int filler) {
    const uint64_t in_hand = spot->rules.board ? seat->known : 0;
    uint64_t set = po_with_lowest(0, spot->deck, seat->missing);
    side->known = seat->known ^ in_hand;
    for (size_t i = 0; i < side->count; i++, set = po_next_set(set, spot->deck)) {
        const uint64_t cards = seat->count ? seat->holdings[i] & PO_DECK : set;
        set_hand(side, i, in_hand | cards, po_weight_of(seat, i), filler);
    }
}

/* Both lists are sorted, so equal hands are found by merging. */
static void match_hands(Side *mine, const Side *theirs) {
    for (size_t i = 0, j = 0; i < mine->count && mine->count > FEW; i++) {
        while (j < theirs->count && theirs->set[j] < mine->set[i]) j++;
        const bool same = j < theirs->count && theirs->set[j] == mine->set[i];
        const bool has_four = mine->hand[i].card[3] < 52;
        mine->hand[i].id = (uint32_t)(same && has_four ? j : theirs->count);
    }
}

PO_INLINE void rank_sides(Duel *duel, uint64_t board, bool low) {
    const po_table *table = low ? duel->rules->low : duel->rules->high;
    po_strengths by_combo;
    if (board) po_rank_combos(table, true, board, by_combo);
    for (int s = 0; s < 2; s++) {
        const Side *side = s ? &duel->theirs : &duel->mine;
        const po_hand known = {po_empty().key + po_key_of(table, side->known), side->known};
        uint16_t *level = low ? side->low : side->high;
        for (size_t i = 0; i < side->count && board; i++)
            level[i] = (uint16_t)(po_best_combo(by_combo, side->hand[i].card, 4) + 1);
        for (size_t i = 0; i < side->count && !board; i++) {
            const po_hand hand = {known.key + po_key_of(table, side->set[i]),
                                  known.cards | side->set[i]};
            level[i] = (uint16_t)((po_lookup(table, hand, duel->rules->hole) & 8191) + 1);
        }
    }
}

static void sweep(Duel *duel, const uint16_t *own, const uint16_t *others, int standing) {
    const po_list mine = {duel->mine.count, duel->mine.hand, own, NULL};
    const po_list theirs = {duel->theirs.count, duel->theirs.hand, others, duel->theirs.weight};
    po_sweep_lists(duel->sweeper, &mine, &theirs, PO_LEVELS - 1, duel->opposed[standing]);
}

/* The hands whose low is from `least` to `most`. */
PO_INLINE const uint16_t *with_lows(const Side *side, int least, int most) {
    for (size_t i = 0; i < side->count; i++)
        side->chosen[i] = (side->low[i] >= least) & (side->low[i] <= most) ? side->high[i] : 0;
    return side->chosen;
}

PO_INLINE void sweep_lows(Duel *duel) {
    bool held[LOWS] = {0};
    for (size_t i = 0; i < duel->mine.count; i++) held[duel->mine.low[i] % LOWS] = true;
    for (int low = 1; low < LOWS; low++)
        for (int standing = BELOW; standing <= LEVEL && held[low]; standing++)
            sweep(duel, with_lows(&duel->mine, low, low),
                  with_lows(&duel->theirs, 1, low - LEVEL + standing), standing);
}

PO_INLINE void read_standings(const Duel *duel, size_t i, Standings found) {
    po_opposed before = {0, 0, 0};
    memset(found, 0, sizeof(Standings));
    for (int low = duel->rules->low ? BELOW : ABOVE; low <= ABOVE; low++) {
        const po_opposed now = duel->opposed[low][i];
        const double below = now.below - before.below, up_to = now.up_to - before.up_to;
        double *row = found[duel->rules->low ? low : LEVEL];
        row[BELOW] = below, row[LEVEL] = up_to - below, row[ABOVE] = now.all - before.all - up_to;
        before = now;
    }
}

PO_INLINE int standing_of(int other, int own) { return (other >= own) + (other > own); }

/* Each sum is kept four times over, so that one addition need not wait for the last. */
PO_INLINE void compare_with_each(const Duel *duel, size_t i, Standings found) {
    const Side *mine = &duel->mine, *theirs = &duel->theirs;
    const bool split = duel->rules->low;
    double sums[4][2][STANDINGS * STANDINGS] = {0};
    for (size_t j = 0; j < theirs->count; j++) {
        const bool fits = (theirs->high[j] != 0) & !(theirs->set[j] & mine->set[i]);
        const int low = split ? standing_of(theirs->low[j], mine->low[i]) : LEVEL;
        sums[j % 4][fits][STANDINGS * low + standing_of(theirs->high[j], mine->high[i])] +=
            theirs->weight[j];
    }
    for (int at = 0; at < STANDINGS * STANDINGS; at++)
        found[at / STANDINGS][at % STANDINGS] =
            (sums[0][1][at] + sums[1][1][at]) + (sums[2][1][at] + sums[3][1][at]);
}

/* Adds to both seats' shares, and returns the weight of the deals. */
static double award(Standings found, bool has_low, po_share share[2]) {
    const unsigned low_winners[STANDINGS] = {1, has_low ? 3 : 0, 2};
    double deals = 0;
    for (int low = BELOW; low <= ABOVE; low++)
        for (int high = BELOW; high <= ABOVE; high++) {
            const double ways = found[low][high];
            if (ways != 0) po_award((int[]){2, 1 + high}, 2, low_winners[low], ways, share);
            deals += ways;
        }
    return deals;
}

PO_INLINE void add_hands(Duel *duel, double times, bool split) {
    const Side *mine = &duel->mine;
    Standings sum[2] = {0};
    for (size_t i = 0; i < mine->count; i++) {
        if (!mine->high[i]) continue;
        const bool has_low = split && mine->low[i] > 1;
        Standings found;
        if (mine->count > FEW) read_standings(duel, i, found);
        else compare_with_each(duel, i, found);
        for (int low = split ? BELOW : LEVEL; low <= (split ? ABOVE : LEVEL); low++)
            for (int high = BELOW; high <= ABOVE; high++)
                sum[has_low][low][high] += mine->weight[i] * found[low][high];
        if (!duel->each) continue;
        po_share share[2] = {0};
        const double deals = award(found, has_low, share);
        po_record(&duel->each[i], share, deals, times * mine->weight[i]);
    }
    memcpy(duel->sum, sum, sizeof sum);
}

PO_INLINE void po_play_wide_river_body(Duel *duel, uint64_t board, double times) {
    rank_sides(duel, board, false);
    if (duel->rules->low) rank_sides(duel, board, true);
    if (duel->mine.count > FEW) sweep(duel, duel->mine.high, duel->theirs.high, ABOVE);
    if (duel->mine.count > FEW && duel->rules->low) sweep_lows(duel);
    if (duel->rules->low) add_hands(duel, times, true);
    else add_hands(duel, times, false);
}

PO_TWO_PATHS(po_play_wide_river, (Duel * duel, uint64_t board, double times), (duel, board, times))

/* Every parts-th runout of a spot's board. The tally can be NULL. */
static void play_rivers(Duel *duel, const po_spot *spot, int part, int parts,
                        const po_tally *tally) {
    uint64_t runout = po_with_lowest(0, spot->deck, po_to_come(spot));
    int turn = 0;
    do {
        const int left = po_twins_after(spot->twins, runout);
        if (left < 0 || turn++ % parts != part) continue;
        const double times = po_relabellings(spot->twins) / po_relabellings(left);
        po_play_wide_river(duel, spot->board | runout, times);
        if (!tally) continue;
        po_share share[2] = {0};
        const double deals = award(duel->sum[0], false, share) + award(duel->sum[1], true, share);
        for (int s = 0; s < 2; s++) po_record(&tally->seat[s], &share[s], deals, times);
        if (tally->next_card)
            po_record_runout(tally, runout, times * po_pots(&share[tally->focus]), times * deals,
                             false);
    } while (runout && (runout = po_next_set(runout, spot->deck)));
}

bool po_sweep_wide(const po_spot *spot, int part, int parts, const po_tally *tally) {
    Duel duel = {.rules = &spot->rules, .each = tally->holding[0]};
    const bool ready =
        new_duel(&duel, hands_of(spot, &spot->seat[0]), hands_of(spot, &spot->seat[1]));
    if (ready) {
        read_seat(spot, &spot->seat[0], &duel.mine, PO_MY_FILLER);
        read_seat(spot, &spot->seat[1], &duel.theirs, PO_THEIR_FILLER);
        match_hands(&duel.mine, &duel.theirs);
        play_rivers(&duel, spot, part, parts, tally);
    }
    free_duel(&duel);
    return ready;
}

bool po_sweep_wide_rows(const po_spot *spot, const po_rows *rows) {
    Duel duel = {.rules = &spot->rules};
    const bool ready = new_duel(&duel, rows->count, hands_of(spot, &spot->seat[0]));
    if (ready) read_seat(spot, &spot->seat[0], &duel.theirs, PO_THEIR_FILLER);
    for (size_t first = 0, end; ready && first < rows->count; first = end) {
        po_spot own = {.rules = spot->rules, .board = rows->board[first]};
        own.deck = spot->deck & ~own.board;
        end = po_end_of_board(rows, first);
        duel.mine.count = end - first, duel.each = rows->cell + first;
        for (size_t i = first; i < end; i++)
            set_hand(&duel.mine, i - first, rows->hand[i], 1, PO_MY_FILLER);
        match_hands(&duel.mine, &duel.theirs);
        play_rivers(&duel, &own, rows->part, rows->parts, NULL);
    }
    free_duel(&duel);
    return ready;
}
