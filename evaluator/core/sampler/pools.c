/* Builds pools for weighted sampling. A pool is a shuffled list in which each of a range's hands,
 * or holdings, appears about as often as its weight asks. A weighted draw is then a read from a
 * random place. */
#include "kernels/random.h"
#include "sample.h"

enum { SMALLEST_POOL = 4096, QUICK_TRIES = 256, ENOUGH_LEGAL = 4 };

static double sum(const double *weights, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++) total += weights[i];
    return total;
}

/* Returns the places in the pool for each unit of weight. Equal weights get a whole number each. */
static double scale_of(const double *weights, size_t count) {
    const size_t each = (SMALLEST_POOL + count - 1) / count;
    return (double)(each * count) / sum(weights, count);
}

/* Returns how many places a holding gets. Even the lightest has one, and its ratio makes up for
 * that. */
static size_t count_places(double weight, double scale) {
    const double share = weight * scale + 0.5;
    return share >= 2 && share < 1e9 ? (size_t)share : 1;
}

size_t po_pool_size(const double *weights, size_t count) {
    const double scale = scale_of(weights, count);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += count_places(weights[i], scale);
    return size;
}

void po_fill_pool(const uint64_t *hands, const double *weights, size_t count, uint64_t seed,
                  uint32_t *holding, uint8_t *cards, double *ratio) {
    const double scale = scale_of(weights, count);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t copies = count_places(weights[i], scale);
        if (ratio) ratio[i] = weights[i] * scale / (double)copies;
        for (size_t copy = 0; copy < copies; copy++, size++) { /* inside-out Fisher-Yates */
            uint64_t word = po_random(&seed);
            const size_t other = po_random_below(&word, size + 1);
            holding[size] = holding[other];
            holding[other] = (uint32_t)i;
        }
    }
    memcpy(holding + size, holding, PO_LANES * sizeof *holding);
    const size_t stride = size + PO_LANES, width = (size_t)po_popcount(hands[0]);
    for (size_t at = 0; at < stride; at++) {
        uint64_t left = hands[holding[at]];
        for (size_t row = 0; row < width && left; row++, left &= left - 1)
            cards[row * stride + at] = (uint8_t)po_card_at(po_lowest_bit(left));
    }
}

bool po_deals_easily(const po_spot *spot) {
    double heaviest[PO_MAX_SEATS] = {0}, legal = 0;
    uint64_t random = 0;
    for (int s = 0; s < spot->seats; s++)
        for (size_t i = 0; i < spot->seat[s].count; i++)
            if (spot->seat[s].weights[i] > heaviest[s]) heaviest[s] = spot->seat[s].weights[i];
    for (int tries = 0; tries < QUICK_TRIES && legal < ENOUGH_LEGAL; tries++) {
        uint64_t used = 0;
        double weight = 1; /* so that deals of light holdings alone do not count */
        for (int s = 0; s < spot->seats && weight > 0; s++) {
            const po_seat *seat = &spot->seat[s];
            if (!seat->count) continue;
            uint64_t word = po_random(&random);
            const size_t index = po_random_below(&word, seat->count);
            weight *= used & seat->holdings[index] ? 0 : seat->weights[index] / heaviest[s];
            used |= seat->holdings[index];
        }
        legal += weight;
    }
    return legal >= ENOUGH_LEGAL;
}
