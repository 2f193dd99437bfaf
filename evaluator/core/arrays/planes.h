/* A range's weights as bit planes.
 *
 * The hands of one size are numbered in colex order. Each has a code, which indexes a palette of
 * the range's distinct weights, and code 0 is a hand that the range does not hold. A plane is a bit
 * set of hands: bit n of plane p is bit p of hand n's code. So one word of each plane has the codes
 * of 64 hands, and they are compared or set together.
 */
#ifndef PO_PLANES_H
#define PO_PLANES_H

#include "kernels/cards.h"

/* The planes lie one after another, from the codes' lowest bit up. */
typedef struct {
    const uint64_t *bits;
    size_t words; /* in each plane */
    int depth;    /* the number of planes, at most 64 */
} po_planes;

/* Planes that are being filled have the same layout, and start as all zeros. */
typedef struct {
    uint64_t *bits;
    size_t words;
    int depth;
} po_writable_planes;

PO_INLINE uint64_t po_plane_word(const po_planes *planes, int plane, size_t word) {
    return planes->bits[(size_t)plane * planes->words + word];
}

PO_INLINE uint64_t po_code_of(const po_planes *planes, uint64_t hand) {
    uint64_t code = 0;
    for (int plane = 0; plane < planes->depth; plane++)
        code |= (po_plane_word(planes, plane, hand / 64) >> hand % 64 & 1) << plane;
    return code;
}

/* Returns a bit for each of a word's 64 hands whose code is not 0. */
PO_INLINE uint64_t po_held_hands(const po_planes *planes, size_t word) {
    uint64_t hands = 0;
    for (int plane = 0; plane < planes->depth; plane++) hands |= po_plane_word(planes, plane, word);
    return hands;
}

/* Returns a bit for each of a word's 64 hands that has the code. */
PO_INLINE uint64_t po_hands_with_code(const po_planes *planes, size_t word, uint64_t code) {
    uint64_t hands = ~UINT64_C(0);
    for (int plane = 0; plane < planes->depth; plane++)
        hands &= po_plane_word(planes, plane, word) ^ ((code >> plane & 1) - 1);
    return hands;
}

/* A visitor is given those of one word's 64 hands that have one code. It returns false to stop. */
typedef bool po_code_visitor(void *context, size_t word, uint64_t hands, uint64_t code);

/* Visits all the held hands, a word and a code at a time. Returns false if `visit` stopped it. */
PO_INLINE bool po_each_code(const po_planes *planes, po_code_visitor *visit, void *context) {
    for (size_t word = 0; word < planes->words; word++)
        for (uint64_t left = po_held_hands(planes, word), alike; left; left ^= alike) {
            const uint64_t code = po_code_of(planes, 64 * word + (size_t)po_lowest_bit(left));
            alike = po_hands_with_code(planes, word, code);
            if (!visit(context, word, alike, code)) return false;
        }
    return true;
}

/* Gives one code to some of a word's 64 hands. */
PO_INLINE void po_set_code(po_writable_planes planes, size_t word, uint64_t hands, uint64_t code) {
    uint64_t *bits = planes.bits;
    for (int plane = 0; plane < planes.depth; plane++, word += planes.words)
        bits[word] = code >> plane & 1 ? bits[word] | hands : bits[word] & ~hands;
}

/* Cuts a list of hand numbers into equal runs, one for each code, and gives each run its code. A
 * hand that is listed twice keeps the later code, and one beyond the planes is skipped. */
void po_fill_planes(po_writable_planes planes, const uint64_t *hands, size_t hand_count,
                    const uint64_t *codes, size_t code_count);

/* Writes the weight of each numbered hand, or 0 if it is beyond the planes or the palette. */
void po_look_up_weights(const po_planes *planes, const double *palette, size_t palette_size,
                        const uint64_t *hands, size_t count, double *weights);

/* Returns whether the planes have a bit for each hand of `size` cards, and none set beyond them. */
bool po_planes_fit(const po_planes *planes, int size);

size_t po_count_held_hands(const po_planes *planes);

/* Writes the held hands as sets of cards in rising order, and the number of each. The planes must
 * fit `size`, and hold `count` hands. Returns false if out of memory. */
bool po_list_held_hands(const po_planes *planes, int size, size_t count, uint64_t *sets,
                        uint64_t *numbers);

#endif
