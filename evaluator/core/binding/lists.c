/* Binds the loops over packed lists of hands, weights and sums. A holding is one hand in a range's
 * list. */
#include "module.h"

#include "sampler/sample.h"

static size_t in_whole_words(size_t bytes) { return (bytes + 7) / 8 * 8; }

static PyObject *new_pool(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed hands, weights;
    unsigned long long seed;
    int with_ratios;
    uint32_t *holding;
    uint8_t *cards;
    double *ratio;
    if (!PyArg_ParseTuple(args, "O&O&Kp", as_packed, &hands, as_packed, &weights, &seed,
                          &with_ratios) ||
        !hands.count || hands.count != weights.count)
        return bad_call();
    const size_t size = po_pool_size(weights.items, weights.count), stride = size + PO_LANES;
    const size_t width = (size_t)po_popcount(*(const uint64_t *)hands.items);
    if (size < PO_LANES) return bad_call();
    PyObject *pool = Py_BuildValue(
        "nNNN", (Py_ssize_t)size, new_zeros(in_whole_words(stride * sizeof *holding), &holding),
        new_zeros(in_whole_words(stride * width), &cards),
        new_zeros(with_ratios ? hands.count * sizeof *ratio : 0, &ratio));
    if (pool)
        WITHOUT_GIL(
            po_fill_pool(hands.items, weights.items, hands.count, seed, holding, cards, ratio));
    return pool;
}

static PyObject *add_doubles(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed first, second;
    double *sum, times = 1;
    if (!PyArg_ParseTuple(args, "O&O&|d", as_packed, &first, as_packed, &second, &times) ||
        first.count != second.count)
        return bad_call();
    PyObject *bytes = new_zeros(first.count * sizeof *sum, &sum);
    const double *a = first.items, *b = second.items;
    for (size_t i = 0; bytes && i < first.count; i++) sum[i] = a[i] + times * b[i];
    return bytes;
}

/* Returns the holdings and weights that are left after card removal. */
static PyObject *live_holdings(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed hands, weights;
    uint64_t seen, *live_hands;
    double *live_weights;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_packed, &hands, as_packed, &weights, as_set, &seen) ||
        hands.count != weights.count)
        return bad_call();
    const uint64_t *hand = hands.items;
    const double *weight = weights.items;
    size_t live = 0;
    for (size_t i = 0; i < hands.count; i++) live += !(hand[i] & seen) && weight[i] > 0;
    PyObject *result =
        Py_BuildValue("NN", new_zeros(8 * live, &live_hands), new_zeros(8 * live, &live_weights));
    for (size_t i = 0; result && i < hands.count; i++)
        if (!(hand[i] & seen) && weight[i] > 0)
            *live_hands++ = hand[i], *live_weights++ = weight[i];
    return result;
}

/* Returns the pairs of suits that are isomorphic in a list of holdings. */
static PyObject *isomorphic_suits_of_holdings(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed hands, weights;
    int isomorphic_suits;
    if (!PyArg_ParseTuple(args, "O&O&i", as_packed, &hands, as_packed, &weights,
                          &isomorphic_suits) ||
        hands.count != weights.count)
        return bad_call();
    return PyLong_FromLong(
        po_isomorphic_suits_in_list(isomorphic_suits, hands.items, weights.items, hands.count));
}

PyMethodDef po_list_methods[] = {
    {"pool", new_pool, METH_VARARGS, NULL},
    {"add_doubles", add_doubles, METH_VARARGS, NULL},
    {"live_holdings", live_holdings, METH_VARARGS, NULL},
    {"isomorphic_suits_of_holdings", isomorphic_suits_of_holdings, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
