/* Deals random cards in 32 deals side by side. A lane is one deal's byte in a SIMD vector, and a
 * card row has one card of each deal, so comparing two rows is one vector instruction. */
#ifndef PO_LANES_H
#define PO_LANES_H

#include "kernels/vector.h"
#include "kernels/random.h"
#include "sample.h"

#define EACH_LANE for (int lane = 0; lane < PO_LANES; lane++)

typedef struct {
    uint8_t card[PO_LANES];
} po_card_row;

/* A po_taken has the cards that are out of each lane's deck, in rising order. */
typedef struct {
    po_card_row row[52];
    int count;
} po_taken;

/* Inserts a card into each lane's sorted list: at each step the lower card stays, and the higher
 * moves on. */
PO_INLINE void po_mark_taken(po_taken *taken, const po_card_row *cards) {
    const int count = taken->count;
    po_vector moving = po_load(cards);
    for (po_card_row *row = taken->row; row < taken->row + count; row++) {
        const po_vector old = po_load(row);
        po_store(row, po_bytes_min(old, moving));
        moving = po_bytes_max(old, moving);
    }
    po_store(&taken->row[count], moving);
    taken->count = count + 1;
}

/* Returns a number below `bound` in each lane, exactly uniform by Lemire's method. */
PO_INLINE po_vector po_random_row(uint64_t *random, int bound) {
    const uint16_t size = (uint16_t)bound, unfair = (uint16_t)(65536u % size);
    for (;;) {
        uint64_t words[PO_LANES / 4];
        uint16_t drawn[PO_LANES], number[PO_LANES], least = UINT16_MAX;
        po_card_row row;
        for (int i = 0; i < PO_LANES / 4; i++) words[i] = po_random(random);
        memcpy(drawn, words, sizeof drawn);
        EACH_LANE {
            const uint16_t rest = (uint16_t)(drawn[lane] * size);
            number[lane] = (uint16_t)((uint32_t)drawn[lane] * size >> 16);
            least = rest < least ? rest : least;
        }
        EACH_LANE
            row.card[lane] = (uint8_t)number[lane];
        if (least >= unfair) return po_load(&row);
    }
}

/* Adds 1 in each lane where `next` is above `gone`. */
PO_INLINE po_vector po_step_over(po_vector next, po_vector gone) {
    return po_bytes_subtract(next, po_bytes_greater(next, gone));
}

/* Turns up to five rows of places among the cards left into cards, by stepping over those taken. */
PO_INLINE void po_step_all_over(const po_vector *next, int count, const po_taken *taken,
                                po_card_row *dealt) {
    po_vector stepped[5];
    for (int i = 0; i < count; i++) stepped[i] = next[i];
    for (int at = 0; at < taken->count; at++)
        for (int i = 0; i < count; i++)
            stepped[i] = po_step_over(stepped[i], po_load(&taken->row[at]));
    for (int i = 0; i < count; i++)
        po_store(&dealt[i], po_bytes_subtract(stepped[i], po_bytes_of(1)));
}

/* Deals `count` rows from what is left of each lane's deck. Each card is drawn as a place among
 * those left, and then steps over the places drawn before it and over the cards taken. */
PO_STATIC void po_deal_rows(uint64_t *random, const po_taken *taken, int count,
                            po_card_row *dealt) {
    po_vector places[52];
    po_vector next[52]; /* each card's place plus one, so that "greater" means "not below" */
    for (int i = 0; i < count; i++) places[i] = po_random_row(random, 52 - taken->count - i);
    for (int i = 0; i < count; i++) {
        po_vector place = po_bytes_subtract(places[i], po_bytes_of(-1));
        for (int earlier = i - 1; earlier >= 0; earlier--)
            place = po_step_over(place, places[earlier]);
        next[i] = place;
    }
    /* Several cards go at a time, since each one's steps must wait for each other. */
    int first = 0;
    for (; first + 5 <= count; first += 5) po_step_all_over(next + first, 5, taken, dealt + first);
    for (; first + 2 <= count; first += 2) po_step_all_over(next + first, 2, taken, dealt + first);
    if (first < count) po_step_all_over(next + first, 1, taken, dealt + first);
}

#endif
