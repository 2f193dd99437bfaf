/* Ranks, copies and checks arrays of hands row by row. Where it can, it leaves whole blocks of rows
 * to batch_avx2.c. */
#include "batch.h"

#include "kernels/simd.h"

PO_INLINE size_t rank_each(const po_table *table, const uint8_t *cards, size_t row, size_t rows,
                           int width, uint16_t *out) {
    for (; row < rows; row++) {
        const int strength = po_evaluate(table, cards + row * (size_t)width, width);
        if (strength == PO_INVALID) break;
        out[row] = (uint16_t)strength;
    }
    return row;
}

size_t po_rank_rows(const po_table *table, const uint8_t *cards, size_t rows, int width,
                    uint16_t *out) {
    const size_t done = po_simd() ? po_rank_blocks_avx2(table, cards, rows, width, out) : 0;
    /* A constant width lets the compiler unroll each copy. */
    if (width == 5) return rank_each(table, cards, done, rows, 5, out);
    if (width == 6) return rank_each(table, cards, done, rows, 6, out);
    return rank_each(table, cards, done, rows, 7, out);
}

size_t po_rank_two_play_rows(const po_table *table, const uint8_t *cards, size_t rows, int width,
                             int hole, uint16_t *out) {
    for (size_t row = 0; row < rows; row++, cards += width) {
        const uint64_t held = po_read_set(table, cards, hole);
        const uint64_t board = po_read_set(table, cards + hole, width - hole);
        if ((held & board) || ((held | board) & PO_SPOILED)) return row;
        out[row] = (uint16_t)po_best_strength(table, true, held, board);
    }
    return rows;
}

PO_INLINE void copy_each(const uint8_t *from, ptrdiff_t step, size_t rows, size_t width,
                         uint8_t *to, size_t to_width) {
    PO_UNROLL
    for (size_t row = 0; row < rows; row++)
        memcpy(to + row * to_width, from + (ptrdiff_t)row * step, width);
}

void po_copy_rows(const uint8_t *from, ptrdiff_t step, size_t rows, size_t width, uint8_t *to,
                  size_t to_width) {
    /* A constant width makes each copy one or two moves. */
    if (width == 2) copy_each(from, step, rows, 2, to, to_width);
    else if (width == 3) copy_each(from, step, rows, 3, to, to_width);
    else if (width == 4) copy_each(from, step, rows, 4, to, to_width);
    else if (width == 5) copy_each(from, step, rows, 5, to, to_width);
    else copy_each(from, step, rows, width, to, to_width);
}

size_t po_check_rows(uint64_t deck, const uint8_t *cards, size_t rows, int width) {
    uint64_t bit[256] = {0};
    for (int card = 0; card < 52; card++) bit[card] = po_bit_of(card) & deck;
    for (size_t row = 0; row < rows; row++) {
        uint64_t set = 0;
        for (int at = 0; at < width; at++) set |= bit[*cards++];
        if (po_popcount(set) != width) return row;
    }
    return rows;
}
