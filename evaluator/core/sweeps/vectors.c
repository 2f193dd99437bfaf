/* Every combo against a vector of weights, for bots.
 *
 * A sweep subtracts the weight that a combo blocks. Where that is nearly all of it, the rest would
 * drown in rounding, so such a combo is scored by plain addition instead.
 */
#include <stddef.h>

#include "kernels/simd.h"
#include "river.h"
#include "sweeps.h"

static const double HEAVIEST = 1e290;   /* so that no sum overflows */
static const double LEAST_REACH = 1e-5; /* of the total weight, for which subtraction will do */

typedef struct {
    const po_vector_job *job;
    void *out;
    po_range range;
    po_block sum[2][PO_RANK_PAIRS];
    po_block reach[PO_RANK_PAIRS];    /* for moments: the rivers that have a deal */
    uint16_t dealt[PO_RANK_PAIRS];    /* the combos of the deck */
    uint16_t blocking[PO_RANK_PAIRS]; /* those that block nearly all the weight */
    bool any_blocking;
    po_river river;
} Vectors;

PO_INLINE int combo_number(po_item item, int bit) {
    const int high = 4 * item.high + bit / 4;
    return high * (high - 1) / 2 + 4 * item.low + bit % 4;
}

/* The weight that one combo of an item beats, ties and loses to, by addition alone. */
static void add_plainly(const Vectors *vectors, const po_order *order, po_item own, int bit,
                        double outcomes[3]) {
    const uint64_t cards = po_bit_of(4 * own.high + bit / 4) | po_bit_of(4 * own.low + bit % 4);
    for (int i = 0; i < order->count; i++) {
        const po_item item = order->item[i];
        double *sum = &outcomes[(item.strength >= own.strength) + (item.strength > own.strength)];
        for (unsigned left = vectors->river.live[i] & vectors->range.held[item.pair]; left;
             left &= left - 1) {
            const int high = po_first(left) / 4, low = po_first(left) % 4;
            if (!(cards & (po_bit_of(4 * item.high + high) | po_bit_of(4 * item.low + low))))
                *sum += vectors->range.block[item.pair].row[high].part[low];
        }
    }
}

/* A bit for each of an item's live combos that leave too little weight. */
PO_INLINE unsigned find_reach(const Vectors *vectors, po_item item, unsigned live,
                              po_block *reach) {
    const double total = vectors->river.total.part[0], least = LEAST_REACH * total;
    unsigned blocking = 0;
    for (int row = 0; row < 4; row++)
        reach->row[row] = po_reach_row(&vectors->river, &vectors->range, item, row);
    /* No combo blocks more than its ranks' cards hold together, so most blocks need no closer look.
     */
    const double most = po_four_sum(
        po_four_add(vectors->river.by_rank[item.high], vectors->river.by_rank[item.low]));
    for (int bit = 0; bit < 16 && !(total - most > least); bit++)
        blocking |= (unsigned)!(reach->row[bit / 4].part[bit % 4] > least) << bit;
    return blocking & live;
}

PO_INLINE void po_add_outcomes_body(void *context, const po_order *order, uint64_t runout,
                                    double times) {
    Vectors *vectors = context;
    po_sweep_river(order, &vectors->range, vectors->job->board | runout, &vectors->river);
    for (int i = 0; i < order->count && vectors->any_blocking; i++) {
        const po_item item = order->item[i];
        for (unsigned left = vectors->river.live[i] & vectors->blocking[item.pair]; left;
             left &= left - 1) {
            const int row = po_first(left) / 4, column = po_first(left) % 4;
            double outcomes[3] = {0};
            if (vectors->reach[item.pair].row[row].part[column] > 0)
                add_plainly(vectors, order, item, po_first(left), outcomes);
            vectors->sum[0][item.pair].row[row].part[column] += outcomes[0];
            vectors->sum[1][item.pair].row[row].part[column] += outcomes[0] + outcomes[1];
        }
    }
    for (int i = 0; i < order->count && vectors->any_blocking; i++)
        vectors->river.live[i] &= (uint16_t)~vectors->blocking[order->item[i].pair];
    po_add_river(order, &vectors->river, &vectors->range, vectors->dealt, times, vectors->sum[0],
                 vectors->sum[1]);
}

/* Each combo's equity on one river. Returns the combos that have a deal on it. */
PO_INLINE unsigned find_equities(const Vectors *vectors, const po_order *order, int i,
                                 po_block *equity) {
    const po_river *river = &vectors->river;
    const po_item item = order->item[i];
    po_block reach;
    unsigned live = river->live[i], blocking = find_reach(vectors, item, live, &reach);
    for (int row = 0; row < 4; row++) {
        const po_four both =
            po_four_add(po_passed_row(&river->below[i], row), po_passed_row(&river->up_to[i], row));
        const po_four twice = po_four_add(both, vectors->range.block[item.pair].row[row]);
        equity->row[row] = po_four_divide(twice, po_four_add(reach.row[row], reach.row[row]));
    }
    for (; blocking; blocking &= blocking - 1) {
        const int bit = po_first(blocking);
        double outcomes[3] = {0};
        add_plainly(vectors, order, item, bit, outcomes);
        const double all = outcomes[0] + outcomes[1] + outcomes[2];
        if (all > 0) equity->row[bit / 4].part[bit % 4] = (outcomes[0] + outcomes[1] / 2) / all;
        else live ^= 1u << bit;
    }
    return live;
}

PO_INLINE void po_add_equities_body(void *context, const po_order *order, uint64_t runout,
                                    double times) {
    Vectors *vectors = context;
    const int bins = vectors->job->bins;
    po_sweep_river(order, &vectors->range, vectors->job->board | runout, &vectors->river);
    for (int i = 0; i < order->count; i++) {
        const po_item item = order->item[i];
        po_block block;
        double equity[16];
        unsigned live = find_equities(vectors, order, i, &block);
        for (int row = 0; row < 4; row++) po_four_store(equity + 4 * row, block.row[row]);
        for (int bit = 0; bit < 16; bit++) { /* also turns the NaN of a combo with no deal into 0 */
            const double low = equity[bit] > 0 ? equity[bit] : 0;
            equity[bit] = low < 1 ? low : 1;
        }
        if (vectors->job->answer == PO_HISTOGRAMS) {
            /* Whole weights give fractions far enough apart that the nudge only undoes rounding. */
            int32_t bin[16], *counts = vectors->out;
            for (int bit = 0; bit < 16; bit++)
                bin[bit] = po_min(bins - 1, (int32_t)(equity[bit] * bins + 1e-9));
            for (int row = 0; row < 4; row++) {
                int32_t *own = counts + combo_number(item, 4 * row) * bins;
                for (int low = 0; low < 4; low++)
                    if (live >> (4 * row + low) & 1) own[low * bins + bin[4 * row + low]]++;
            }
            continue;
        }
        for (int row = 0; row < 4; row++) block.row[row] = po_four_load(equity + 4 * row);
        for (int row = 0; row < 4; row++) {
            const po_four one = po_four_multiply(po_row_mask(live, row), po_four_of(times));
            const po_four own = po_four_multiply(one, block.row[row]);
            po_four *sums[3] = {&vectors->reach[item.pair].row[row],
                                &vectors->sum[0][item.pair].row[row],
                                &vectors->sum[1][item.pair].row[row]};
            *sums[0] = po_four_add(*sums[0], one);
            *sums[1] = po_four_add(*sums[1], own);
            *sums[2] = po_four_add(*sums[2], po_four_multiply(own, block.row[row]));
        }
    }
}

PO_TWO_PATHS(po_add_outcomes, (void *context, const po_order *order, uint64_t runout, double times),
             (context, order, runout, times))
PO_TWO_PATHS(po_add_equities, (void *context, const po_order *order, uint64_t runout, double times),
             (context, order, runout, times))

/* Sets `reach` to the weight that fits with each combo before the runout. */
static void find_all_reach(Vectors *vectors, const po_order *all_equal) {
    po_sweep_river(all_equal, &vectors->range, 0, &vectors->river);
    for (int i = 0; i < all_equal->count; i++) {
        const po_item item = all_equal->item[i];
        po_block *reach = &vectors->reach[item.pair];
        unsigned blocking = vectors->blocking[item.pair] =
            (uint16_t)find_reach(vectors, item, item.mask, reach);
        vectors->any_blocking |= blocking != 0;
        for (; blocking; blocking &= blocking - 1) {
            double outcomes[3] = {0};
            add_plainly(vectors, all_equal, item, po_first(blocking), outcomes);
            reach->row[po_first(blocking) / 4].part[po_first(blocking) % 4] = outcomes[1];
        }
        for (int row = 0; row < 4; row++)
            reach->row[row] = po_four_multiply(reach->row[row], po_row_mask(item.mask, row));
    }
}

/* A card's combos with the cards below it lie in a row, four to a block. False if a weight is
 * negative, NaN or too great. */
PO_INLINE bool read_weights(Vectors *vectors, const double *weights) {
    const uint64_t deck = vectors->job->deck;
    uint8_t suits[13] = {0};
    const double *aces = weights + PO_COMBOS - 3, last[4] = {aces[0], aces[1], aces[2], 0};
    int faults = 0;
    for (int combo = 0; combo < PO_COMBOS; combo++)
        faults += !(weights[combo] >= 0) | (weights[combo] > HEAVIEST);
    for (uint64_t left = deck; left; left &= left - 1)
        suits[po_first(left) & 15] |= (uint8_t)(1 << (po_first(left) >> 4));
    for (int high = 1; high < 52 && !faults; weights += high++)
        for (int low = 0; low < high && deck & po_bit_of(high); low += 4) {
            const po_place place = po_place_of(high, low);
            const unsigned dealt = suits[low / 4] & (low + 4 <= high ? 15u : (1u << high % 4) - 1);
            const po_four four = po_four_multiply(
                po_four_load(high == 51 && low == 48 ? last : weights + low), PO_ROW_MASK[dealt]);
            vectors->range.block[place.pair].row[place.high_suit] = four;
            vectors->dealt[place.pair] |= (uint16_t)(dealt << 4 * place.high_suit);
            if (po_four_sum(four) > 0)
                vectors->range.held[place.pair] |= (uint16_t)(dealt << 4 * place.high_suit);
        }
    return !faults;
}

PO_INLINE void write_answers(const Vectors *vectors, po_answer answer, double *out) {
    const po_vector_job *job = vectors->job;
    const double each = 1 / (double)po_choose(po_size(job->deck) - 4, 5 - po_size(job->board));
    const size_t width = answer == PO_EQUITIES ? 1 : answer == PO_MOMENTS ? 2 : 3;
    for (int high = 1; high < 52; high++)
        for (int low = 0; low < high; low += 4) {
            const po_place place = po_place_of(high, low);
            const po_four first = vectors->sum[0][place.pair].row[place.high_suit],
                          second = vectors->sum[1][place.pair].row[place.high_suit],
                          reach = vectors->reach[place.pair].row[place.high_suit];
            double found[12];
            for (int i = 0; i < 4; i++) {
                const double a = first.part[i], b = second.part[i], all = reach.part[i];
                if (answer == PO_MOMENTS) { /* 0 / 0 is the NaN of a combo with no deal */
                    found[2 * i] = a / all, found[2 * i + 1] = b / all;
                } else if (answer == PO_EQUITIES) {
                    const double equity = (a + b) * (each / 2) / all,
                                 at_most_one = equity > 1 ? 1 : equity;
                    found[i] = at_most_one < 0 ? 0 : at_most_one;
                } else {
                    found[3 * i] = a * each, found[3 * i + 1] = (b - a) * each;
                    found[3 * i + 2] = (job->part ? 0 : all) - b * each;
                }
            }
            for (int i = 0; i < 12 && answer == PO_OUTCOMES && job->parts == 1; i++)
                found[i] = found[i] > 0 ? found[i] : 0;
            if (low + 4 <= high) memcpy(out, found, 4 * width * sizeof *out);
            else memcpy(out, found, (size_t)(high - low) * width * sizeof *out);
            out += (size_t)po_min(4, high - low) * width;
        }
}

PO_INLINE void po_run_vector_job_body(Vectors *vectors, const double *weights, po_status *status) {
    const po_vector_job *job = vectors->job;
    const bool by_river = job->answer == PO_MOMENTS || job->answer == PO_HISTOGRAMS;
    po_rivers rivers = {.table = job->table,
                        .board = job->board,
                        .deck = job->deck,
                        .part = job->part,
                        .parts = job->parts,
                        .play = by_river ? po_add_equities : po_add_outcomes,
                        .context = vectors};
    *status = read_weights(vectors, weights) ? PO_DONE : PO_BAD_WEIGHT;
    if (*status != PO_DONE) return;
    po_list_blocks(vectors->dealt, &rivers.blocks);
    if (!by_river) find_all_reach(vectors, &rivers.blocks);
    po_each_river(&rivers);
    if (job->answer == PO_EQUITIES) write_answers(vectors, PO_EQUITIES, vectors->out);
    if (job->answer == PO_OUTCOMES) write_answers(vectors, PO_OUTCOMES, vectors->out);
    if (job->answer == PO_MOMENTS) write_answers(vectors, PO_MOMENTS, vectors->out);
}

PO_TWO_PATHS(po_run_vector_job, (Vectors * vectors, const double *weights, po_status *status),
             (vectors, weights, status))

po_status po_answer_vector(const po_vector_job *job, const double *weights, void *out) {
    po_status status;
    Vectors *vectors = po_new_aligned(sizeof *vectors);
    if (!vectors) return PO_NO_MEMORY;
    memset(vectors, 0, offsetof(Vectors, river)); /* the river is large, and needs no clearing */
    vectors->job = job, vectors->out = out;
    po_run_vector_job(vectors, weights, &status);
    po_free_aligned(vectors);
    return status;
}
