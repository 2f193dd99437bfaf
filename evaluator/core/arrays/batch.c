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
        out[row] = (uint16_t)po_best(table, true, held, board);
    }
    return rows;
}
