/* Waugh's hand isomorphism index, in both directions. Each suit's ranks are numbered round by round
 * in colex order. The four suits are then sorted, and those of one shape are numbered together as a
 * multiset. */
#include "index.h"

#include "kernels/simd.h"

/* A suit's number is below 13! < 2^33, so it fits under a shape of 28 bits. */
enum { SHAPE_SHIFT = 34 };

static uint16_t COLEX[1 << 13]; /* a set's place among those of its size */
static uint16_t SETS[14][1716]; /* the reverse, by size */
static uint16_t WAYS[14][14];   /* [ranks][taken] */

void po_init_index(void) {
    for (unsigned set = 0; set < 1 << 13; set++) {
        COLEX[set] = WAYS[13][po_popcount(set)]++;
        SETS[po_popcount(set)][COLEX[set]] = (uint16_t)set;
    }
    for (int ranks = 0; ranks < 13; ranks++)
        for (int taken = 0; taken <= ranks; taken++)
            WAYS[ranks][taken] = (uint16_t)po_choose(ranks, taken);
}

/* Counts the multisets of `size` numbers (1 to 4) that are all below `top`. */
PO_INLINE uint64_t multisets(uint64_t top, uint64_t size) {
    const uint64_t two = top * (top + 1), three = two * (top + 2);
    const uint64_t by_size[4] = {top, two / 2, three / 6, three * (top + 3) / 24};
    return by_size[(size - 1) % 4];
}

PO_INLINE void sort_two(uint64_t *first, uint64_t *second) {
    const uint64_t swap = (*first ^ *second) & -(uint64_t)(*first < *second);
    *first ^= swap, *second ^= swap;
}

/* Writes each suit's shape above its number, and returns false for a bad or repeated card. A
 * round's ranks are numbered among those still unused. */
PO_INLINE bool read_suits(const po_indexer *indexer, const uint8_t *cards, uint64_t suit[4]) {
    uint64_t used = 0, bad = 0, scale[4] = {1, 1, 1, 1}, number[4] = {0}, shape[4] = {0};
    for (int round = 0; round < indexer->rounds; round++) {
        uint64_t dealt = used, closed_up = 0;
        for (int i = 0; i < indexer->cards[round]; i++, cards++) {
            const uint64_t bit = po_bit_of(*cards), lower = (bit - 1) & UINT64_C(0xFFFF)
                                                                            << 16 * (*cards & 3);
            bad |= (dealt & bit) | (*cards > 51);
            dealt |= bit;
            closed_up |= bit >> po_popcount(used & lower);
        }
        PO_UNROLL
        for (int s = 0; s < 4; s++) {
            const unsigned ranks = po_in_suit(closed_up, s);
            number[s] += scale[s] * COLEX[ranks];
            scale[s] *= WAYS[13 - po_popcount(po_in_suit(used, s))][po_popcount(ranks)];
            shape[s] = 16 * shape[s] + (uint64_t)po_popcount(ranks);
        }
        used = dealt;
    }
    for (int s = 0; s < 4; s++) suit[s] = shape[s] << SHAPE_SHIFT | number[s];
    return !bad;
}

PO_INLINE void po_index_rows_body(const po_indexer *indexer, const uint8_t *cards, size_t *rows,
                                  uint64_t *out) {
    for (size_t row = 0; row < *rows; row++, cards += indexer->width) {
        uint64_t suit[4];
        if (!read_suits(indexer, cards, suit)) {
            *rows = row;
            return;
        }
        sort_two(suit, suit + 1), sort_two(suit + 2, suit + 3), sort_two(suit, suit + 2);
        sort_two(suit + 1, suit + 3), sort_two(suit + 1, suit + 2);
        const uint64_t first = suit[0] >> SHAPE_SHIFT << 32 | suit[1] >> SHAPE_SHIFT;
        const uint64_t second = suit[2] >> SHAPE_SHIFT << 32 | suit[3] >> SHAPE_SHIFT;
        const po_configuration *found = indexer->configuration;
        for (size_t count = indexer->configurations; count > 1; count -= count / 2) {
            const uint64_t *key = found[count / 2].key;
            found += count / 2 & -(size_t)(key[0] + (key[1] > second) <= first);
        }
        uint64_t index = found->first;
        for (int s = 0; s < 4; s++)
            index += found->scale[s] *
                     multisets(suit[s] % (UINT64_C(1) << SHAPE_SHIFT), found->suits_left[s]);
        out[row] = index;
    }
}

PO_TWO_PATHS(po_index_rows,
             (const po_indexer *indexer, const uint8_t *cards, size_t *rows, uint64_t *out),
             (indexer, cards, rows, out))

/* Returns the greatest of the `size` numbers in the multiset at place `*rest`, and sets `*rest` to
 * the place of the others. */
static uint64_t take_greatest(uint64_t *rest, uint64_t size) {
    uint64_t top = size == 1 ? *rest : 0, step = 1;
    for (; size > 1 && multisets(top + step, size) <= *rest; step *= 2) top += step;
    while (step /= 2) top += multisets(top + step, size) <= *rest ? step : 0;
    *rest -= multisets(top, size);
    return top;
}

/* Deals one suit's cards. `next` is where each round's next card goes. */
static void write_suit(const po_indexer *indexer, int suit, uint64_t shape, uint64_t number,
                       uint8_t **next) {
    unsigned unused = 0x1FFF;
    for (int round = 0; round < indexer->rounds; round++) {
        const int count = (int)(shape >> 4 * (indexer->rounds - 1 - round) & 15);
        const uint64_t ways = WAYS[po_popcount(unused)][count];
        unsigned places = SETS[count][number % ways];
        number /= ways;
        for (unsigned left = unused; places; left &= left - 1, places /= 2)
            if (places & 1)
                *next[round]++ = (uint8_t)(4 * po_lowest_bit(left) + suit), unused ^= left & -left;
    }
}

void po_unindex_rows(const po_indexer *indexer, const uint64_t *indexes, size_t rows,
                     uint8_t *out) {
    for (size_t row = 0; row < rows; row++) {
        const uint64_t index = indexes[row];
        const po_configuration *found = indexer->configuration;
        uint8_t *next[PO_MAX_ROUNDS];
        uint64_t rest = 0;
        for (size_t count = indexer->configurations; count > 1; count -= count / 2)
            found += found[count / 2].first <= index ? count / 2 : 0;
        for (int round = 0; round < indexer->rounds; out += indexer->cards[round++])
            next[round] = out;
        for (int s = 0; s < 4; s++) {
            if (!s || found->suits_left[s - 1] == 1)
                rest = (index - found->first) / found->scale[s] % found->group_size[s];
            const uint64_t shape = found->key[s / 2] >> 32 * (1 - s % 2) & UINT32_MAX;
            write_suit(indexer, 3 - s, shape, take_greatest(&rest, found->suits_left[s]), next);
        }
    }
}
