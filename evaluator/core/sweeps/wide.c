/* Exact equity of two seats with larger hands: four-card Omaha, or stud and draw hands that lack up
 * to four cards. On each river both seats' hands are ranked, and subsets.h sweeps them from weakest
 * to strongest. Runouts of one texture (kernels/boards.h) rank them alike, and share a sweep.
 *
 * All that matters of the second seat's hand is how it compares with the first's: weaker, equal or
 * stronger, for the high and for the low. In a split game, the first seat's hands of each low are
 * swept twice more, against the hands with a worse low and against those with no better one.
 */
#include "against_range.h"
#include "kernels/boards.h"
#include "kernels/simd.h"
#include "subsets.h"
#include "sweeps.h"

enum { WEAKER, EQUAL, STRONGER, COMPARISONS };
enum { LOWS = 64 };

typedef double ByComparison[COMPARISONS][COMPARISONS]; /* their weight, by low and then by high */

typedef struct {
    size_t count;
    uint64_t known; /* in a game with no board; with one, each hand is whole */
    uint64_t *set;
    double *weight;
    po_listed *hand;
    uint16_t *high, *low, *chosen; /* on this river: one more than the strength, or 0 if blocked */
} SeatHands;

typedef struct {
    const po_rules *rules;
    const po_spot *spot;
    const po_tally *tally;    /* or NULL */
    po_alike_runouts runouts; /* that are being swept */
    SeatHands mine, theirs;
    po_sweeper *sweeper;
    po_opposing_weight *opposed[COMPARISONS]; /* of the hands whose low compares no higher */
    po_cell *hand_cells;                      /* a cell for each of my hands, if wanted */
    ByComparison sum[2]; /* on this river, of my hands without a low and with one */
} HeadsUp;

static bool new_seat_hands(SeatHands *hands, size_t count) {
    const size_t bytes = sizeof(uint64_t) + sizeof(double) + sizeof(po_listed) + 3 * 2;
    hands->count = count;
    if (!(hands->set = malloc(count * bytes + 1))) return false;
    hands->weight = (double *)(hands->set + count),
    hands->hand = (po_listed *)(hands->weight + count);
    hands->high = (uint16_t *)(hands->hand + count);
    hands->low = hands->high + count, hands->chosen = hands->low + count;
    return true;
}

static bool new_heads_up(HeadsUp *heads_up, size_t mine, size_t theirs) {
    const bool has_hands =
        new_seat_hands(&heads_up->mine, mine) && new_seat_hands(&heads_up->theirs, theirs);
    heads_up->sweeper = po_new_sweeper(mine, theirs);
    heads_up->opposed[0] = malloc(COMPARISONS * mine * sizeof(po_opposing_weight) + 1);
    for (int at = 1; at < COMPARISONS && heads_up->opposed[0]; at++)
        heads_up->opposed[at] = heads_up->opposed[at - 1] + mine;
    return has_hands && heads_up->sweeper && heads_up->opposed[0];
}

static void free_heads_up(HeadsUp *heads_up) {
    free(heads_up->mine.set), free(heads_up->theirs.set), po_free_aligned(heads_up->sweeper),
        free(heads_up->opposed[0]);
}

static void set_hand(SeatHands *hands, size_t i, uint64_t set, double weight, int filler) {
    hands->set[i] = set, hands->weight[i] = weight, hands->hand[i].id = (uint32_t)i;
    uint8_t cards[52] = {0};
    const int size = po_list_cards(set, cards);
    for (int at = 0; at < 4; at++)
        hands->hand[i].card[at] = at < size ? cards[at] : (uint8_t)filler++;
}

static size_t count_hands(const po_spot *spot, const po_seat *seat) {
    return po_hand_count(seat) * PO_CHOOSE[seat->missing][po_popcount(spot->deck)];
}

static void read_seat(const po_spot *spot, const po_seat *seat, SeatHands *hands, int filler) {
    const uint64_t in_hand = spot->rules.board ? seat->known : 0;
    uint64_t set = po_with_lowest(0, spot->deck, seat->missing);
    hands->known = seat->known ^ in_hand;
    for (size_t i = 0; i < hands->count; i++, set = po_next_set(set, spot->deck)) {
        const uint64_t cards = seat->count ? seat->holdings[i] & PO_DECK : set;
        set_hand(hands, i, in_hand | cards, po_weight_of(seat, i), filler);
    }
}

/* Gives each of my hands the id of the opponent's identical hand. Both lists are sorted, so those
 * are found by merging. */
static void match_hands(SeatHands *mine, const SeatHands *theirs) {
    for (size_t i = 0, j = 0; i < mine->count; i++) {
        while (j < theirs->count && theirs->set[j] < mine->set[i]) j++;
        const bool same = j < theirs->count && theirs->set[j] == mine->set[i];
        const bool has_four = mine->hand[i].card[3] < 52;
        mine->hand[i].id = (uint32_t)(same && has_four ? j : theirs->count);
    }
}

PO_INLINE void rank_hands(HeadsUp *heads_up, bool low) {
    const po_alike_runouts *runouts = &heads_up->runouts;
    const uint64_t board = heads_up->spot->board | runouts->cards[0];
    uint64_t on_every_board = board;
    for (int i = 1; i < runouts->count; i++)
        on_every_board &= heads_up->spot->board | runouts->cards[i];
    const po_table *table = low ? heads_up->rules->low : heads_up->rules->high;
    po_strengths by_combo;
    if (board)
        po_rank_combos(table, true, board, by_combo), po_block_combos(on_every_board, by_combo);
    for (int s = 0; s < 2; s++) {
        const SeatHands *hands = s ? &heads_up->theirs : &heads_up->mine;
        const po_hand known = {po_empty().key + po_key_of(table, hands->known), hands->known};
        uint16_t *level = low ? hands->low : hands->high;
        for (size_t i = 0; i < hands->count && board; i++)
            level[i] = (uint16_t)(po_best_combo(by_combo, hands->hand[i].card, 4) + 1);
        for (size_t i = 0; i < hands->count && !board; i++) {
            const po_hand hand = {known.key + po_key_of(table, hands->set[i]),
                                  known.cards | hands->set[i]};
            level[i] = (uint16_t)((po_lookup(table, hand, heads_up->rules->hole) & 8191) + 1);
        }
    }
}

static void sweep_levels(HeadsUp *heads_up, const uint16_t *my_levels, const uint16_t *their_levels,
                         int comparison) {
    const po_list mine = {heads_up->mine.count, heads_up->mine.hand, my_levels, NULL};
    const po_list theirs = {heads_up->theirs.count, heads_up->theirs.hand, their_levels,
                            heads_up->theirs.weight};
    po_sweep_lists(heads_up->sweeper, &mine, &theirs, PO_LEVELS - 1, &heads_up->runouts,
                   heads_up->opposed[comparison]);
}

/* Returns the high levels of the hands whose low is from `least` to `most`, with 0 for the rest. */
PO_INLINE const uint16_t *with_lows(const SeatHands *hands, int least, int most) {
    for (size_t i = 0; i < hands->count; i++)
        hands->chosen[i] =
            ((hands->low[i] >= least) & (hands->low[i] <= most)) ? hands->high[i] : 0;
    return hands->chosen;
}

PO_INLINE void sweep_lows(HeadsUp *heads_up) {
    bool held[LOWS] = {0};
    for (size_t i = 0; i < heads_up->mine.count; i++) held[heads_up->mine.low[i] % LOWS] = true;
    for (int low = 1; low < LOWS; low++)
        for (int comparison = WEAKER; comparison <= EQUAL && held[low]; comparison++)
            sweep_levels(heads_up, with_lows(&heads_up->mine, low, low),
                         with_lows(&heads_up->theirs, 1, low - EQUAL + comparison), comparison);
}

PO_INLINE void read_comparisons(const HeadsUp *heads_up, size_t i, bool split, ByComparison found) {
    po_opposing_weight before = {0, 0, 0};
    memset(found, 0, sizeof(ByComparison));
    for (int low = split ? WEAKER : STRONGER; low <= STRONGER; low++) {
        const po_opposing_weight now = heads_up->opposed[low][i];
        const double below = now.below - before.below, up_to = now.up_to - before.up_to;
        double *row = found[split ? low : EQUAL];
        row[WEAKER] = below, row[EQUAL] = up_to - below,
        row[STRONGER] = now.all - before.all - up_to;
        before = now;
    }
}

/* Adds to both seats' shares, and returns the weight of the deals. */
static double award_pots(ByComparison found, bool has_low, po_share share[2]) {
    const unsigned low_winners[COMPARISONS] = {1, has_low ? 3 : 0, 2};
    double deals = 0;
    for (int low = WEAKER; low <= STRONGER; low++)
        for (int high = WEAKER; high <= STRONGER; high++) {
            const double ways = found[low][high];
            if (ways != 0) po_award_pot((int[]){2, 1 + high}, 2, low_winners[low], ways, share);
            deals += ways;
        }
    return deals;
}

PO_INLINE void add_hands(HeadsUp *heads_up, bool split) {
    const SeatHands *mine = &heads_up->mine;
    ByComparison sum[2] = {0};
    for (size_t i = 0; i < mine->count; i++) {
        if (!mine->high[i]) continue;
        const bool has_low = split && mine->low[i] > 1;
        ByComparison found;
        read_comparisons(heads_up, i, split, found);
        for (int low = split ? WEAKER : EQUAL; low <= (split ? STRONGER : EQUAL); low++)
            for (int high = WEAKER; high <= STRONGER; high++)
                sum[has_low][low][high] += mine->weight[i] * found[low][high];
        if (!heads_up->hand_cells) continue;
        po_share share[2] = {0};
        const double deals = award_pots(found, has_low, share);
        po_record_share(&heads_up->hand_cells[i], share, deals, mine->weight[i]);
    }
    memcpy(heads_up->sum, sum, sizeof sum);
}

PO_INLINE void po_sweep_alike_body(HeadsUp *heads_up) {
    rank_hands(heads_up, false);
    sweep_levels(heads_up, heads_up->mine.high, heads_up->theirs.high, STRONGER);
    if (!heads_up->rules->low) {
        add_hands(heads_up, false);
        return;
    }
    rank_hands(heads_up, true);
    sweep_lows(heads_up);
    add_hands(heads_up, true);
}

PO_TWO_PATHS(po_sweep_alike, (HeadsUp * heads_up), (heads_up))

/* Plays the alike runouts that have been gathered, and starts afresh. */
static void play_runouts(HeadsUp *heads_up) {
    const po_tally *tally = heads_up->tally;
    po_share share[2] = {0};
    po_sweep_alike(heads_up);
    heads_up->runouts.count = 0;
    if (!tally) return;
    const double deals =
        award_pots(heads_up->sum[0], false, share) + award_pots(heads_up->sum[1], true, share);
    for (int s = 0; s < 2; s++) po_record_share(&tally->seat[s], &share[s], deals, 1);
    if (tally->next_card)
        po_record_runout(tally, heads_up->runouts.cards[0], po_pots_won(&share[tally->focus]),
                         deals, false);
}

/* Plays a group of boards. The runouts of one texture are alike, but sums by next card need them
 * one at a time. */
static void play_board_group(const po_boards *boards, const po_board_group *group) {
    HeadsUp *heads_up = boards->context;
    po_alike_runouts *alike = &heads_up->runouts;
    const int suits = heads_up->spot->isomorphic_suits;
    const int most = heads_up->tally && heads_up->tally->next_card ? 1 : PO_MAX_ALIKE;
    uint64_t runout[PO_MAX_RUNOUTS];
    uint8_t texture[PO_MAX_RUNOUTS];
    const int runouts = po_list_runouts(boards, group, runout, texture);
    for (int t = 0; t < group->textures; t++) {
        for (int i = 0; i < runouts; i++) {
            const int left = texture[i] == t ? po_isomorphic_suits_after(suits, runout[i]) : -1;
            if (left < 0) continue;
            alike->cards[alike->count] = runout[i];
            alike->times[alike->count++] = po_suit_permutations(suits) / po_suit_permutations(left);
            if (alike->count == most) play_runouts(heads_up);
        }
        if (alike->count) play_runouts(heads_up);
    }
}

/* Plays one part of the runouts of a spot's board. A game with no board has one, which is empty. */
static void play_rivers(HeadsUp *heads_up, const po_spot *spot, int part, int parts) {
    heads_up->spot = spot;
    if (spot->rules.board) {
        po_each_board_group(&(po_boards){.table = spot->rules.high,
                                         .board = spot->board,
                                         .deck = spot->deck,
                                         .need = {3, 3, 3, 3},
                                         .part = part,
                                         .parts = parts,
                                         .visit = play_board_group,
                                         .context = heads_up});
    } else if (!part) {
        heads_up->runouts = (po_alike_runouts){.count = 1, .times = {1}};
        play_runouts(heads_up);
    }
}

bool po_sweep_wide(const po_spot *spot, int part, int parts, const po_tally *tally) {
    HeadsUp heads_up = {.rules = &spot->rules, .tally = tally, .hand_cells = tally->holding[0]};
    const bool ready = new_heads_up(&heads_up, count_hands(spot, &spot->seat[0]),
                                    count_hands(spot, &spot->seat[1]));
    if (ready) {
        read_seat(spot, &spot->seat[0], &heads_up.mine, PO_MY_FILLER);
        read_seat(spot, &spot->seat[1], &heads_up.theirs, PO_THEIR_FILLER);
        match_hands(&heads_up.mine, &heads_up.theirs);
        play_rivers(&heads_up, spot, part, parts);
    }
    free_heads_up(&heads_up);
    return ready;
}

/* Plays the rows from `first` to `end` one by one. A part has every parts-th of them. */
static void play_rows(po_opponent *opponent, const po_spot *spot, const po_hand_rows *rows,
                      size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        po_cell cells[2] = {0};
        if (i % (size_t)rows->parts != (size_t)rows->part) continue;
        po_play_opponent(opponent, spot, rows->hand[i], 1, &(po_tally){.seat = cells});
        rows->cell[i] = cells[0];
    }
}

static void sweep_rows(HeadsUp *heads_up, const po_spot *spot, const po_hand_rows *rows,
                       size_t first, size_t end) {
    heads_up->mine.count = end - first, heads_up->hand_cells = rows->cell + first;
    for (size_t i = first; i < end; i++)
        set_hand(&heads_up->mine, i - first, rows->hand[i], 1, PO_MY_FILLER);
    match_hands(&heads_up->mine, &heads_up->theirs);
    play_rivers(heads_up, spot, rows->part, rows->parts);
}

bool po_sweep_wide_rows(const po_spot *spot, const po_hand_rows *rows) {
    HeadsUp heads_up = {.rules = &spot->rules};
    po_opponent *opponent = po_new_opponent(spot, &spot->seat[0]);
    const bool ready =
        new_heads_up(&heads_up, rows->count, count_hands(spot, &spot->seat[0])) && opponent;
    if (ready) read_seat(spot, &spot->seat[0], &heads_up.theirs, PO_THEIR_FILLER);
    for (size_t first = 0, end; ready && first < rows->count; first = end) {
        po_spot board_spot = {.rules = spot->rules, .board = rows->board[first]};
        board_spot.deck = spot->deck & ~board_spot.board;
        end = po_end_of_board(rows, first);
        if (end - first <= rows->most_unswept) play_rows(opponent, &board_spot, rows, first, end);
        else sweep_rows(&heads_up, &board_spot, rows, first, end);
    }
    free_heads_up(&heads_up), free(opponent);
    return ready;
}
