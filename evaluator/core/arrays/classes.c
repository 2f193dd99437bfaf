/* Classifies hands as made hands and draws, with bit masks of ranks. Each board is read once, into
 * the strength of every two hole ranks and the straights that can come, and then serves all its
 * hands. */
#include "classes.h"

#include "kernels/simd.h"
#include "kernels/vector.h"

enum { HIGH_CARD, ONE_PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS }; /* categories */
enum { ACE = 1 << 12, ALL_RANKS = 8191, WRAP_OUTS = 9 };

/* A street is the board that draws are made on. For a river, that is the turn before it. */
typedef struct {
    uint64_t cards;
    unsigned ranks;
    int straights; /* that one more card could bring, from the best down */
    unsigned straight[10];
} Street;

typedef struct {
    const po_class_rules *rules;
    uint64_t cards;
    unsigned ranks;
    int size, board_strength; /* the strength is 0 unless the board can play by itself */
    Street drawing;
    int best_high, best_low; /* the two ranks that make the best hand but for flushes */
    po_board lookup;
} Board;

PO_INLINE unsigned ranks_in(uint64_t set) {
    return (set | set >> 16 | set >> 32 | set >> 48) & ALL_RANKS;
}
PO_INLINE unsigned ranks_above(unsigned ranks) {
    return ALL_RANKS & ~((2u << po_highest_bit(ranks | 1)) - 1);
}
PO_INLINE unsigned highest_rank(unsigned ranks) { return ranks ? 1u << po_highest_bit(ranks) : 0; }
PO_INLINE uint32_t class_bit_if(bool holds, po_class name) { return (uint32_t)holds << name; }

PO_INLINE bool has_ranks(uint64_t set, int high, int low) {
    const uint64_t highs = set & PO_DEUCES << high;
    return high == low ? highs & (highs - 1) : highs && (set & PO_DEUCES << low);
}

PO_INLINE void read_street(uint64_t cards, int lowest, Street *street) {
    street->cards = cards, street->ranks = ranks_in(cards), street->straights = 0;
    for (int bottom = 8; bottom >= lowest - 1; bottom--) {
        const unsigned five = bottom < lowest ? ACE | 15u << lowest : 31u << bottom;
        street->straight[street->straights] = five;
        street->straights += po_popcount(five & street->ranks) >= 2;
    }
}

PO_INLINE void read_board(const po_class_rules *rules, uint64_t cards, uint64_t before_river,
                          Board *board) {
    const bool two_play = rules->hole > 2;
    const int lowest = po_lowest_bit(rules->deck | ACE);
    board->rules = rules, board->cards = cards, board->ranks = ranks_in(cards);
    board->size = po_popcount(cards);
    board->board_strength =
        two_play || board->size < 5 ? 0 : po_best_strength(rules->table, false, 0, cards);
    read_street(before_river, lowest, &board->drawing);
    po_read_board(rules->table, two_play, cards, &board->lookup);
    int best = 0; /* a strength, and then the two ranks */
    for (int high = lowest; high < 13; high++)
        for (int low = lowest; low <= high; low++)
            best = po_max(best,
                          board->lookup.by_ranks[po_rank_pair(high, low)] << 8 | high << 4 | low);
    board->best_high = best >> 4 & 15, board->best_low = best & 15;
}

/* The best two are the hole cards that play. */
typedef struct {
    int strength;
    uint64_t two, used; /* used: the board cards that they go with */
} BestTwo;

PO_INLINE BestTwo find_best_two(const Board *board, uint64_t hole) {
    const po_board *lookup = &board->lookup;
    BestTwo best = {-1, 0, board->cards};
    for (uint64_t left = hole; left & (left - 1); left &= left - 1)
        for (uint64_t others = left & (left - 1); others; others &= others - 1) {
            const int one = po_lowest_bit(left) & 15, other = po_lowest_bit(others) & 15;
            const int pair = po_rank_pair(po_max(one, other), po_min(one, other));
            if (lookup->by_ranks[pair] <= best.strength) continue;
            best.strength = lookup->by_ranks[pair], best.two = (left & -left) | (others & -others);
            if (lookup->two_play) best.used = lookup->used[pair];
        }
    if (lookup->suit >= 0)
        best.strength = po_max(best.strength, po_flush_on(lookup, po_in_suit(hole, lookup->suit)));
    return best;
}

/* Returns the class of the made hand. Only what the hole cards add to the board counts. */
PO_INLINE po_class made_hand(const Board *board, BestTwo best) {
    static const po_class BIG[] = {PO_STRAIGHT, PO_FLUSH, PO_FULL_HOUSE, PO_FOUR_OF_A_KIND,
                                   PO_STRAIGHT_FLUSH};
    const int category = board->rules->table->category[best.strength & 8191];
    const uint64_t all = best.two | best.used;
    const unsigned c = po_in_suit(all, 0), d = po_in_suit(all, 1), h = po_in_suit(all, 2),
                   s = po_in_suit(all, 3);
    const unsigned held = ranks_in(best.two);
    if (category >= STRAIGHT) {
        const bool only_a_kicker = category == QUADS && !(held & c & d & h & s);
        if (only_a_kicker || best.strength == board->board_strength) return PO_BOARD_PLAYS;
        return BIG[po_min(category - STRAIGHT, 4)];
    }
    const unsigned twice = (c & d) | (h & s) | ((c | d) & (h | s)), top = highest_rank(twice);
    const unsigned paired =
        held & (top | highest_rank(twice ^ top)); /* a third pair does not play */
    if (!paired) return PO_NO_PAIR;
    if (category == TRIPS) return held & (held - 1) ? PO_TRIPS : PO_SET;
    if (paired & (paired - 1)) return PO_TWO_PAIR;
    const unsigned higher = board->ranks & ranks_above(paired);
    if (!higher) return board->ranks & paired ? PO_TOP_PAIR : PO_OVERPAIR;
    return higher & (higher - 1) ? PO_WEAK_PAIR : PO_MIDDLE_PAIR;
}

/* Returns the ranks that would give the hand a straight better than any on the board alone. */
PO_INLINE unsigned straight_outs(const Board *board, unsigned held) {
    const Street *street = &board->drawing;
    unsigned outs = 0, board_outs = 0;
    for (int i = 0; i < street->straights; i++) {
        const unsigned needed = street->straight[i] & ~street->ranks, missing = needed & ~held;
        const unsigned in_hand = street->straight[i] & held;
        if (missing & (missing - 1)) continue;
        if (board->lookup.two_play) { /* with all three that are needed, any of them will do */
            if (in_hand & (in_hand - 1)) outs |= missing ? missing : needed;
        } else {
            board_outs |= needed & (needed - 1) ? 0 : needed;
            outs |= missing & ~board_outs;
        }
    }
    return outs;
}

/* Returns a bit for each of the hand's draws to something better than `strength`. */
PO_INLINE uint32_t draws(const Board *board, uint64_t hole, int strength) {
    const po_class_rules *rules = board->rules;
    uint32_t found = 0;
    for (int suit = 0; suit < 4; suit++) {
        const unsigned held = po_in_suit(hole, suit),
                       shown = po_in_suit(board->drawing.cards, suit);
        const int playing =
            board->lookup.two_play ? 2 * (po_popcount(held) >= 2) : po_popcount(held);
        const int suited = playing ? playing + po_popcount(shown) : 0;
        const bool draws_to_flush = suited == 4 && strength < rules->weakest_flush;
        found |= class_bit_if(draws_to_flush, PO_FLUSH_DRAW) |
                 class_bit_if(draws_to_flush && (held & highest_rank(ALL_RANKS ^ shown)),
                              PO_NUT_FLUSH_DRAW) |
                 class_bit_if(suited == 3 && board->size == 3, PO_BACKDOOR_FLUSH_DRAW);
    }
    const unsigned ranks =
        strength < rules->weakest_straight ? straight_outs(board, ranks_in(hole)) : 0;
    if (!ranks) return found;
    const int outs = po_popcount(PO_DEUCES * ranks & rules->deck & ~(hole | board->cards));
    return found | class_bit_if(true, ranks & (ranks - 1) ? PO_OPEN_ENDED : PO_GUTSHOT) |
           class_bit_if(found >> PO_FLUSH_DRAW & 1, PO_COMBINED) |
           class_bit_if(board->lookup.two_play && outs >= WRAP_OUTS, PO_WRAP);
}

/* Returns, on a river, the turn's draws that are still to better hands than the one that is
 * made. */
PO_INLINE uint32_t missed_draws(const Board *board, uint64_t hole, int strength) {
    const uint32_t had = draws(board, hole, strength);
    const bool flush = had >> PO_FLUSH_DRAW & 1;
    const bool straight = had & (1u << PO_OPEN_ENDED | 1u << PO_GUTSHOT);
    return class_bit_if(flush, PO_MISSED_FLUSH_DRAW) |
           class_bit_if(straight, PO_MISSED_STRAIGHT_DRAW) |
           class_bit_if((flush || straight) && strength < board->rules->weakest_straight,
                        PO_MISSED_DRAW);
}

/* Returns whether no combo beats the hand. A better combo does not count if the hand blocks it. */
PO_INLINE bool is_nuts(const Board *board, uint64_t hole, int strength) {
    const po_board *lookup = &board->lookup;
    const uint64_t unseen = board->rules->deck & ~(hole | board->cards);
    const int high = board->best_high, low = board->best_low;
    if (lookup->by_ranks[po_rank_pair(high, low)] > strength && has_ranks(unseen, high, low))
        return false; /* as it nearly always is */
    for (int one = 12; one >= 0; one--)
        for (int other = one; other >= 0; other--)
            if (lookup->by_ranks[po_rank_pair(one, other)] > strength &&
                has_ranks(unseen, one, other))
                return false;
    for (unsigned left = lookup->suit < 0 ? 0 : po_in_suit(unseen, lookup->suit); left;
         left &= left - 1)
        for (unsigned others = left & (left - 1); others; others &= others - 1)
            if (po_flush_on(lookup, (left & -left) | (others & -others)) > strength) return false;
    return true;
}

PO_INLINE uint32_t classes_of(const Board *board, uint64_t hole) {
    const BestTwo best = find_best_two(board, hole);
    const po_class made = made_hand(board, best);
    const bool has_top_kicker = ranks_in(hole) & highest_rank(ALL_RANKS ^ board->ranks);
    const int overcards = po_popcount(hole & PO_DEUCES * ranks_above(board->ranks));
    return class_bit_if(true, made) |
           (board->size < 5 ? draws(board, hole, best.strength)
                            : missed_draws(board, hole, best.strength)) |
           class_bit_if(made == PO_TOP_PAIR && has_top_kicker, PO_TOP_KICKER) |
           class_bit_if(made == PO_NO_PAIR && overcards >= 2, PO_OVERCARDS) |
           class_bit_if(is_nuts(board, hole, best.strength), PO_NUTS);
}

PO_INLINE void po_classify_rows_body(const po_class_rules *rules, const uint8_t *cards, size_t rows,
                                     int width, uint32_t *classes) {
    Board board;
    board.cards = board.drawing.cards = 0;
    for (size_t row = 0; row < rows; row++, cards += width) {
        const uint64_t hole = po_read_set(rules->table, cards, rules->hole);
        const uint64_t shown = po_read_set(rules->table, cards + rules->hole, width - rules->hole);
        classes[row] = 0;
        if ((hole | shown) & PO_SPOILED) continue;
        const uint64_t before_river =
            po_popcount(shown) < 5 ? shown : shown ^ po_bit_of(cards[width - 1]);
        if (shown != board.cards || before_river != board.drawing.cards)
            read_board(rules, shown, before_river, &board);
        classes[row] = classes_of(&board, hole);
    }
}

/* A hand's signature is all that its classes depend on, and is a sum over its cards. It has the
 * count of each rank, a bit for each card that matters by itself, and the count of each suit that
 * the board shows. The 20 million hands of six cards have few signatures, so their classes are
 * cached. */
enum { COUNT_BITS = 3, CARD_FIELD = 13 * COUNT_BITS, SUIT_FIELD = CARD_FIELD + 13 };
enum { CACHE_BITS = 12 };

typedef struct {
    uint64_t of_card[52];
    uint64_t kept;                       /* the bits of a sum that make its signature */
    uint64_t signature[1 << CACHE_BITS]; /* 0 where there is no entry yet */
    uint32_t classes[1 << CACHE_BITS];
} ClassCache;

/* Returns the bit of a card that matters by itself: any that can make a flush now, or else the one
 * that draws to the nut flush. No board has both kinds. */
PO_INLINE uint64_t bit_of_single_card(const Board *board, int rank, int suit) {
    const unsigned shown = po_in_suit(board->cards, suit);
    if (po_popcount(shown) >= 3) return 1u << rank;
    const bool is_draw = board->size < 5 && po_popcount(shown) == 2;
    return is_draw && highest_rank(ALL_RANKS ^ shown) == 1u << rank ? 1u << suit : 0;
}

PO_INLINE void start_cache(const Board *board, ClassCache *cache) {
    memset(cache->signature, 0, sizeof cache->signature);
    cache->kept = UINT64_MAX;
    for (int suit = 0; suit < 4; suit++) {
        const bool is_shown = po_in_suit(board->cards, suit);
        const uint64_t one_of_suit = (uint64_t)is_shown << (SUIT_FIELD + COUNT_BITS * suit);
        if (board->lookup.two_play) cache->kept ^= one_of_suit; /* an odd card of a suit is idle */
        for (int rank = 0; rank < 13; rank++)
            cache->of_card[4 * rank + suit] = UINT64_C(1) << COUNT_BITS * rank | one_of_suit |
                                              bit_of_single_card(board, rank, suit) << CARD_FIELD;
    }
}

PO_INLINE uint32_t cached_classes(const Board *board, ClassCache *cache, uint64_t hole,
                                  uint64_t sum) {
    const uint64_t signature = sum & cache->kept;
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15); /* for Fibonacci hashing */
    const size_t at = (size_t)(signature * golden_ratio >> (64 - CACHE_BITS));
    if (cache->signature[at] != signature)
        cache->signature[at] = signature, cache->classes[at] = classes_of(board, hole);
    return cache->classes[at];
}

/* A run is the hands, neighbours in colex order, that differ only in their lowest card. */
typedef struct {
    int card[PO_MAX_HOLE];
    uint32_t first, end;  /* their places */
    uint64_t shared, sum; /* the set of their other cards, and its part of the signature */
} Run;

PO_INLINE void advance_run(Run *run, const ClassCache *cache, int size, uint32_t place) {
    po_advance_to_hand(run->card, size, place);
    run->first = 0, run->shared = run->sum = 0;
    for (int at = 1; at < size; at++) {
        run->first += PO_CHOOSE[at + 1][run->card[at]];
        run->shared |= po_bit_of(run->card[at]), run->sum += cache->of_card[run->card[at]];
    }
    run->end = run->first + (uint32_t)run->card[1];
}

/* Writes a word of each plane whose class was found: a bit for each of 64 hands that is in it. */
PO_INLINE void write_planes(const uint32_t classes[64], uint32_t found, uint64_t *planes,
                            size_t words) {
    uint8_t by_byte[4][64];
    for (int byte = 0; byte < 4; byte++)
        for (int i = 0; i < 64; i++) by_byte[byte][i] = (uint8_t)(classes[i] >> 8 * byte);
    for (; found; found &= found - 1) {
        const int name = po_lowest_bit(found);
        const po_vector bit = po_bytes_of(1 << name % 8);
        uint64_t hands = 0;
        for (int first = 0; first < 64; first += 32) {
            const po_vector has =
                po_bytes_equal(po_and(po_load(by_byte[name / 8] + first), bit), bit);
            hands |= (uint64_t)po_sign_bits(has) << first;
        }
        planes[(size_t)name * words] = hands;
    }
}

PO_INLINE void po_classify_plane_body(const po_class_rules *rules, uint64_t cards,
                                      uint64_t before_river, const uint64_t *hands, size_t words,
                                      size_t first, size_t end, uint64_t *planes) {
    Board board;
    ClassCache cache;
    Run run = {.card = PO_FIRST_HAND};
    read_board(rules, cards, before_river, &board);
    start_cache(&board, &cache);
    for (size_t word = first; word < end; word++) {
        if (!hands[word]) continue;
        uint32_t classes[64] = {0}, found = 0;
        for (uint64_t left = hands[word]; left; left &= left - 1) {
            const uint32_t place = (uint32_t)(64 * word) + (uint32_t)po_lowest_bit(left);
            if (place >= run.end) advance_run(&run, &cache, rules->hole, place);
            const int lowest = (int)((place - run.first) % 52);
            const uint64_t hole = run.shared | po_bit_of(lowest);
            if (hole & (cards | ~rules->deck)) continue;
            classes[place % 64] =
                cached_classes(&board, &cache, hole, run.sum + cache.of_card[lowest]);
            found |= classes[place % 64];
        }
        write_planes(classes, found, planes + word, words);
    }
}

PO_INLINE void po_weigh_classes_body(const po_class_rules *rules, uint64_t cards,
                                     const uint64_t *hands, const double *weights, size_t count,
                                     double *totals) {
    const uint32_t combined_parts = 1u << PO_FLUSH_DRAW | 1u << PO_OPEN_ENDED | 1u << PO_GUTSHOT;
    Board board;
    read_board(rules, cards, cards, &board);
    for (size_t i = 0; i < count; i++) {
        if (hands[i] & (cards | ~rules->deck)) continue;
        uint32_t classes = classes_of(&board, hands[i]) | 1u << PO_CLASSES;
        for (classes &= classes >> PO_COMBINED & 1 ? ~combined_parts : ~0u; classes;
             classes &= classes - 1)
            totals[po_lowest_bit(classes)] += weights[i];
    }
}

PO_TWO_PATHS(po_classify_rows,
             (const po_class_rules *rules, const uint8_t *cards, size_t rows, int width,
              uint32_t *classes),
             (rules, cards, rows, width, classes))
PO_TWO_PATHS(po_classify_plane,
             (const po_class_rules *rules, uint64_t board, uint64_t before_river,
              const uint64_t *hands, size_t words, size_t first, size_t end, uint64_t *planes),
             (rules, board, before_river, hands, words, first, end, planes))
PO_TWO_PATHS(po_weigh_classes,
             (const po_class_rules *rules, uint64_t board, const uint64_t *hands,
              const double *weights, size_t count, double totals[PO_CLASSES + 1]),
             (rules, board, hands, weights, count, totals))
