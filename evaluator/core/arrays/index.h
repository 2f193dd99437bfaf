/* Numbers hands densely, up to suit isomorphism and the order within each round. The method is
 * Waugh's, in "A Fast and Optimal Hand Isomorphism Algorithm" (2013). docs/table-format.md defines
 * the numbers. */
#ifndef PO_INDEX_H
#define PO_INDEX_H

#include "kernels/cards.h"

enum { PO_MAX_ROUNDS = 7, PO_MAX_INDEXED = 12 /* cards */ };

/* A suit's shape has four bits for its cards in each round, the first round's highest. A
 * configuration is the four suits' shapes, sorted from the greatest down. */
typedef struct {
    uint64_t key[2]; /* the first two shapes, and the last two */
    uint64_t first;  /* the index of its first hand */
    /* The rest is by suit. Suits of one shape are a group, and are numbered as a multiset. */
    uint64_t suits_left[4]; /* in its group, from this one on */
    uint64_t scale[4];      /* of its group's number in the index */
    uint64_t group_size[4]; /* how many numbers its group has */
} po_configuration;

typedef struct {
    int rounds, cards[PO_MAX_ROUNDS], width;
    const po_configuration *configuration; /* in rising order */
    size_t configurations;
} po_indexer;

void po_init_index(void); /* once, before any other call */

/* Writes the index of each row of cards. Sets `*rows` to how many it indexed, which is the number
 * of the first bad row if there is one. */
void po_index_rows(const po_indexer *indexer, const uint8_t *cards, size_t *rows, uint64_t *out);

/* Writes the canonical hand of each index. Every index must be below the number of hands. */
void po_unindex_rows(const po_indexer *indexer, const uint64_t *indexes, size_t rows, uint8_t *out);

#endif
