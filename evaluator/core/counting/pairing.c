/* Pairs the runouts of two boards by inclusion-exclusion over the cards that they would share.
 * Runouts with the same finishing order are of one kind, and are counted together. */
#include "pairing.h"

#include <stdlib.h>

/* A Runouts has the kind of each runout of one board. Cards go by their places in what the deal
 * leaves of the deck. */
typedef struct {
    int to_come;
    int kinds; /* the distinct finishing orders so far */
    uint32_t finishing_order[PO_MAX_FINISHING_ORDERS];
    uint16_t *kind; /* of each runout, in colex order */
    /* The latest count leaves the number of runouts of each kind, and a list of the kinds that have
     * any. */
    int32_t count[PO_MAX_FINISHING_ORDERS];
    int found;
    uint16_t found_kind[PO_MAX_FINISHING_ORDERS + 1];
} Runouts;

struct po_pairing {
    const po_spot *spot;
    int cards; /* that each deal leaves */
    Runouts board[2];
    uint16_t kinds[];
};

po_pairing *po_new_pairing(const po_spot *spot) {
    const int cards = po_cards_left(spot), to_come[2] = {po_to_come(spot), po_second_to_come(spot)};
    const size_t first = PO_CHOOSE[to_come[0]][cards], second = PO_CHOOSE[to_come[1]][cards];
    po_pairing *pairing = malloc(sizeof *pairing + (first + second) * sizeof *pairing->kinds);
    if (!pairing) return NULL;
    pairing->spot = spot, pairing->cards = cards;
    for (int b = 0; b < 2; b++) {
        Runouts *runouts = &pairing->board[b];
        runouts->to_come = to_come[b], runouts->kind = pairing->kinds + (b ? first : 0);
        runouts->kinds = runouts->found = 0;
    }
    return pairing;
}

static uint16_t kind_of(Runouts *runouts, uint32_t finishing_order) {
    for (int kind = 0; kind < runouts->kinds; kind++)
        if (runouts->finishing_order[kind] == finishing_order) return (uint16_t)kind;
    runouts->finishing_order[runouts->kinds] = finishing_order, runouts->count[runouts->kinds] = 0;
    return (uint16_t)runouts->kinds++;
}

void po_add_finishing_orders(po_pairing *pairing, const po_boards *boards,
                             const po_board_group *group, const uint32_t *finishing_order) {
    Runouts *runouts = &pairing->board[boards->board != pairing->spot->board];
    uint64_t runout[PO_MAX_RUNOUTS];
    uint8_t texture[PO_MAX_RUNOUTS], place_of[64];
    uint16_t kind[PO_MAX_TEXTURES];
    uint8_t places = 0;
    for (uint64_t left = boards->deck; left; left &= left - 1)
        place_of[po_lowest_bit(left)] = places++;
    for (int t = 0; t < group->textures; t++) kind[t] = kind_of(runouts, finishing_order[t]);
    for (int i = 0, all = po_list_runouts(boards, group, runout, texture); i < all; i++) {
        size_t place = 0, size = 0;
        for (uint64_t left = runout[i]; left; left &= left - 1)
            place += PO_CHOOSE[++size][place_of[po_lowest_bit(left)]];
        runouts->kind[place] = kind[texture[i]];
    }
}

/* Counts by kind the runouts that contain the `held_count` cards of `held`. `kind` starts a run of
 * all sets of `size` cards below `limit`. */
static void count_within(Runouts *runouts, const uint16_t *kind, int size, int limit, uint64_t held,
                         int held_count) {
    for (; held;
         held_count--) { /* the highest card is either above all that are held, or one of them */
        const int top = po_highest_bit(held);
        for (int card = top + 1; card < limit && held_count < size; card++)
            count_within(runouts, kind + PO_CHOOSE[size][card], size - 1, card, held, held_count);
        kind += PO_CHOOSE[size--][top], limit = top, held ^= UINT64_C(1) << top;
    }
    for (const uint16_t *end = kind + PO_CHOOSE[size][limit]; kind < end; kind++)
        if (!runouts->count[*kind]++) runouts->found_kind[runouts->found++] = *kind;
}

static void count_containing(Runouts *runouts, int cards, uint64_t held, int held_count) {
    while (runouts->found) runouts->count[runouts->found_kind[--runouts->found]] = 0;
    count_within(runouts, runouts->kind, runouts->to_come, cards, held, held_count);
}

/* Fills a table of the first board's kinds by the second's. */
static void count_pairs(Runouts *one, Runouts *other, int cards, int64_t *pairs) {
    const uint64_t deck = (UINT64_C(1) << cards) - 1;
    for (int size = 0; size <= po_min(one->to_come, other->to_come); size++) {
        uint64_t shared = po_with_lowest(0, deck, size);
        for (uint32_t sets = PO_CHOOSE[size][cards]; sets;
             sets--, shared = po_next_set(shared, deck)) {
            count_containing(one, cards, shared, size);
            if (other != one) count_containing(other, cards, shared, size);
            for (const uint16_t *a = one->found_kind; a < one->found_kind + one->found; a++) {
                const int64_t signed_count = size % 2 ? -one->count[*a] : one->count[*a];
                for (const uint16_t *b = other->found_kind; b < other->found_kind + other->found;
                     b++)
                    pairs[*a * other->kinds + *b] += signed_count * other->count[*b];
            }
        }
    }
}

void po_pair_runouts(po_pairing *pairing, const po_tally *tally, double weight) {
    const po_spot *spot = pairing->spot;
    Runouts *one = &pairing->board[0], *other = &pairing->board[spot->second_board != spot->board];
    int64_t *pairs = calloc((size_t)(one->kinds * other->kinds), sizeof *pairs);
    const double all = (double)PO_CHOOSE[one->to_come][pairing->cards] *
                       PO_CHOOSE[other->to_come][pairing->cards - one->to_come];
    if (pairs) count_pairs(one, other, pairing->cards, pairs);
    else tally->outcomes->out_of_memory = true;
    for (int a = 0; pairs && a < one->kinds; a++)
        for (int b = 0; b < other->kinds; b++)
            po_record_outcome(tally, one->finishing_order[a], other->finishing_order[b],
                              weight * ((double)pairs[a * other->kinds + b] / all));
    free(pairs);
    one->kinds = one->found = other->kinds = other->found = 0;
}
