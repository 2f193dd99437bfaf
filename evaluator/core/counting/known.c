/* Known two-card hands, over every board.
 *
 * First every set of board ranks is won as if there were no suits. Then each way for the board to
 * give somebody a flush is joined with every set of other ranks, and where that flush is better
 * than the best hand by ranks, those boards pass to its holders.
 */
#include <string.h>

#include "kernels/simd.h"
#include "kernels/spot.h"

/* Some ranks, and the ways to give them suits. */
typedef struct {
    uint64_t key;
    int32_t ways;
} Ranks;

typedef struct {
    const po_spot *spot;
    const po_table *table;
    uint64_t hole_key[PO_MAX_SEATS];
    struct {
        uint16_t best, winners;
    } by_ranks[PO_SLOTS_5];         /* by the board's slot in the perfect hash */
    int32_t won[1 << PO_MAX_SEATS]; /* boards, by the set of seats that wins them */
} Count;

PO_INLINE size_t slot_of(const po_table *table, uint64_t key) {
    return (key + table->offset[0][key >> 51]) % PO_SLOTS_5;
}

static void count_ranks(uint64_t deck, int left[13]) {
    for (int rank = 0; rank < 13; rank++) left[rank] = po_size(deck & PO_DEUCES << rank);
}

/* Lists each set of `size` ranks (0 to 2), in falling order of its lowest, and notes in `from` how
 * many have no rank below each. */
static int list_ranks(const po_table *table, const int left[13], int size, Ranks *list,
                      int from[14]) {
    int count = from[13] = !size;
    list[0] = (Ranks){0, 1};
    for (int a = 12; a >= 0; from[a--] = count)
        for (int b = a; b < (size == 2 ? 13 : a + size); b++) {
            const int ways = size == 1 ? left[a]
                             : a == b  ? left[a] * (left[a] - 1) / 2
                                       : left[a] * left[b];
            list[count] =
                (Ranks){po_rank_key(table, a) + (size == 2 ? po_rank_key(table, b) : 0), ways};
            count += ways > 0;
        }
    return count;
}

PO_INLINE void win_by_ranks(Count *count, int seats, Ranks board, const Ranks *rest, int rests) {
    for (int i = 0; i < rests; i++) {
        const uint64_t key = board.key + rest[i].key;
        po_lead lead = {-1, 0};
        for (int s = 0; s < seats; s++)
            po_contest(&lead, s, po_lookup_ranks(count->table, key + count->hole_key[s], 7));
        count->by_ranks[slot_of(count->table, key)].best = (uint16_t)lead.best;
        count->by_ranks[slot_of(count->table, key)].winners = (uint16_t)lead.winners;
        count->won[lead.winners] += board.ways * rest[i].ways;
    }
}

typedef struct {
    int left[13], from[3][14];
    Ranks last[3][PO_RANK_PAIRS + 1]; /* by size */
} Deck;

/* Adds ranks in rising order. The last two come from a list. */
static void add_ranks(Count *count, const Deck *deck, Ranks board, int lowest, int to_come) {
    const int seats = count->spot->seats;
    if (to_come <= 2) { /* a constant number of seats lets the compiler unroll */
        if (seats == 2)
            win_by_ranks(count, 2, board, deck->last[to_come], deck->from[to_come][lowest]);
        else if (seats == 3)
            win_by_ranks(count, 3, board, deck->last[to_come], deck->from[to_come][lowest]);
        else win_by_ranks(count, seats, board, deck->last[to_come], deck->from[to_come][lowest]);
        return;
    }
    for (int rank = lowest; rank < 13; rank++)
        for (int copies = 1; copies <= po_min(deck->left[rank], to_come); copies++) {
            const Ranks more = {board.key + (uint64_t)copies * po_rank_key(count->table, rank),
                                board.ways * (int32_t)PO_CHOOSE[copies][deck->left[rank]]};
            add_ranks(count, deck, more, rank + 1, to_come - copies);
        }
}

/* `added` cards of the suit come, and the rest are of other suits. */
static void pass_to_flushes(Count *count, int suit, int added, const int offsuit[13]) {
    const po_spot *spot = count->spot;
    const po_table *table = count->table;
    const uint64_t suited = spot->deck & UINT64_C(0x1FFF) << 16 * suit,
                   known = po_key_of(table, spot->board);
    Ranks rest[PO_RANK_PAIRS + 1];
    int from[14];
    const int rests = list_ranks(table, offsuit, po_to_come(spot) - added, rest, from);
    uint64_t cards = po_with_lowest(0, suited, added);
    for (uint32_t sets = PO_CHOOSE[added][po_size(suited)]; sets;
         sets--, cards = po_next_set(cards, suited)) {
        const uint64_t key = known + po_key_of(table, cards);
        po_lead flush = {0, 0};
        int32_t passed = 0;
        for (int s = 0; s < spot->seats; s++)
            po_contest(&flush, s,
                       table->flush[po_lane(spot->seat[s].known | spot->board | cards, suit)]);
        for (int i = 0; i < rests; i++) {
            const size_t slot = slot_of(table, key + rest[i].key);
            const int32_t ways = rest[i].ways & -(count->by_ranks[slot].best < flush.best);
            count->won[count->by_ranks[slot].winners % (1 << PO_MAX_SEATS)] -= ways;
            passed += ways;
        }
        count->won[flush.winners] += passed;
    }
}

PO_INLINE void po_play_known_body(const po_spot *spot, const po_tally *tally) {
    Count count;
    Deck deck;
    po_share share[PO_MAX_SEATS];
    const int to_come = po_to_come(spot);
    count.spot = spot, count.table = spot->rules.high;
    memset(count.won, 0, sizeof *count.won << spot->seats);
    memset(share, 0, (size_t)spot->seats * sizeof *share);
    for (int s = 0; s < spot->seats; s++)
        count.hole_key[s] = po_key_of(count.table, spot->seat[s].known);
    count_ranks(spot->deck, deck.left);
    for (int size = to_come > 2 ? 0 : to_come; size <= po_min(2, to_come); size++)
        list_ranks(count.table, deck.left, size, deck.last[size], deck.from[size]);
    add_ranks(&count, &deck, (Ranks){po_key_of(count.table, spot->board), 1}, 0, to_come);
    for (int suit = 0; suit < 4; suit++) {
        int held = 0, offsuit[13];
        for (int s = 0; s < spot->seats; s++)
            held = po_max(held, po_size(po_lane(spot->seat[s].known, suit)));
        const int fewest = po_max(0, 5 - po_min(held, 2) - po_size(po_lane(spot->board, suit)));
        if (fewest <= to_come) count_ranks(spot->deck & ~(UINT64_C(0x1FFF) << 16 * suit), offsuit);
        for (int added = fewest; added <= to_come; added++)
            pass_to_flushes(&count, suit, added, offsuit);
    }
    for (unsigned winners = 1; winners < 1u << spot->seats; winners++)
        if (count.won[winners]) po_split(winners, 0, count.won[winners], share);
    for (int s = 0; s < spot->seats; s++)
        po_record(&tally->seat[s], &share[s], po_runouts(spot), 1);
}

PO_TWO_PATHS(po_play_known, (const po_spot *spot, const po_tally *tally), (spot, tally))
