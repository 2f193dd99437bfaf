/* Scores two-card hands on one board by prefix sums, in numbers of the type REAL. showdown.c
 * includes this twice.
 *
 * The opponent's weight is added up by level of strength and by card, with no need to sort. One
 * pass up the levels finds, for each of the 52 cards, the weight below less the weight above. A
 * hand's value is that of all hands less that of its two cards; the same hand, which that takes
 * twice, ties and so counts for 0. Each card's cell gets half of the first term, so that a value is
 * the sum of two cells.
 */

/* Folds a row into eight partial sums, which makes whole SIMD vectors. */
PO_INLINE void NAME(fold)(const REAL *restrict row, REAL *restrict lanes) {
    for (int i = 0; i < 8; i++)
        lanes[i] = ((row[i] + row[8 + i]) + (row[16 + i] + row[24 + i])) +
                   ((row[32 + i] + row[40 + i]) + row[48 + i]);
}

/* Returns the weight of a folded row: half its sum, as each hand is in the row twice. */
PO_INLINE REAL NAME(total)(const REAL *lanes) {
    return (((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) +
            ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]))) /
           2;
}

PO_INLINE void NAME(add)(REAL *row, po_listed hand, REAL weight) {
    row[hand.card[0]] += weight, row[hand.card[1]] += weight;
}

/* Turns the weight in each cell into its card's part of the value of a hand at its level. */
PO_INLINE void NAME(accumulate)(REAL (*restrict table)[ROW], int top) {
    REAL balance[ROW] = {0}, lanes[PO_MAX_MERGED_LEVELS][8], weight[PO_MAX_MERGED_LEVELS];
    for (int at = 1; at <= top; at++) {
        for (int card = 0; card < ROW; card++) balance[card] -= table[at][card];
        NAME(fold)(table[at], lanes[at]);
    }
    for (int at = 1; at <= top; at++) weight[at] = NAME(total)(lanes[at]);
    NAME(fold)(balance, lanes[0]);
    REAL of_all = NAME(total)(lanes[0]);
    for (int at = 1; at <= top; at++) {
        const REAL half = (of_all + weight[at]) / 2;
        of_all += 2 * weight[at];
        PO_UNROLL
        for (int card = 0; card < ROW; card++) {
            const REAL here = table[at][card], of_card = balance[card] + here;
            table[at][card] = half - of_card;
            balance[card] = of_card + here;
        }
    }
    memset(table, 0, sizeof *table);
}

/* Writes, for each of my hands, the weight that it beats less the weight that beats it. */
PO_INLINE void NAME(values)(const po_showdown *showdown, const uint8_t *level,
                            const REAL *restrict weights, REAL *restrict out,
                            REAL (*restrict table)[ROW]) {
    const po_listed *mine = showdown->hand, *theirs = mine + showdown->mine;
    const uint8_t *my_level = level + 1, *their_level = my_level + showdown->mine;
    const int top = level[0];
    memset(table, 0, (size_t)(top + 1) * sizeof *table);
    /* Neighbours often share a card and a level, so hands far apart take turns: one addition then
     * need not wait for the last. */
    const size_t run = showdown->theirs / 4;
    for (size_t i = 0; i < run; i++) {
        PO_UNROLL
        for (size_t turn = 0; turn < 4; turn++) {
            const size_t at = i + turn * run;
            NAME(add)(table[their_level[at]], theirs[at], weights[at]);
        }
    }
    for (size_t i = 4 * run; i < showdown->theirs; i++)
        NAME(add)(table[their_level[i]], theirs[i], weights[i]);
    NAME(accumulate)(table, top);
    for (size_t i = 0; i < showdown->mine; i++) {
        const REAL *row = table[my_level[i]];
        out[i] = row[mine[i].card[0]] + row[mine[i].card[1]];
    }
}

/* Writes, for each of my hands, the opponent's weight that shares no card with it. */
PO_INLINE void NAME(reach)(const po_showdown *showdown, const uint8_t *level,
                           const REAL *restrict weights, REAL *restrict out,
                           REAL *restrict by_combo) {
    const po_listed *mine = showdown->hand, *theirs = mine + showdown->mine;
    const uint8_t *my_level = level + 1, *their_level = my_level + showdown->mine;
    REAL by_card[4][ROW] = {0}; /* four copies, so that additions need not wait */
    memset(by_combo, 0, PO_COMBOS * sizeof *by_combo);
    for (size_t i = 0; i < showdown->theirs; i++) {
        const REAL weight = their_level[i] ? weights[i] : 0;
        NAME(add)(by_card[i % 4], theirs[i], weight);
        by_combo[theirs[i].id] += weight;
    }
    REAL *row = by_card[0];
    for (int card = 0; card < ROW; card++)
        row[card] = (row[card] + by_card[1][card]) + (by_card[2][card] + by_card[3][card]);
    NAME(fold)(row, by_card[1]);
    const REAL total = NAME(total)(by_card[1]);
    for (size_t i = 0; i < showdown->mine; i++) {
        const REAL blocked = row[mine[i].card[0]] + row[mine[i].card[1]];
        out[i] = my_level[i] ? total - blocked + by_combo[mine[i].id] : 0;
    }
}

PO_INLINE void NAME(score)(const po_showdown *showdown, const po_scoring *scoring, void *memory) {
    for (size_t row = 0; row < scoring->rows; row++) {
        const uint8_t *level = levels_of_row(showdown, scoring->first + row);
        const REAL *weights = (const REAL *)scoring->weights + row * scoring->stride;
        REAL *out = (REAL *)scoring->out + row * showdown->mine;
        if (scoring->wants_reach) NAME(reach)(showdown, level, weights, out, memory);
        else NAME(values)(showdown, level, weights, out, memory);
    }
}

/* Returns whether all the weights are finite. Only those give 0 when taken from themselves. */
static bool NAME(are_finite)(const REAL *weights, size_t count) {
    REAL differences[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            differences[lane] += weights[i + lane] - weights[i + lane];
    REAL sum = 0;
    for (; i < count; i++) sum += weights[i] - weights[i];
    for (size_t lane = 0; lane < LANES; lane++) sum += differences[lane];
    return sum == 0;
}

#undef REAL
#undef NAME
