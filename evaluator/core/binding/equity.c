/* Binds the equity kernels. Each takes a spot (kernels/spot.h), does one slice of a job, and
 * returns the sums of its tally (kernels/tally.h). pokerodds/core/kernels.py names the fields that
 * are read here. */
#include "module.h"

#include "counting/exact.h"
#include "kernels/outcomes.h"
#include "sampler/sample.h"
#include "sweeps/sweeps.h"

/* A Call has what every equity kernel is called with. `return_sums` hands `sums` over to Python. */
typedef struct {
    po_spot spot;
    po_tally tally;
    po_outcomes outcomes;
    PyObject *sums;
} Call;

static int as_pair_table(PyObject *object, void *table) {
    Packed bytes;
    if (!as_packed(object, &bytes)) return 0;
    *(const void **)table = 8 * bytes.count == sizeof(po_pair_table) ? bytes.items : NULL;
    return 1;
}

static bool has_pair_tables(const po_rules *rules) {
    return !rules->board ||
           (rules->hole >= 2 && rules->high_pairs && (!rules->low || rules->low_pairs));
}

static int as_optional_seat(PyObject *object, void *seat) {
    *(int *)seat = -1;
    return object == Py_None || PyArg_Parse(object, "i", seat);
}

static int as_second_board(PyObject *object, void *address) {
    po_spot *spot = address;
    spot->two_boards = object != Py_None;
    return !spot->two_boards || as_set(object, &spot->second_board);
}

static bool read_seat(PyObject *record, po_seat *seat) {
    Packed hands, weights, unlisted_range;
    if (!PyTuple_Check(record) ||
        !PyArg_ParseTuple(record, "O&iO&O&O&", as_set, &seat->known, &seat->missing, as_packed,
                          &hands, as_packed, &weights, as_packed, &unlisted_range) ||
        seat->missing < 0 || seat->missing > PO_MAX_HOLE)
        return false;
    seat->count = hands.count;
    seat->holdings = hands.items;
    seat->weights = weights.items;
    seat->unlisted_range = unlisted_range.items;
    seat->palette_size = weights.count;
    seat->plane_words = (PO_CHOOSE[seat->missing][52] + 63) / 64;
    seat->planes = (int)(unlisted_range.count / seat->plane_words % 32);
    return (seat->unlisted_range ? !seat->count && seat->missing : weights.count == hands.count) &&
           seat->count < INT32_MAX / 2 && !(seat->count && seat->missing);
}

static bool read_seats(PyObject *records, po_spot *spot) {
    const Py_ssize_t seats = PyTuple_Size(records);
    if (seats < 1 || seats > PO_MAX_SEATS) return false;
    spot->seats = (int)seats;
    for (int s = 0; s < spot->seats; s++)
        if (!read_seat(PyTuple_GetItem(records, s), &spot->seat[s])) return false;
    return true;
}

/* Reads the side pots. Each must have two seats or more, and only seats of the pot before. */
static bool read_side_pots(Packed masks, Packed amounts, int seats, po_side_pots *pots) {
    uint64_t before = (UINT64_C(1) << seats) - 1;
    if (masks.count >= PO_MAX_SEATS || (masks.count && amounts.count != masks.count + 1))
        return false;
    for (size_t pot = 0; pot < masks.count; pot++) {
        const uint64_t mask = ((const uint64_t *)masks.items)[pot];
        if (mask == before || mask & ~before || po_popcount(mask) < 2) return false;
        pots->seats[pots->count++] = (unsigned)(before = mask);
    }
    if (masks.count) memcpy(pots->amount, amounts.items, amounts.count * sizeof(double));
    return true;
}

static bool is_playable(const po_spot *spot) {
    const po_rules *rules = &spot->rules;
    int needed = po_to_come(spot) + po_second_to_come(spot);
    for (const po_seat *seat = spot->seat; seat < spot->seat + spot->seats; seat++) {
        const int unknown = rules->hole - po_popcount(seat->known);
        if (seat->count ? unknown < 1 : unknown != seat->missing) return false;
        needed += unknown;
    }
    return needed <= po_popcount(spot->deck) && po_sizes_fit(rules) && po_to_come(spot) >= 0 &&
           !(spot->isomorphic_suits & ~PO_ALL_SUITS_ISOMORPHIC);
}

static bool fits_two_boards(const Call *call) {
    const po_spot *spot = &call->spot;
    return spot->rules.board && !spot->rules.low && po_second_to_come(spot) >= 0 &&
           call->tally.outcomes && call->tally.focus < 0;
}

/* Returns empty sums, in the order of pokerodds/core/sums.py, with the tally pointing into them. */
static PyObject *new_sums(const po_spot *spot, bool categories, bool holdings, po_tally *tally) {
    const size_t seats = (size_t)spot->seats;
    const size_t side_rows = tally->pots.count ? (size_t)tally->pots.count + 1 : 0;
    size_t listed = 0;
    po_cell *next;
    for (size_t s = 0; s < seats && holdings; s++) listed += spot->seat[s].count;
    PyObject *sums = Py_BuildValue(
        "NNNNNy", new_zeros(seats * sizeof(po_cell), &tally->seat),
        new_zeros(categories ? seats * sizeof *tally->categories : 0, &tally->categories),
        new_zeros(tally->focus < 0 ? 0 : 52 * sizeof(po_cell), &tally->next_card),
        new_zeros(listed * sizeof(po_cell), &next),
        new_zeros(side_rows * seats * sizeof(po_cell), &tally->side), "");
    for (size_t s = 0; s < seats && next; s++)
        if (spot->seat[s].count) tally->holding[s] = next, next += spot->seat[s].count;
    return sums;
}

/* Reads a Call. This converter cleans up: Python calls it again, with NULL, if a later argument is
 * bad. */
static int as_call(PyObject *record, void *address) {
    Call *call = address;
    po_spot *spot = &call->spot;
    po_rules *rules = &spot->rules;
    PyObject *seats;
    Packed masks, amounts;
    int two_play, categories, holdings, outcomes;
    if (!record) return Py_DecRef(call->sums), 0;
    memset(&call->tally, 0, sizeof call->tally);
    call->outcomes = (po_outcomes){0};
    if (!PyTuple_Check(record) ||
        !PyArg_ParseTuple(record, "(O&O&iip)O&O&iO!pO&pO&O&O&O&O&p", as_table, &rules->high,
                          as_optional_table, &rules->low, &rules->hole, &rules->board, &two_play,
                          as_set, &spot->board, as_set, &spot->deck, &spot->isomorphic_suits,
                          &PyTuple_Type, &seats, &categories, as_optional_seat, &call->tally.focus,
                          &holdings, as_packed, &masks, as_packed, &amounts, as_pair_table,
                          &rules->high_pairs, as_pair_table, &rules->low_pairs, as_second_board,
                          spot, &outcomes))
        return !!bad_call();
    rules->two_play = two_play;
    call->tally.outcomes = outcomes ? &call->outcomes : NULL;
    if (!read_seats(seats, spot) || (spot->two_boards && !fits_two_boards(call)) ||
        !is_playable(spot) || call->tally.focus >= spot->seats ||
        !read_side_pots(masks, amounts, spot->seats, &call->tally.pots))
        return !!bad_call();
    call->sums = new_sums(spot, categories, holdings, &call->tally);
    return call->sums ? Py_CLEANUP_SUPPORTED : 0;
}

/* Returns whether every hand that the seats list or know is two cards of the deck. */
static bool lists_combos(const po_spot *spot) {
    bool fits = spot->rules.hole == 2;
    for (const po_seat *seat = spot->seat; seat < spot->seat + spot->seats; seat++)
        for (size_t i = 0; i < seat->count; i++)
            fits &= !(seat->holdings[i] & ~PO_DECK) &&
                    po_popcount(seat->known | seat->holdings[i]) == 2;
    return fits;
}

static bool has_only_combos(const po_spot *spot) {
    for (int s = 0; s < spot->seats; s++)
        if (spot->seat[s].missing) return false;
    return lists_combos(spot);
}

/* Frees the hash table of outcomes, and returns them as bytes. */
static PyObject *pack_outcomes(po_outcomes *outcomes) {
    po_outcome *next;
    PyObject *bytes = outcomes->out_of_memory ? PyErr_NoMemory()
                                              : new_zeros(outcomes->count * sizeof *next, &next);
    for (size_t at = 0; bytes && at < outcomes->slots; at++)
        if (outcomes->slot[at].first) *next++ = outcomes->slot[at];
    free(outcomes->slot);
    return bytes;
}

static PyObject *return_sums(Call *call, bool arguments_fit, bool had_memory) {
    if (call->tally.outcomes) {
        PyObject *outcomes = pack_outcomes(&call->outcomes);
        had_memory &=
            outcomes && !PyTuple_SetItem(call->sums, PyTuple_Size(call->sums) - 1, outcomes);
    }
    if (arguments_fit && had_memory) return call->sums;
    Py_DECREF(call->sums);
    return arguments_fit ? PyErr_NoMemory() : bad_call();
}

/* Ends a call whose results take the place of the usual sums. */
static PyObject *return_results(PyObject *results, Call *call, bool arguments_fit,
                                bool had_memory) {
    if (!return_sums(call, arguments_fit, had_memory)) return Py_DecRef(results), NULL;
    Py_DECREF(call->sums);
    return results;
}

static PyObject *enumerate(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    Packed ends; /* two 32-bit digits for each seat */
    int at_once;
    bool done = false;
    if (!PyArg_ParseTuple(args, "O&O&p", as_call, &call, as_packed, &ends, &at_once)) return NULL;
    const uint32_t *first = ends.items;
    const int seats = call.spot.seats;
    const bool fits = ends.count == (size_t)seats &&
                      !(at_once && (seats < 2 || po_to_come(&call.spot) || call.spot.two_boards ||
                                    call.tally.holding[seats - 1]));
    if (fits)
        WITHOUT_GIL(done = po_enumerate(&call.spot, first, first + seats, at_once, &call.tally));
    return return_sums(&call, fits, done);
}

static PyObject *play_known(PyObject *Py_UNUSED(module), PyObject *record) {
    Call call;
    if (!as_call(record, &call)) return NULL;
    const bool fits = call.spot.rules.hole == 2;
    if (fits) WITHOUT_GIL(po_play_known(&call.spot, &call.tally));
    return return_sums(&call, fits, true);
}

static PyObject *against_one(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    int part, parts;
    if (!PyArg_ParseTuple(args, "O&ii", as_call, &call, &part, &parts)) return NULL;
    bool fits =
        0 <= part && part < parts && call.spot.rules.board && has_pair_tables(&call.spot.rules);
    for (int s = 0; s < call.spot.seats; s++)
        fits &= po_popcount(call.spot.seat[s].known) ==
                (s + 1 < call.spot.seats ? call.spot.rules.hole : 0);
    if (fits) WITHOUT_GIL(po_against_one(&call.spot, part, parts, &call.tally));
    return return_sums(&call, fits, true);
}

static PyObject *against_range(PyObject *Py_UNUSED(module), PyObject *record) {
    Call call;
    bool done = false;
    if (!as_call(record, &call)) return NULL;
    const po_spot *spot = &call.spot;
    const int to_come = po_to_come(spot);
    const bool fits =
        spot->seats == 2 && !spot->seat[0].missing && !spot->seat[1].missing && spot->rules.board &&
        (spot->two_boards ? to_come == 2 && po_second_to_come(spot) == 2 : to_come <= 2);
    if (fits) WITHOUT_GIL(done = po_against_range(spot, &call.tally));
    return return_sums(&call, fits, done);
}

/* Returns whether the seats suit po_sweep_wide, however many they are. */
static bool has_wide_hands(const po_spot *spot) {
    const po_rules *rules = &spot->rules;
    bool fits = rules->board ? rules->two_play && rules->hole == 4 : true;
    for (const po_seat *seat = spot->seat; seat < spot->seat + spot->seats; seat++) {
        fits &= !seat->unlisted_range && seat->missing <= 4 && !(seat->known & spot->deck) &&
                (rules->board || !seat->count);
        for (size_t i = 0; i < seat->count; i++)
            fits &= po_popcount((seat->known | seat->holdings[i]) & PO_DECK) == 4;
    }
    return fits;
}

static PyObject *sweep(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    int part, parts;
    bool done = false;
    if (!PyArg_ParseTuple(args, "O&ii", as_call, &call, &part, &parts)) return NULL;
    const int seats = call.spot.seats;
    const bool wide = call.spot.rules.hole > 2;
    const bool fits =
        0 <= part && part < parts && seats >= 2 &&
        (wide ? seats == 2 && has_wide_hands(&call.spot) : has_only_combos(&call.spot));
    if (fits)
        WITHOUT_GIL(done = (wide         ? po_sweep_wide
                            : seats == 2 ? po_sweep_two
                                         : po_sweep_three)(&call.spot, part, parts, &call.tally));
    return return_sums(&call, fits, done);
}

static PyObject *sweep_flops(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    int part, parts;
    bool done = false;
    if (!PyArg_ParseTuple(args, "O&ii", as_call, &call, &part, &parts)) return NULL;
    PyObject *flops = new_zeros(PO_CHOOSE[3][52] * sizeof *call.tally.flop, &call.tally.flop);
    const bool fits =
        0 <= part && part < parts && call.spot.seats == 2 && has_only_combos(&call.spot);
    if (fits && flops) WITHOUT_GIL(done = po_sweep_two(&call.spot, part, parts, &call.tally));
    return return_results(flops, &call, fits, done);
}

static PyObject *sweep_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    Packed boards, hands;
    po_hand_rows rows;
    int most_unswept;
    bool done = false;
    if (!PyArg_ParseTuple(args, "O&O&O&iii", as_call, &call, as_packed, &boards, as_packed, &hands,
                          &most_unswept, &rows.part, &rows.parts))
        return NULL;
    rows.most_unswept = (size_t)po_max(most_unswept, 0);
    const int hole = call.spot.rules.hole;
    rows.count = hands.count, rows.board = boards.items, rows.hand = hands.items;
    PyObject *cells = new_zeros(rows.count * sizeof(po_cell), &rows.cell);
    bool fits = 0 <= rows.part && rows.part < rows.parts && boards.count == rows.count &&
                rows.count < INT32_MAX && call.spot.rules.board && !call.spot.seat[0].missing &&
                (hole > 2 ? has_wide_hands(&call.spot) : has_only_combos(&call.spot));
    for (size_t i = 0; fits && i < rows.count; i++)
        fits = !((rows.board[i] | rows.hand[i]) & ~PO_DECK) && po_popcount(rows.hand[i]) == hole &&
               po_popcount(rows.board[i]) >= 3 && po_popcount(rows.board[i]) <= 5;
    if (fits && cells)
        WITHOUT_GIL(done =
                        (hole > 2 ? po_sweep_wide_rows : po_sweep_combo_rows)(&call.spot, &rows));
    return return_results(cells, &call, fits, done);
}

static PyObject *matchups(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    Packed wins;
    if (!PyArg_ParseTuple(args, "O&O&", as_call, &call, as_packed, &wins)) return NULL;
    const bool fits =
        2 * wins.count == 169 * PO_COMBOS && call.spot.seats == 2 && has_only_combos(&call.spot);
    if (fits) WITHOUT_GIL(po_matchups(&call.spot, wins.items, &call.tally));
    return return_sums(&call, fits, true);
}

static bool read_dealing(PyObject *record, const po_seat *seat, int width,
                         po_seat_dealing *seat_dealing) {
    Packed holding, cards, ratio, proposal;
    Py_ssize_t size;
    int dealing;
    if (!PyArg_Parse(record, "(i(nO&O&O&)O&i)", &dealing, &size, as_packed, &holding, as_packed,
                     &cards, as_packed, &ratio, as_packed, &proposal, &seat_dealing->candidates))
        return false;
    seat_dealing->dealing = (po_dealing)dealing;
    seat_dealing->pool = (po_pool){(size_t)size, holding.items, cards.items, ratio.items};
    seat_dealing->proposal = proposal.items;
    if (!seat->count)
        return dealing == (seat->unlisted_range ? PO_FROM_UNLISTED_RANGE : PO_FROM_DECK);
    const bool has_proposal = proposal.count == seat->count && seat_dealing->candidates > 0;
    const size_t stride = (size_t)size + PO_LANES;
    return (dealing == PO_SEAT_BY_SEAT ? has_proposal : dealing == PO_FROM_POOL) && size > 0 &&
           2 * holding.count >= stride && 8 * cards.count >= stride * (size_t)width &&
           (!ratio.count || ratio.count == seat->count);
}

/* Reads how each seat is dealt. The listed ranges must all be dealt in one way. */
static bool read_dealings(PyObject *records, const po_spot *spot, po_sampling *sampling) {
    bool pools = false, by_seat = false;
    if (PyTuple_Size(records) != spot->seats) return false;
    for (int s = 0; s < spot->seats; s++) {
        const po_seat *seat = &spot->seat[s];
        if (!read_dealing(PyTuple_GetItem(records, s), seat,
                          spot->rules.hole - po_popcount(seat->known), &sampling->seat[s]))
            return false;
        pools |= sampling->seat[s].dealing == PO_FROM_POOL;
        by_seat |= sampling->seat[s].dealing == PO_SEAT_BY_SEAT;
    }
    return !(by_seat && pools);
}

static bool chain_fits(const po_sampling *sampling, const po_spot *spot) {
    const bool fits_strength_table =
        sampling->deals <= PO_MAX_SHARING_DEALS && !spot->rules.low && !spot->two_boards;
    return sampling->deals > 0 &&
           (!sampling->shares_strength_table || (fits_strength_table && lists_combos(spot)));
}

static PyObject *sample(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    po_sampling sampling;
    PyObject *dealings;
    unsigned long long seed, chains, tries;
    int shares_strength_table;
    bool done = false;
    if (!PyArg_ParseTuple(args, "O&O!(iiip)KKK", as_call, &call, &PyTuple_Type, &dealings,
                          &sampling.deals, &sampling.steps, &sampling.runouts,
                          &shares_strength_table, &seed, &chains, &tries))
        return NULL;
    sampling.seed = seed, sampling.chains = chains, sampling.tries = tries,
    sampling.shares_strength_table = shares_strength_table;
    const bool fits = read_dealings(dealings, &call.spot, &sampling) &&
                      chain_fits(&sampling, &call.spot) && has_pair_tables(&call.spot.rules);
    if (fits) WITHOUT_GIL(done = po_sample(&call.spot, &sampling, &call.tally));
    return return_sums(&call, fits, done)
               ? Py_BuildValue("NKK", call.sums, (unsigned long long)sampling.chains,
                               (unsigned long long)sampling.showdowns)
               : NULL;
}

static PyObject *merge_outcomes(PyObject *Py_UNUSED(module), PyObject *bytes) {
    Packed packed;
    po_outcomes merged = {0};
    if (!as_packed(bytes, &packed)) return NULL;
    for (size_t at = 0; at < 8 * packed.count / sizeof(po_outcome); at++)
        po_add_outcome(&merged, ((const po_outcome *)packed.items)[at]);
    return pack_outcomes(&merged);
}

static PyObject *deals_easily(PyObject *Py_UNUSED(module), PyObject *seats) {
    po_spot spot;
    if (!read_seats(seats, &spot)) return bad_call();
    return PyBool_FromLong(po_deals_easily(&spot));
}

static PyObject *deal_categories(PyObject *Py_UNUSED(module), PyObject *args) {
    po_rules rules = {.board = 5};
    uint64_t deck, counts[PO_CATEGORIES] = {0};
    unsigned long long seed, hands;
    int two_play;
    if (!PyArg_ParseTuple(args, "O&O&ipKK", as_table, &rules.high, as_set, &deck, &rules.hole,
                          &two_play, &seed, &hands) ||
        rules.hole < 0 || rules.hole > PO_MAX_HOLE || po_popcount(deck) < 5 + rules.hole)
        return bad_call();
    rules.two_play = two_play;
    WITHOUT_GIL(po_deal_categories(&rules, deck, seed, hands, counts));
    return PyBytes_FromStringAndSize((const char *)counts, sizeof counts);
}

PyMethodDef po_equity_methods[] = {
    {"enumerate", enumerate, METH_VARARGS, NULL},
    {"against_one", against_one, METH_VARARGS, NULL},
    {"against_range", against_range, METH_O, NULL},
    {"play_known", play_known, METH_O, NULL},
    {"sweep", sweep, METH_VARARGS, NULL},
    {"sweep_flops", sweep_flops, METH_VARARGS, NULL},
    {"sweep_rows", sweep_rows, METH_VARARGS, NULL},
    {"matchups", matchups, METH_VARARGS, NULL},
    {"sample", sample, METH_VARARGS, NULL},
    {"merge_outcomes", merge_outcomes, METH_O, NULL},
    {"deals_easily", deals_easily, METH_O, NULL},
    {"deal_categories", deal_categories, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
