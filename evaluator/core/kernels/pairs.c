/* Fills the lookup tables of pairs.h. Where exactly two hole cards play, an entry is the best over
 * every three cards of the board. */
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

static void fill_board_group(const po_boards *boards, const po_board_group *group) {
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
                              .visit = fill_board_group,
                              .context = &filler};
    po_each_board_group(&boards);
    free(filler.with_three);
    return true;
}

static void add_board_cards(po_board *board, uint64_t cards) {
    const po_table *table = board->table;
    const uint64_t key = po_key_of(table, cards);
    const int size = po_popcount(cards) + 2;
    for (int high = 0, pair = 0; high < 13; high++)
        for (int low = 0; low <= high; low++, pair++) {
            const uint64_t two = po_rank_key(table, high) + po_rank_key(table, low);
            const uint16_t strength = po_lookup_ranks(table, key + two, size) & 8191;
            if (!board->two_play) board->by_ranks[pair] = strength;
            else if (strength >= board->by_ranks[pair])
                board->by_ranks[pair] = strength, board->used[pair] = cards;
        }
}

void po_read_board(const po_table *table, bool two_play, uint64_t cards, po_board *board) {
    board->table = table, board->two_play = two_play, board->suit = -1, board->suited = 0;
    for (int suit = 0; suit < 4 && table->flush_test; suit++)
        if (po_popcount(po_in_suit(cards, suit)) >= 3)
            board->suit = suit, board->suited = po_in_suit(cards, suit);
    if (!two_play) {
        add_board_cards(board, cards);
        return;
    }
    memset(board->by_ranks, 0, sizeof board->by_ranks);
    for (uint64_t three = po_with_lowest(0, cards, 3); three; three = po_next_set(three, cards))
        add_board_cards(board, three);
}

void po_rank_combos(const po_table *table, bool two_play, uint64_t cards, po_strengths strength) {
    po_board board;
    po_read_board(table, two_play, cards, &board);
    for (int high = 0; high < 13; high++) {
        uint16_t *clubs = strength[4 * high];
        for (int low = 0; low <= high; low++)
            for (int suit = 0; suit < 4; suit++)
                clubs[4 * low + suit] = board.by_ranks[po_rank_pair(high, low)];
        for (int suit = 1; suit < 4; suit++)
            memcpy(strength[4 * high + suit], clubs, sizeof *strength);
    }
    /* Where exactly two cards play, both must be of the suit. */
    const int first = two_play ? board.suit : 0, step = two_play ? 4 : 1;
    for (int high = first; high < 52 && board.suit >= 0; high += step)
        for (int low = first; low < high; low += step) {
            const unsigned held = po_in_suit(po_bit_of(high) | po_bit_of(low), board.suit);
            strength[high][low] = (uint16_t)po_max(strength[high][low], po_flush_on(&board, held));
        }
}

void po_block_combos(uint64_t cards, po_strengths strength) {
    for (; cards; cards &= cards - 1)
        for (int other = 0, card = po_card_at(po_lowest_bit(cards)); other < 52; other++)
            strength[card][other] = strength[other][card] = PO_ON_BOARD;
}
