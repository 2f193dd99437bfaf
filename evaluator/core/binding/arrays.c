/* The kernels for bots, which read and write the caller's arrays. */
#include "module.h"

#include "arrays/index.h"
#include "counting/exact.h"
#include "sweeps/sweeps.h"

static bool holds(const Py_buffer *buffer, size_t rows, size_t row_bytes, size_t alignment) {
    return (size_t)buffer->len == rows * row_bytes &&
           (!rows || (uintptr_t)buffer->buf % alignment == 0);
}

/* Returns how many vectors it answered, which is the number of the first with a bad weight. */
static PyObject *answer_vectors(PyObject *Py_UNUSED(module), PyObject *args) {
    po_vector_job job;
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
                      job.part < job.parts && po_size(job.board) <= 5 &&
                      po_size(job.deck | job.board) >= 9 &&
                      holds(&weights, vectors, 8 * PO_COMBOS, 8) &&
                      holds(&out, vectors, each, job.answer == PO_HISTOGRAMS ? 4 : 8);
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
    int two_play, seats, width;
    if (!PyArg_ParseTuple(args, "(O&O&iip)iy*iw*", as_table, &rules.high, as_optional_table,
                          &rules.low, &rules.hole, &rules.board, &two_play, &seats, &cards, &width,
                          &out))
        return NULL;
    rules.two_play = two_play;
    const int shown = width - seats * rules.hole;
    const size_t rows = width > 0 ? (size_t)cards.len / (size_t)width : 0;
    const bool fits = po_sizes_fit(&rules) && 2 <= seats && seats <= PO_MAX_SEATS && 0 <= shown &&
                      shown <= rules.board && holds(&out, rows, 8 * (size_t)seats, 8);
    bool done = false;
    if (fits) WITHOUT_GIL(done = po_equity_rows(&rules, seats, cards.buf, rows, width, out.buf));
    PyBuffer_Release(&cards), PyBuffer_Release(&out);
    return !fits ? bad_call() : done ? new_none() : PyErr_NoMemory();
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

/* From cards to indexes, or back. Returns how many rows were done. */
static PyObject *index_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    po_indexer indexer;
    Py_buffer from, to;
    int back;
    if (!PyArg_ParseTuple(args, "O&y*w*p", as_indexer, &indexer, &from, &to, &back)) return NULL;
    const Py_buffer *cards = back ? &to : &from, *indexes = back ? &from : &to;
    size_t rows = (size_t)indexes->len / 8;
    const bool fits = holds(cards, rows, (size_t)indexer.width, 1) && holds(indexes, rows, 8, 8);
    if (fits && back) WITHOUT_GIL(po_unindex_rows(&indexer, from.buf, rows, to.buf));
    if (fits && !back) WITHOUT_GIL(po_index_rows(&indexer, from.buf, &rows, to.buf));
    PyBuffer_Release(&from), PyBuffer_Release(&to);
    return fits ? PyLong_FromSize_t(rows) : bad_call();
}

PyMethodDef po_array_methods[] = {
    {"answer_vectors", answer_vectors, METH_VARARGS, NULL},
    {"equity_rows", equity_rows, METH_VARARGS, NULL},
    {"index_rows", index_rows, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
