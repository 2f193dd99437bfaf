/* The equity kernels. pokerodds/core/kernels.py names the fields that are read here. */
#include "module.h"

#include "kernels/sample.h"

/* What every equity kernel is called with. `finish` hands `sums` over to Python. */
typedef struct {
    po_spot spot;
    po_tally tally;
    PyObject *sums;
} Call;

static int as_optional_table(PyObject *object, void *table) {
    *(void **)table = NULL;
    return object == Py_None || as_table(object, table);
}

static int as_optional_seat(PyObject *object, void *seat) {
    *(int *)seat = -1;
    return object == Py_None || PyArg_Parse(object, "i", seat);
}

static bool read_seat(PyObject *record, po_seat *seat) {
    Packed hands, weights;
    if (!PyTuple_Check(record) ||
        !PyArg_ParseTuple(record, "O&iO&O&", as_set, &seat->known, &seat->missing, as_packed,
                          &hands, as_packed, &weights))
        return false;
    seat->count = hands.count;
    seat->holdings = hands.items;
    seat->weights = weights.items;
    return weights.count == hands.count && seat->count < UINT32_MAX && seat->missing >= 0 &&
           seat->missing <= PO_MAX_HOLE;
}

static bool is_playable(const po_spot *spot) {
    const po_rules *rules = &spot->rules;
    const bool sizes_fit = rules->board == 5 ? rules->two_play || rules->hole <= 2
                                             : rules->board == 0 && rules->hole >= 5;
    return sizes_fit && rules->hole >= 0 && rules->hole <= PO_MAX_HOLE && po_to_come(spot) >= 0 &&
           !(spot->twins & ~PO_ALL_TWINS);
}

/* Empty sums, in the order of pokerodds/core/sums.py, with the tally pointing into them. */
static PyObject *new_sums(const po_spot *spot, bool categories, bool holdings, po_tally *tally) {
    const size_t seats = (size_t)spot->seats;
    size_t listed = 0;
    po_cell *next;
    for (size_t s = 0; s < seats && holdings; s++) listed += spot->seat[s].count;
    PyObject *sums = Py_BuildValue(
        "NNNN", new_zeros(seats * sizeof(po_cell), &tally->seat),
        new_zeros(categories ? seats * sizeof *tally->categories : 0, &tally->categories),
        new_zeros(tally->focus < 0 ? 0 : 52 * sizeof(po_cell), &tally->next_card),
        new_zeros(listed * sizeof(po_cell), &next));
    for (size_t s = 0; s < seats && next; s++)
        if (spot->seat[s].count) tally->holding[s] = next, next += spot->seat[s].count;
    return sums;
}

/* A converter that cleans up: Python calls it again, with NULL, if a later argument is bad. */
static int as_call(PyObject *record, void *address) {
    Call *call = address;
    po_spot *spot = &call->spot;
    po_rules *rules = &spot->rules;
    PyObject *seats;
    int two_play, categories, holdings;
    if (!record) return Py_DecRef(call->sums), 0;
    memset(&call->tally, 0, sizeof call->tally);
    if (!PyTuple_Check(record) ||
        !PyArg_ParseTuple(record, "O&O&iipO&O&iO!pO&p", as_table, &rules->high, as_optional_table,
                          &rules->low, &rules->hole, &rules->board, &two_play, as_set, &spot->board,
                          as_set, &spot->deck, &spot->twins, &PyTuple_Type, &seats, &categories,
                          as_optional_seat, &call->tally.focus, &holdings))
        return !!bad_call();
    rules->two_play = two_play;
    if (PyTuple_Size(seats) < 1 || PyTuple_Size(seats) > PO_MAX_SEATS) return !!bad_call();
    spot->seats = (int)PyTuple_Size(seats);
    for (int s = 0; s < spot->seats; s++)
        if (!read_seat(PyTuple_GetItem(seats, s), &spot->seat[s])) return !!bad_call();
    if (!is_playable(spot) || call->tally.focus >= spot->seats) return !!bad_call();
    call->sums = new_sums(spot, categories, holdings, &call->tally);
    return call->sums ? Py_CLEANUP_SUPPORTED : 0;
}

static PyObject *finish(Call *call, bool arguments_fit, bool had_memory) {
    if (arguments_fit && had_memory) return call->sums;
    Py_DECREF(call->sums);
    return arguments_fit ? PyErr_NoMemory() : bad_call();
}

static PyObject *enumerate(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    Packed ends; /* two 32-bit digits for each seat */
    if (!PyArg_ParseTuple(args, "O&O&", as_call, &call, as_packed, &ends)) return NULL;
    const uint32_t *first = ends.items;
    const bool fits = ends.count == (size_t)call.spot.seats;
    if (fits) WITHOUT_GIL(po_enumerate(&call.spot, first, first + call.spot.seats, &call.tally));
    return finish(&call, fits, true);
}

static PyObject *sweep(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    int part, parts;
    bool done = false;
    if (!PyArg_ParseTuple(args, "O&ii", as_call, &call, &part, &parts)) return NULL;
    const bool fits = 0 <= part && part < parts && call.spot.seats >= 2 && call.spot.seats <= 3 &&
                      call.spot.rules.hole == 2;
    if (fits) WITHOUT_GIL(done = po_sweep(&call.spot, part, parts, &call.tally));
    return finish(&call, fits, done);
}

static PyObject *matchups(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    Packed wins;
    if (!PyArg_ParseTuple(args, "O&O&", as_call, &call, as_packed, &wins)) return NULL;
    const bool fits = 2 * wins.count == 169 * 1326 && call.spot.seats == 2;
    if (fits) WITHOUT_GIL(po_matchups(&call.spot, wins.items, &call.tally));
    return finish(&call, fits, true);
}

/* Either every list of holdings has a proposal, or none has. */
static bool read_draws(PyObject *records, const po_spot *spot, po_draw *draw) {
    int lists = 0, proposals = 0;
    if (PyTuple_Size(records) != spot->seats) return false;
    for (int s = 0; s < spot->seats; s++) {
        Packed alias, proposal;
        const size_t count = spot->seat[s].count;
        if (!PyArg_Parse(PyTuple_GetItem(records, s), "(O&O&)", as_packed, &alias, as_packed,
                         &proposal) ||
            (alias.count && alias.count != count) || (proposal.count && proposal.count != count))
            return false;
        draw[s] = (po_draw){alias.items, proposal.items};
        lists += count > 0;
        proposals += proposal.count > 0;
    }
    return !proposals || proposals == lists;
}

static PyObject *sample(PyObject *Py_UNUSED(module), PyObject *args) {
    Call call;
    po_sampling how;
    PyObject *draws;
    unsigned long long seed, showdowns, tries, played = 0;
    if (!PyArg_ParseTuple(args, "O&O!KKiK", as_call, &call, &PyTuple_Type, &draws, &seed,
                          &showdowns, &how.runouts, &tries))
        return NULL;
    how.seed = seed, how.showdowns = showdowns, how.tries = tries;
    const bool fits = read_draws(draws, &call.spot, how.draw) &&
                      (how.runouts == 1 || (how.runouts > 1 && call.tally.focus < 0));
    if (fits) WITHOUT_GIL(played = po_sample(&call.spot, &how, &call.tally));
    return finish(&call, fits, true) ? Py_BuildValue("NK", call.sums, played) : NULL;
}

static PyObject *deal_categories(PyObject *Py_UNUSED(module), PyObject *args) {
    po_rules rules = {.board = 5};
    uint64_t deck, counts[PO_CATEGORIES] = {0};
    unsigned long long seed, hands;
    int two_play;
    if (!PyArg_ParseTuple(args, "O&O&ipKK", as_table, &rules.high, as_set, &deck, &rules.hole,
                          &two_play, &seed, &hands) ||
        rules.hole < 0 || rules.hole > PO_MAX_HOLE || po_size(deck) < 5 + rules.hole)
        return bad_call();
    rules.two_play = two_play;
    WITHOUT_GIL(po_deal_categories(&rules, deck, seed, hands, counts));
    return PyBytes_FromStringAndSize((const char *)counts, sizeof counts);
}

PyMethodDef po_equity_methods[] = {
    {"enumerate", enumerate, METH_VARARGS, NULL},
    {"sweep", sweep, METH_VARARGS, NULL},
    {"matchups", matchups, METH_VARARGS, NULL},
    {"sample", sample, METH_VARARGS, NULL},
    {"deal_categories", deal_categories, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
