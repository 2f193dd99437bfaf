/* Binds the bulk kernels, which read and write the caller's arrays. */
#include "module.h"

#include "arrays/batch.h"
#include "arrays/index.h"
#include "arrays/payouts.h"
#include "counting/exact.h"
#include "sweeps/sweeps.h"

/* Scores every combo against each vector of weights. Returns how many vectors it answered, which is
 * the index of the first with a bad weight, if any has one. */
static PyObject *answer_vectors(PyObject *Py_UNUSED(module), PyObject *args) {
    po_range_vector_job job;
    Py_buffer weights, out;
    int answer;
    if (!PyArg_ParseTuple(args, "(O&O&O&ii)iiy*w*", as_table, &job.table, as_set, &job.board,
                          as_set, &job.deck, &answer, &job.bins, &job.part, &job.parts, &weights,
                          &out))
        return NULL;
    job.answer = (po_answer)(answer & 3);
    const size_t widths[] = {8, 24, 16, 4 * (size_t)job.bins},
                 each = PO_COMBOS * widths[job.answer];
    const size_t vectors = (size_t)weights.len / (8 * PO_COMBOS);
    const bool fits = 0 < job.bins && job.bins <= 1 << 16 && 0 <= job.part &&
                      job.part < job.parts && po_popcount(job.board) <= 5 &&
                      po_popcount(job.deck | job.board) >= 9 &&
                      has_rows(&weights, vectors, 8 * PO_COMBOS, 8) &&
                      has_rows(&out, vectors, each, job.answer == PO_HISTOGRAMS ? 4 : 8);
    po_status status = PO_DONE;
    size_t done = 0;
    for (; fits && done < vectors && status == PO_DONE; done += status == PO_DONE)
        WITHOUT_GIL(status = po_answer_vector(&job, (const double *)weights.buf + done * PO_COMBOS,
                                              (char *)out.buf + done * each));
    PyBuffer_Release(&weights), PyBuffer_Release(&out);
    return !fits ? bad_call() : status == PO_NO_MEMORY ? PyErr_NoMemory() : PyLong_FromSize_t(done);
}

static PyObject *equity_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    po_rules rules = {0};
    Py_buffer cards, out;
    uint64_t deck;
    int two_play, seats, width;
    if (!PyArg_ParseTuple(args, "(O&O&iip)O&iy*iw*", as_table, &rules.high, as_optional_table,
                          &rules.low, &rules.hole, &rules.board, &two_play, as_set, &deck, &seats,
                          &cards, &width, &out))
        return NULL;
    rules.two_play = two_play;
    const int shown = width - seats * rules.hole;
    const size_t rows = width > 0 ? (size_t)cards.len / (size_t)width : 0;
    const bool fits = po_sizes_fit(&rules) && 2 <= seats && seats <= PO_MAX_SEATS && 0 <= shown &&
                      shown <= rules.board &&
                      has_rows(&out, rows, sizeof(po_cell) * (size_t)seats, 8);
    bool done = false;
    if (fits)
        WITHOUT_GIL(done = po_equity_rows(&rules, deck, seats, cards.buf, rows, width, out.buf));
    PyBuffer_Release(&cards), PyBuffer_Release(&out);
    return !fits ? bad_call() : done ? new_none() : PyErr_NoMemory();
}

/* Copies an array of bytes with any strides into some columns of a plain one. */
static PyObject *copy_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *source;
    Py_buffer from, to;
    Py_ssize_t column, to_width;
    if (!PyArg_ParseTuple(args, "Ow*nn", &source, &to, &column, &to_width)) return NULL;
    if (PyObject_GetBuffer(source, &from, PyBUF_STRIDES)) return PyBuffer_Release(&to), NULL;
    const bool fits = from.ndim == 2 && from.itemsize == 1 && column >= 0 &&
                      from.shape[1] <= to_width - column && from.shape[0] * to_width == to.len;
    const Py_ssize_t at_once = !fits ? 0 : from.strides[1] == 1 ? from.shape[1] : 1;
    for (Py_ssize_t at = 0; fits && at < from.shape[1] && to.len; at += at_once)
        WITHOUT_GIL(po_copy_rows((const uint8_t *)from.buf + at * from.strides[1], from.strides[0],
                                 (size_t)from.shape[0], (size_t)at_once,
                                 (uint8_t *)to.buf + column + at, (size_t)to_width));
    PyBuffer_Release(&from), PyBuffer_Release(&to);
    return fits ? new_none() : bad_call();
}

static PyObject *check_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    uint64_t deck;
    Py_buffer cards;
    int width;
    if (!PyArg_ParseTuple(args, "O&y*i", as_set, &deck, &cards, &width)) return NULL;
    size_t rows = width > 0 ? (size_t)cards.len / (size_t)width : 0;
    WITHOUT_GIL(rows = po_check_rows(deck, cards.buf, rows, width));
    PyBuffer_Release(&cards);
    return PyLong_FromSize_t(rows);
}

/* Pays out rows of showdowns. The low strengths are empty unless pots are split. */
static PyObject *pay_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer high, low, bets, paid;
    int seats, whole;
    if (!PyArg_ParseTuple(args, "ipy*y*y*w*", &seats, &whole, &high, &low, &bets, &paid))
        return NULL;
    const size_t hands = (size_t)high.len / 2;
    const bool fits = 0 < seats && seats <= PO_MAX_PAYOUT_SEATS && has_rows(&high, hands, 2, 2) &&
                      (!low.len || has_rows(&low, hands, 2, 2)) && has_rows(&bets, hands, 8, 8) &&
                      has_rows(&paid, hands, 8, 8);
    if (fits) {
        const po_payouts payouts = {hands / (size_t)seats,    seats,    whole,   high.buf,
                                    low.len ? low.buf : NULL, bets.buf, paid.buf};
        WITHOUT_GIL(po_pay_rows(&payouts));
    }
    PyBuffer_Release(&high), PyBuffer_Release(&low), PyBuffer_Release(&bets),
        PyBuffer_Release(&paid);
    return fits ? new_none() : bad_call();
}

/* Puts sets of cards into their canonical suits, in place. The buffer of second sets can be
 * empty. */
static PyObject *sort_suits(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer first, second;
    int isomorphic_suits;
    if (!PyArg_ParseTuple(args, "iw*w*", &isomorphic_suits, &first, &second)) return NULL;
    const size_t count = (size_t)first.len / 8;
    const bool fits =
        has_rows(&first, count, 8, 8) && (!second.len || has_rows(&second, count, 8, 8));
    uint64_t *sets = first.buf, *others = second.buf, none = 0;
    WITHOUT_GIL(for (size_t i = 0; fits && i < count; i++)
                    po_sort_suits(isomorphic_suits, sets + i, second.len ? others + i : &none));
    PyBuffer_Release(&first), PyBuffer_Release(&second);
    return fits ? new_none() : bad_call();
}

static int as_indexer(PyObject *record, void *address) {
    po_indexer *indexer = address;
    PyObject *rounds;
    Packed table;
    if (!PyArg_Parse(record, "(O!O&)", &PyBytes_Type, &rounds, as_packed, &table)) return 0;
    *indexer = (po_indexer){.rounds = (int)PyBytes_Size(rounds),
                            .configuration = table.items,
                            .configurations = 8 * table.count / sizeof(po_configuration)};
    for (int round = 0; round < indexer->rounds && round < PO_MAX_ROUNDS; round++)
        indexer->width += indexer->cards[round] = (uint8_t)PyBytes_AsString(rounds)[round];
    return (indexer->rounds <= PO_MAX_ROUNDS && indexer->width &&
            indexer->width <= PO_MAX_INDEXED && indexer->configurations) ||
           bad_call();
}

/* Turns rows of cards into hand indexes, or back. Returns how many rows were done. */
static PyObject *index_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    po_indexer indexer;
    Py_buffer from, to;
    int back;
    if (!PyArg_ParseTuple(args, "O&y*w*p", as_indexer, &indexer, &from, &to, &back)) return NULL;
    const Py_buffer *cards = back ? &to : &from, *indexes = back ? &from : &to;
    size_t rows = (size_t)indexes->len / 8;
    const bool fits =
        has_rows(cards, rows, (size_t)indexer.width, 1) && has_rows(indexes, rows, 8, 8);
    if (fits && back) WITHOUT_GIL(po_unindex_rows(&indexer, from.buf, rows, to.buf));
    if (fits && !back) WITHOUT_GIL(po_index_rows(&indexer, from.buf, &rows, to.buf));
    PyBuffer_Release(&from), PyBuffer_Release(&to);
    return fits ? PyLong_FromSize_t(rows) : bad_call();
}

PyMethodDef po_array_methods[] = {
    {"answer_vectors", answer_vectors, METH_VARARGS, NULL},
    {"equity_rows", equity_rows, METH_VARARGS, NULL},
    {"copy_rows", copy_rows, METH_VARARGS, NULL},
    {"check_rows", check_rows, METH_VARARGS, NULL},
    {"pay_rows", pay_rows, METH_VARARGS, NULL},
    {"sort_suits", sort_suits, METH_VARARGS, NULL},
    {"index_rows", index_rows, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
