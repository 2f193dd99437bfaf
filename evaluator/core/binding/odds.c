/* Binds counting/odds.h, which counts the deals of random opponents against one hold'em hand. */
#include "module.h"

#include "counting/odds.h"

static void free_counter(PyObject *capsule) {
    po_free_counter(PyCapsule_GetPointer(capsule, "counter"));
}

static int as_counter(PyObject *object, void *counter) {
    return !!(*(void **)counter = PyCapsule_GetPointer(object, "counter"));
}

static PyObject *new_counter(PyObject *Py_UNUSED(module), PyObject *size) {
    const size_t cache_size = PyLong_AsSize_t(size);
    if (cache_size > 1 << 24) return bad_call();
    po_counter *counter = po_new_counter(cache_size);
    if (!counter) return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(counter, "counter", free_counter);
    if (!capsule) po_free_counter(counter);
    return capsule;
}

static bool valid_odds(const po_odds_job *job) {
    return po_popcount(job->hole) == 2 && po_popcount(job->board) <= 5 &&
           !((job->hole | job->board) & job->deck) && 1 <= job->fewest &&
           job->fewest <= job->most && job->most <= PO_MAX_OPPONENTS &&
           po_popcount(job->deck | job->board) >= 5 + 2 * job->most && 0 <= job->part &&
           job->part < job->parts;
}

/* Packs the counts for each number of opponents b from `fewest` to `most`: b + 1 counts, of 16
 * bytes each. */
static PyObject *pack_counts(const po_odds_job *job, po_deal_counts counts) {
    po_uint128 packed[PO_SIZES * PO_SIZES];
    size_t size = 0;
    for (int b = job->fewest; b <= job->most; b++)
        for (int ties = 0; ties <= b; ties++) packed[size++] = counts[b][ties];
    return PyBytes_FromStringAndSize((const char *)packed, (Py_ssize_t)(size * sizeof *packed));
}

static PyObject *count_deals(PyObject *Py_UNUSED(module), PyObject *args) {
    po_odds_job job;
    po_counter *counter;
    po_deal_counts hero, rivals;
    double next_card[52] = {0};
    int with_rivals, with_next_card;
    bool done;
    if (!PyArg_ParseTuple(args, "O&(O&O&O&iipp)O&ii", as_table, &job.table, as_set, &job.hole,
                          as_set, &job.board, as_set, &job.deck, &job.fewest, &job.most,
                          &with_rivals, &with_next_card, as_counter, &counter, &job.part,
                          &job.parts) ||
        !valid_odds(&job))
        return bad_call();
    memset(hero, 0, sizeof hero), memset(rivals, 0, sizeof rivals);
    job.hero = hero;
    job.rivals = with_rivals ? rivals : NULL;
    job.next_card = with_next_card ? next_card : NULL;
    WITHOUT_GIL(done = po_odds(&job, counter));
    if (!done) return PyErr_NoMemory();
    return Py_BuildValue(
        "NNN", pack_counts(&job, hero), pack_counts(&job, rivals),
        PyBytes_FromStringAndSize((const char *)next_card, with_next_card ? sizeof next_card : 0));
}

static PyObject *odds_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    const po_table *table;
    po_counter *counter;
    Py_buffer cards, out;
    int width, opponents;
    if (!PyArg_ParseTuple(args, "O&O&y*iiw*", as_table, &table, as_counter, &counter, &cards,
                          &width, &opponents, &out))
        return NULL;
    const size_t rows = (size_t)out.len / (3 * sizeof(double));
    const bool fits = 2 <= width && width <= 7 && 1 <= opponents && opponents <= PO_MAX_OPPONENTS &&
                      (size_t)cards.len == rows * (size_t)width &&
                      (uintptr_t)out.buf % sizeof(double) == 0;
    bool done = false;
    if (fits)
        WITHOUT_GIL(done =
                        po_odds_rows(table, counter, cards.buf, rows, width, opponents, out.buf));
    PyBuffer_Release(&cards), PyBuffer_Release(&out);
    return !fits ? bad_call() : done ? new_none() : PyErr_NoMemory();
}

PyMethodDef po_odds_methods[] = {
    {"counter", new_counter, METH_O, NULL},
    {"count_deals", count_deals, METH_VARARGS, NULL},
    {"odds_rows", odds_rows, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
