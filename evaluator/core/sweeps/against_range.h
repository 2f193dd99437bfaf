/* Plays one hand against a list of hands on a flop or later, for all rivers at once. The game must
 * be one in which a hand is as good as its best combo: Omaha of any size, or a game of two cards.
 */
#ifndef PO_AGAINST_RANGE_H
#define PO_AGAINST_RANGE_H

#include "kernels/spot.h"

/* An opponent is a seat's hands, prepared to be played against, in one block for `free`.
 * po_new_opponent returns NULL if out of memory. */
typedef struct po_opponent po_opponent;
po_opponent *po_new_opponent(const po_spot *spot, const po_seat *seat);

/* Plays a hand of that weight on the spot's board, and adds to the tally, where its seat is the
 * first of two. Two boards must both be flops. */
void po_play_opponent(po_opponent *opponent, const po_spot *spot, uint64_t hand, double weight,
                      const po_tally *tally);

#endif
