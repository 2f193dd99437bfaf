/* Known two-card hands over every board, in three steps:
 *
 * 1. Each set of board ranks is won as if there were no suits.
 * 2. Each way for the board to give somebody a flush is joined with each set of other ranks. Where
 *    that flush beats the best hand by ranks, those boards pass to its holders.
 * 3. The boards that each set of seats has won are shared out.
 */
#include <string.h>

#include "exact.h"
#include "kernels/simd.h"

/* Some ranks, and the ways to give them suits. */
typedef struct {
    uint64_t key;
    int32_t ways;
} Ranks;

/* Every way to end a board with so many cards: none, one or two. The innermost loops run over
 * these. Those with no rank below r come first, and there are `from[r]` of them. */
typedef struct {
    Ranks ranks[PO_RANK_PAIRS + 1];
    int from[14];
} Endings;

typedef struct {
    uint16_t best, winners;
} Verdict;

typedef struct {
    const po_spot *spot;
    const po_table *table;
    uint64_t hole_key[PO_MAX_SEATS];
    int left[13];                   /* the deck's cards of each rank */
    Endings endings[3];             /* by their size */
    Verdict by_ranks[PO_SLOTS_5];   /* by the board's slot in the perfect hash */
    int32_t won[1 << PO_MAX_SEATS]; /* boards, by the set of seats that wins them */
} Count;

static void list_endings(const po_table *table, const int left[13], int size, Endings *endings) {
    int count = 0;
    if (size == 0) endings->ranks[count++] = (Ranks){0, 1};
    endings->from[13] = count;
    for (int low = 12; low >= 0; endings->from[low--] = count) {
        const uint64_t key = po_rank_key(table, low);
        if (size == 1 && left[low]) endings->ranks[count++] = (Ranks){key, left[low]};
        for (int high = low; size == 2 && high < 13; high++) {
            const int ways = po_two_cards(left, high, low);
            endings->ranks[count] = (Ranks){key + po_rank_key(table, high), ways};
            count += ways > 0;
        }
    }
}

/* Step 1. */

PO_INLINE void win_endings(Count *count, int seats, Ranks board, const Ranks *ending, int endings) {
    for (int i = 0; i < endings; i++) {
        const uint64_t key = board.key + ending[i].key;
        po_lead lead = {-1, 0};
        for (int s = 0; s < seats; s++)
            po_contest(&lead, s, po_lookup_ranks(count->table, key + count->hole_key[s], 7));
        count->by_ranks[po_board_slot(count->table, key)] =
            (Verdict){(uint16_t)lead.best, (uint16_t)lead.winners};
        count->won[lead.winners] += board.ways * ending[i].ways;
    }
}

/* Adds ranks from `lowest` up to the board, until only an ending is left. */
static void win_by_ranks(Count *count, Ranks board, int lowest, int to_come) {
    if (to_come <= 2) {
        const Ranks *ending = count->endings[to_come].ranks;
        const int endings = count->endings[to_come].from[lowest], seats = count->spot->seats;
        /* A constant number of seats lets the compiler unroll. */
        if (seats == 2) win_endings(count, 2, board, ending, endings);
        else if (seats == 3) win_endings(count, 3, board, ending, endings);
        else win_endings(count, seats, board, ending, endings);
        return;
    }
    for (int rank = lowest; rank < 13; rank++)
        for (int copies = 1; copies <= po_min(count->left[rank], to_come); copies++) {
            const Ranks more = {board.key + (uint64_t)copies * po_rank_key(count->table, rank),
                                board.ways * (int32_t)PO_CHOOSE[copies][count->left[rank]]};
            win_by_ranks(count, more, rank + 1, to_come - copies);
        }
}

/* Step 2. */

/* `board` is the known cards and all that come of the suit. The endings are of other suits. */
PO_INLINE void pass_boards(Count *count, uint64_t board, int suit, const Endings *endings) {
    const po_spot *spot = count->spot;
    const uint64_t key = po_key_of(count->table, board);
    po_lead flush = {0, 0};
    int32_t passed = 0;
    for (int s = 0; s < spot->seats; s++)
        po_contest(&flush, s, count->table->flush[po_in_suit(spot->seat[s].known | board, suit)]);
    for (int i = 0, all = endings->from[0]; i < all; i++) {
        const Verdict before =
            count->by_ranks[po_board_slot(count->table, key + endings->ranks[i].key)];
        const int32_t ways = endings->ranks[i].ways & -(before.best < flush.best);
        count->won[before.winners % (1 << PO_MAX_SEATS)] -= ways;
        passed += ways;
    }
    count->won[flush.winners] += passed;
}

static void pass_to_flushes(Count *count, int suit) {
    const po_spot *spot = count->spot;
    const uint64_t suited = spot->deck & UINT64_C(0x1FFF) << 16 * suit;
    int held = 0, offsuit[13];
    for (int s = 0; s < spot->seats; s++)
        held = po_max(held, po_size(po_in_suit(spot->seat[s].known, suit)));
    const int needed = po_max(0, 5 - po_min(held, 2) - po_size(po_in_suit(spot->board, suit)));
    const int to_come = po_to_come(spot);
    if (needed > to_come) return;
    po_count_ranks(spot->deck ^ suited, offsuit);
    for (int added = needed; added <= to_come; added++) {
        Endings endings;
        list_endings(count->table, offsuit, to_come - added, &endings);
        uint64_t cards = po_with_lowest(0, suited, added);
        for (uint32_t sets = PO_CHOOSE[added][po_size(suited)]; sets; sets--) {
            pass_boards(count, spot->board | cards, suit, &endings);
            cards = po_next_set(cards, suited);
        }
    }
}

/* Step 3. */

static void share_out(const Count *count, const po_tally *tally) {
    const int seats = count->spot->seats;
    po_share share[PO_MAX_SEATS];
    memset(share, 0, (size_t)seats * sizeof *share);
    for (unsigned winners = 1; winners < 1u << seats; winners++)
        if (count->won[winners]) po_split(winners, 0, count->won[winners], share);
    for (int s = 0; s < seats; s++)
        po_record(&tally->seat[s], &share[s], po_runouts(count->spot), 1);
}

PO_INLINE void po_play_known_body(const po_spot *spot, const po_tally *tally) {
    Count count; /* too large to clear, for a job that can take a microsecond */
    const int to_come = po_to_come(spot);
    count.spot = spot, count.table = spot->rules.high;
    memset(count.won, 0, sizeof *count.won << spot->seats);
    for (int s = 0; s < spot->seats; s++)
        count.hole_key[s] = po_key_of(count.table, spot->seat[s].known);
    po_count_ranks(spot->deck, count.left);
    for (int size = to_come > 2 ? 0 : to_come; size <= po_min(2, to_come); size++)
        list_endings(count.table, count.left, size, &count.endings[size]);

    win_by_ranks(&count, (Ranks){po_key_of(count.table, spot->board), 1}, 0, to_come);
    for (int suit = 0; suit < 4; suit++) pass_to_flushes(&count, suit);
    share_out(&count, tally);
}

PO_TWO_PATHS(po_play_known, (const po_spot *spot, const po_tally *tally), (spot, tally))
