/* Runs every kernel on seeded input with no Python, and prints a digest of each one's results.
 * Equal output on two processors means equal answers, to the last bit.
 *
 *     kernels TABLE WINS    the files are a po_table as it lies in memory, and the match-ups
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arrays/batch.h"
#include "counting/exact.h"
#include "kernels/outcomes.h"
#include "counting/odds.h"
#include "sampler/sample.h"
#include "sweeps/sweeps.h"
#include "kernels/simd.h"
#include "tournament/shove_or_fold.h"

enum { ROWS = 200000, COMBOS = 40 };

static po_table table;
static uint8_t wins[4 * 169 * 1326], cards[7 * ROWS];
static uint64_t state;

static void load(const char *path, void *to, size_t size) {
    FILE *file = fopen(path, "rb");
    if (!file || fread(to, 1, size, file) != size) exit(2);
    fclose(file);
}

static void report(const char *kernel, const void *results, size_t size) {
    uint64_t digest = 0;
    for (size_t i = 0; i < size; i++) digest = po_mix(digest + ((const uint8_t *)results)[i]);
    if (!digest) exit(3); /* the kernel wrote nothing */
    printf("%-10s %016" PRIx64 "\n", kernel, digest);
}

/* Takes `count` random cards out of the deck and returns their set. `drawn` lists them, unless it
 * is NULL. */
static uint64_t draw(uint64_t *deck, int count, uint8_t *drawn) {
    uint64_t set = 0;
    while (count) {
        const uint8_t card = (uint8_t)(po_mix(++state) % 52);
        if (!(*deck & table.bit[card])) continue;
        *deck ^= table.bit[card], set |= table.bit[card], count--;
        if (drawn) *drawn++ = card;
    }
    return set;
}

static void rows(void) {
    static uint16_t strengths[ROWS];
    static double chances[3 * 2000];
    for (int row = 0; row < ROWS; row++) draw(&(uint64_t){PO_DECK}, 7, cards + 7 * row);
    if (po_rank_rows(&table, cards, ROWS, 7, strengths) != ROWS) exit(3);
    report("rank", strengths, sizeof strengths);
    if (po_rank_two_play_rows(&table, cards, ROWS, 7, 4, strengths) != ROWS) exit(3);
    report("omaha", strengths, sizeof strengths);
    for (int opponents = 2; opponents <= 22; opponents += 10) {
        po_counter *counter = po_new_counter(64);
        if (!counter || !po_odds_rows(&table, counter, cards, 2000, 7, opponents, chances)) exit(3);
        po_free_counter(counter);
        report("odds", chances, sizeof chances);
    }
}

static po_pair_table
    pairs[2]; /* for hold'em, and for Omaha's two from the hole and three from the board */

static po_spot new_spot(int hole, int seats, int board) {
    po_spot spot = {.rules = {&table, NULL, hole, 5, hole > 2, &pairs[hole > 2], NULL},
                    .deck = PO_DECK,
                    .seats = seats};
    spot.board = draw(&spot.deck, board, NULL);
    return spot;
}

/* Runs a kernel on an empty tally, and reports it. */
#define TALLY(name, call)                                    \
    do {                                                     \
        po_cell cells[4] = {{0}};                            \
        const po_tally tally = {.seat = cells, .focus = -1}; \
        call;                                                \
        report(name, cells, sizeof cells);                   \
    } while (0)

static void sample_ranges(const po_spot *spot) {
    static uint32_t holding[3][5000];
    static uint8_t pooled[3][4 * 5000];
    static double ratio[3][COMBOS];
    po_sampling sampling = {
        .seed = 1, .chains = 5000, .tries = 1 << 30, .deals = 5, .steps = 2, .runouts = 2};
    for (int s = 0; s < spot->seats; s++) {
        const po_seat *seat = &spot->seat[s];
        po_fill_pool(seat->holdings, seat->weights, COMBOS, 1, holding[s], pooled[s], ratio[s]);
        sampling.seat[s].dealing = PO_FROM_POOL;
        sampling.seat[s].pool =
            (po_pool){po_pool_size(seat->weights, COMBOS), holding[s], pooled[s], ratio[s]};
    }
    TALLY("sample", po_sample(spot, &sampling, &tally));
    po_sampling shared_runouts = sampling;
    shared_runouts.chains = 100, shared_runouts.deals = 70,
    shared_runouts.runouts = PO_TABLE_RUNOUTS, shared_runouts.shares_strength_table = true;
    if (spot->rules.hole == 2) TALLY("shared", po_sample(spot, &shared_runouts, &tally));
    for (int s = 0; s < spot->seats; s++)
        sampling.seat[s].dealing = PO_SEAT_BY_SEAT,
        sampling.seat[s].proposal = spot->seat[s].weights, sampling.seat[s].candidates = 30;
    TALLY("by seat", po_sample(spot, &sampling, &tally));
}

static void ranges(int hole, int seats, int board) {
    static uint64_t holdings[4][COMBOS];
    static double weights[COMBOS];
    const uint32_t first[3] = {0}, last[3] = {1, COMBOS, COMBOS};
    po_spot spot = new_spot(hole, seats, board);
    for (int i = 0; i < COMBOS; i++) weights[i] = 1.0 / (1 + i % 7);
    for (int s = 0; s < seats; s++) {
        for (int i = 0; i < COMBOS; i++) holdings[s][i] = draw(&(uint64_t){spot.deck}, hole, NULL);
        spot.seat[s] = (po_seat){.count = COMBOS, .holdings = holdings[s], .weights = weights};
    }
    if (hole == 2 && !board) TALLY("match-ups", po_matchups(&spot, wins, &tally));
    if (hole == 2 && board)
        TALLY("sweep", (seats == 2 ? po_sweep_two : po_sweep_three)(&spot, 0, 1, &tally));
    if (seats == 4) return; /* which only the sweep is quick for */
    if (hole == 4 && board && seats == 2) TALLY("wide sweep", po_sweep_wide(&spot, 0, 1, &tally));
    if (board && seats == 2) TALLY("a range", po_against_range(&spot, &tally));
    TALLY("enumerate", po_enumerate(&spot, first, last, board == 5, &tally));
    sample_ranges(&spot);
}

static void known_hands(int hole, int board) {
    po_spot spot = new_spot(hole, 2, board);
    for (int s = 0; s < 2; s++) spot.seat[s].known = draw(&spot.deck, hole, NULL);
    if (hole == 2) TALLY("known", po_play_known(&spot, &tally));
    spot.seat[spot.seats++].missing = hole;
    TALLY("one random", po_against_one(&spot, 0, 1, &tally));
}

static void two_boards(int hole, int board) {
    const uint32_t only[3] = {0};
    po_sampling sampling = {.seed = 1, .chains = 5000, .deals = 1, .runouts = 1};
    po_spot spot = new_spot(hole, 3, board);
    spot.two_boards = true, spot.second_board = draw(&spot.deck, board, NULL);
    for (int s = 0; s < 3; s++) spot.seat[s].known = draw(&spot.deck, hole, NULL);
    for (int sampled = 0; sampled < 2; sampled++) {
        po_cell cells[3] = {{0}};
        po_outcomes outcomes = {0};
        const po_tally tally = {.seat = cells, .focus = -1, .outcomes = &outcomes};
        if (!(sampled ? po_sample(&spot, &sampling, &tally)
                      : po_enumerate(&spot, only, only, false, &tally)))
            exit(3);
        report("outcomes", outcomes.slot, outcomes.slots * sizeof *outcomes.slot);
        free(outcomes.slot);
    }
}

static void vectors(void) {
    static double weights[1326], out[4][10 * 1326];
    const po_spot spot = new_spot(2, 2, 3);
    for (int i = 0; i < 1326; i++) weights[i] = (double)(po_mix(++state) % 1000) / 7;
    for (int answer = PO_EQUITIES; answer <= PO_HISTOGRAMS; answer++) {
        const po_range_vector_job job = {&table, spot.board, spot.deck, (po_answer)answer,
                                         20,     0,          1};
        if (po_answer_vector(&job, weights, out[answer]) != PO_DONE) exit(3);
        for (int i = 0; i < 3 * 1326 && answer != PO_HISTOGRAMS; i++) /* NaNs differ in sign */
            out[answer][i] = out[answer][i] >= 0 ? out[answer][i] : -1;
        report("vectors", out[answer], sizeof out[answer]);
    }
}

static void shove_or_fold(void) {
    enum { SEATS = 4, DECISIONS = 15, ENDINGS = 256 };
    static float payoffs[ENDINGS * SEATS], strategy[DECISIONS * PO_CELLS],
        weights[2 * DECISIONS * PO_CELLS], rates[DECISIONS];
    static po_gain_sums sums[DECISIONS];
    static uint32_t counts[ENDINGS];
    for (int i = 0; i < ENDINGS * SEATS; i++) payoffs[i] = (float)(po_mix(++state) % 1000) / 999;
    for (int i = 0; i < DECISIONS * PO_CELLS; i++) strategy[i] = (float)(po_mix(++state) % 4) / 3;
    for (int i = 0; i < 2 * DECISIONS * PO_CELLS; i++)
        weights[i] = (float)(1 + po_mix(++state) % 7) / 4;
    for (int i = 0; i < DECISIONS; i++) rates[i] = 1.0f / (float)(1 + i % 3);
    static po_duel_stakes stakes[DECISIONS * SEATS];
    for (int i = 0; i < SEATS; i++) stakes[i] = (po_duel_stakes){-(float)i / 4, (float)i / 3};
    const po_shove_game game = {&table,  SEATS,   {2, 0, 3, 1}, payoffs, strategy,
                                weights, weights, stakes,       strategy};
    po_sample_gains(&game, rates, 500, 1, sums);
    report("gains", sums, sizeof sums);
    po_count_endings(&game, 20000, 1, counts);
    report("endings", counts, sizeof counts);
}

int main(int count, char **arguments) {
    uint64_t categories[PO_CATEGORIES] = {0};
    if (count != 3) return 2;
    load(arguments[1], &table, sizeof table);
    load(arguments[2], wins, sizeof wins);
    po_init_cards(), po_init_matchings();
    po_allow_simd(true);
    if (!po_fill_pair_table(&table, false, &pairs[0]) ||
        !po_fill_pair_table(&table, true, &pairs[1]))
        return 3;
    rows();
    ranges(2, 2, 0), ranges(2, 2, 3), ranges(2, 3, 3), ranges(2, 4, 5), ranges(4, 2, 3),
        ranges(4, 3, 5);
    known_hands(2, 0), known_hands(4, 3);
    two_boards(2, 3), two_boards(4, 3);
    vectors();
    shove_or_fold();
    po_deal_categories(&(po_rules){.high = &table, .hole = 2, .board = 5}, PO_DECK, 1, 9999,
                       categories);
    report("deal", categories, sizeof categories);
    return 0;
}
