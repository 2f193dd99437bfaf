/* Exact equity of known two-card hands, by counting boards in three steps:
 *
 * 1. Each set of board ranks is won as if there were no suits.
 * 2. Each way for the board to give somebody a flush is joined with each set of other ranks. Where
 *    that flush beats the best hand by ranks, those boards pass to its holders.
 * 3. The boards that each set of seats has won are shared out.
 */
#include <string.h>

#include "exact.h"
#include "kernels/simd.h"

/* A Ranks is a multiset of ranks, as its key, and the number of ways to give them suits. */
typedef struct {
    uint64_t key;
    int32_t ways;
} Ranks;

/* Completions are all the ways to complete a board with so many cards: none, one or two. The
 * innermost loops run over these. Those with no rank below r come first, and there are `from[r]` of
 * them. */
typedef struct {
    Ranks ranks[PO_RANK_PAIRS + 1];
    int from[14];
} Completions;

typedef struct {
    uint16_t best, winners;
} PotWinners;

typedef struct {
    const po_spot *spot;
    const po_table *table;
    uint64_t hole_key[PO_MAX_SEATS];
    int left[13];                    /* the deck's cards of each rank */
    Completions completions[3];      /* by their size */
    PotWinners by_ranks[PO_SLOTS_5]; /* by the board's slot in the perfect hash */
    int32_t won[1 << PO_MAX_SEATS];  /* boards, by the set of seats that wins them */
} BoardCounts;

static void list_completions(const po_table *table, const int left[13], int size,
                             Completions *completions) {
    int count = 0;
    if (size == 0) completions->ranks[count++] = (Ranks){0, 1};
    completions->from[13] = count;
    for (int low = 12; low >= 0; completions->from[low--] = count) {
        const uint64_t key = po_rank_key(table, low);
        if (size == 1 && left[low]) completions->ranks[count++] = (Ranks){key, left[low]};
        for (int high = low; size == 2 && high < 13; high++) {
            const int ways = po_rank_pair_combos(left, high, low);
            completions->ranks[count] = (Ranks){key + po_rank_key(table, high), ways};
            count += ways > 0;
        }
    }
}

/* Step 1: the winners by ranks alone. */

PO_INLINE void win_completions(BoardCounts *count, int seats, Ranks board, const Ranks *completion,
                               int completions) {
    for (int i = 0; i < completions; i++) {
        const uint64_t key = board.key + completion[i].key;
        po_leaders leaders = {-1, 0};
        for (int s = 0; s < seats; s++)
            po_update_leaders(&leaders, s,
                              po_lookup_ranks(count->table, key + count->hole_key[s], 7));
        count->by_ranks[po_board_slot(count->table, key)] =
            (PotWinners){(uint16_t)leaders.best, (uint16_t)leaders.winners};
        count->won[leaders.winners] += board.ways * completion[i].ways;
    }
}

/* Adds ranks from `lowest` up to the board, until only a completion is left. */
static void win_by_ranks(BoardCounts *count, Ranks board, int lowest, int to_come) {
    if (to_come <= 2) {
        const Ranks *completion = count->completions[to_come].ranks;
        const int completions = count->completions[to_come].from[lowest],
                  seats = count->spot->seats;
        /* A constant number of seats lets the compiler unroll. */
        if (seats == 2) win_completions(count, 2, board, completion, completions);
        else if (seats == 3) win_completions(count, 3, board, completion, completions);
        else win_completions(count, seats, board, completion, completions);
        return;
    }
    for (int rank = lowest; rank < 13; rank++)
        for (int copies = 1; copies <= po_min(count->left[rank], to_come); copies++) {
            const Ranks more = {board.key + (uint64_t)copies * po_rank_key(count->table, rank),
                                board.ways * (int32_t)PO_CHOOSE[copies][count->left[rank]]};
            win_by_ranks(count, more, rank + 1, to_come - copies);
        }
}

/* Step 2: the boards that pass to a flush. */

/* Moves boards from their winners by ranks to the best flush, where that is stronger. `board` is
 * the known cards and all that come of the suit, and the completions are of other suits. */
PO_INLINE void pass_boards(BoardCounts *count, uint64_t board, int suit,
                           const Completions *completions) {
    const po_spot *spot = count->spot;
    const uint64_t key = po_key_of(count->table, board);
    po_leaders flush = {0, 0};
    int32_t passed = 0;
    for (int s = 0; s < spot->seats; s++)
        po_update_leaders(&flush, s,
                          count->table->flush[po_in_suit(spot->seat[s].known | board, suit)]);
    for (int i = 0, all = completions->from[0]; i < all; i++) {
        const PotWinners before =
            count->by_ranks[po_board_slot(count->table, key + completions->ranks[i].key)];
        const int32_t ways = completions->ranks[i].ways & -(before.best < flush.best);
        count->won[before.winners % (1 << PO_MAX_SEATS)] -= ways;
        passed += ways;
    }
    count->won[flush.winners] += passed;
}

static void pass_to_flushes(BoardCounts *count, int suit) {
    const po_spot *spot = count->spot;
    const uint64_t suited = spot->deck & UINT64_C(0x1FFF) << 16 * suit;
    int held = 0, offsuit[13];
    for (int s = 0; s < spot->seats; s++)
        held = po_max(held, po_popcount(po_in_suit(spot->seat[s].known, suit)));
    const int needed = po_max(0, 5 - po_min(held, 2) - po_popcount(po_in_suit(spot->board, suit)));
    const int to_come = po_to_come(spot);
    if (needed > to_come) return;
    po_count_ranks(spot->deck ^ suited, offsuit);
    for (int added = needed; added <= to_come; added++) {
        Completions completions;
        list_completions(count->table, offsuit, to_come - added, &completions);
        uint64_t cards = po_with_lowest(0, suited, added);
        for (uint32_t sets = PO_CHOOSE[added][po_popcount(suited)]; sets; sets--) {
            pass_boards(count, spot->board | cards, suit, &completions);
            cards = po_next_set(cards, suited);
        }
    }
}

/* Step 3: the shares. */

static void share_out(const BoardCounts *count, const po_tally *tally) {
    const int seats = count->spot->seats;
    po_share share[PO_MAX_SEATS];
    memset(share, 0, (size_t)seats * sizeof *share);
    for (unsigned winners = 1; winners < 1u << seats; winners++)
        if (count->won[winners]) po_split_pot(winners, 0, count->won[winners], share);
    for (int s = 0; s < seats; s++)
        po_record_share(&tally->seat[s], &share[s], po_runout_count(count->spot), 1);
}

PO_INLINE void po_play_known_body(const po_spot *spot, const po_tally *tally) {
    BoardCounts count; /* too large to clear, for a job that can take a microsecond */
    const int to_come = po_to_come(spot);
    count.spot = spot, count.table = spot->rules.high;
    memset(count.won, 0, sizeof *count.won << spot->seats);
    for (int s = 0; s < spot->seats; s++)
        count.hole_key[s] = po_key_of(count.table, spot->seat[s].known);
    po_count_ranks(spot->deck, count.left);
    for (int size = to_come > 2 ? 0 : to_come; size <= po_min(2, to_come); size++)
        list_completions(count.table, count.left, size, &count.completions[size]);

    win_by_ranks(&count, (Ranks){po_key_of(count.table, spot->board), 1}, 0, to_come);
    for (int suit = 0; suit < 4; suit++) pass_to_flushes(&count, suit);
    share_out(&count, tally);
}

PO_TWO_PATHS(po_play_known, (const po_spot *spot, const po_tally *tally), (spot, tally))
