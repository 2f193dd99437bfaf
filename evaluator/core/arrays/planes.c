/* Reads, writes and lists the hands of a range's bit planes, whose layout is in planes.h. */
#include "planes.h"

void po_fill_planes(po_writable_planes planes, const uint64_t *hands, size_t hand_count,
                    const uint64_t *codes, size_t code_count) {
    const size_t run = code_count ? hand_count / code_count : 0;
    for (size_t i = 0; i < run * code_count; i++)
        if (hands[i] / 64 < planes.words)
            po_set_code(planes, hands[i] / 64, UINT64_C(1) << hands[i] % 64, codes[i / run]);
}

void po_look_up_weights(const po_planes *planes, const double *palette, size_t palette_size,
                        const uint64_t *hands, size_t count, double *weights) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t code = hands[i] / 64 < planes->words ? po_code_of(planes, hands[i]) : 0;
        weights[i] = code < palette_size ? palette[code] : 0;
    }
}

bool po_planes_fit(const po_planes *planes, int size) {
    const uint32_t hands = PO_CHOOSE[size][52];
    return planes->words == (hands + 63) / 64 &&
           !(po_held_hands(planes, planes->words - 1) >> hands % 64);
}

size_t po_count_held_hands(const po_planes *planes) {
    size_t count = 0;
    for (size_t word = 0; word < planes->words; word++)
        count += (size_t)po_popcount(po_held_hands(planes, word));
    return count;
}

/* Returns a set's place among all sets of its size, when they are sorted as numbers. */
static uint32_t place_of_set(uint64_t set) {
    uint32_t place = 0;
    for (int at = 1; set; set &= set - 1, at++)
        place += PO_CHOOSE[at][po_lowest_bit(set) - 3 * (po_lowest_bit(set) / 16)];
    return place;
}

/* The sort needs no comparisons: each hand marks its place in a bit set, and its position in the
 * list is the number of marks below it. */
bool po_list_held_hands(const po_planes *planes, int size, size_t count, uint64_t *sets,
                        uint64_t *numbers) {
    struct {
        uint64_t set;
        uint32_t number, place;
    } *hand = malloc(count * sizeof *hand + 1);
    struct {
        uint64_t marks, before;
    } *word = calloc(planes->words, sizeof *word);
    const bool ready = hand && word;
    int card[PO_MAX_HOLE] = PO_FIRST_HAND;
    for (size_t at = 0, i = 0; ready && at < planes->words; at++)
        for (uint64_t left = po_held_hands(planes, at); left; left &= left - 1, i++) {
            hand[i].number = (uint32_t)(64 * at) + (uint32_t)po_lowest_bit(left);
            hand[i].place =
                place_of_set(hand[i].set = po_advance_to_hand(card, size, hand[i].number));
            word[hand[i].place / 64].marks |= UINT64_C(1) << hand[i].place % 64;
        }
    for (size_t at = 1; ready && at < planes->words; at++)
        word[at].before = word[at - 1].before + (uint64_t)po_popcount(word[at - 1].marks);
    for (size_t i = 0; ready && i < count; i++) {
        const uint32_t at = hand[i].place / 64;
        const uint64_t below = word[at].marks & ((UINT64_C(1) << hand[i].place % 64) - 1);
        const uint64_t to = word[at].before + (uint64_t)po_popcount(below);
        sets[to] = hand[i].set, numbers[to] = hand[i].number;
    }
    free(hand), free(word);
    return ready;
}
