/* Exact equity in any game, by enumeration: deal every seat every way, then sum over the groups and
 * textures of boards in kernels/boards.h.
 *
 * Deals are ordered like an odometer, and a slice of the job is a run of them. A seat's digit is
 * the index of its holding (a hand in its list), or of its set of missing cards in colex order. Of
 * the deals that differ only by isomorphic suits, one is played for all.
 */
#include <stdlib.h>
#include <string.h>

#include "exact.h"
#include "last_seat.h"
#include "pairing.h"

/* A prepared hole has what is worked out once for a seat's hole cards, in one ranking. */
typedef struct {
    uint64_t key, pairs[PO_MAX_PAIRS];
    int pair_count;
    uint16_t with_three[13 * 13 * 13]; /* by three board ranks: the best hand plus one, or 0 */
} PreparedHole;

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
    const uint32_t *first, *last;
    bool has_runouts;        /* or else there is one board, and it is complete */
    po_last_seat *last_seat; /* or NULL, to deal it hand by hand like the rest */
    po_pairing *pairing;     /* for two boards, or NULL */
    /* The deal so far. */
    unsigned suited[4][PO_MAX_SEATS]; /* the ranks of the hole cards, by suit */
    size_t index[PO_MAX_SEATS];
    int high[PO_MAX_SEATS], low[PO_MAX_SEATS]; /* when the board is complete */
    PreparedHole for_high[PO_MAX_SEATS], for_low[PO_MAX_SEATS];
    /* The deal's results. */
    double weight, runouts;
    po_share share[PO_MAX_SEATS];
} Dealer;

static void prepare(const po_rules *rules, const po_table *table, uint64_t hole,
                    PreparedHole *prepared) {
    prepared->key = po_key_of(table, hole);
    if (!rules->two_play) return;
    prepared->pair_count = po_pair_keys(table, hole, prepared->pairs);
    memset(prepared->with_three, 0, sizeof prepared->with_three);
}

/* Returns a seat's strength on a group's boards if it makes no flush. */
PO_INLINE int strength_by_ranks(bool two_play, int hole, const po_table *table,
                                PreparedHole *prepared, const po_board_group *group) {
    if (!two_play) return po_lookup_ranks(table, group->key + prepared->key, hole + 5);
    const int *rank = group->rank;
    int best = 1;
    for (int x = 2; x < 5; x++)
        for (int y = 1; y < x; y++)
            for (int z = 0; z < y; z++) {
                uint16_t *known = &prepared->with_three[(rank[x] * 13 + rank[y]) * 13 + rank[z]];
                if (!*known) {
                    const uint64_t three = po_rank_key(table, rank[x]) +
                                           po_rank_key(table, rank[y]) +
                                           po_rank_key(table, rank[z]);
                    *known = (uint16_t)(1 + po_best_pair(table, prepared->pairs,
                                                         prepared->pair_count, three));
                }
                best = po_max(best, *known);
            }
    return best - 1;
}

PO_INLINE int strength_on_texture(const po_table *table, bool two_play, unsigned suited, int plain,
                                  unsigned board) {
    if (two_play) return po_max(plain, po_two_play_flush(table, suited, board));
    const int flush = table->flush[suited | board];
    return flush ? flush : plain;
}

static void record_categories(const Dealer *dealer, const int *strength, double weight) {
    for (int s = 0; s < dealer->spot->seats; s++)
        po_record_category(dealer->tally, dealer->spot->rules.high, s, strength[s], weight);
}

/* Returns the focus seat's share of the pot in one showdown. */
static double focus_share(const Dealer *dealer, const int *high, unsigned low) {
    po_share share[PO_MAX_SEATS];
    memset(share, 0, (size_t)dealer->spot->seats * sizeof *share);
    po_award_pot(high, dealer->spot->seats, low, 1, share);
    return po_pots_won(&share[dealer->tally->focus]);
}

/* Records the outcomes of a group's textures. `lows` is NULL unless the pot is split. */
static void record_finishing_orders(const po_boards *boards, const po_board_group *group,
                                    const uint32_t *finishing_order, const int *lows) {
    const Dealer *dealer = boards->context;
    const uint32_t low =
        lows ? po_finishing_order(&dealer->tally->pots, dealer->spot->seats, lows) : 0;
    if (dealer->pairing) po_add_finishing_orders(dealer->pairing, boards, group, finishing_order);
    else
        for (int t = 0; t < group->textures; t++)
            po_record_outcome(dealer->tally, finishing_order[t], low,
                              dealer->weight * group->texture[t].ways);
}

/* Plays the deal on each texture of a group of boards. `simple` is a constant that promises
 * po_is_simple_showdown. */
PO_INLINE void show_down_group(const po_boards *boards, const po_board_group *group, int seats,
                               bool simple, bool has_side_pots) {
    Dealer *dealer = boards->context;
    const po_rules *rules = &dealer->spot->rules;
    const po_table *table = rules->high;
    const bool two_play = !simple && rules->two_play;
    int plain[PO_MAX_SEATS], strength[PO_MAX_SEATS], lows[PO_MAX_SEATS];
    unsigned low = 0;
    double focus[PO_MAX_TEXTURES];
    uint32_t finishing_order[PO_MAX_TEXTURES];
    for (int s = 0; s < seats; s++)
        plain[s] = strength_by_ranks(two_play, rules->hole, table, &dealer->for_high[s], group);
    if (!simple && rules->low) {
        for (int s = 0; s < seats; s++)
            lows[s] =
                strength_by_ranks(two_play, rules->hole, rules->low, &dealer->for_low[s], group);
        low = po_winners(lows, seats);
    }
    for (int t = 0; t < group->textures; t++) {
        const po_texture texture = group->texture[t]; /* the first has no ranks, and so no flush */
        for (int s = 0; s < seats; s++)
            strength[s] = strength_on_texture(table, two_play, dealer->suited[texture.suit][s],
                                              plain[s], texture.ranks);
        po_award_pot(strength, seats, low, texture.ways, dealer->share);
        if (has_side_pots)
            po_award_side_pots(dealer->tally, seats, strength, !simple && rules->low ? lows : NULL,
                               dealer->weight * texture.ways);
        if (!simple && dealer->tally->categories)
            record_categories(dealer, strength, dealer->weight * texture.ways);
        if (!simple && dealer->tally->next_card)
            focus[t] = dealer->weight * focus_share(dealer, strength, low);
        if (!simple && dealer->tally->outcomes)
            finishing_order[t] = po_finishing_order(&dealer->tally->pots, seats, strength);
    }
    if (!simple && dealer->tally->outcomes)
        record_finishing_orders(boards, group, finishing_order, rules->low ? lows : NULL);
    if (!simple && dealer->tally->next_card)
        po_credit_runouts(boards, group, dealer->tally, focus, dealer->weight);
}

static void visit_board_group(const po_boards *boards, const po_board_group *group) {
    const Dealer *dealer = boards->context;
    const int seats = dealer->spot->seats;
    /* Constants let the compiler unroll the common cases and drop their tests. */
    const bool has_side_pots = dealer->tally->side;
    if (!po_is_simple_showdown(dealer->spot, dealer->tally))
        show_down_group(boards, group, seats, false, has_side_pots);
    else if (seats == 2) show_down_group(boards, group, 2, true, false);
    else if (seats == 3 && !has_side_pots) show_down_group(boards, group, 3, true, false);
    else if (seats == 3) show_down_group(boards, group, 3, true, true);
    else show_down_group(boards, group, seats, true, has_side_pots);
}

/* Returns the fewest board cards of a suit with which some seat makes a flush. */
static int board_cards_for_flush(const Dealer *dealer, int suit) {
    int held = 0;
    for (int s = 0; s < dealer->spot->seats; s++)
        held = po_max(held, po_popcount(dealer->suited[suit][s]));
    if (dealer->spot->rules.two_play) return held >= 2 ? 3 : 6;
    return po_max(3, 5 - held);
}

static void begin_deal(Dealer *dealer, int isomorphic_suits, double weight) {
    const po_spot *spot = dealer->spot;
    dealer->weight = spot->isomorphic_suits
                         ? weight * po_suit_permutations(spot->isomorphic_suits) /
                               po_suit_permutations(isomorphic_suits)
                         : weight;
    memset(dealer->share, 0, (size_t)spot->seats * sizeof *dealer->share);
}

static void count_last_seat(Dealer *dealer, uint64_t deck, int isomorphic_suits, double weight) {
    double hands;
    begin_deal(dealer, isomorphic_suits, weight);
    const po_deal deal = {dealer->high, dealer->low, deck, dealer->weight};
    po_count_last_seat(dealer->last_seat, &deal, dealer->share, &hands);
    po_record_deal(dealer->tally, dealer->spot->seats, dealer->index, dealer->share, hands,
                   dealer->weight);
}

static void run_out(Dealer *dealer, uint64_t board, uint64_t deck, int isomorphic_suits) {
    po_boards boards = {.table = dealer->spot->rules.high,
                        .board = board,
                        .deck = deck,
                        .isomorphic_suits = isomorphic_suits,
                        .parts = 1,
                        .visit = visit_board_group,
                        .context = dealer};
    for (int suit = 0; suit < 4; suit++) boards.need[suit] = board_cards_for_flush(dealer, suit);
    po_each_board_group(&boards);
}

static void show_down_river(Dealer *dealer) {
    const po_tally *tally = dealer->tally;
    const int seats = dealer->spot->seats;
    const int *high = dealer->high, *low = dealer->spot->rules.low ? dealer->low : NULL;
    po_award_pot(high, seats, low ? po_winners(low, seats) : 0, 1, dealer->share);
    if (tally->side) po_award_side_pots(tally, seats, high, low, dealer->weight);
    if (tally->categories) record_categories(dealer, high, dealer->weight);
    if (tally->outcomes)
        po_record_outcome(tally, po_finishing_order(&tally->pots, seats, high),
                          low ? po_finishing_order(&tally->pots, seats, low) : 0, dealer->weight);
}

static void show_down(Dealer *dealer, uint64_t deck, int isomorphic_suits, double weight) {
    const po_spot *spot = dealer->spot;
    begin_deal(dealer, isomorphic_suits, weight);
    if (dealer->has_runouts)
        run_out(dealer, spot->board, deck, dealer->tally->next_card ? 0 : isomorphic_suits);
    else show_down_river(dealer);
    po_record_deal(dealer->tally, spot->seats, dealer->index, dealer->share, dealer->runouts,
                   dealer->weight);
}

/* Plays the deal on two boards. By itself each board runs out as if the other were dead, so the
 * sums are the means of the two. */
static void show_down_two_boards(Dealer *dealer, uint64_t deck, int isomorphic_suits,
                                 double weight) {
    const po_spot *spot = dealer->spot;
    const uint64_t board[2] = {spot->board, spot->second_board};
    for (int b = 0; b <= (board[0] != board[1]); b++) {
        const double runouts = PO_CHOOSE[5 - po_popcount(board[b])][po_popcount(deck)];
        begin_deal(dealer, isomorphic_suits, weight * (dealer->runouts / runouts));
        run_out(dealer, board[b], deck, 0);
        po_record_deal(dealer->tally, spot->seats, dealer->index, dealer->share, runouts,
                       dealer->weight);
    }
    po_pair_runouts(dealer->pairing, dealer->tally, dealer->weight);
}

/* These bits say whether the digits so far equal those of the slice's first and last deal. */
enum { AT_FIRST = 1, AT_LAST = 2 };

static void deal_seat(Dealer *dealer, int s, uint64_t deck, int isomorphic_suits, double weight,
                      int bounds);

PO_INLINE void give_hole_cards(Dealer *dealer, int s, uint32_t digit, uint64_t cards, uint64_t deck,
                               int isomorphic_suits, double weight, int bounds) {
    const po_spot *spot = dealer->spot;
    const po_rules *rules = &spot->rules;
    if ((cards & ~deck) ||
        (isomorphic_suits = po_isomorphic_suits_after(isomorphic_suits, cards)) < 0)
        return;
    const uint64_t hole = spot->seat[s].known | cards;
    dealer->index[s] = digit;
    if (dealer->has_runouts) {
        for (int suit = 0; suit < 4; suit++) dealer->suited[suit][s] = po_in_suit(hole, suit);
        prepare(rules, rules->high, hole, &dealer->for_high[s]);
        if (rules->low) prepare(rules, rules->low, hole, &dealer->for_low[s]);
    } else {
        dealer->high[s] = po_best_strength(rules->high, rules->two_play, hole, spot->board);
        if (rules->low)
            dealer->low[s] = po_best_strength(rules->low, rules->two_play, hole, spot->board);
    }
    bounds &= (digit == dealer->first[s] ? AT_FIRST : 0) | (digit == dealer->last[s] ? AT_LAST : 0);
    if (dealer->last_seat && s + 2 == spot->seats)
        count_last_seat(dealer, deck & ~cards, isomorphic_suits, weight);
    else if (s + 1 < spot->seats)
        deal_seat(dealer, s + 1, deck & ~cards, isomorphic_suits, weight, bounds);
    else if (dealer->pairing) show_down_two_boards(dealer, deck & ~cards, isomorphic_suits, weight);
    else show_down(dealer, deck & ~cards, isomorphic_suits, weight);
}

/* Returns the set of `size` cards of the deck that has the given place in colex order, or 0 past
 * the end. */
static uint64_t nth_set(uint64_t deck, int size, uint64_t place) {
    uint64_t set = 0;
    if (place >= po_choose(po_popcount(deck), size)) return 0;
    while (size) {
        const uint64_t top = UINT64_C(1) << po_highest_bit(deck);
        const uint64_t without = po_choose(po_popcount(deck ^= top), size);
        if (place >= without) place -= without, set |= top, size--;
    }
    return set;
}

static void deal_seat(Dealer *dealer, int s, uint64_t deck, int isomorphic_suits, double weight,
                      int bounds) {
    const po_seat *seat = &dealer->spot->seat[s];
    uint32_t digit = bounds & AT_FIRST ? dealer->first[s] : 0;
    const uint32_t last = bounds & AT_LAST ? dealer->last[s] : UINT32_MAX;
    if (seat->count) {
        for (; digit <= last && digit < seat->count; digit++)
            give_hole_cards(dealer, s, digit, seat->holdings[digit], deck, isomorphic_suits,
                            weight * seat->weights[digit], bounds);
    } else if (seat->missing) {
        uint64_t set =
            digit ? nth_set(deck, seat->missing, digit) : po_with_lowest(0, deck, seat->missing);
        for (; digit <= last && set; digit++, set = po_next_set(set, deck)) {
            uint8_t cards[52];
            const double hand_weight =
                seat->unlisted_range ? (po_list_cards(set, cards), po_unlisted_weight(seat, cards))
                                     : 1;
            if (hand_weight > 0)
                give_hole_cards(dealer, s, digit, set, deck, isomorphic_suits, weight * hand_weight,
                                bounds);
        }
    } else {
        give_hole_cards(dealer, s, 0, 0, deck, isomorphic_suits, weight, bounds);
    }
}

static void deal_all(Dealer *dealer, const po_spot *spot, const uint32_t *first,
                     const uint32_t *last, const po_tally *tally) {
    dealer->spot = spot, dealer->tally = tally;
    dealer->first = first, dealer->last = last;
    dealer->has_runouts = po_to_come(spot) || spot->two_boards;
    dealer->runouts = po_runout_count(spot);
    deal_seat(dealer, 0, spot->deck, spot->isomorphic_suits, 1, AT_FIRST | AT_LAST);
}

bool po_enumerate(const po_spot *spot, const uint32_t *first, const uint32_t *last,
                  bool last_at_once, const po_tally *tally) {
    Dealer *dealer = malloc(sizeof *dealer); /* 90 KB, of which most games touch little */
    if (!dealer) return false;
    dealer->last_seat = last_at_once ? po_new_last_seat(spot, tally) : NULL;
    dealer->pairing = spot->two_boards ? po_new_pairing(spot) : NULL;
    const bool ready =
        (!last_at_once || dealer->last_seat) && (!spot->two_boards || dealer->pairing);
    if (ready) deal_all(dealer, spot, first, last, tally);
    free(dealer->last_seat);
    free(dealer->pairing);
    free(dealer);
    return ready;
}

bool po_equity_rows(const po_rules *rules, uint64_t deck, int seats, const uint8_t *cards,
                    size_t rows, int width, po_cell *cells) {
    const uint32_t digits[PO_MAX_SEATS] = {0};
    po_spot spot = {.rules = *rules, .seats = seats};
    Dealer *dealer = malloc(sizeof *dealer);
    if (!dealer) return false;
    dealer->last_seat = NULL, dealer->pairing = NULL;
    for (size_t row = 0; row < rows; row++, cards += width, cells += seats) {
        spot.board =
            po_read_set(rules->high, cards + seats * rules->hole, width - seats * rules->hole) &
            PO_DECK;
        spot.deck = deck & ~spot.board;
        for (int s = 0; s < seats; s++)
            spot.deck &=
                ~(spot.seat[s].known =
                      po_read_set(rules->high, cards + s * rules->hole, rules->hole) & PO_DECK);
        const po_tally tally = {.seat = cells, .focus = -1};
        if (rules->hole == 2 && !rules->low) po_play_known(&spot, &tally);
        else deal_all(dealer, &spot, digits, digits, &tally);
    }
    free(dealer);
    return true;
}
