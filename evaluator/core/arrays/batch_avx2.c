/* The batch evaluator for AVX2.
 *
 * Thirty-two hands, one in each SIMD lane, are transposed into one vector for each card position.
 * Checks, key sums and suit counts are then byte compares and shuffles on all of them at once. The
 * table reads follow a block behind, with no branch, and the 3% of flushes are corrected last.
 */
#include "batch.h"

#if defined(PO_AVX2)

enum {
    LANES = 32,
    BLOCK = 512, /* hands between table passes: long enough loops, yet the keys stay in L1 */
    OVERREAD = 2 /* rows that the last 16-byte load may touch beyond its block */
};

typedef struct {
    __m256i key_byte[4];  /* by rank: the column's low and high byte, then the row's */
    __m256i pair_up;      /* interleaves the cards of two neighbouring hands */
    __m256i lowest, span; /* a card is in the deck if card - lowest <= span */
    uint64_t bit[64];
} Constants;

typedef struct {
    uint16_t column[BLOCK], row[BLOCK];
    uint32_t flush[BLOCK / LANES];
} Keys;

PO_AVX2 PO_INLINE __m256i in_both_halves(const uint8_t bytes[16]) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes));
}

PO_AVX2 PO_INLINE Constants make_constants(const po_table *table, int width) {
    static const int shift[4] = {0, 8, 48, 56};
    Constants c;
    uint8_t bytes[16] = {0};
    for (int part = 0; part < 4; part++) {
        for (int rank = 0; rank < 13; rank++)
            bytes[rank] = (uint8_t)(po_rank_key(table, rank) >> shift[part]);
        c.key_byte[part] = in_both_halves(bytes);
    }
    for (int i = 0; i < 16; i++) bytes[i] = (uint8_t)(i / 2 + i % 2 * width);
    c.pair_up = in_both_halves(bytes);
    for (int card = 0; card < 64; card++) c.bit[card] = card < 52 ? table->bit[card] : 0;
    int lowest = 0;
    while (lowest < 51 && table->bit[lowest] == PO_SPOILED) lowest++;
    c.lowest = _mm256_set1_epi8((char)lowest);
    c.span = _mm256_set1_epi8((char)(51 - lowest));
    return c;
}

/* Sets card[i] to card i of 32 hands, by an 8 x 8 transpose of two-hand words in each half. */
PO_AVX2 PO_INLINE void transpose(const Constants *c, const uint8_t *cards, int width,
                                 __m256i card[8]) {
    __m256i a[8], b[8];
    for (int i = 0; i < 8; i++) {
        const __m128i *low = (const __m128i *)(cards + 2 * i * width);
        const __m128i *high = (const __m128i *)(cards + (16 + 2 * i) * width);
        a[i] = _mm256_shuffle_epi8(_mm256_loadu2_m128i(high, low), c->pair_up);
    }
    for (int i = 0; i < 4; i++) {
        b[i] = _mm256_unpacklo_epi16(a[2 * i], a[2 * i + 1]);
        b[i + 4] = _mm256_unpackhi_epi16(a[2 * i], a[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        a[i / 2 * 4 + i % 2] = _mm256_unpacklo_epi32(b[2 * i], b[2 * i + 1]);
        a[i / 2 * 4 + i % 2 + 2] = _mm256_unpackhi_epi32(b[2 * i], b[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        card[2 * i] = _mm256_unpacklo_epi64(a[2 * i], a[2 * i + 1]);
        card[2 * i + 1] = _mm256_unpackhi_epi64(a[2 * i], a[2 * i + 1]);
    }
}

/* Returns a nonzero byte for each hand with a card outside the deck, or the same card twice. */
PO_AVX2 PO_INLINE __m256i find_bad_hands(const Constants *c, const __m256i card[8], int width) {
    __m256i highest = _mm256_setzero_si256(), repeats = highest;
    for (int i = 0; i < width; i++) {
        highest = _mm256_max_epu8(highest, _mm256_sub_epi8(card[i], c->lowest));
        for (int j = 0; j < i; j++)
            repeats = _mm256_or_si256(repeats, _mm256_cmpeq_epi8(card[i], card[j]));
    }
    return _mm256_or_si256(repeats, _mm256_subs_epu8(highest, c->span));
}

/* Stores, for each hand, the 16-bit sum of one half of its cards' keys, shifted right. */
PO_AVX2 PO_INLINE void sum_keys(const __m256i byte[2], const __m256i rank[8], int width, int shift,
                                uint16_t *sums) {
    __m256i first = _mm256_setzero_si256(), second = first;
    for (int i = 0; i < width; i++) {
        const __m256i low = _mm256_shuffle_epi8(byte[0], rank[i]);
        const __m256i high = _mm256_shuffle_epi8(byte[1], rank[i]);
        first = _mm256_add_epi16(first, _mm256_unpacklo_epi8(low, high));
        second = _mm256_add_epi16(second, _mm256_unpackhi_epi8(low, high));
    }
    _mm256_storeu2_m128i((__m128i *)(sums + 16), (__m128i *)sums, _mm256_srli_epi16(first, shift));
    _mm256_storeu2_m128i((__m128i *)(sums + 24), (__m128i *)(sums + 8),
                         _mm256_srli_epi16(second, shift));
}

/* Returns a bit for each hand with five of a suit. Suits count in nibbles, from 3, as in
 * po_hand.key. */
PO_AVX2 PO_INLINE uint32_t find_flushes(const __m256i card[8], int width) {
    const __m256i club_or_diamond = _mm256_set1_epi32(0x00001001);
    const __m256i heart_or_spade = _mm256_set1_epi32(0x10010000);
    __m256i minor = _mm256_set1_epi8(0x33), major = minor;
    for (int i = 0; i < width; i++) {
        minor = _mm256_add_epi8(minor, _mm256_shuffle_epi8(club_or_diamond, card[i]));
        major = _mm256_add_epi8(major, _mm256_shuffle_epi8(heart_or_spade, card[i]));
    }
    const __m256i counts = _mm256_or_si256(minor, major);
    return (uint32_t)_mm256_movemask_epi8(_mm256_or_si256(counts, _mm256_slli_epi16(counts, 4)));
}

/* Sums the keys of 32 hands, and returns a nonzero byte for each bad one. */
PO_AVX2 PO_INLINE __m256i find_keys(const Constants *c, const uint8_t *cards, int width, Keys *keys,
                                    int at) {
    __m256i card[8], rank[8];
    transpose(c, cards + at * width, width, card);
    keys->flush[at / LANES] = find_flushes(card, width);
    for (int i = 0; i < width; i++)
        rank[i] = _mm256_and_si256(_mm256_srli_epi16(card[i], 2), _mm256_set1_epi8(15));
    sum_keys(c->key_byte, rank, width, 0, keys->column + at);
    sum_keys(c->key_byte + 2, rank, width, 3, keys->row + at);
    return find_bad_hands(c, card, width);
}

PO_INLINE void read_table(const po_table *table, const Keys *keys, int width, uint16_t *out,
                          int at) {
    const uint16_t *offset = table->offset[width - 5], *plain = table->plain + po_first_slot(width);
    const uint16_t *column = keys->column + at, *row = keys->row + at;
    out += at;
    PO_UNROLL
    for (int i = 0; i < LANES; i++)
        out[i] = plain[(column[i] + offset[row[i]]) & (po_slots(width) - 1)];
}

/* Overwrites the strengths of a block's flushes. The rows are known to be valid; a card is masked
 * only in case another thread changes it. */
PO_INLINE void correct_flushes(const po_table *table, const Constants *c, const Keys *keys,
                               const uint8_t *cards, int width, uint16_t *out) {
    uint16_t found[BLOCK + 4];
    int count = 0;
    for (int at = 0; at < BLOCK; at += 2 * LANES) {
        uint64_t left = keys->flush[at / LANES] | (uint64_t)keys->flush[at / LANES + 1] << LANES;
        do /* four at a time, wanted or not, which is cheaper than a branch on each */
            for (int i = 0; i < 4; i++, left &= left - 1) {
                found[count] = (uint16_t)(at + po_lowest_bit(left | UINT64_C(1) << 63));
                count += left != 0;
            }
        while (left);
    }
    for (int i = 0; i < count; i++) {
        uint64_t set = 0;
        for (int card = 0; card < width; card++) set |= c->bit[cards[found[i] * width + card] & 63];
        /* Only the suit with five cards has an entry. */
        out[found[i]] = table->flush[po_in_suit(set, 0)] | table->flush[po_in_suit(set, 1)] |
                        table->flush[po_in_suit(set, 2)] | table->flush[po_in_suit(set, 3)];
    }
}

/* Ranks the blocks in a software pipeline: each turn finds the keys of one block while it reads the
 * table for the block before. */
PO_AVX2 PO_INLINE size_t rank_blocks(const po_table *table, const uint8_t *cards, size_t rows,
                                     int width, uint16_t *out) {
    const size_t blocks = rows < OVERREAD ? 0 : (rows - OVERREAD) / BLOCK,
                 stride = BLOCK * (size_t)width;
    const Constants c = make_constants(table, width);
    Keys keys[2];
    for (size_t block = 0; block <= blocks; block++, cards += stride) {
        Keys *now = &keys[block % 2], *before = &keys[1 - block % 2];
        __m256i bad = _mm256_setzero_si256();
        for (int at = 0; at < BLOCK; at += LANES) {
            for (int line = 0; line < 4 && block + 1 < blocks; line++)
                po_prefetch(cards + stride + at * width + 64 * line);
            if (block < blocks) bad = _mm256_or_si256(bad, find_keys(&c, cards, width, now, at));
            if (block) read_table(table, before, width, out + (block - 1) * BLOCK, at);
        }
        if (block && table->flush_test)
            correct_flushes(table, &c, before, cards - stride, width, out + (block - 1) * BLOCK);
        if (!_mm256_testz_si256(bad, bad)) return block * BLOCK;
    }
    return blocks * BLOCK;
}

PO_AVX2 size_t po_rank_blocks_avx2(const po_table *table, const uint8_t *cards, size_t rows,
                                   int width, uint16_t *out) {
    if (width == 5) return rank_blocks(table, cards, rows, 5, out);
    if (width == 6) return rank_blocks(table, cards, rows, 6, out);
    return rank_blocks(table, cards, rows, 7, out);
}

#else

size_t po_rank_blocks_avx2(const po_table *table, const uint8_t *cards, size_t rows, int width,
                           uint16_t *out) {
    (void)table, (void)cards, (void)rows, (void)width, (void)out;
    return 0;
}

#endif
