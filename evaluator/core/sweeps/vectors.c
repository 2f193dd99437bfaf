/* Scores every combo against a range that is given as a vector of 1,326 weights.
 *
 * The weights are read into river.h's blocks, and each river is swept from its weakest combo to its
 * strongest. The results are added up by combo in one of two ways. Outcomes and equities add up the
 * weight beaten, and that beaten or tied, over all the rivers. Moments and histograms first turn
 * each river into an equity.
 *
 * A sweep finds a combo's reach, the weight that opposes it, by subtracting what the combo blocks.
 * Where that is nearly all of it, the rest would be lost to cancellation. Such a combo is called a
 * blocker here, and is scored by plain addition.
 */
#include <stddef.h>

#include "kernels/simd.h"
#include "river.h"
#include "sweeps.h"

static const double HEAVIEST = 1e290;   /* so that no sum overflows */
static const double LEAST_REACH = 1e-5; /* of the total weight, for which subtraction will do */

typedef po_block ByCombo[PO_RANK_PAIRS];

typedef struct {
    const po_range_vector_job *job;
    void *out;
    po_range range;
    union {
        struct {
            ByCombo reach, beaten, beaten_or_tied; /* reach: before the runout */
        } weight;
        struct {
            ByCombo rivers, sum, squares; /* rivers: those on which it has a deal */
        } equity;
    };
    uint16_t dealt[PO_RANK_PAIRS];    /* the combos of the deck */
    uint16_t blockers[PO_RANK_PAIRS]; /* before the runout */
    bool has_blockers;
    po_river river;
} Vectors;

/* A card's combos with the cards below it are side by side in a vector, four to a block's row. */
#define EACH_ROW                          \
    for (int high = 1; high < 52; high++) \
        for (int low = 0; low < high; low += 4)

/* Reads the weights into blocks. Returns false if one is negative, NaN or too great. */
PO_INLINE bool read_weights(Vectors *vectors, const double *weights) {
    const uint64_t deck = vectors->job->deck;
    const double *aces = weights + PO_COMBOS - 3, last_row[4] = {aces[0], aces[1], aces[2], 0};
    uint8_t suits[13] = {0}; /* of the deck, by rank */
    int bad_weights = 0;
    for (int combo = 0; combo < PO_COMBOS; combo++)
        bad_weights += !(weights[combo] >= 0) | (weights[combo] > HEAVIEST);
    for (uint64_t left = deck; left; left &= left - 1)
        suits[po_lowest_bit(left) & 15] |= (uint8_t)(1 << (po_lowest_bit(left) >> 4));
    EACH_ROW {
        if (!(deck & po_bit_of(high))) break;
        const po_block_position position = po_position_of(high, low);
        const double *from = weights + po_combo_number(high, low);
        const unsigned dealt = suits[low / 4] & ((1u << po_min(4, high - low)) - 1);
        const po_four row =
            po_four_multiply(po_four_load(from == aces ? last_row : from), PO_ROW_MASK[dealt]);
        vectors->range.block[position.pair].row[position.bit / 4] = row;
        vectors->dealt[position.pair] |= (uint16_t)(dealt << position.bit);
        if (po_four_sum(row) > 0)
            vectors->range.held[position.pair] |= (uint16_t)(dealt << position.bit);
    }
    return !bad_weights;
}

/* Blockers. */

/* Sets the weight that opposes each of an item's combos, and returns a bit for each blocker. */
PO_INLINE unsigned find_reach(const Vectors *vectors, po_item item, po_block *reach) {
    const po_river *river = &vectors->river;
    const double total = river->total.at[0], least = LEAST_REACH * total;
    for (int row = 0; row < 4; row++)
        reach->row[row] = po_reach_row(river, &vectors->range, item, row);
    /* No combo blocks more than all the cards of its ranks, so most items need no closer look. */
    const double most =
        po_four_sum(po_four_add(river->by_rank[item.high], river->by_rank[item.low]));
    unsigned blockers = 0;
    if (total - most > least) return 0;
    for (int bit = 0; bit < 16; bit++) blockers |= (unsigned)!(PO_AT(*reach, bit) > least) << bit;
    return blockers;
}

typedef struct {
    double beaten, tied, lost;
} ShowdownWeights;

static uint64_t cards_of(po_item item, int bit) {
    return po_bit_of(4 * item.high + bit / 4) | po_bit_of(4 * item.low + bit % 4);
}

/* Adds up the weight that one combo beats, ties and loses to, with no subtraction. */
static ShowdownWeights add_plainly(const Vectors *vectors, const po_strength_order *order,
                                   po_item hero, int bit) {
    ShowdownWeights found = {0, 0, 0};
    for (int i = 0; i < order->count; i++) {
        const po_item item = order->item[i];
        double *sum = item.strength < hero.strength    ? &found.beaten
                      : item.strength == hero.strength ? &found.tied
                                                       : &found.lost;
        for (unsigned left = vectors->river.live[i] & vectors->range.held[item.pair]; left;
             left &= left - 1)
            if (!(cards_of(hero, bit) & cards_of(item, po_lowest_bit(left))))
                *sum += PO_AT(vectors->range.block[item.pair], po_lowest_bit(left));
    }
    return found;
}

/* Adding up weights. */

/* Finds each combo's reach before the runout. With all hands equal, a combo ties with all the
 * weight that opposes it. */
static void find_all_reach(Vectors *vectors, const po_strength_order *all_equal) {
    po_sweep_river(all_equal, &vectors->range, 0, &vectors->river);
    for (int i = 0; i < all_equal->count; i++) {
        const po_item item = all_equal->item[i];
        po_block *reach = &vectors->weight.reach[item.pair];
        const unsigned blockers = find_reach(vectors, item, reach) & item.mask;
        vectors->blockers[item.pair] = (uint16_t)blockers;
        vectors->has_blockers |= blockers != 0;
        for (unsigned left = blockers; left; left &= left - 1)
            PO_AT(*reach, po_lowest_bit(left)) =
                add_plainly(vectors, all_equal, item, po_lowest_bit(left)).tied;
        for (int row = 0; row < 4; row++)
            reach->row[row] = po_four_multiply(reach->row[row], po_row_mask(item.mask, row));
    }
}

/* Adds this river's weights for the blockers, and then takes them out of it. */
static void add_blockers(Vectors *vectors, const po_strength_order *order) {
    uint16_t *live = vectors->river.live;
    for (int i = 0; i < order->count; i++) {
        const po_item item = order->item[i];
        for (unsigned left = live[i] & vectors->blockers[item.pair]; left; left &= left - 1) {
            const int bit = po_lowest_bit(left);
            if (!(PO_AT(vectors->weight.reach[item.pair], bit) > 0)) continue;
            const ShowdownWeights found = add_plainly(vectors, order, item, bit);
            PO_AT(vectors->weight.beaten[item.pair], bit) += found.beaten;
            PO_AT(vectors->weight.beaten_or_tied[item.pair], bit) += found.beaten + found.tied;
        }
    }
    for (int i = 0; i < order->count; i++)
        live[i] &= (uint16_t)~vectors->blockers[order->item[i].pair];
}

PO_INLINE void po_add_weights_body(void *context, const po_strength_order *order, uint64_t runout,
                                   double times) {
    Vectors *vectors = context;
    po_sweep_river(order, &vectors->range, vectors->job->board | runout, &vectors->river);
    if (vectors->has_blockers) add_blockers(vectors, order);
    po_add_river(order, &vectors->river, &vectors->range, vectors->dealt, times,
                 vectors->weight.beaten, vectors->weight.beaten_or_tied);
}

/* Adding up equities. */

/* Sets the equities of item i on the river just swept, and returns the combos that have a deal. */
PO_INLINE unsigned find_equities(const Vectors *vectors, const po_strength_order *order, int i,
                                 double equity[16]) {
    const po_river *river = &vectors->river;
    const po_item item = order->item[i];
    po_block reach;
    unsigned live = river->live[i], blockers = find_reach(vectors, item, &reach) & live;
    for (int row = 0; row < 4; row++) {
        const po_four both = po_four_add(po_running_weight_row(&river->below[i], row),
                                         po_running_weight_row(&river->up_to[i], row));
        const po_four twice = po_four_add(both, vectors->range.block[item.pair].row[row]);
        po_four_store(equity + 4 * row,
                      po_four_divide(twice, po_four_add(reach.row[row], reach.row[row])));
    }
    for (; blockers; blockers &= blockers - 1) {
        const int bit = po_lowest_bit(blockers);
        const ShowdownWeights found = add_plainly(vectors, order, item, bit);
        const double all = found.beaten + found.tied + found.lost;
        if (all > 0) equity[bit] = (found.beaten + found.tied / 2) / all;
        else live ^= 1u << bit;
    }
    for (int bit = 0; bit < 16; bit++) { /* also turns the NaN of a combo with no deal into 0 */
        const double at_least_0 = equity[bit] > 0 ? equity[bit] : 0;
        equity[bit] = at_least_0 < 1 ? at_least_0 : 1;
    }
    return live;
}

PO_INLINE void add_to_histograms(Vectors *vectors, po_item item, unsigned live,
                                 const double equity[16]) {
    const int bins = vectors->job->bins;
    int32_t bin[16], *counts = vectors->out;
    /* Whole weights give fractions far enough apart that the nudge only undoes rounding. */
    for (int bit = 0; bit < 16; bit++)
        bin[bit] = po_min(bins - 1, (int32_t)(equity[bit] * bins + 1e-9));
    for (int row = 0; row < 4; row++) {
        int32_t *histograms = counts + po_combo_number(4 * item.high + row, 4 * item.low) * bins;
        for (int low = 0; low < 4; low++)
            if (live >> (4 * row + low) & 1) histograms[low * bins + bin[4 * row + low]]++;
    }
}

PO_INLINE void add_to(po_four *sum, po_four more) { *sum = po_four_add(*sum, more); }

PO_INLINE void add_to_moments(Vectors *vectors, po_item item, unsigned live,
                              const double equity[16]) {
    for (int row = 0; row < 4; row++) {
        const po_four counted = po_row_mask(live, row);
        const po_four live_equity = po_four_multiply(counted, po_four_load(equity + 4 * row));
        add_to(&vectors->equity.rivers[item.pair].row[row], counted);
        add_to(&vectors->equity.sum[item.pair].row[row], live_equity);
        add_to(&vectors->equity.squares[item.pair].row[row],
               po_four_multiply(live_equity, live_equity));
    }
}

PO_INLINE void po_add_equities_body(void *context, const po_strength_order *order, uint64_t runout,
                                    double times) {
    Vectors *vectors = context;
    (void)times; /* with no isomorphic suits, each runout stands for itself alone */
    po_sweep_river(order, &vectors->range, vectors->job->board | runout, &vectors->river);
    for (int i = 0; i < order->count; i++) {
        double equity[16];
        const unsigned live = find_equities(vectors, order, i, equity);
        if (vectors->job->answer == PO_HISTOGRAMS)
            add_to_histograms(vectors, order->item[i], live, equity);
        else add_to_moments(vectors, order->item[i], live, equity);
    }
}

PO_TWO_PATHS(po_add_weights,
             (void *context, const po_strength_order *order, uint64_t runout, double times),
             (context, order, runout, times))
PO_TWO_PATHS(po_add_equities,
             (void *context, const po_strength_order *order, uint64_t runout, double times),
             (context, order, runout, times))

/* Writing the answers. 0 / 0 is the NaN of a combo with no deal. */

/* Writes one combo's answer. `per_runout` is one over the number of a deal's runouts. */
PO_INLINE void answer_combo(const Vectors *vectors, po_answer answer, int pair, int bit,
                            double per_runout, double *out) {
    const double beaten = PO_AT(vectors->weight.beaten[pair], bit),
                 beaten_or_tied = PO_AT(vectors->weight.beaten_or_tied[pair], bit),
                 reach = PO_AT(vectors->weight.reach[pair], bit);
    if (answer == PO_MOMENTS) {
        const double rivers = PO_AT(vectors->equity.rivers[pair], bit);
        out[0] = PO_AT(vectors->equity.sum[pair], bit) / rivers;
        out[1] = PO_AT(vectors->equity.squares[pair], bit) / rivers;
    } else if (answer == PO_EQUITIES) {
        const double equity = (beaten + beaten_or_tied) * (per_runout / 2) / reach,
                     at_most_1 = equity > 1 ? 1 : equity;
        out[0] = at_most_1 < 0 ? 0 : at_most_1;
    } else { /* part 0 brings the whole reach, so the other parts' losses are negative */
        out[0] = beaten * per_runout, out[1] = (beaten_or_tied - beaten) * per_runout;
        out[2] = (vectors->job->part ? 0 : reach) - beaten_or_tied * per_runout;
    }
}

PO_INLINE void write_answers(const Vectors *vectors, po_answer answer, int width) {
    const po_range_vector_job *job = vectors->job;
    const double per_runout =
        1 / (double)po_choose(po_popcount(job->deck) - 4, 5 - po_popcount(job->board));
    double *out = vectors->out;
    EACH_ROW {
        const po_block_position position = po_position_of(high, low);
        double row[4 * 3], *to = out + po_combo_number(high, low) * width;
        for (int i = 0; i < 4; i++)
            answer_combo(vectors, answer, position.pair, high % 4 * 4 + i, per_runout,
                         row + i * width);
        if (low + 4 <= high) memcpy(to, row, (size_t)(4 * width) * sizeof *row);
        else memcpy(to, row, (size_t)((high - low) * width) * sizeof *row);
    }
    if (answer == PO_OUTCOMES && job->parts == 1)
        for (int i = 0; i < 3 * PO_COMBOS; i++) out[i] = out[i] > 0 ? out[i] : 0;
}

PO_INLINE void po_run_range_vector_job_body(Vectors *vectors, const double *weights,
                                            po_status *status) {
    const po_range_vector_job *job = vectors->job;
    const bool by_river = job->answer == PO_MOMENTS || job->answer == PO_HISTOGRAMS;
    po_rivers rivers = {.table = job->table,
                        .board = job->board,
                        .deck = job->deck,
                        .part = job->part,
                        .parts = job->parts,
                        .play = by_river ? po_add_equities : po_add_weights,
                        .context = vectors};
    *status = read_weights(vectors, weights) ? PO_DONE : PO_BAD_WEIGHT;
    if (*status != PO_DONE) return;
    po_list_blocks(vectors->dealt, &rivers.blocks);
    if (!by_river) find_all_reach(vectors, &rivers.blocks);
    po_each_river(&rivers);
    if (job->answer == PO_EQUITIES) write_answers(vectors, PO_EQUITIES, 1);
    if (job->answer == PO_MOMENTS) write_answers(vectors, PO_MOMENTS, 2);
    if (job->answer == PO_OUTCOMES) write_answers(vectors, PO_OUTCOMES, 3);
}

PO_TWO_PATHS(po_run_range_vector_job, (Vectors * vectors, const double *weights, po_status *status),
             (vectors, weights, status))

po_status po_answer_vector(const po_range_vector_job *job, const double *weights, void *out) {
    po_status status;
    Vectors *vectors = po_new_aligned(sizeof *vectors);
    if (!vectors) return PO_NO_MEMORY;
    memset(vectors, 0, offsetof(Vectors, river)); /* the river is large, and needs no clearing */
    vectors->job = job, vectors->out = out;
    po_run_range_vector_job(vectors, weights, &status);
    po_free_aligned(vectors);
    return status;
}
