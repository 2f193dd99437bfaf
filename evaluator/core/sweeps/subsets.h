/* Scores one list of hands against another on one river by inclusion-exclusion, for hands of up to
 * four cards.
 *
 * A sweep visits the opponent's hands from weakest to strongest, and each adds its weight to every
 * subset of its cards. The weight passed so far that shares no card with one of my hands is then
 * the total, less four cards, plus six pairs, less four triples, plus the same hand.
 */
#ifndef PO_SUBSETS_H
#define PO_SUBSETS_H

#include "kernels/cards.h"

/* A hand of fewer than four cards is filled up with ones that no deck has, and the other list's
 * hands with different ones. */
enum { PO_THEIR_FILLER = 52, PO_MY_FILLER = 56, PO_CARDS_AND_FILLERS = 60 };

typedef struct {
    uint8_t card[4]; /* rising */
    uint32_t id; /* up to the length of their list; only equal hands of the two lists share one */
} po_listed;

typedef struct {
    size_t count;
    const po_listed *hand;
    const uint16_t *level; /* of strength, under PO_LEVELS; 0 leaves the hand out */
    const double *weight;  /* of their hands; mine need none */
} po_list;

enum { PO_LEVELS = 8193 };

/* Of the opponent's weight that one of my hands does not block, this is how much is weaker, how
 * much is no stronger, and all of it. */
typedef struct {
    double below, up_to, all;
} po_opposing_weight;

/* Alike runouts give each hand the same level, and differ only in the hands that they block. One
 * sweep serves them all, with a lane of each total for each. A hand that all of them block must be
 * left out, and if there are several, no hand may have a filler. */
enum { PO_MAX_ALIKE = 4 };

typedef struct {
    int count;
    uint64_t cards[PO_MAX_ALIKE];
    double times[PO_MAX_ALIKE]; /* that each is counted */
} po_alike_runouts;

/* A sweeper is scratch memory for lists of up to the given lengths, for po_free_aligned.
 * po_new_sweeper returns NULL if out of memory. */
typedef struct po_sweeper po_sweeper;
po_sweeper *po_new_sweeper(size_t mine, size_t theirs);

/* Sets `opposed` for each of my hands that is not left out, summed over the runouts that it does
 * not block. No level is above `top`. */
void po_sweep_lists(po_sweeper *sweeper, const po_list *mine, const po_list *theirs, int top,
                    const po_alike_runouts *runouts, po_opposing_weight *opposed);

#endif
