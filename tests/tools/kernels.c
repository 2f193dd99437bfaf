/* Runs every kernel on seeded input with no Python, and prints a digest of each one's results.
 * Equal output on two processors means equal answers, to the last bit.
 *
 *     kernels TABLE WINS    the files are a po_table as it lies in memory, and the match-ups
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/batch.h"
#include "kernels/odds.h"
#include "kernels/sample.h"
#include "kernels/simd.h"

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

static void equities(int seats, int board) {
    static uint64_t holdings[3][COMBOS];
    static double weights[COMBOS];
    static po_alias alias[COMBOS];
    po_spot spot = {.rules = {&table, NULL, 2, 5, false}, .deck = PO_DECK, .seats = seats};
    po_sampling sampling = {.seed = 1, .showdowns = 50000, .runouts = 2, .tries = 10000000};
    spot.board = draw(&spot.deck, board, NULL);
    for (int i = 0; i < COMBOS; i++) weights[i] = 1.0 / (1 + i % 7);
    if (!po_build_alias(weights, COMBOS, alias)) exit(3);
    for (int s = 0; s < seats; s++) {
        for (int i = 0; i < COMBOS; i++) holdings[s][i] = draw(&(uint64_t){spot.deck}, 2, NULL);
        spot.seat[s] = (po_seat){0, 0, COMBOS, holdings[s], weights};
        sampling.draw[s].alias = alias;
    }
    const char *names[] = {board ? "sweep" : "match-ups", "enumerate", "sample", "by seat"};
    for (int kernel = 0; kernel < 4; kernel++) {
        po_cell cells[3] = {{0}};
        const po_tally tally = {.seat = cells, .focus = -1};
        for (int s = 0; s < seats && kernel == 3; s++) sampling.draw[s].proposal = weights;
        if (kernel == 0 && !board) po_matchups(&spot, wins, &tally);
        if (kernel == 0 && board && !po_sweep(&spot, 0, 1, &tally)) exit(3);
        if (kernel == 1)
            po_enumerate(&spot, (uint32_t[3]){0}, (uint32_t[3]){1, COMBOS, COMBOS}, &tally);
        if (kernel >= 2) po_sample(&spot, &sampling, &tally);
        report(names[kernel], cells, sizeof cells);
    }
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    load(arguments[1], &table, sizeof table);
    load(arguments[2], wins, sizeof wins);
    po_init_matchings();
    po_allow_simd(true);
    rows();
    equities(2, 0), equities(2, 3), equities(3, 3);
    return 0;
}
