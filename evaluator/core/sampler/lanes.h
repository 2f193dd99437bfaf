/* The sampler works on 32 deals side by side. A row has one card of each, so that comparing two
 * rows is one vector instruction. */
#ifndef PO_LANES_H
#define PO_LANES_H

#include <string.h>

#include "random.h"
#include "sample.h"

#define EACH_LANE for (int lane = 0; lane < PO_LANES; lane++)

#define EACH_HALF for (int half = 0; half < 2; half++)

typedef union {
    po_bytes half[2];
    uint8_t card[PO_LANES];
} po_row;

/* The cards that are out of each lane's deck, in rising order. */
typedef struct {
    int count;
    po_row row[52];
} po_taken;

PO_INLINE po_row po_row_of(int card) {
    po_row row;
    memset(&row, card, sizeof row);
    return row;
}

PO_INLINE po_bytes po_bytes_of(int number) {
    po_bytes bytes;
    memset(&bytes, number, sizeof bytes);
    return bytes;
}

/* A bit for each lane in which a comparison held. */
PO_INLINE uint32_t po_marked(const po_bytes marks[2]) {
    return po_bytes_signs(marks[0]) | po_bytes_signs(marks[1]) << 16;
}

/* By insertion: at each step the lower card stays, and the higher moves on. */
PO_INLINE void po_take(po_taken *taken, const po_row *cards) {
    const int count = taken->count;
    po_bytes moving[2] = {cards->half[0], cards->half[1]};
    for (po_row *row = taken->row; row < taken->row + count; row++)
        EACH_HALF {
            const po_bytes old = row->half[half];
            const po_bytes swap =
                po_bytes_and(po_bytes_xor(old, moving[half]), po_bytes_greater(old, moving[half]));
            row->half[half] = po_bytes_xor(old, swap);
            moving[half] = po_bytes_xor(moving[half], swap);
        }
    EACH_HALF
        taken->row[count].half[half] = moving[half];
    taken->count = count + 1;
}

/* A number below `bound` in each lane, exactly uniform by Lemire's method. */
PO_INLINE po_row po_random_row(uint64_t *random, int bound) {
    const uint16_t size = (uint16_t)bound, unfair = (uint16_t)(65536u % size);
    for (;;) {
        uint64_t words[PO_LANES / 4];
        uint16_t drawn[PO_LANES], number[PO_LANES], least = UINT16_MAX;
        po_row row;
        for (int i = 0; i < PO_LANES / 4; i++) words[i] = po_random(random);
        memcpy(drawn, words, sizeof drawn);
        EACH_LANE {
            const uint16_t rest = (uint16_t)(drawn[lane] * size);
            number[lane] = (uint16_t)((uint32_t)drawn[lane] * size >> 16);
            least = rest < least ? rest : least;
        }
        EACH_LANE
            row.card[lane] = (uint8_t)number[lane];
        if (least >= unfair) return row;
    }
}

PO_INLINE void po_step_over(po_bytes next[2], const po_row *gone) {
    EACH_HALF
        next[half] = po_bytes_subtract(next[half], po_bytes_greater(next[half], gone->half[half]));
}

PO_INLINE void po_step_all_over(po_bytes (*next)[2], int count, const po_taken *taken) {
    po_bytes own[5][2];
    for (int i = 0; i < count; i++)
        EACH_HALF
            own[i][half] = next[i][half];
    for (int at = 0; at < taken->count; at++)
        for (int i = 0; i < count; i++) po_step_over(own[i], &taken->row[at]);
    for (int i = 0; i < count; i++)
        EACH_HALF
            next[i][half] = own[i][half];
}

/* Deals `count` rows from what is left of each lane's deck. Each card is drawn as a place among
 * those left, and then steps over the places drawn before it and over the cards taken. */
PO_INLINE void po_deal_rows(uint64_t *random, const po_taken *taken, int count, po_row *dealt) {
    po_row places[52];
    for (int i = 0; i < count; i++) places[i] = po_random_row(random, 52 - taken->count - i);
    po_bytes next[52][2]; /* the place after each card's own, so that "greater" means "not below" */
    for (int i = 0; i < count; i++) {
        EACH_HALF
            next[i][half] = po_bytes_subtract(places[i].half[half], po_bytes_of(-1));
        for (int earlier = i - 1; earlier >= 0; earlier--) po_step_over(next[i], &places[earlier]);
    }
    /* Several cards at a time, since each one's steps must wait for each other. */
    int first = 0;
    for (; first + 5 <= count; first += 5) po_step_all_over(next + first, 5, taken);
    for (; first + 2 <= count; first += 2) po_step_all_over(next + first, 2, taken);
    if (first < count) po_step_all_over(next + first, 1, taken);
    for (int i = 0; i < count; i++)
        EACH_HALF
            dealt[i].half[half] = po_bytes_subtract(next[i][half], po_bytes_of(1));
}

/* The hands of the ranges in each lane. */
typedef struct {
    const po_spot *spot;
    const po_sampling *how;
    uint64_t random, tries;
    int lists, list[PO_MAX_SEATS];   /* the seats that list holdings */
    int first_row[PO_MAX_SEATS + 1]; /* by list, in `held` */
    po_row held[52];
    uint32_t holding[PO_MAX_SEATS][PO_LANES]; /* by list; kept up only if it is needed */
    po_row sieved[PO_MAX_SEATS][PO_MAX_HOLE]; /* by seat */
    double weight[PO_LANES];                  /* 0 in a lane with no deal */
    bool even;             /* whether a lane keeps its weight from deal to deal */
    po_taken fixed, taken; /* without and with the hands */
    /* The last try, and its legal lanes that are not used yet. */
    size_t offset[PO_MAX_SEATS];
    uint32_t spare;
} po_dealer;

void po_begin_dealing(po_dealer *dealer, const po_spot *spot, const po_sampling *how);

/* Deals afresh in up to `*lanes` lanes, and sets that to how many it did before its tries ran out.
 */
void po_deal_afresh(po_dealer *dealer, int *lanes);

/* Moves the deals in so many lanes on to others, which are as fair. */
void po_deal_again(po_dealer *dealer, int lanes);

#endif
