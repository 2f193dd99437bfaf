/* Deals the ranges of 32 deals at once, one in each SIMD lane. A holding is one hand in a range's
 * list.
 *
 * A deal's chance must be the product of its holdings' weights, among the deals in which no card is
 * used twice. With each of these methods, a lane's deal times its weight has that chance.
 *
 * - From pools, by rejection sampling: read every seat from its pool, and keep the lanes with no
 *   clash.
 * - Seat by seat, by sequential importance sampling, for ranges that nearly always clash: draw each
 *   seat from the holdings still possible, and weigh the deal by its true chance over the chance of
 *   drawing it.
 * - From an unlisted range, which is too wide to list, by a weighted form of rejection sampling:
 *   deal a fixed number of candidates from the cards left, reject those outside the range, take one
 *   of the rest by weight, and weigh the deal by their total weight.
 *
 * After either of the first two, a Markov chain moves on by Metropolis steps: each seat in turn is
 * offered a new holding from its pool, which it takes unless that clashes. This leaves a fair deal
 * fair, and costs far less than a new one.
 */
#ifndef PO_DEALING_H
#define PO_DEALING_H

#include "lanes.h"

/* When dealing seat by seat, a list is seen through a random window of up to this size, which keeps
 * the weights right on average. */
enum { WIDEST_WINDOW = 2048 };

/* A dealer has the hands of the ranges in each lane. A "list" is a seat that lists holdings. */
typedef struct {
    po_card_row held[52];
    po_card_row unlisted_hands[PO_MAX_SEATS][PO_MAX_HOLE]; /* by seat */
    uint32_t holding[PO_MAX_SEATS][PO_LANES]; /* by list; kept up only if it is needed */
    double start_weight[PO_LANES];            /* of its chain; 0 in a lane with no deal */
    double weight[PO_LANES];                  /* of its present deal */
    po_taken taken, fixed;                    /* with and without the hands */
    const po_spot *spot;
    const po_sampling *sampling;
    uint64_t random, tries;
    int lists, list[PO_MAX_SEATS];    /* the seats that list holdings */
    int first_row[PO_MAX_SEATS + 1];  /* by list, in `held` */
    bool equal_weights;               /* whether a lane keeps its weight from deal to deal */
    bool deals_from_deck;             /* whether it deals more than the lists, and needs `taken` */
    size_t next_offset[PO_MAX_SEATS]; /* by list, in its pool */
    size_t next_window[PO_MAX_SEATS]; /* by list, if it is dealt seat by seat */
    /* The last try read the pools at `offset`, and `spare` has its legal lanes that are not used
     * yet. */
    size_t offset[PO_MAX_SEATS];
    uint32_t spare;
} po_dealer;

PO_INLINE const po_pool *pool_of(const po_dealer *dealer, int list) {
    return &dealer->sampling->seat[dealer->list[list]].pool;
}

PO_INLINE size_t random_place(po_dealer *dealer, int list) {
    uint64_t word = po_random(&dealer->random);
    return po_random_below(&word, pool_of(dealer, list)->size);
}

PO_STATIC void po_begin_dealing(po_dealer *dealer, const po_spot *spot,
                                const po_sampling *sampling) {
    uint8_t gone[52];
    memset(dealer, 0, sizeof *dealer);
    dealer->spot = spot, dealer->sampling = sampling;
    dealer->random = sampling->seed, dealer->tries = sampling->tries;
    dealer->fixed.count = po_list_cards(~spot->deck, gone);
    for (int i = 0; i < dealer->fixed.count; i++)
        po_store(&dealer->fixed.row[i], po_bytes_of(gone[i]));
    dealer->equal_weights = true;
    dealer->deals_from_deck =
        (po_to_come(spot) || po_second_to_come(spot)) && !sampling->shares_strength_table;
    for (int s = 0; s < spot->seats; s++) {
        dealer->equal_weights &=
            !sampling->seat[s].pool.ratio && sampling->seat[s].dealing != PO_FROM_UNLISTED_RANGE;
        dealer->deals_from_deck |= spot->seat[s].missing > 0;
        if (!spot->seat[s].count) continue;
        dealer->first_row[dealer->lists + 1] =
            dealer->first_row[dealer->lists] + spot->rules.hole - po_popcount(spot->seat[s].known);
        dealer->list[dealer->lists++] = s;
    }
    for (int list = 0; list < dealer->lists; list++)
        dealer->next_offset[list] = random_place(dealer, list);
}

/* Reads a list's rows from a random place in its pool, and returns that place. The next place is
 * chosen now, so that its cards are in the cache when they are wanted. */
PO_INLINE size_t read_pool(po_dealer *dealer, int list, int width, po_vector *rows) {
    const po_pool *pool = pool_of(dealer, list);
    const size_t offset = dealer->next_offset[list];
    const size_t next = dealer->next_offset[list] = random_place(dealer, list);
    for (int row = 0; row < width; row++) {
        const uint8_t *cards = pool->cards + (size_t)row * (pool->size + PO_LANES);
        rows[row] = po_load(cards + offset);
        po_prefetch(cards + next);
        po_prefetch(cards + next + PO_LANES - 1);
    }
    return offset;
}

/* Marks the lanes in which one of `width` rows has the card of one of `count` others. */
PO_INLINE po_vector find_clashes(const po_vector *rows, int width, const po_card_row *others,
                                 int count, bool two_cards) {
    po_vector clash = po_bytes_of(0);
    for (int first = 0; first < count; first += 1 + two_cards) {
        po_vector found = po_bytes_of(0);
        for (int other = first; other <= first + two_cards; other++)
            for (int row = 0; row < width; row++)
                found = po_or(found, po_bytes_equal(rows[row], po_load(&others[other])));
        clash = po_or(clash, found);
    }
    return clash;
}

/* Returns how many cards a list's holdings have. `two_cards` is a constant that promises two. */
PO_INLINE int width_of(const po_dealer *dealer, int list, bool two_cards) {
    return two_cards ? 2 : dealer->first_row[list + 1] - dealer->first_row[list];
}

/* Reads every list from its pool, and returns a bit for each lane with no clash. */
PO_INLINE uint32_t try_deal(po_dealer *dealer, bool two_cards) {
    po_card_row earlier[52];
    po_vector clash = po_bytes_of(0), rows[PO_MAX_HOLE];
    for (int list = 0; list < dealer->lists; list++) {
        const int first = dealer->first_row[list], width = width_of(dealer, list, two_cards);
        dealer->offset[list] = read_pool(dealer, list, width, rows);
        clash = po_or(clash, find_clashes(rows, width, earlier, first, two_cards));
        if (list > 4 && po_sign_bits(clash) == UINT32_MAX) return 0;
        for (int row = 0; row < width; row++) po_store(&earlier[first + row], rows[row]);
    }
    return ~po_sign_bits(clash);
}

/* Fills lanes by rejection sampling, and returns how many it filled before its tries ran out. */
PO_INLINE int deal_by_rejection(po_dealer *dealer, int lanes, bool two_cards) {
    for (int lane = 0; lane < lanes; lane++, dealer->spare &= dealer->spare - 1) {
        for (; !dealer->spare; dealer->tries -= PO_LANES) {
            if (dealer->tries < PO_LANES) return lane;
            dealer->spare = try_deal(dealer, two_cards);
        }
        for (int list = 0; list < dealer->lists; list++) {
            const po_pool *pool = pool_of(dealer, list);
            const size_t at = dealer->offset[list] + (size_t)po_lowest_bit(dealer->spare);
            dealer->holding[list][lane] = pool->holding[at];
            for (int row = 0; row < width_of(dealer, list, two_cards); row++)
                dealer->held[dealer->first_row[list] + row].card[lane] =
                    pool->cards[(size_t)row * (pool->size + PO_LANES) + at];
        }
    }
    return lanes;
}

/* Offers one list a new holding in each lane, and keeps the old one where that clashes. */
PO_INLINE void metropolis_step(po_dealer *dealer, int list, bool two_cards) {
    const po_pool *pool = pool_of(dealer, list);
    const int width = width_of(dealer, list, two_cards);
    po_card_row *current = dealer->held + dealer->first_row[list];
    const int after = dealer->first_row[dealer->lists] - dealer->first_row[list + 1];
    po_vector rows[PO_MAX_HOLE];
    const size_t offset = read_pool(dealer, list, width, rows);
    const po_vector clash =
        po_or(find_clashes(rows, width, current + width, after, two_cards),
              find_clashes(rows, width, dealer->held, dealer->first_row[list], two_cards));
    for (int row = 0; row < width; row++)
        po_store(&current[row], po_select(clash, po_load(&current[row]), rows[row]));
    if (!pool->ratio) return;
    uint32_t offered[PO_LANES], *holding = dealer->holding[list];
    int8_t keeps[PO_LANES];
    po_store(keeps, clash);
    const uint32_t *from = pool->holding + offset;
    EACH_LANE
        offered[lane] =
            from[lane] ^ ((from[lane] ^ holding[lane]) & (keeps[lane] ? UINT32_MAX : 0));
    EACH_LANE
        holding[lane] = offered[lane];
}

/* Sets each lane's importance weight, which makes up for pools that only approximate their
 * weights. */
PO_STATIC void weigh_by_ratios(po_dealer *dealer) {
    memcpy(dealer->weight, dealer->start_weight, sizeof dealer->weight);
    for (int list = 0; list < dealer->lists; list++) {
        const double *ratio = pool_of(dealer, list)->ratio;
        const size_t count = dealer->spot->seat[dealer->list[list]].count;
        if (ratio)
            EACH_LANE
                dealer->weight[lane] *=
                    dealer->holding[list][lane] < count ? ratio[dealer->holding[list][lane]] : 0;
    }
}

/* Returns where a list's window starts. As with a pool, the next start is chosen now, so that its
 * first holdings are in the cache when they are wanted. */
PO_INLINE size_t open_window(po_dealer *dealer, int list) {
    const po_seat *seat = &dealer->spot->seat[dealer->list[list]];
    const double *proposal = dealer->sampling->seat[dealer->list[list]].proposal;
    const size_t start = dealer->next_window[list];
    uint64_t word = po_random(&dealer->random);
    const size_t next = dealer->next_window[list] = po_random_below(&word, seat->count);
    for (size_t at = next; at < next + 64 && at < seat->count; at += 8)
        po_prefetch(seat->holdings + at), po_prefetch(proposal + at);
    return start;
}

/* Draws one seat, and returns the factor by which that changes the chain's weight. Like a
 * Metropolis step, it aims at the holdings' shares of their pool. */
PO_INLINE double draw_seat(po_dealer *dealer, int list, int lane, uint64_t *used) {
    const po_seat *seat = &dealer->spot->seat[dealer->list[list]];
    const po_seat_dealing *dealing = &dealer->sampling->seat[dealer->list[list]];
    const double *proposal = dealing->proposal;
    const size_t size =
        (size_t)po_min(po_min(dealing->candidates, WIDEST_WINDOW), (int)seat->count);
    const size_t start = open_window(dealer, list), end = start + size;
    const uint64_t gone = *used, *holdings = seat->holdings;
    uint32_t open[WIDEST_WINDOW + 1], count = 0;
    for (size_t at = start; at < end && at < seat->count; at++)
        open[count] = (uint32_t)at, count += !(holdings[at] & gone);
    for (size_t at = 0; at + seat->count < end; at++)
        open[count] = (uint32_t)at, count += !(holdings[at] & gone);
    if (!count) return 0;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) total += proposal[open[i]];
    double left = total * po_uniform(&dealer->random);
    uint32_t chosen = 0;
    while (chosen + 1 < count && (left -= proposal[open[chosen]]) >= 0) chosen++;
    const uint32_t index = dealer->holding[list][lane] = open[chosen];
    uint64_t cards = holdings[index] & PO_DECK;
    *used |= cards;
    for (int row = dealer->first_row[list]; row < dealer->first_row[list + 1] && cards;
         row++, cards &= cards - 1)
        dealer->held[row].card[lane] = (uint8_t)po_card_at(po_lowest_bit(cards));
    const double ratio = dealing->pool.ratio ? dealing->pool.ratio[index] : 1;
    return total * seat->weights[index] / (ratio * proposal[index]);
}

/* Deals each lane by importance sampling. A dead end is a sample too, of weight 0. */
PO_INLINE void deal_seat_by_seat(po_dealer *dealer, int lanes) {
    for (int list = 0; list < dealer->lists; list++)
        open_window(dealer, list); /* which makes the first start a random one */
    EACH_LANE {
        uint64_t used = 0;
        double weight = lane < lanes;
        for (int list = 0; list < dealer->lists && weight > 0; list++)
            weight *= draw_seat(dealer, list, lane, &used);
        dealer->start_weight[lane] = weight;
    }
}

/* Deals one seat from its unlisted range. Weighted reservoir sampling picks among the
 * candidates. */
PO_INLINE void deal_unlisted_range(po_dealer *dealer, int s) {
    const po_seat *seat = &dealer->spot->seat[s];
    double total[PO_LANES] = {0};
    for (int candidate = 0; candidate < dealer->sampling->seat[s].candidates; candidate++) {
        po_card_row rows[PO_MAX_HOLE];
        po_taken sorted;
        double weight[PO_LANES];
        sorted.count = 0;
        po_deal_rows(&dealer->random, &dealer->taken, seat->missing, rows);
        for (int row = 0; row < seat->missing; row++) po_mark_taken(&sorted, &rows[row]);
        EACH_LANE {
            uint8_t cards[PO_MAX_HOLE];
            for (int row = 0; row < seat->missing; row++) cards[row] = sorted.row[row].card[lane];
            weight[lane] = po_unlisted_weight(seat, cards);
        }
        EACH_LANE {
            total[lane] += weight[lane];
            if (weight[lane] > 0 && po_uniform(&dealer->random) * total[lane] < weight[lane])
                for (int row = 0; row < seat->missing; row++)
                    dealer->unlisted_hands[s][row].card[lane] = rows[row].card[lane];
        }
    }
    EACH_LANE
        dealer->weight[lane] *= total[lane];
    for (int row = 0; row < seat->missing; row++)
        po_mark_taken(&dealer->taken, &dealer->unlisted_hands[s][row]);
}

/* Takes the listed hands out of each lane's deck, and deals the unlisted ranges from the rest. */
PO_STATIC void complete_deals(po_dealer *dealer) {
    if (!dealer->deals_from_deck) return;
    dealer->taken.count = dealer->fixed.count;
    for (int row = 0; row < dealer->fixed.count; row++)
        po_store(&dealer->taken.row[row], po_load(&dealer->fixed.row[row]));
    for (int row = 0; row < dealer->first_row[dealer->lists]; row++)
        po_mark_taken(&dealer->taken, &dealer->held[row]);
    for (int s = 0; s < dealer->spot->seats; s++)
        if (dealer->sampling->seat[s].dealing == PO_FROM_UNLISTED_RANGE)
            deal_unlisted_range(dealer, s);
}

PO_INLINE bool lists_only_combos(const po_dealer *dealer) {
    return dealer->spot->rules.hole == 2 && dealer->first_row[dealer->lists] == 2 * dealer->lists;
}

/* Makes a fresh deal in up to `*lanes` lanes, and sets that to how many it made before its tries
 * ran out. */
PO_STATIC void po_start_chains(po_dealer *dealer, int *lanes) {
    if (dealer->lists && dealer->sampling->seat[dealer->list[0]].dealing == PO_SEAT_BY_SEAT) {
        deal_seat_by_seat(dealer, *lanes);
    } else {
        if (dealer->lists)
            *lanes = lists_only_combos(dealer) ? deal_by_rejection(dealer, *lanes, true)
                                               : deal_by_rejection(dealer, *lanes, false);
        EACH_LANE
            dealer->start_weight[lane] = lane < *lanes;
    }
    weigh_by_ratios(dealer);
    complete_deals(dealer);
}

/* Moves the deals on by Metropolis steps. */
PO_STATIC void po_advance_chains(po_dealer *dealer) {
    for (int step = 0; step < dealer->sampling->steps; step++)
        for (int list = 0; list < dealer->lists; list++) {
            if (lists_only_combos(dealer)) metropolis_step(dealer, list, true);
            else metropolis_step(dealer, list, false);
        }
    if (!dealer->equal_weights) weigh_by_ratios(dealer);
    complete_deals(dealer);
}

#endif
