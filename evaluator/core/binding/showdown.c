/* Binds the prepared showdowns of sweeps/showdown.h. Their hands are checked and copied once, so
 * that scoring needs no checks. */
#include "module.h"

#include "sweeps/showdown.h"

static void free_showdown(PyObject *capsule) { free(PyCapsule_GetPointer(capsule, "showdown")); }

static bool lists_fit(const po_showdown *showdown) {
    const size_t ids = showdown->size == 2 ? PO_COMBOS : showdown->theirs + 1;
    bool fits = true;
    for (size_t i = 0; i < showdown->mine + showdown->theirs; i++) {
        const uint8_t *card = showdown->hand[i].card;
        fits &= showdown->hand[i].id < ids && card[showdown->size - 1] < 52;
        for (int at = 1; at < showdown->size; at++) fits &= card[at - 1] < card[at];
    }
    return fits;
}

/* Returns a showdown in which every hand is blocked, until its board is ranked. */
static PyObject *new_showdown(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed hands;
    Py_ssize_t mine, boards;
    int size;
    if (!PyArg_ParseTuple(args, "iO&nn", &size, as_packed, &hands, &mine, &boards) ||
        (size != 2 && size != 4) || (size_t)mine > hands.count || hands.count >= INT32_MAX ||
        (size_t)boards > SIZE_MAX / 16 / (1 + hands.count))
        return bad_call();
    const size_t listed = hands.count * sizeof(po_listed);
    po_showdown *showdown =
        calloc(1, sizeof *showdown + listed + (size_t)boards * (1 + hands.count));
    if (!showdown) return PyErr_NoMemory();
    uint8_t *memory = (uint8_t *)(showdown + 1);
    if (listed) memcpy(memory, hands.items, listed);
    *showdown = (po_showdown){size,           (size_t)mine,         hands.count - (size_t)mine,
                              (size_t)boards, (const void *)memory, memory + listed};
    if (!lists_fit(showdown)) return free(showdown), bad_call();
    PyObject *capsule = PyCapsule_New(showdown, "showdown", free_showdown);
    if (!capsule) free(showdown);
    return capsule;
}

/* Ranks the hands on a run of boards, which starts at the showdown's board `first`. */
static PyObject *rank_showdown(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    const po_table *table;
    Py_ssize_t first;
    Packed boards;
    if (!PyArg_ParseTuple(args, "OO&nO&", &capsule, as_table, &table, &first, as_packed, &boards))
        return NULL;
    const po_showdown *whole = PyCapsule_GetPointer(capsule, "showdown");
    const uint64_t *board = boards.items;
    bool fits = whole && first >= 0 && (size_t)first + boards.count <= whole->boards;
    for (size_t i = 0; i < boards.count; i++)
        fits &= po_popcount(board[i]) == 5 && !(board[i] & ~PO_DECK);
    if (!fits) return bad_call();
    po_showdown some = *whole;
    some.boards = boards.count, some.level += (size_t)first * (1 + some.mine + some.theirs);
    WITHOUT_GIL(po_rank_showdown(&some, table, board));
    return new_none();
}

static PyObject *score_showdown(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    Py_buffer weights, out;
    Py_ssize_t first, end, rows;
    int single_precision, wants_reach;
    if (!PyArg_ParseTuple(args, "Oppnnny*w*", &capsule, &single_precision, &wants_reach, &first,
                          &end, &rows, &weights, &out))
        return NULL;
    const po_showdown *showdown = PyCapsule_GetPointer(capsule, "showdown");
    const size_t bytes = single_precision ? 4 : 8;
    const bool fits = showdown && showdown->boards && (!single_precision || showdown->size == 2) &&
                      0 <= first && first <= end && end <= rows &&
                      has_rows(&weights, (size_t)rows, bytes * showdown->theirs, bytes) &&
                      has_rows(&out, (size_t)rows, bytes * showdown->mine, bytes);
    const po_scoring scoring = {(size_t)first, (size_t)(end - first), single_precision,
                                wants_reach,   weights.buf,           out.buf};
    bool done = false;
    if (fits) WITHOUT_GIL(done = po_score_showdown(showdown, &scoring));
    PyBuffer_Release(&weights), PyBuffer_Release(&out);
    return !fits ? bad_call() : done ? new_none() : PyErr_NoMemory();
}

PyMethodDef po_showdown_methods[] = {
    {"new_showdown", new_showdown, METH_VARARGS, NULL},
    {"rank_showdown", rank_showdown, METH_VARARGS, NULL},
    {"score_showdown", score_showdown, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
