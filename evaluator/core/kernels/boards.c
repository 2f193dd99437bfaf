/* Enumerates the groups and textures of boards.h by a depth-first search over the board's ranks. */
#include "boards.h"

/* The search adds ranks in rising order. Each of its levels keeps the textures that can still reach
 * a flush; texture 0 counts all boards until the group is complete. */
typedef struct {
    const po_boards *boards;
    po_board_group group;
    int left[13];          /* cards of each rank in the deck */
    int groups[14][6];     /* [r][n]: the ways to choose n more ranks, of which none is below r */
    int to_skip, to_visit; /* the groups before this part, and in it */
    po_texture level[6][PO_MAX_TEXTURES];
} Search;

static const uint8_t CHOOSE[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

static void visit_group(Search *search, po_texture *texture, int textures) {
    search->to_visit--;
    for (int i = 1; i < textures; i++) texture[0].ways -= texture[i].ways;
    search->group.texture = texture;
    search->group.textures = textures;
    search->boards->visit(search->boards, &search->group);
}

/* Adds `copies` cards of a rank to each texture, with and without the card of its suit. */
PO_INLINE int extend_textures(const Search *search, const po_texture *from, int textures, int rank,
                              int copies, int to_come, po_texture *to) {
    const int left = search->left[rank];
    const uint64_t suited = search->boards->deck >> rank;
    /* The index is whether the deck has this rank in the texture's suit. */
    const uint32_t without[2] = {CHOOSE[left][copies], CHOOSE[left - 1][copies]};
    const uint32_t with = CHOOSE[left - 1][copies - 1];
    int made = 1;
    to[0] = (po_texture){0, 0, 0, from[0].ways * without[0]};
    for (int i = 1; i < textures; i++) {
        const po_texture old = from[i];
        const int has_card = suited >> 16 * old.suit & 1;
        to[made] = (po_texture){old.ranks, old.suit, old.short_by, old.ways * without[has_card]};
        made += (old.short_by <= to_come) & (without[has_card] != 0);
        to[made] = (po_texture){(uint16_t)(old.ranks | 1 << rank), old.suit,
                                (int8_t)(old.short_by - 1), old.ways * with};
        made += has_card & (old.short_by <= to_come + 1);
    }
    return made;
}

static void add_ranks(Search *search, int lowest, int size, int textures, uint64_t key) {
    if (size == 5) {
        search->group.key = key;
        visit_group(search, search->level[5], textures);
        return;
    }
    for (int rank = lowest; rank < 13; rank++)
        for (int copies = 1; copies <= search->left[rank] && size + copies <= 5; copies++) {
            if (!search->to_visit) return;
            const int grown = size + copies, groups = search->groups[rank + 1][5 - grown];
            search->group.rank[grown - 1] = rank;
            if (groups <= search->to_skip) {
                search->to_skip -= groups;
                continue;
            }
            const int made = extend_textures(search, search->level[size], textures, rank, copies,
                                             5 - grown, search->level[grown]);
            add_ranks(search, rank + 1, grown, made,
                      key + (uint64_t)copies * po_rank_key(search->boards->table, rank));
        }
}

/* Finds the run of groups that makes up the search's part. Neighbours are alike, which helps a
 * visitor that caches its work. */
static void find_part(Search *search, int to_come) {
    for (int rank = 13; rank >= 0; rank--)
        for (int cards = 0; cards <= to_come; cards++) {
            int groups = rank == 13 && !cards;
            for (int copies = 0; rank < 13 && copies <= po_min(cards, search->left[rank]); copies++)
                groups += search->groups[rank + 1][cards - copies];
            search->groups[rank][cards] = groups;
        }
    const int64_t all = search->groups[0][to_come], part = search->boards->part;
    search->to_skip = (int)(all * part / search->boards->parts);
    search->to_visit = (int)(all * (part + 1) / search->boards->parts) - search->to_skip;
}

void po_each_board_group(const po_boards *boards) {
    Search search;
    search.boards = boards;
    po_count_ranks(boards->deck, search.left);
    int size = 0, textures = 1;
    for (uint64_t left = boards->board; left; left &= left - 1)
        search.group.rank[size++] = po_lowest_bit(left) & 15;

    find_part(&search, 5 - size);
    if (!search.to_visit) return;

    po_texture *start = search.level[size];
    start[0] = (po_texture){0, 0, 0, 1};
    for (int suit = 0; suit < 4; suit++) {
        const unsigned ranks = po_in_suit(boards->board, suit);
        const uint32_t suits = po_suits_represented(suit, boards->isomorphic_suits);
        const int short_by = boards->need[suit] - po_popcount(ranks);
        if (suits && short_by <= 5 - size)
            start[textures++] =
                (po_texture){(uint16_t)ranks, (uint8_t)suit, (int8_t)short_by, suits};
    }
    add_ranks(&search, 0, size, textures, po_key_of(boards->table, boards->board));
}

static uint8_t texture_of(const po_board_group *group, uint64_t board) {
    for (int i = 1; i < group->textures; i++)
        if (po_in_suit(board, group->texture[i].suit) == group->texture[i].ranks) return (uint8_t)i;
    return 0;
}

/* Appends each way to pick the group's cards from `at` on; cards of one rank rise in suit. */
static int pick_suits(const po_board_group *group, int at, uint64_t deck, uint64_t picked,
                      uint64_t *runout) {
    if (at == 5) {
        *runout = picked;
        return 1;
    }
    int count = 0;
    for (uint64_t left = deck & PO_DEUCES << group->rank[at]; left; left &= left - 1) {
        deck ^= left & -left;
        count += pick_suits(group, at + 1, deck, picked | (left & -left), runout + count);
    }
    return count;
}

int po_list_runouts(const po_boards *boards, const po_board_group *group,
                    uint64_t runout[PO_MAX_RUNOUTS], uint8_t texture[PO_MAX_RUNOUTS]) {
    const int count = pick_suits(group, po_popcount(boards->board), boards->deck, 0, runout);
    for (int i = 0; i < count; i++) texture[i] = texture_of(group, boards->board | runout[i]);
    return count;
}

void po_credit_runouts(const po_boards *boards, const po_board_group *group, const po_tally *tally,
                       const double *pots, double weight) {
    uint64_t runout[PO_MAX_RUNOUTS];
    uint8_t texture[PO_MAX_RUNOUTS];
    const int runouts = po_list_runouts(boards, group, runout, texture);
    for (int i = 0; i < runouts; i++)
        po_record_runout(tally, runout[i], pots[texture[i]], weight, false);
}
