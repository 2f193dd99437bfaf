/* Binds the samplers of tournament/shove_or_fold.h. */
#include "module.h"

#include "tournament/shove_or_fold.h"

/* Checks that a bytes object is exactly so many floats, and returns them, or else NULL. */
static const float *floats_in(PyObject *bytes, size_t count) {
    const char *start = PyBytes_AsString(bytes);
    const bool fits = start && (size_t)PyBytes_Size(bytes) == count * sizeof(float) &&
                      (uintptr_t)start % sizeof(float) == 0;
    return fits ? (const float *)(const void *)start : NULL;
}

/* Converts a tuple with the fields of po_shove_game, in which `by_stack` gives the seats' number.
 */
static int as_game(PyObject *object, void *address) {
    po_shove_game *game = address;
    PyObject *by_stack, *payoffs, *strategy, *ranges, *opener_range, *stakes, *duel_means;
    if (!PyArg_ParseTuple(object, "O&SSSSOSS", as_table, &game->table, &by_stack, &payoffs,
                          &strategy, &ranges, &opener_range, &stakes, &duel_means))
        return 0;
    const Py_ssize_t seats = PyBytes_Size(by_stack);
    if (seats < 1 || seats > PO_MAX_SHOVE_SEATS) return !!bad_call();
    game->seats = (int)seats;
    memcpy(game->by_stack, PyBytes_AsString(by_stack), (size_t)seats);
    unsigned listed = 0;
    for (int place = 0; place < seats; place++) listed |= 1u << po_min(game->by_stack[place], 31);
    const size_t decisions = ((size_t)1 << seats) - 1;
    game->payoffs = floats_in(payoffs, ((size_t)1 << 2 * seats) * (size_t)seats);
    game->strategy = floats_in(strategy, decisions * PO_CELLS);
    game->ranges = floats_in(ranges, decisions * 2 * PO_CELLS);
    game->opener_range = opener_range == Py_None ? NULL : floats_in(opener_range, PO_CELLS);
    game->stakes = (const po_duel_stakes *)floats_in(stakes, decisions * (size_t)seats * 2);
    game->duel_means = floats_in(duel_means, decisions * PO_CELLS);
    const bool fits = listed == decisions && game->payoffs && game->strategy && game->ranges &&
                      game->stakes && game->duel_means &&
                      (opener_range == Py_None || game->opener_range);
    return fits ? 1 : !!bad_call();
}

static PyObject *sample_gains(PyObject *Py_UNUSED(module), PyObject *args) {
    po_shove_game game;
    PyObject *packed_rates;
    Py_ssize_t boards;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O&SnK", as_game, &game, &packed_rates, &boards, &seed))
        return NULL;
    const size_t decisions = ((size_t)1 << game.seats) - 1;
    const float *rates = floats_in(packed_rates, decisions);
    if (!rates || boards < 0) return bad_call();
    po_gain_sums *sums;
    PyObject *result = new_zeros(decisions * sizeof *sums, &sums);
    if (result) WITHOUT_GIL(po_sample_gains(&game, rates, (size_t)boards, seed, sums));
    return result;
}

static PyObject *count_endings(PyObject *Py_UNUSED(module), PyObject *args) {
    po_shove_game game;
    Py_ssize_t deals;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O&nK", as_game, &game, &deals, &seed)) return NULL;
    if (deals < 0) return bad_call();
    uint32_t *counts;
    PyObject *result = new_zeros(sizeof *counts << 2 * game.seats, &counts);
    if (result) WITHOUT_GIL(po_count_endings(&game, (size_t)deals, seed, counts));
    return result;
}

PyMethodDef po_shove_methods[] = {
    {"sample_gains", sample_gains, METH_VARARGS, NULL},
    {"count_endings", count_endings, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
