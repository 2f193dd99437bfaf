/* Counts the outcomes of one deal on two boards, whose runouts can share no card, by
 * inclusion-exclusion.
 *
 * Each board's runouts are listed separately, each with its finishing order (kernels/outcomes.h).
 * The pairs that share no card are then all pairs, less those that share each card, plus those that
 * share each two, and so on.
 */
#ifndef PO_PAIRING_H
#define PO_PAIRING_H

#include "kernels/boards.h"
#include "kernels/outcomes.h"
#include "kernels/spot.h"

typedef struct po_pairing po_pairing;

/* Returns one block of memory, for `free`, or NULL if out of memory. */
po_pairing *po_new_pairing(const po_spot *spot);

/* Stores the finishing order of each of a group's runouts, given one for each of its textures. Two
 * boards that are the same need this only once. */
void po_add_finishing_orders(po_pairing *pairing, const po_boards *boards,
                             const po_board_group *group, const uint32_t *finishing_order);

/* Records the outcomes, whose weights add up to `weight`, and is then ready for another deal. */
void po_pair_runouts(po_pairing *pairing, const po_tally *tally, double weight);

#endif
