/* The equity kernels. A spot's arrays are bytes objects, which nobody can change under them. */
#include "py_module.h"

#include "spot.h"

static int as_optional_table(PyObject *object, void *table) {
    *(void **)table = NULL;
    return object == Py_None || as_table(object, table);
}

static bool read_seat(PyObject *tuple, po_seat *seat) {
    const char *part[4];
    Py_ssize_t size[4];
    if (!PyTuple_Check(tuple) ||
        !PyArg_ParseTuple(tuple, "O&iy#y#y#y#", as_set, &seat->known, &seat->missing, &part[0],
                          &size[0], &part[1], &size[1], &part[2], &size[2], &part[3], &size[3]))
        return false;
    for (int i = 0; i < 4; i++) {
        if (!size[i] && i >= 2) part[i] = NULL;
        else if (size[i] != size[0] || (size[i] && (uintptr_t)part[i] % 8)) return false;
    }
    seat->count = (size_t)size[0] / 8;
    seat->holdings = (const void *)part[0];
    seat->weights = (const void *)part[1];
    seat->alias = (const void *)part[2];
    seat->proposal = (const void *)part[3];
    return seat->missing >= 0 && seat->missing <= PO_MAX_HOLE && seat->count < UINT32_MAX;
}

static int as_spot(PyObject *tuple, void *address) {
    po_spot *spot = address;
    po_rules *rules = &spot->rules;
    PyObject *seats;
    int two_play, proposals = 0, lists = 0;
    if (!PyTuple_Check(tuple) ||
        !PyArg_ParseTuple(tuple, "O&O&iipO&O&iO!", as_table, &rules->high, as_optional_table,
                          &rules->low, &rules->hole, &rules->board, &two_play, as_set, &spot->board,
                          as_set, &spot->deck, &spot->twins, &PyTuple_Type, &seats))
        return !!bad_call();
    rules->two_play = two_play;
    if (PyTuple_Size(seats) < 1 || PyTuple_Size(seats) > PO_MAX_SEATS) return !!bad_call();
    spot->seats = (int)PyTuple_Size(seats);
    for (int s = 0; s < spot->seats; s++) {
        if (!read_seat(PyTuple_GetItem(seats, s), &spot->seat[s])) return !!bad_call();
        lists += spot->seat[s].count > 0;
        proposals += spot->seat[s].proposal != NULL;
    }
    const bool sizes_fit =
        rules->hole >= 0 && rules->hole <= PO_MAX_HOLE &&
        (rules->board == 5 ? two_play || rules->hole <= 2 : rules->board == 0 && rules->hole >= 5);
    return (sizes_fit && po_to_come(spot) >= 0 && !(spot->twins & ~63) &&
            (!proposals || proposals == lists)) ||
           bad_call();
}

typedef struct {
    int categories, focus, holdings; /* focus: the seat whose next cards are wanted, or -1 */
} Wanted;

/* An empty tally in a bytes object, laid out as pokerodds/tally.py reads it. */
static PyObject *new_tally(const po_spot *spot, Wanted wanted, po_tally *tally) {
    const size_t seats = (size_t)spot->seats;
    size_t cells = seats + (wanted.focus >= 0 ? 52 : 0);
    for (size_t s = 0; s < seats && wanted.holdings; s++) cells += spot->seat[s].count;
    const size_t size =
        cells * sizeof(po_cell) + (wanted.categories ? seats * sizeof *tally->categories : 0);
    PyObject *bytes =
        wanted.focus < spot->seats ? PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size) : bad_call();
    if (!bytes) return NULL;
    po_cell *next = memset(PyBytes_AsString(bytes), 0, size);
    *tally = (po_tally){.seat = next, .focus = wanted.focus};
    next += seats;
    if (wanted.focus >= 0) tally->next_card = next, next += 52;
    for (size_t s = 0; s < seats && wanted.holdings; s++)
        if (spot->seat[s].count) tally->holding[s] = next, next += spot->seat[s].count;
    if (wanted.categories) tally->categories = (void *)next;
    return bytes;
}

#define SPOT_FORMAT "O&(pip)"
#define SPOT_ARGUMENTS as_spot, &spot, &wanted.categories, &wanted.focus, &wanted.holdings

static PyObject *enumerate(PyObject *Py_UNUSED(module), PyObject *args) {
    po_spot spot;
    po_tally tally;
    Wanted wanted;
    const char *digits;
    Py_ssize_t size;
    uint32_t ends[2 * PO_MAX_SEATS];
    if (!PyArg_ParseTuple(args, SPOT_FORMAT "y#", SPOT_ARGUMENTS, &digits, &size) ||
        size != 8 * spot.seats)
        return bad_call();
    memcpy(ends, digits, (size_t)size);
    PyObject *result = new_tally(&spot, wanted, &tally);
    Py_BEGIN_ALLOW_THREADS
    if (result) po_enumerate(&spot, ends, ends + spot.seats, &tally);
    Py_END_ALLOW_THREADS
    return result;
}

static PyObject *sweep(PyObject *Py_UNUSED(module), PyObject *args) {
    po_spot spot;
    po_tally tally;
    Wanted wanted;
    int part, parts;
    bool done;
    if (!PyArg_ParseTuple(args, SPOT_FORMAT "ii", SPOT_ARGUMENTS, &part, &parts) || part < 0 ||
        part >= parts || spot.seats < 2 || spot.seats > 3 || spot.rules.hole != 2)
        return bad_call();
    PyObject *result = new_tally(&spot, wanted, &tally);
    Py_BEGIN_ALLOW_THREADS
    done = !result || po_sweep(&spot, part, parts, &tally);
    Py_END_ALLOW_THREADS
    if (done) return result;
    Py_DECREF(result);
    return PyErr_NoMemory();
}

static PyObject *heads_up(PyObject *Py_UNUSED(module), PyObject *args) {
    po_spot spot;
    po_tally tally;
    Wanted wanted;
    const char *wins;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, SPOT_FORMAT "y#", SPOT_ARGUMENTS, &wins, &size) ||
        size != 4 * 169 * 1326 || spot.seats != 2)
        return bad_call();
    PyObject *result = new_tally(&spot, wanted, &tally);
    Py_BEGIN_ALLOW_THREADS
    if (result) po_heads_up(&spot, (const uint8_t *)wins, &tally);
    Py_END_ALLOW_THREADS
    return result;
}

static PyObject *sample(PyObject *Py_UNUSED(module), PyObject *args) {
    po_spot spot;
    po_tally tally;
    Wanted wanted;
    unsigned long long seed, showdowns, tries, played = 0;
    int runouts;
    if (!PyArg_ParseTuple(args, SPOT_FORMAT "KKiK", SPOT_ARGUMENTS, &seed, &showdowns, &runouts,
                          &tries) ||
        runouts < 1 || (runouts > 1 && wanted.focus >= 0))
        return bad_call();
    PyObject *result = new_tally(&spot, wanted, &tally);
    if (!result) return NULL;
    Py_BEGIN_ALLOW_THREADS
    played = po_sample(&spot, seed, showdowns, runouts, tries, &tally);
    Py_END_ALLOW_THREADS
    return Py_BuildValue("NK", result, played);
}

static PyObject *alias_table(PyObject *Py_UNUSED(module), PyObject *weights) {
    const Py_ssize_t size = PyBytes_Size(weights);
    PyObject *table =
        size > 0 && size % 8 == 0 ? PyBytes_FromStringAndSize(NULL, size) : bad_call();
    if (!table || po_build_alias((const void *)PyBytes_AsString(weights), (size_t)size / 8,
                                 (void *)PyBytes_AsString(table)))
        return table;
    Py_DECREF(table);
    return PyErr_NoMemory();
}

static PyObject *add_tallies(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *first, *second;
    Py_ssize_t size, other_size;
    if (!PyArg_ParseTuple(args, "y#y#", &first, &size, &second, &other_size) ||
        size != other_size || size % 8)
        return bad_call();
    PyObject *sum = PyBytes_FromStringAndSize(first, size);
    for (Py_ssize_t at = 0; sum && at < size; at += 8) {
        double a, b;
        memcpy(&a, first + at, 8);
        memcpy(&b, second + at, 8);
        a += b;
        memcpy(PyBytes_AsString(sum) + at, &a, 8);
    }
    return sum;
}

PyMethodDef po_equity_methods[] = {
    {"enumerate", enumerate, METH_VARARGS, NULL},
    {"sweep", sweep, METH_VARARGS, NULL},
    {"heads_up", heads_up, METH_VARARGS, NULL},
    {"sample", sample, METH_VARARGS, NULL},
    {"alias_table", alias_table, METH_O, NULL},
    {"add_tallies", add_tallies, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
