/* Sampled equity in any game. A deal's chance is the product of its holdings' weights, among the
 * deals in which no card is used twice. There are two ways to draw from that:
 *
 * - All at once: draw every seat by weight, and start over on any clash. Each deal weighs 1.
 * - Seat by seat, for ranges that nearly always clash: draw each seat from the holdings still
 *   possible, and weigh the deal by its true chance over the chance of having drawn it.
 */
#include <stdlib.h>
#include <string.h>

#include "spot.h"

/* Seat by seat, longer lists are seen through a random window, which keeps the weights right on
 * average. It holds any hold'em range whole. */
enum { WINDOW = 2048 };

__extension__ typedef unsigned __int128 Wide;

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
    uint64_t random;
    int to_come, drawn; /* the board cards, and all the cards, that each runout draws */
    int deck_size;
    uint8_t deck[52];
    /* The deal of the holdings. */
    size_t index[PO_MAX_SEATS];
    uint64_t used;
    po_hand hand[PO_MAX_SEATS];
} Sampler;

PO_INLINE uint64_t next_random(uint64_t *state) { return po_mix(*state += UINT64_C(0x9E3779B97F4A7C15)); }

/* Takes a number below `bound` from the top of a random word, and leaves the rest in the word. */
PO_INLINE size_t take_below(uint64_t *word, size_t bound) {
    const Wide product = (Wide)*word * bound;
    *word = (uint64_t)product;
    return (size_t)(product >> 64);
}

bool po_build_alias(const double *weights, size_t count, po_alias *alias) {
    double total = 0, *height = malloc(count * sizeof *height);
    if (!height) return false;
    for (size_t i = 0; i < count; i++) total += weights[i];
    for (size_t i = 0; i < count; i++) {
        height[i] = weights[i] / total * (double)count;
        alias[i] = (po_alias){UINT32_MAX, (uint32_t)i};
    }
    /* Each short column is topped up from a tall one, which may then be short itself. */
    for (size_t scan = 0, tall = 0; scan < count; scan++)
        for (size_t low = scan; low <= scan && height[low] >= 0 && height[low] < 1; low = tall) {
            while (tall < count && !(height[tall] >= 1)) tall++;
            if (tall == count) break;
            alias[low] = (po_alias){(uint32_t)(height[low] * 4294967296.0), (uint32_t)tall};
            height[tall] -= 1 - height[low];
        }
    free(height);
    return true;
}

PO_INLINE double draw_at_once(Sampler *sampler, int seats) {
    uint64_t used = 0, clash = 0;
    for (int s = 0; s < seats; s++) {
        const po_seat *seat = &sampler->spot->seat[s];
        if (!seat->count) continue;
        uint64_t word = next_random(&sampler->random);
        size_t index = take_below(&word, seat->count);
        if (seat->alias) {
            const po_alias column = seat->alias[index];
            index = (word >> 32 < column.threshold) | (column.other >= seat->count) ? index : column.other;
        }
        sampler->index[s] = index;
        clash |= used & seat->holdings[index];
        used |= seat->holdings[index];
    }
    sampler->used = used;
    return !clash;
}

/* Draws one seat, and returns the factor by which that changes the deal's weight. */
static double draw_seat(Sampler *sampler, int s) {
    const po_seat *seat = &sampler->spot->seat[s];
    const size_t size = seat->count < WINDOW ? seat->count : WINDOW;
    uint64_t word = next_random(&sampler->random);
    uint32_t open[WINDOW + 1], count = 0;
    for (size_t i = 0, at = take_below(&word, seat->count); i < size; i++, at = at + 1 < seat->count ? at + 1 : 0) {
        open[count] = (uint32_t)at;
        count += !(seat->holdings[at] & sampler->used);
    }
    if (!count) return 0;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) total += seat->proposal[open[i]];
    double left = total * (double)(next_random(&sampler->random) >> 11) * 0x1p-53;
    uint32_t chosen = 0;
    while (chosen + 1 < count && (left -= seat->proposal[open[chosen]]) >= 0) chosen++;
    const size_t index = sampler->index[s] = open[chosen];
    sampler->used |= seat->holdings[index];
    return total * seat->weights[index] / seat->proposal[index];
}

static double draw_seat_by_seat(Sampler *sampler) {
    double weight = 1;
    sampler->used = 0;
    for (int s = 0; s < sampler->spot->seats && weight > 0; s++)
        if (sampler->spot->seat[s].count) weight *= draw_seat(sampler, s);
    return weight;
}

/* The unseen cards in a random order, shuffled only as far as they are dealt. */
typedef struct {
    uint8_t card[53];
    int size, dealt;
} Stub;

PO_INLINE po_hand deal_cards(Sampler *sampler, Stub *stub, po_hand hand, int count) {
    const po_table *table = sampler->spot->rules.high;
    uint64_t word = next_random(&sampler->random); /* seven cards use 40 of its bits */
    for (int i = 0; i < count; i++) {
        uint8_t *top = &stub->card[stub->dealt], *pick = top + take_below(&word, (size_t)(stub->size - stub->dealt));
        const uint8_t card = *pick;
        *pick = *top, *top = card, stub->dealt++;
        hand.key += table->key[card], hand.cards |= table->bit[card];
    }
    return hand;
}

PO_INLINE int strength_of(const po_rules *rules, const po_table *table, po_hand hole, po_hand board) {
    if (rules->two_play) return po_best(table, true, hole.cards, board.cards);
    const po_hand hand = {hole.key + board.key, hole.cards | board.cards};
    return rules->hole + rules->board == 7 ? po_lookup(table, hand, 7) : po_max(0, po_strength(table, hand));
}

PO_INLINE void play_runout(Sampler *sampler, int seats, Stub *stub, po_hand board, double weight, po_share *share) {
    const po_spot *spot = sampler->spot;
    const po_rules *rules = &spot->rules;
    const po_tally *tally = sampler->tally;
    int high[PO_MAX_SEATS], low[PO_MAX_SEATS];
    /* A deal's runouts share no card for as long as the stub lasts, which lowers the variance. */
    if (stub->dealt + sampler->drawn > stub->size) stub->dealt = 0;
    board = sampler->to_come == 5 ? deal_cards(sampler, stub, board, 5) : deal_cards(sampler, stub, board, sampler->to_come);
    for (int s = 0; s < seats; s++) {
        po_hand hole = sampler->hand[s];
        if (spot->seat[s].missing) hole = deal_cards(sampler, stub, hole, spot->seat[s].missing);
        high[s] = strength_of(rules, rules->high, hole, board);
        if (rules->low) low[s] = strength_of(rules, rules->low, hole, board);
    }
    po_award(po_winners(high, seats), rules->low ? po_winners(low, seats) : 0, 1, share);
    for (int s = 0; s < seats && tally->categories; s++) po_record_category(tally, rules->high, s, high[s], weight);
    /* Next cards are only asked for with one runout to a deal, so the share is this runout's. */
    if (tally->next_card) po_record_runout(tally, board.cards & ~spot->board & PO_DECK, &share[tally->focus], 1, weight);
}

PO_INLINE void play_deal(Sampler *sampler, int seats, po_hand board, int runouts, double weight) {
    const po_spot *spot = sampler->spot;
    const po_table *table = spot->rules.high;
    po_share share[PO_MAX_SEATS];
    Stub stub;
    stub.size = stub.dealt = 0;
    for (int i = 0; i < sampler->deck_size; i++) {
        stub.card[stub.size] = sampler->deck[i];
        stub.size += !(table->bit[sampler->deck[i]] & sampler->used);
    }
    if (stub.size < sampler->drawn) return;
    for (int s = 0; s < seats; s++) {
        const po_seat *seat = &spot->seat[s];
        share[s] = (po_share){0, 0, 0, 0, 0, 0};
        if (!seat->count) continue;
        const uint64_t hole = seat->known | seat->holdings[sampler->index[s]];
        sampler->hand[s] = (po_hand){po_key_of(table, hole), hole};
    }
    for (int i = 0; i < runouts; i++) play_runout(sampler, seats, &stub, board, weight, share);
    po_record_deal(sampler->tally, seats, sampler->index, share, runouts, weight);
}

PO_INLINE uint64_t play(Sampler *sampler, int seats, uint64_t showdowns, int runouts, uint64_t tries) {
    const po_spot *spot = sampler->spot;
    const po_hand board = {po_empty().key + po_key_of(spot->rules.high, spot->board), spot->board};
    bool by_seat = false;
    for (int s = 0; s < seats; s++) by_seat |= spot->seat[s].proposal != NULL;
    uint64_t played = 0;
    for (; played < showdowns && tries; tries--) {
        const double weight = by_seat ? draw_seat_by_seat(sampler) : draw_at_once(sampler, seats);
        if (weight == 0 && !by_seat) continue;
        if (showdowns - played < (uint64_t)runouts) runouts = (int)(showdowns - played);
        if (weight > 0) play_deal(sampler, seats, board, runouts, weight);
        played += (uint64_t)runouts; /* a dead end is a sample too, of weight 0 */
    }
    return played;
}

uint64_t po_sample(const po_spot *spot, uint64_t seed, uint64_t showdowns, int runouts, uint64_t tries,
                   const po_tally *tally) {
    Sampler sampler = {.spot = spot, .tally = tally, .random = seed, .to_come = po_to_come(spot)};
    sampler.drawn = sampler.to_come;
    for (int s = 0; s < spot->seats; s++) {
        sampler.drawn += spot->seat[s].missing;
        sampler.hand[s] = (po_hand){po_key_of(spot->rules.high, spot->seat[s].known), spot->seat[s].known};
    }
    for (uint64_t left = spot->deck; left; left &= left - 1) sampler.deck[sampler.deck_size++] = (uint8_t)po_card_at(po_first(left));
    return play(&sampler, spot->seats, showdowns, runouts, tries);
}
