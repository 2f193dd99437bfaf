/* Counts the Omaha hands that make no more than some strength on one river, as the cliques of a
 * graph.
 *
 * A hand is as good as its best two cards. Join two unseen cards if together they make no more than
 * the strength: the hands that make no more are then the cliques of that graph. Cards are
 * renumbered from 4 * rank, and the card of the suit that can flush comes first.
 */
#ifndef PO_CLIQUES_H
#define PO_CLIQUES_H

#include "kernels/pairs.h"

/* The unseen cards of one river are those that a random hand is dealt from. */
typedef struct {
    const po_table *table;
    const int16_t *high, *low; /* by pair of ranks; `low` is NULL unless the pot is split */
    int left[13];              /* the unseen cards of each rank */
    unsigned board, suited;    /* the ranks of the suit that can flush: shown, and unseen */
} po_unseen_cards;

/* The edges have, for each card, the cards that it is joined to. Its bit for itself says whether
 * two of its kind would be. */
typedef uint64_t po_edges[52];

static void po_join_ranks(const int16_t *by_pair, int strength, po_edges joined) {
    for (int a = 0; a < 13; a++) {
        uint64_t cards = 0;
        for (int b = 0; b < 13; b++)
            cards |= (uint64_t)(by_pair[po_rank_pair(po_max(a, b), po_min(a, b))] <= strength) * 15
                     << 4 * b;
        for (int card = 4 * a; card < 4 * a + 4; card++) joined[card] = cards;
    }
}

static void po_cut_flushes(const po_unseen_cards *river, int strength, po_edges joined) {
    for (unsigned a = river->suited; a; a &= a - 1)
        for (unsigned b = a & (a - 1); b; b &= b - 1)
            if (po_two_play_flush(river->table, (a & -a) | (b & -b), river->board) > strength) {
                joined[4 * po_lowest_bit(a)] &= ~(UINT64_C(1) << 4 * po_lowest_bit(b));
                joined[4 * po_lowest_bit(b)] &= ~(UINT64_C(1) << 4 * po_lowest_bit(a));
            }
}

/* Counts the cliques of `size` among `cards`. It takes one or more cards of the first kind and goes
 * on with their partners, or else takes none of that kind. */
static uint64_t count_cliques(const po_edges joined, const uint64_t *kind, uint64_t cards,
                              int size) {
    uint64_t found = 0;
    while (cards) {
        const int card = po_lowest_bit(cards), have = po_popcount(cards & kind[card]);
        const int most = joined[card] >> card & 1 ? po_min(have, size) : 1;
        cards &= ~kind[card];
        const uint64_t partners = cards & joined[card];
        for (int taken = 1; taken <= most; taken++) {
            const int rest = size - taken;
            const uint64_t ways = !rest       ? 1
                                  : rest == 1 ? (uint64_t)po_popcount(partners)
                                              : count_cliques(joined, kind, partners, rest);
            found += PO_CHOOSE[taken][have] * ways;
        }
    }
    return found;
}

/* Counts the hands of `size` cards that are cliques of both graphs. */
static double po_count_cliques(const po_unseen_cards *river, const po_edges one,
                               const po_edges other, int size) {
    po_edges joined;
    uint64_t cards = 0, kind[52]; /* by card: those with the same partners */
    for (int rank = 0; rank < 13; rank++)
        cards |= ((UINT64_C(1) << river->left[rank]) - 1) << 4 * rank;
    for (int card = 0; card < 52; card++) joined[card] = cards & one[card] & other[card];
    for (uint64_t left = cards; left;) {
        uint64_t alike = 0;
        for (uint64_t others = left; others; others &= others - 1)
            alike |=
                joined[po_lowest_bit(others)] == joined[po_lowest_bit(left)] ? others & -others : 0;
        for (uint64_t members = alike; members; members &= members - 1)
            kind[po_lowest_bit(members)] = alike;
        left ^= alike;
    }
    return (double)count_cliques(joined, kind, cards, size);
}

#endif
