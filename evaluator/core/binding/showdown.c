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

/* Returns whether the kernel can take the buffers as they are: both of its type of number, with
 * the scoring's rows, and apart in memory. */
static bool buffers_fit(const po_showdown *showdown, const po_scoring *scoring,
                        const Py_buffer *weights, const Py_buffer *out) {
    const char *format = scoring->single_precision ? "f" : "d";
    const size_t bytes = scoring->single_precision ? sizeof(float) : sizeof(double);
    const uintptr_t from = (uintptr_t)weights->buf, to = (uintptr_t)out->buf;
    return !strcmp(weights->format, format) && !strcmp(out->format, format) &&
           has_rows(weights, scoring->stride ? scoring->rows : 1, bytes * showdown->theirs,
                    bytes) &&
           has_rows(out, scoring->rows, bytes * showdown->mine, bytes) &&
           (from + (size_t)weights->len <= to || to + (size_t)out->len <= from);
}

/* Gets a C-ordered buffer with its format, or else returns false with no error set. */
static bool get_buffer(PyObject *array, Py_buffer *buffer, int flags) {
    if (!PyObject_GetBuffer(array, buffer, PyBUF_ND | PyBUF_FORMAT | flags)) return true;
    PyErr_Clear();
    return false;
}

/* Scores rows from the board `first` on. Returns False, and writes nothing, if the buffers do not
 * fit or a weight is not finite. */
static PyObject *score_showdown(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *given_weights, *given_out;
    Py_ssize_t first, rows;
    int wants_reach;
    if (!PyArg_ParseTuple(args, "OOOnnp", &capsule, &given_weights, &given_out, &first, &rows,
                          &wants_reach))
        return NULL;
    const po_showdown *showdown = PyCapsule_GetPointer(capsule, "showdown");
    if (!showdown || first < 0 || rows < 0 || rows > INT32_MAX || (rows && !showdown->boards))
        return bad_call();
    Py_buffer weights = {0}, out = {0};
    bool fits =
        get_buffer(given_weights, &weights, 0) && get_buffer(given_out, &out, PyBUF_WRITABLE);
    const po_scoring scoring = {.first = (size_t)first,
                                .rows = (size_t)rows,
                                .stride = weights.ndim > 1 ? showdown->theirs : 0,
                                .single_precision = showdown->size == 2 && weights.itemsize == 4,
                                .wants_reach = wants_reach,
                                .weights = weights.buf,
                                .out = out.buf};
    fits = fits && buffers_fit(showdown, &scoring, &weights, &out) &&
           po_weights_are_finite(showdown, &scoring);
    bool has_memory = true;
    if (fits) WITHOUT_GIL(has_memory = po_score_showdown(showdown, &scoring));
    PyBuffer_Release(&weights), PyBuffer_Release(&out);
    return has_memory ? PyBool_FromLong(fits) : PyErr_NoMemory();
}

PyMethodDef po_showdown_methods[] = {
    {"new_showdown", new_showdown, METH_VARARGS, NULL},
    {"rank_showdown", rank_showdown, METH_VARARGS, NULL},
    {"score_showdown", score_showdown, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
