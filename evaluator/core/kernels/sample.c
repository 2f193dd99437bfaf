/* Sampled equity in any game. A deal's chance is the product of its holdings' weights, among the
 * deals in which no card is used twice. There are two ways to draw from that:
 *
 * - All at once: draw every seat by weight, and start over on any clash. Each deal weighs 1.
 * - Seat by seat, for ranges that nearly always clash: draw each seat from the holdings still
 *   possible, and weigh the deal by its true chance over the chance of having drawn it.
 */
#include <stdlib.h>
#include <string.h>

#include "random.h"
#include "sample.h"

/* Seat by seat, longer lists are seen through a random window, which keeps the weights right on
 * average. It holds any hold'em range whole. */
enum { WINDOW = 2048 };

typedef struct {
    const po_spot *spot;
    const po_tally *tally;
    const po_draw *draw;
    uint64_t random;
    int to_come, drawn;           /* the board cards, and all the cards, that each runout draws */
    int first_list, end_of_lists; /* the seats that list holdings */
    int deck_size;
    uint8_t deck[52], place[64]; /* place: where in the deck the card of each bit is */
    po_hand known[PO_MAX_SEATS];
    /* The deal of the holdings. */
    size_t index[PO_MAX_SEATS];
    uint64_t used;
    po_hand hand[PO_MAX_SEATS];
} Sampler;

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

PO_INLINE double draw_at_once(Sampler *sampler) {
    uint64_t used = 0, clash = 0, random = sampler->random;
    for (int s = sampler->first_list; s < sampler->end_of_lists; s++) {
        const po_seat *seat = &sampler->spot->seat[s];
        uint64_t word = po_random(&random);
        size_t index = po_take_below(&word, seat->count);
        if (sampler->draw[s].alias) {
            const po_alias column = sampler->draw[s].alias[index];
            const bool keep = (word >> 32 < column.threshold) | (column.other >= seat->count);
            index = keep ? index : column.other;
        }
        const uint64_t holding = seat->holdings[index];
        sampler->index[s] = index;
        clash |= used & holding;
        used |= holding;
    }
    sampler->used = used;
    sampler->random = random;
    return !clash;
}

/* Draws one seat, and returns the factor by which that changes the deal's weight. */
static double draw_seat(Sampler *sampler, int s) {
    const po_seat *seat = &sampler->spot->seat[s];
    const double *proposal = sampler->draw[s].proposal;
    const size_t size = seat->count < WINDOW ? seat->count : WINDOW;
    uint64_t word = po_random(&sampler->random);
    uint32_t open[WINDOW + 1], count = 0;
    for (size_t i = 0, at = po_take_below(&word, seat->count); i < size;
         i++, at = at + 1 < seat->count ? at + 1 : 0) {
        open[count] = (uint32_t)at;
        count += !(seat->holdings[at] & sampler->used);
    }
    if (!count) return 0;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) total += proposal[open[i]];
    double left = total * (double)(po_random(&sampler->random) >> 11) * 0x1p-53;
    uint32_t chosen = 0;
    while (chosen + 1 < count && (left -= proposal[open[chosen]]) >= 0) chosen++;
    const size_t index = sampler->index[s] = open[chosen];
    sampler->used |= seat->holdings[index];
    return total * seat->weights[index] / proposal[index];
}

static double draw_seat_by_seat(Sampler *sampler) {
    double weight = 1;
    sampler->used = 0;
    for (int s = sampler->first_list; s < sampler->end_of_lists && weight > 0; s++)
        weight *= draw_seat(sampler, s);
    return weight;
}

/* The unseen cards in a random order, shuffled only as far as they are dealt. */
typedef struct {
    uint8_t card[52];
    int size, dealt;
} Stub;

PO_INLINE po_hand deal_cards(Sampler *sampler, Stub *stub, po_hand hand, int count) {
    const po_table *table = sampler->spot->rules.high;
    uint64_t word = po_random(&sampler->random); /* seven cards use 40 of its bits */
    for (int i = 0; i < count; i++) {
        uint8_t *top = &stub->card[stub->dealt],
                *pick = top + po_take_below(&word, (size_t)(stub->size - stub->dealt));
        const uint8_t card = *pick;
        *pick = *top;
        *top = card;
        stub->dealt++;
        hand.key += table->key[card];
        hand.cards |= table->bit[card];
    }
    return hand;
}

PO_INLINE int strength_of(const po_rules *rules, const po_table *table, po_hand hole,
                          po_hand board) {
    if (rules->two_play) return po_best(table, true, hole.cards, board.cards);
    return po_max(0, po_strength(table, (po_hand){hole.key + board.key, hole.cards | board.cards}));
}

/* For two hole cards: only the suit with three on the board can flush, so nothing need branch. */
PO_INLINE int two_card_strength(const po_table *table, po_hand hole, po_hand board) {
    const uint64_t three = (board.key + (UINT64_C(0x2222) << 32)) >> 32 & 0x8888;
    const int flush = table->flush[po_lane(hole.cards | board.cards, po_first(three | 0x8000) / 4)];
    const int plain = po_lookup_ranks(table, hole.key + board.key, 7);
    return po_max(flush, plain);
}

/* `bare` promises two hole cards, and all that po_is_bare does. */
PO_INLINE void play_runout(Sampler *sampler, int seats, bool bare, Stub *stub, po_hand board,
                           double weight, po_share *share) {
    const po_spot *spot = sampler->spot;
    const po_rules *rules = &spot->rules;
    const po_tally *tally = sampler->tally;
    const bool split = !bare && rules->low;
    int high[PO_MAX_SEATS], low[PO_MAX_SEATS];
    po_hand *hole = sampler->hand;
    /* A deal's runouts share no card for as long as the stub lasts, which lowers the variance. */
    if (stub->dealt + sampler->drawn > stub->size) stub->dealt = 0;
    board = sampler->to_come == 5 ? deal_cards(sampler, stub, board, 5)
                                  : deal_cards(sampler, stub, board, sampler->to_come);
    for (int s = seats - 1; s >= 0 && spot->seat[s].missing; s--)
        hole[s] = deal_cards(sampler, stub, sampler->known[s], spot->seat[s].missing);
    for (int s = 0; s < seats; s++) {
        high[s] = bare ? two_card_strength(rules->high, hole[s], board)
                       : strength_of(rules, rules->high, hole[s], board);
        if (split) low[s] = strength_of(rules, rules->low, hole[s], board);
    }
    po_award(high, seats, split ? po_winners(low, seats) : 0, 1, share);
    if (bare) return;
    for (int s = 0; s < seats && tally->categories; s++)
        po_record_category(tally, rules->high, s, high[s], weight);
    /* Next cards are only asked for with one runout to a deal, so the share is this runout's. */
    if (tally->next_card)
        po_record_runout(tally, board.cards & ~spot->board & PO_DECK,
                         weight * po_pots(&share[tally->focus]), weight, true);
}

PO_INLINE void play_deal(Sampler *sampler, int seats, bool bare, po_hand board, int runouts,
                         double weight) {
    const po_spot *spot = sampler->spot;
    const po_table *table = spot->rules.high;
    po_share share[PO_MAX_SEATS];
    Stub stub;
    /* The deck, with each dealt card's place taken by one from the end; the last places go first.
     */
    memcpy(stub.card, sampler->deck, sizeof stub.card);
    stub.size = sampler->deck_size;
    stub.dealt = 0;
    for (uint64_t left = sampler->used & spot->deck; left;) {
        const int bit = po_last(left);
        stub.card[sampler->place[bit]] = stub.card[--stub.size];
        left ^= UINT64_C(1) << bit;
    }
    if (stub.size < sampler->drawn) return;
    for (int s = 0; s < seats; s++) {
        const po_seat *seat = &spot->seat[s];
        share[s] = (po_share){0, 0, 0, 0, 0, 0};
        if (!seat->count) continue;
        const uint64_t hole = seat->known | seat->holdings[sampler->index[s]];
        sampler->hand[s] = (po_hand){po_key_of(table, hole), hole};
    }
    for (int i = 0; i < runouts; i++)
        play_runout(sampler, seats, bare, &stub, board, weight, share);
    po_record_deal(sampler->tally, seats, sampler->index, share, runouts, weight);
}

PO_INLINE uint64_t play(Sampler *sampler, int seats, bool bare, const po_sampling *sampling) {
    const uint64_t showdowns = sampling->showdowns;
    int runouts = sampling->runouts;
    const po_spot *spot = sampler->spot;
    const po_hand board = {po_empty().key + po_key_of(spot->rules.high, spot->board), spot->board};
    const bool by_seat = sampler->first_list < seats && sampler->draw[sampler->first_list].proposal;
    uint64_t played = 0;
    for (uint64_t tries = sampling->tries; played < showdowns && tries; tries--) {
        const double weight = by_seat ? draw_seat_by_seat(sampler) : draw_at_once(sampler);
        if (weight == 0 && !by_seat) continue;
        if (showdowns - played < (uint64_t)runouts) runouts = (int)(showdowns - played);
        if (weight > 0) play_deal(sampler, seats, bare, board, runouts, weight);
        played += (uint64_t)runouts; /* a dead end is a sample too, of weight 0 */
    }
    return played;
}

uint64_t po_sample(const po_spot *spot, const po_sampling *sampling, const po_tally *tally) {
    Sampler sampler = {.spot = spot,
                       .tally = tally,
                       .draw = sampling->draw,
                       .random = sampling->seed,
                       .to_come = po_to_come(spot)};
    sampler.drawn = sampler.to_come;
    while (sampler.first_list < spot->seats && !spot->seat[sampler.first_list].count)
        sampler.first_list++;
    sampler.end_of_lists = sampler.first_list;
    while (sampler.end_of_lists < spot->seats && spot->seat[sampler.end_of_lists].count)
        sampler.end_of_lists++;
    for (int s = 0; s < spot->seats; s++) {
        sampler.drawn += spot->seat[s].missing;
        sampler.hand[s] = sampler.known[s] =
            (po_hand){po_key_of(spot->rules.high, spot->seat[s].known), spot->seat[s].known};
    }
    for (uint64_t left = spot->deck; left; left &= left - 1) {
        sampler.place[po_first(left)] = (uint8_t)sampler.deck_size;
        sampler.deck[sampler.deck_size++] = (uint8_t)po_card_at(po_first(left));
    }
    if (po_is_bare(spot, tally) && spot->rules.hole == 2)
        return play(&sampler, spot->seats, true, sampling);
    return play(&sampler, spot->seats, false, sampling);
}
