/* Counts the matchings of a graph's marked edges, by dynamic programming over its cards in order.
 *
 * Each card is left out, waits for a partner, or partners a waiting card. Waiting cards with the
 * same edges to the cards still to come are interchangeable and share a queue, so a state is only
 * the length of each queue and the ties so far.
 * Invariant: counts[state][k] is the number of ways to reach the state with k edges begun.
 */
#include "walk.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_QUEUES = PO_MAX_KINDS + 4 };

/* A state packs the ties (5 bits), the cards waiting in all (5 bits), then each queue's length. */
enum { ONE_TIE = 1, ONE_WAITING = 1 << 5, FIRST_QUEUE_BIT = 10 };

typedef struct {
    uint64_t beat, tie; /* marked edges to the cards still to come */
    int longest;        /* more than this many could never all find a partner */
    int shift, mask;    /* its field in a state */
} Queue;

typedef struct {
    int queues;
    Queue queue[MAX_QUEUES];
    uint64_t slack, guards; /* state + slack sets a guard bit if some queue is too long */
} Layout;

typedef struct {
    size_t size, room;
    uint64_t *state;
    po_uint128 *counts; /* PO_SIZES for each state */
} States;

struct po_walk {
    States now, next;
    uint32_t *slot; /* open addressing into `next`: an index plus one */
    size_t slot_room;
    int slot_shift, most;
};

po_walk *po_new_walk(void) { return calloc(1, sizeof(po_walk)); }

void po_free_walk(po_walk *walk) {
    if (!walk) return;
    free(walk->now.state);
    free(walk->now.counts);
    free(walk->next.state);
    free(walk->next.counts);
    free(walk->slot);
    free(walk);
}

/* Empties `next` and makes room in it for `states`. */
static bool begin_step(po_walk *walk, size_t states) {
    States *next = &walk->next;
    const int bits = 2 + po_highest_bit(states);
    if (states > next->room) {
        free(next->state);
        free(next->counts);
        next->room = 2 * states + 64;
        next->state = malloc(next->room * sizeof *next->state);
        next->counts = malloc(next->room * PO_SIZES * sizeof *next->counts);
    }
    if ((size_t)1 << bits > walk->slot_room) {
        free(walk->slot);
        walk->slot_room = (size_t)4 << bits;
        walk->slot = malloc(walk->slot_room * sizeof *walk->slot);
    }
    if (!next->state || !next->counts || !walk->slot) {
        next->room = walk->slot_room = 0;
        return false;
    }
    memset(walk->slot, 0, sizeof *walk->slot << bits);
    walk->slot_shift = 64 - bits;
    next->size = 0;
    return true;
}

static void end_step(po_walk *walk) {
    const States done = walk->next;
    walk->next = walk->now;
    walk->now = done;
}

PO_INLINE int waiting_in(uint64_t state) { return state / ONE_WAITING & 31; }

/* Adds `ways` times the counts to a state of the next step, with `begun` (0 or 1) more edges. */
PO_INLINE void add_to_state(po_walk *walk, const Layout *layout, uint64_t state,
                            const po_uint128 *from, int fewest, uint64_t ways, int begun) {
    if ((state + layout->slack) & layout->guards) return;
    States *next = &walk->next;
    const int most = walk->most;
    size_t at = (size_t)(state * UINT64_C(0x9E3779B97F4A7C15) >> walk->slot_shift);
    while (walk->slot[at] && next->state[walk->slot[at] - 1] != state)
        at = (at + 1) & UINT64_MAX >> walk->slot_shift;
    if (walk->slot[at]) {
        po_uint128 *to = next->counts + (walk->slot[at] - 1) * (size_t)(most + 1);
        for (int k = fewest + begun; k <= most; k++)
            po_uint128_add_to(&to[k], po_uint128_times(ways, from[k - begun]));
    } else {
        po_uint128 *to = next->counts + next->size * (size_t)(most + 1);
        next->state[next->size++] = state;
        walk->slot[at] = (uint32_t)next->size;
        to[waiting_in(state)] = po_uint128_of(0);
        for (int k = fewest + begun; k <= most; k++)
            to[k] = po_uint128_times(ways, from[k - begun]);
    }
}

/* Returns the queue, made if need be, that `cards` with these edges join. */
PO_INLINE int join_queue(Layout *layout, uint64_t beat, uint64_t tie, int cards) {
    int i = 0;
    while (i < layout->queues && (layout->queue[i].beat != beat || layout->queue[i].tie != tie))
        i++;
    if (i == layout->queues) layout->queue[layout->queues++] = (Queue){beat, tie, 0, 0, 0};
    layout->queue[i].longest += cards;
    return i;
}

/* Gives each queue a field with a guard bit above it. Returns false if a state cannot hold them. */
PO_INLINE bool pack_layout(Layout *layout, int most) {
    int shift = FIRST_QUEUE_BIT;
    layout->slack = layout->guards = 0;
    for (Queue *queue = layout->queue; queue < layout->queue + layout->queues; queue++) {
        const int width = 1 + po_highest_bit((unsigned)queue->longest | 1);
        if (shift + width >= 64) return false;
        queue->longest =
            po_min(po_min(queue->longest, most), po_popcount(queue->beat | queue->tie));
        queue->shift = shift;
        queue->mask = (1 << width) - 1;
        layout->slack |= (uint64_t)(queue->mask - queue->longest) << shift;
        layout->guards |= UINT64_C(1) << (shift + width);
        shift += width + 1;
    }
    return true;
}

/* Walks one card, which has the given edges; `future` are the cards after it. */
static bool walk_card(po_walk *walk, const Layout *old, uint64_t card, uint64_t beat, uint64_t tie,
                      uint64_t future, Layout *layout) {
    int moves_to[MAX_QUEUES], partners[MAX_QUEUES], partner_count = 0, live[MAX_QUEUES],
                                                    live_count = 0;
    layout->queues = 0;
    for (int i = 0; i < old->queues; i++) {
        const Queue *queue = &old->queue[i];
        if (!queue->longest) continue;
        live[live_count++] = i;
        moves_to[i] = join_queue(layout, queue->beat & future, queue->tie & future, queue->longest);
        if ((queue->beat | queue->tie) & card) partners[partner_count++] = i;
    }
    const int card_queue = join_queue(layout, beat & future, tie & future, 1);
    if (!pack_layout(layout, walk->most) ||
        !begin_step(walk, walk->now.size * (size_t)(partner_count + 2)))
        return false;

    for (size_t s = 0; s < walk->now.size; s++) {
        const uint64_t state = walk->now.state[s];
        const po_uint128 *counts = walk->now.counts + s * (size_t)(walk->most + 1);
        const int waiting = waiting_in(state);
        uint64_t moved = state & ((1 << FIRST_QUEUE_BIT) - 1);
        for (int l = 0; l < live_count; l++) {
            const Queue *queue = &old->queue[live[l]];
            moved += (state >> queue->shift & (uint64_t)queue->mask)
                     << layout->queue[moves_to[live[l]]].shift;
        }
        add_to_state(walk, layout, moved, counts, waiting, 1, 0);
        if (waiting < walk->most)
            add_to_state(walk, layout,
                         moved + ONE_WAITING + (UINT64_C(1) << layout->queue[card_queue].shift),
                         counts, waiting, 1, 1);
        for (int p = 0; p < partner_count; p++) {
            const Queue *queue = &old->queue[partners[p]];
            const uint64_t length = state >> queue->shift & (uint64_t)queue->mask;
            const uint64_t shorter =
                moved - ONE_WAITING - (UINT64_C(1) << layout->queue[moves_to[partners[p]]].shift);
            if (length)
                add_to_state(walk, layout, shorter + (queue->tie & card ? ONE_TIE : 0), counts,
                             waiting, length, 0);
        }
    }
    end_step(walk);
    return true;
}

/* Estimates the cost of walking `cards` next: a bound on the states afterwards, eased for each
 * queue that they serve, and raised if they make ties, which every later state must then carry. */
static double cost_of(const Layout *old, const po_graph *graph, uint64_t cards, uint64_t future) {
    const uint64_t later = future & ~cards;
    Layout layout;
    int served = 0;
    uint64_t tied = 0;
    layout.queues = 0;
    for (const Queue *queue = old->queue; queue < old->queue + old->queues; queue++) {
        if (!queue->longest) continue;
        join_queue(&layout, queue->beat & later, queue->tie & later, queue->longest);
        served += ((queue->beat | queue->tie) & cards) != 0;
    }
    for (int kind = 0; kind < graph->kinds; kind++) {
        if (!(graph->cards[kind] & cards)) continue;
        join_queue(&layout, graph->beat[kind] & later, graph->tie[kind] & later,
                   po_popcount(graph->cards[kind] & cards));
        tied |= graph->tie[kind] & ~future;
    }
    uint64_t states = tied ? 4 : 1;
    for (const Queue *queue = layout.queue; queue < layout.queue + layout.queues; queue++)
        states *= 1 + (uint64_t)po_min(queue->longest, po_popcount(queue->beat | queue->tie));
    return (double)states / (1 + served);
}

/* Returns the cards of the rank to walk next, chosen greedily. Any order gives the same counts. */
static uint64_t next_rank(const Layout *layout, const po_graph *graph, uint64_t future) {
    uint64_t best = 0;
    double least = 0;
    for (uint64_t rank = 15; rank; rank <<= 4) {
        if (!(rank & future)) continue;
        const double cost = cost_of(layout, graph, rank & future, future);
        if (!best || cost < least) least = cost, best = rank & future;
    }
    return best;
}

int po_walk_marked(po_walk *walk, const po_graph *graph, int most, po_uint128 *marked) {
    Layout layouts[2], *layout = layouts;
    uint64_t future = 0;
    for (int kind = 0; kind < graph->kinds; kind++) future |= graph->cards[kind];
    walk->most = most;
    if (!begin_step(walk, 1)) return -1;
    walk->next.state[walk->next.size++] = 0;
    for (int k = 0; k <= most; k++) walk->next.counts[k] = po_uint128_of(k == 0);
    end_step(walk);

    layout->queues = 0;
    while (future) {
        for (uint64_t left = next_rank(layout, graph, future); left; left &= left - 1) {
            int kind = 0;
            while (!(graph->cards[kind] & left & -left)) kind++;
            Layout *after = layout == layouts ? layouts + 1 : layouts;
            future ^= left & -left;
            if (!walk_card(walk, layout, left & -left, graph->beat[kind], graph->tie[kind], future,
                           after))
                return -1;
            layout = after;
        }
    }
    /* Nobody waits now, so each state is a number of ties, and all numbers up to the most occur. */
    int ties = 0;
    for (size_t s = 0; s < walk->now.size; s++) {
        const int these = (int)walk->now.state[s];
        if (these > most) continue;
        memcpy(marked + these * (most + 1), walk->now.counts + s * (size_t)(most + 1),
               (size_t)(most + 1) * sizeof(po_uint128));
        ties = po_max(ties, these);
    }
    return ties;
}
