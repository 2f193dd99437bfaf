#include "pairs.h"

#include <stdlib.h>

#include "boards.h"

typedef struct {
    po_pair_table *pairs;
    int16_t (*with_three)[13][13][PO_PAIR_ROW]; /* where two cards play: by three rising ranks */
} Filler;

static void fill_row(const po_table *table, uint64_t board_key, int cards, int16_t *row) {
    for (int a = 0; a < 13; a++)
        for (int b = 0; b <= a; b++) {
            const uint64_t key = board_key + po_rank_key(table, a) + po_rank_key(table, b);
            row[po_rank_pair(a, b)] = (int16_t)(po_lookup_ranks(table, key, cards) & 8191);
        }
}

static void visit(const po_boards *boards, const po_group *group) {
    const Filler *filler = boards->context;
    int16_t *row = filler->pairs->strength[po_board_slot(boards->table, group->key)];
    if (!filler->with_three) fill_row(boards->table, group->key, 7, row);
    for (int x = 2; x < 5 && filler->with_three; x++)
        for (int y = 1; y < x; y++)
            for (int z = 0; z < y; z++) {
                const int16_t *three =
                    filler->with_three[group->rank[z]][group->rank[y]][group->rank[x]];
                for (int pair = 0; pair < PO_PAIR_ROW; pair++)
                    row[pair] = three[pair] > row[pair] ? three[pair] : row[pair];
            }
}

bool po_fill_pair_table(const po_table *table, bool two_play, po_pair_table *pairs) {
    Filler filler = {pairs, two_play ? calloc(13, sizeof *filler.with_three) : NULL};
    if (two_play && !filler.with_three) return false;
    for (int x = 0; x < 13 && two_play; x++)
        for (int y = x; y < 13; y++)
            for (int z = y; z < 13; z++)
                fill_row(table,
                         po_rank_key(table, x) + po_rank_key(table, y) + po_rank_key(table, z), 5,
                         filler.with_three[x][y][z]);
    const po_boards boards = {.table = table,
                              .deck = PO_DECK,
                              .need = {6, 6, 6, 6},
                              .parts = 1,
                              .visit = visit,
                              .context = &filler};
    po_each_group(&boards);
    free(filler.with_three);
    return true;
}
