/* Classifies what hole cards make of a board: made hands, draws and finer features. docs/ranges.md
 * defines them, and this is the one place that works them out. */
#ifndef PO_CLASSES_H
#define PO_CLASSES_H

#include "kernels/pairs.h"

/* A hand's classes are a bit for each of these. pokerodds/core/classes.py has the same list. */
typedef enum {
    PO_STRAIGHT_FLUSH,
    PO_FOUR_OF_A_KIND,
    PO_FULL_HOUSE,
    PO_FLUSH,
    PO_STRAIGHT,
    PO_SET,
    PO_TRIPS,
    PO_TWO_PAIR,
    PO_OVERPAIR,
    PO_TOP_PAIR,
    PO_MIDDLE_PAIR,
    PO_WEAK_PAIR,
    PO_NO_PAIR,
    PO_BOARD_PLAYS,
    PO_COMBINED,
    PO_FLUSH_DRAW,
    PO_OPEN_ENDED,
    PO_GUTSHOT,
    PO_TOP_KICKER,
    PO_OVERCARDS,
    PO_NUT_FLUSH_DRAW,
    PO_BACKDOOR_FLUSH_DRAW,
    PO_NUTS,
    PO_WRAP,
    PO_MISSED_FLUSH_DRAW,
    PO_MISSED_STRAIGHT_DRAW,
    PO_MISSED_DRAW,
    PO_CLASSES
} po_class;

typedef struct {
    const po_table *table;
    int hole; /* with more than two cards, exactly two play */
    uint64_t deck;
    int weakest_straight, weakest_flush;
} po_class_rules;

/* Writes the classes of each row, which is a hole and then a board of three to five cards, and must
 * be valid. */
void po_classify_rows(const po_class_rules *rules, const uint8_t *cards, size_t rows, int width,
                      uint32_t *classes);

/* Classifies a bit set of hands into a bit plane for each class. `hands` has a bit for each hand in
 * colex order, and each plane has as many words, which start as zeros. Only the words from `first`
 * to `end` are done, and hands that the board blocks are skipped. `before_river` is the board's
 * first four cards, or all that it has. */
void po_classify_plane(const po_class_rules *rules, uint64_t board, uint64_t before_river,
                       const uint64_t *hands, size_t words, size_t first, size_t end,
                       uint64_t *planes);

/* Adds up the weight in each class on a flop or a turn, and last the weight of all the hands. A
 * combined draw does not count again as a flush draw or a straight draw. */
void po_weigh_classes(const po_class_rules *rules, uint64_t board, const uint64_t *hands,
                      const double *weights, size_t count, double totals[PO_CLASSES + 1]);

#endif
