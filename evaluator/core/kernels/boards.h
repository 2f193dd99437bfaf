/* Enumerates the runouts that complete a five-card board, in classes that no hand can distinguish.
 *
 * Boards with the same ranks form a group. At most one suit on a board can make a flush, so within
 * a group only that suit and its ranks matter: they define a texture. Texture 0 holds the boards on
 * which nobody can flush. The `ways` of a group's textures add up to all of its boards.
 */
#ifndef PO_BOARDS_H
#define PO_BOARDS_H

#include "suits.h"
#include "tally.h"

enum {
    PO_MAX_TEXTURES = 1 + 4 * 32, /* no flush, or a suit and a subset of five ranks */
    PO_MAX_RUNOUTS = 1024         /* in one group: four suits for each of five ranks */
};

typedef struct {
    uint16_t ranks; /* the board's cards of the flush suit */
    uint8_t suit;
    int8_t short_by; /* the cards of that suit still needed, while the board is being built */
    uint32_t ways;
} po_texture;

typedef struct {
    int rank[5];  /* the known cards first */
    uint64_t key; /* of the ranks alone */
    int textures;
    const po_texture *texture;
} po_board_group;

/* A po_boards says which boards to enumerate, and what to call for each group. */
typedef struct po_boards {
    const po_table *table;
    uint64_t board, deck; /* the known cards, and those that may come */
    int need[4];          /* the board cards of each suit (3 or more) that let somebody flush */
    int isomorphic_suits; /* of these only the first gets textures, with the ways of all */
    int part, parts;      /* the groups are cut into equal runs, and one is visited */
    void (*visit)(const struct po_boards *boards, const po_board_group *group);
    void *context;
} po_boards;

void po_each_board_group(const po_boards *boards);

/* Lists a group's runouts with the texture of each, and returns how many there are.
 * `boards->isomorphic_suits` must be 0. */
int po_list_runouts(const po_boards *boards, const po_board_group *group,
                    uint64_t runout[PO_MAX_RUNOUTS], uint8_t texture[PO_MAX_RUNOUTS]);

/* Credits the cards of each of a group's runouts with its texture's `pots`, out of `weight`. */
void po_credit_runouts(const po_boards *boards, const po_board_group *group, const po_tally *tally,
                       const double *pots, double weight);

#endif
