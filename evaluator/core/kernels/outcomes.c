/* Adds up outcomes in a hash table with linear probing, which doubles when it is half full. */
#include "outcomes.h"

#include <stdlib.h>

enum { FEWEST_SLOTS = 64 };

/* Returns the slot that has the outcome, or else the empty one where it belongs. */
static po_outcome *find_slot(const po_outcomes *outcomes, po_outcome wanted) {
    const uint64_t key = (uint64_t)wanted.second << 32 | wanted.first;
    for (size_t at = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 36);; at++) {
        po_outcome *slot = &outcomes->slot[at & (outcomes->slots - 1)];
        if (!slot->first || (slot->first == wanted.first && slot->second == wanted.second))
            return slot;
    }
}

static bool grow(po_outcomes *outcomes) {
    const po_outcomes old = *outcomes;
    const size_t slots = old.slots ? 2 * old.slots : FEWEST_SLOTS;
    po_outcome *empty = calloc(slots, sizeof *empty);
    if (!empty) return false;
    outcomes->slot = empty, outcomes->slots = slots;
    for (size_t at = 0; at < old.slots; at++)
        if (old.slot[at].first) *find_slot(outcomes, old.slot[at]) = old.slot[at];
    free(old.slot);
    return true;
}

void po_add_outcome(po_outcomes *outcomes, po_outcome more) {
    if (!more.first) return;
    if (2 * outcomes->count >= outcomes->slots && !grow(outcomes)) {
        outcomes->out_of_memory = true;
        return;
    }
    po_outcome *slot = find_slot(outcomes, more);
    outcomes->count += !slot->first;
    more.weight += slot->weight, more.squares += slot->squares;
    *slot = more;
}
