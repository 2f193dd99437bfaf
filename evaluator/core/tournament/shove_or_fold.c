/* Samples what going all in gains over folding, for every starting hand at once.
 *
 * A sample of a decision deals the board and all the other seats. The seats that have acted are
 * dealt from the ranges that act so, by importance sampling, so a rare decision costs no more than
 * a common one. The later seats are dealt at random, and play on after each of the two choices. The
 * gain is then a step function of the deciding seat's strength, with a step at each opponent's, and
 * one count for each step adds it to every combo that the dealt cards leave.
 */
#include "shove_or_fold.h"

#include "kernels/random.h"
#include "kernels/simd.h"

enum { LANES = 8 }; /* separate running sums, which add up alike with vectors and without */

typedef struct {
    uint64_t cards;                    /* all that are dealt, the board's too */
    int cell[PO_MAX_SHOVE_SEATS];      /* each seat's starting hand */
    int strength[PO_MAX_SHOVE_SEATS];  /* as po_rank_live_combos gives it */
    float willing[PO_MAX_SHOVE_SEATS]; /* a seat goes all in if its chance to is above this */
} Deal;

typedef struct {
    po_rank_bits bits;
    uint64_t board, random;
    po_live_combos on_board, live;
} Dealer;

PO_INLINE float uniform(uint64_t *random) {
    return (float)(int32_t)(po_random(random) >> 40) * 0x1p-24f;
}

PO_INLINE int deal_card(uint64_t *dealt, uint64_t *random) {
    for (;;) {
        uint64_t word = po_random(random);
        const int card = (int)po_random_below(&word, 52);
        if (!(*dealt & po_bit_of(card))) return *dealt |= po_bit_of(card), card;
    }
}

PO_INLINE po_hand deal_board(const po_table *table, uint64_t *dealt, uint64_t *random) {
    po_hand board = po_empty();
    for (int i = 0; i < 5; i++) board = po_add(table, board, deal_card(dealt, random));
    return board;
}

/* Returns the place of one of `count` weights, `stride` apart, where `target` falls in their
 * running sum. It is never one of weight 0. */
PO_INLINE int pick(const float *weights, int count, int stride, float target) {
    int picked = 0;
    float before = 0;
    for (int i = 0; i < count; i++) { /* to the end, as a branch out would be mispredicted */
        picked = ((weights[i * stride] > 0) & (before <= target)) ? i : picked;
        before += weights[i * stride];
    }
    return picked;
}

/* Returns the suits of one of a cell's `count` live combos, each as likely as the next. */
PO_INLINE int pick_suits(Dealer *dealer, int cell, int count) {
    uint64_t word = po_random(&dealer->random);
    const int skipped = (int)po_random_below(&word, (size_t)count);
    int suits = 0, live = 0;
    PO_UNROLL
    for (int pair = 0; pair < PO_SUIT_PAIRS; pair++) {
        const bool is_in_cell = po_is_suited(pair) == (cell >= PO_PADDED_PAIRS);
        live += is_in_cell & (dealer->live.strength[pair][cell % PO_PADDED_PAIRS] != 0);
        suits += live <= skipped;
    }
    return suits;
}

PO_INLINE float combos_of(int cards) { return (float)(cards * (cards - 1) / 2); }

/* Leaves in `dealer->live` the combos that the dealt cards allow, and counts them by cell. */
PO_INLINE void find_live(Dealer *dealer, const Deal *deal, int16_t live[restrict PO_CELLS]) {
    po_copy_unblocked(&dealer->bits, &dealer->on_board, deal->cards, &dealer->live);
    po_count_stronger(&dealer->live, 0, live);
}

/* Deals a seat a combo from a range. Returns the range's mean weight over the combos that were
 * left, which is the factor for the deal's weight; if that is 0, nothing is dealt. */
PO_INLINE float deal_from_range(Dealer *dealer, const float *restrict range, int seat, Deal *deal) {
    int16_t left[PO_CELLS];
    float weights[PO_CELLS], in_lane[LANES] = {0}, total = 0;
    find_live(dealer, deal, left);
    for (int cell = 0; cell < PO_CELLS; cell++) weights[cell] = range[cell] * left[cell];
    for (int first = 0; first < PO_CELLS; first += LANES)
        for (int lane = 0; lane < LANES; lane++) in_lane[lane] += weights[first + lane];
    for (int lane = 0; lane < LANES; lane++) total += in_lane[lane];
    if (!(total > 0)) return 0;

    const int lane = pick(in_lane, LANES, 1, total * uniform(&dealer->random));
    const float target = in_lane[lane] * uniform(&dealer->random);
    const int cell = lane + LANES * pick(weights + lane, PO_CELLS / LANES, LANES, target);
    const int ranks = cell % PO_PADDED_PAIRS;
    const int suits = pick_suits(dealer, cell, left[cell]);

    const int cards_left = 52 - po_popcount(deal->cards);
    deal->cards |= (uint64_t)dealer->bits.high[ranks] << 16 * (suits / 4) |
                   (uint64_t)dealer->bits.low[ranks] << 16 * (suits % 4);
    deal->cell[seat] = cell;
    deal->strength[seat] = dealer->live.strength[suits][ranks];
    return total / combos_of(cards_left);
}

PO_INLINE void deal_at_random(Dealer *dealer, int seat, Deal *deal) {
    const int first = deal_card(&deal->cards, &dealer->random);
    const int second = deal_card(&deal->cards, &dealer->random);
    const int high = po_max(first, second), low = po_min(first, second);
    deal->cell[seat] = po_cell_of(high, low);
    deal->strength[seat] =
        dealer->on_board.strength[high % 4 * 4 + low % 4][po_rank_pair(high / 4, low / 4)];
}

/* Deals the seats that act after the one that decides, but for an opener. Returns those that are
 * still to be dealt, each from its range. */
PO_INLINE unsigned deal_later_seats(const po_shove_game *game, Dealer *dealer, int decider,
                                    Deal *deal) {
    unsigned with_ranges = (1u << decider) - 1;
    for (int seat = decider + 1; seat < game->seats; seat++) {
        if (game->opener_range && seat == game->seats - 1) with_ranges |= 1u << seat;
        else deal_at_random(dealer, seat, deal);
        deal->willing[seat] = uniform(&dealer->random);
    }
    return with_ranges;
}

/* Deals some seats the hands that they have opened, folded or gone all in with. Returns the factor
 * for the deal's weight. */
PO_INLINE float deal_from_ranges(const po_shove_game *game, Dealer *dealer, unsigned seats,
                                 unsigned all_in, Deal *deal) {
    float weight = 1;
    for (int seat = 0; seat < game->seats && weight > 0; seat++) {
        if (!(seats >> seat & 1)) continue;
        const int decision = po_decision(seat, all_in & ((1u << seat) - 1));
        const float *range = game->ranges + (2 * decision + (int)(all_in >> seat & 1)) * PO_CELLS;
        weight *= deal_from_range(dealer, seat == game->seats - 1 ? game->opener_range : range,
                                  seat, deal);
    }
    return weight;
}

PO_INLINE bool goes_all_in(const po_shove_game *game, const Deal *deal, int seat, unsigned all_in) {
    return game->strategy[po_decision(seat, all_in) * PO_CELLS + deal->cell[seat]] >
           deal->willing[seat];
}

/* Lets the seats from `first` on act, and returns all the seats that are then all in. */
PO_INLINE unsigned play_on(const po_shove_game *game, const Deal *deal, int first,
                           unsigned all_in) {
    for (int seat = first; seat < game->seats; seat++)
        all_in |= (unsigned)goes_all_in(game, deal, seat, all_in) << seat;
    return all_in;
}

/* Returns the ending when the seats that are all in show their hands. */
PO_INLINE size_t ending_of(const po_shove_game *game, const Deal *deal, unsigned all_in) {
    size_t ending = 0;
    for (int place = 0, best = 0; place < game->seats; place++) {
        const int seat = game->by_stack[place];
        if (!(all_in >> seat & 1)) continue;
        const int strength = deal->strength[seat];
        ending |= (size_t)(PO_LOSES + (strength >= best) + (strength > best)) << 2 * place;
        best = po_max(best, strength);
    }
    return ending;
}

/* Returns a seat's payoff if its hand has that strength. */
PO_INLINE float payoff_with(const po_shove_game *game, Deal *deal, unsigned all_in, int seat,
                            int strength) {
    deal->strength[seat] = strength;
    return game->payoffs[ending_of(game, deal, all_in) * (size_t)game->seats + (size_t)seat];
}

PO_INLINE bool is_first_with_its_strength(const Deal *deal, unsigned opponents, int seat) {
    for (int earlier = 0; earlier < seat; earlier++)
        if (opponents >> earlier & 1 && deal->strength[earlier] == deal->strength[seat])
            return false;
    return true;
}

/* Adds a step in the gain to each cell, once for each of its combos that is above `strength`. */
PO_INLINE void add_step(const po_live_combos *live, int strength, float step,
                        float *restrict gain) {
    int16_t stronger[PO_CELLS];
    if (step == 0) return;
    po_count_stronger(live, (int16_t)strength, stronger);
    for (int cell = 0; cell < PO_CELLS; cell++) gain[cell] += step * stronger[cell];
}

/* Finds, for each cell's live combos, how much better than their mean a decision's duels go. */
PO_INLINE void find_luck(const po_shove_game *game, Dealer *dealer, const Deal *deal, int seat,
                         unsigned all_in, float luck[restrict PO_CELLS]) {
    const int decision = po_decision(seat, all_in);
    const float *means = game->duel_means + decision * PO_CELLS;
    int16_t live[PO_CELLS];
    float losing = 0;
    find_live(dealer, deal, live);
    for (int rival = 0; rival < game->seats; rival++) {
        const po_duel_stakes stakes = game->stakes[decision * game->seats + rival];
        if (stakes.swing == 0 && stakes.losing == 0) continue;
        if (rival > seat && !goes_all_in(game, deal, rival, 1u << seat)) continue;
        losing += stakes.losing;
        add_step(&dealer->live, deal->strength[rival], stakes.swing, luck);
    }
    for (int cell = 0; cell < PO_CELLS; cell++) luck[cell] += (losing - means[cell]) * live[cell];
}

/* Finds what going all in gains over folding in a whole deal, for each cell's live combos. */
PO_INLINE void find_gain(const po_shove_game *game, Dealer *dealer, Deal *deal, int seat,
                         unsigned all_in, int16_t live[restrict PO_CELLS],
                         float gain[restrict PO_CELLS]) {
    const float folding = payoff_with(game, deal, play_on(game, deal, seat + 1, all_in), seat, 1);
    const unsigned playing = play_on(game, deal, seat + 1, all_in | 1u << seat);
    const unsigned opponents = playing & ~(1u << seat);
    find_live(dealer, deal, live);
    const float with_the_worst = payoff_with(game, deal, playing, seat, 1) - folding;
    for (int cell = 0; cell < PO_CELLS; cell++) gain[cell] = with_the_worst * live[cell];
    for (int other = 0; other < game->seats; other++) {
        if (!(opponents >> other & 1) || !is_first_with_its_strength(deal, opponents, other))
            continue;
        const int strength = deal->strength[other];
        const float losing = payoff_with(game, deal, playing, seat, strength - 1);
        const float tying = payoff_with(game, deal, playing, seat, strength);
        const float winning = payoff_with(game, deal, playing, seat, strength + 1);
        add_step(&dealer->live, strength - 1, tying - losing, gain);
        add_step(&dealer->live, strength, winning - tying, gain);
    }
}

/* The luck is found before any second range is dealt, as its mean is known only until then. */
PO_INLINE void sample_decision(const po_shove_game *game, Dealer *dealer, int seat, unsigned all_in,
                               po_gain_sums *restrict sums) {
    Deal deal = {.cards = dealer->board};
    const unsigned with_ranges = deal_later_seats(game, dealer, seat, &deal);
    const unsigned in_the_pot = all_in ? all_in : with_ranges >> seat << seat;
    const float first_weight = deal_from_ranges(game, dealer, in_the_pot, all_in, &deal);
    if (!(first_weight > 0)) return;
    float luck[PO_CELLS] = {0}, gain[PO_CELLS] = {0};
    if (po_popcount(in_the_pot) <= 1) find_luck(game, dealer, &deal, seat, all_in, luck);
    const float luck_weight = first_weight * combos_of(47 - 2 * (game->seats - 1)) /
                              combos_of(52 - po_popcount(deal.cards));

    int16_t live[PO_CELLS] = {0};
    const float weight =
        first_weight * deal_from_ranges(game, dealer, with_ranges & ~in_the_pot, all_in, &deal);
    if (weight > 0) find_gain(game, dealer, &deal, seat, all_in, live, gain);

    for (int cell = 0; cell < PO_CELLS; cell++) {
        const float cell_weight = weight * live[cell];
        const float cell_gain = weight * gain[cell] - luck_weight * luck[cell];
        sums->weight[cell] += cell_weight;
        sums->gain[cell] += cell_gain;
        sums->weight_squared[cell] += cell_weight * cell_weight;
        sums->weight_gain[cell] += cell_weight * cell_gain;
        sums->gain_squared[cell] += cell_gain * cell_gain;
    }
}

PO_INLINE void po_sample_gains_body(const po_shove_game *game, const float *rates, size_t boards,
                                    uint64_t seed, po_gain_sums *sums) {
    Dealer dealer = {.bits = po_list_rank_bits(), .random = seed};
    float due[PO_MAX_DECISIONS]; /* a decision is sampled whenever this reaches 1 */
    for (int decision = 0; decision < PO_MAX_DECISIONS; decision++)
        due[decision] = uniform(&dealer.random);
    for (size_t board = 0; board < boards; board++) {
        dealer.board = 0;
        const po_hand cards = deal_board(game->table, &dealer.board, &dealer.random);
        po_rank_live_combos(game->table, cards, &dealer.on_board);
        for (int seat = 0; seat < game->seats; seat++)
            for (unsigned all_in = 0; all_in < 1u << seat; all_in++) {
                const int decision = po_decision(seat, all_in);
                if ((due[decision] += rates[decision]) < 1) continue;
                due[decision] -= 1;
                sample_decision(game, &dealer, seat, all_in, &sums[decision]);
            }
    }
}

PO_TWO_PATHS(po_sample_gains,
             (const po_shove_game *game, const float *rates, size_t boards, uint64_t seed,
              po_gain_sums *sums),
             (game, rates, boards, seed, sums))

/* Deals a seat two cards at random, for a whole hand. */
static void deal_hole(Deal *deal, int seat, int hole[2], uint64_t *random) {
    for (int i = 0; i < 2; i++) hole[i] = deal_card(&deal->cards, random);
    deal->cell[seat] = po_cell_of(hole[0], hole[1]);
    deal->willing[seat] = uniform(random);
}

void po_count_endings(const po_shove_game *game, size_t deals, uint64_t seed, uint32_t *counts) {
    const po_table *table = game->table;
    const float *opener_range = game->opener_range;
    const int last = game->seats - 1;
    float heaviest = 0;
    for (int cell = 0; opener_range && cell < PO_CELLS; cell++)
        heaviest = opener_range[cell] > heaviest ? opener_range[cell] : heaviest;
    for (size_t attempt = 0; attempt < deals; attempt++) {
        Deal deal = {.cards = 0};
        int hole[PO_MAX_SHOVE_SEATS][2];
        deal_hole(&deal, last, hole[last], &seed);
        if (opener_range && opener_range[deal.cell[last]] <= heaviest * uniform(&seed)) continue;
        for (int seat = 0; seat < last; seat++) deal_hole(&deal, seat, hole[seat], &seed);
        const unsigned all_in = play_on(game, &deal, 0, 0);
        const po_hand board = deal_board(table, &deal.cards, &seed);
        for (int seat = 0; seat <= last; seat++) {
            const po_hand six = po_join(board, po_card(table, hole[seat][0]));
            deal.strength[seat] = po_lookup(table, po_join(six, po_card(table, hole[seat][1])), 7);
        }
        counts[ending_of(game, &deal, all_in)]++;
    }
}
