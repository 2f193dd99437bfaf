/* The spot that the equity kernels are given, and the exact kernels. */
#ifndef PO_SPOT_H
#define PO_SPOT_H

#include "pairs.h"
#include "suits.h"
#include "tally.h"

/* A player holds `known`, and then one of the holdings or `missing` random cards. */
typedef struct {
    uint64_t known;
    int missing;
    size_t count; /* of holdings: 0 if the seat lists none */
    const uint64_t *holdings;
    const double *weights;
    /* A range too wide to list weighs the `missing` cards instead. A hand has one bit in each
     * plane, at its place in colex order, and together those index `weights`. */
    const uint64_t *sieve;
    int planes;
    size_t plane_words, sieve_weights;
} po_seat;

typedef struct {
    po_rules rules;
    uint64_t board, deck; /* deck: all but the board, the dead cards and the known cards */
    int twins;
    int seats; /* in this order: whole hands, lists of holdings, hands that miss cards */
    po_seat seat[PO_MAX_SEATS];
} po_spot;

/* `cards` are the seat's `missing` ones, in rising order. */
PO_INLINE double po_sieve_weight(const po_seat *seat, const uint8_t *cards) {
    size_t place = 0, code = 0;
    for (int i = 0; i < seat->missing; i++) place += PO_CHOOSE[i + 1][cards[i]];
    if (place / 64 >= seat->plane_words) return 0;
    for (int plane = 0; plane < seat->planes; plane++)
        code |=
            (size_t)(seat->sieve[(size_t)plane * seat->plane_words + place / 64] >> place % 64 & 1)
            << plane;
    return code < seat->sieve_weights ? seat->weights[code] : 0;
}

PO_INLINE int po_to_come(const po_spot *spot) { return spot->rules.board - po_size(spot->board); }

/* How many runouts each deal of the holes has. */
PO_INLINE double po_runouts(const po_spot *spot) {
    int left = po_size(spot->deck);
    for (int s = 0; s < spot->seats; s++) left -= spot->rules.hole - po_size(spot->seat[s].known);
    return (double)po_choose(left, po_to_come(spot));
}

/* Whether any five cards play with a board, for one pot, and no showdown is tallied by itself. */
PO_INLINE bool po_is_bare(const po_spot *spot, const po_tally *tally) {
    return spot->rules.board && !spot->rules.two_play && !spot->rules.low && !tally->categories &&
           !tally->next_card;
}

/* The kernels. Each adds one slice of its job to the tally. */

/* Every deal from `first` to `last` in odometer order, one digit for each seat. `last_at_once`
 * counts all of the last seat's hands together, which needs a whole board. False if out of memory.
 */
bool po_enumerate(const po_spot *spot, const uint32_t *first, const uint32_t *last,
                  bool last_at_once, const po_tally *tally);

/* Each row is every seat's hole cards and then the board, which must be valid. Writes each seat's
 * equity. False if out of memory. */
bool po_equity_rows(const po_rules *rules, int seats, const uint8_t *cards, size_t rows, int width,
                    double *out);

/* Known two-card hands, for one pot. */
void po_play_known(const po_spot *spot, const po_tally *tally);

/* Known hands and one random one, over every parts-th group of boards. It needs the pair tables. */
void po_against_one(const po_spot *spot, int part, int parts, const po_tally *tally);

/* Two two-card seats before the flop, from the table of wins: [169 hands][1326 combos]. */
void po_matchups(const po_spot *spot, const uint8_t *wins, const po_tally *tally);

#endif
