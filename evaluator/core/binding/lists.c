/* Loops over packed lists of hands, weights and sums. */
#include "module.h"

#include "kernels/sample.h"

static PyObject *alias_table(PyObject *Py_UNUSED(module), PyObject *object) {
    Packed weights;
    po_alias *alias;
    if (!as_packed(object, &weights) || !weights.count) return bad_call();
    PyObject *table = new_zeros(weights.count * sizeof *alias, &alias);
    if (!table || po_build_alias(weights.items, weights.count, alias)) return table;
    Py_DECREF(table);
    return PyErr_NoMemory();
}

static PyObject *add_doubles(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed first, second;
    double *sum;
    if (!PyArg_ParseTuple(args, "O&O&", as_packed, &first, as_packed, &second) ||
        first.count != second.count)
        return bad_call();
    PyObject *bytes = new_zeros(first.count * sizeof *sum, &sum);
    const double *a = first.items, *b = second.items;
    for (size_t i = 0; bytes && i < first.count; i++) sum[i] = a[i] + b[i];
    return bytes;
}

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
    for (size_t i = 0; i < hands.count; i++) live += !(hand[i] & seen);
    PyObject *result =
        Py_BuildValue("NN", new_zeros(8 * live, &live_hands), new_zeros(8 * live, &live_weights));
    for (size_t i = 0; result && i < hands.count; i++)
        if (!(hand[i] & seen)) *live_hands++ = hand[i], *live_weights++ = weight[i];
    return result;
}

static PyObject *holdings_twins(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed hands, weights;
    int twins;
    if (!PyArg_ParseTuple(args, "O&O&i", as_packed, &hands, as_packed, &weights, &twins) ||
        hands.count != weights.count)
        return bad_call();
    return PyLong_FromLong(po_twins_in_list(twins, hands.items, weights.items, hands.count));
}

PyMethodDef po_list_methods[] = {
    {"alias_table", alias_table, METH_O, NULL},
    {"add_doubles", add_doubles, METH_VARARGS, NULL},
    {"live_holdings", live_holdings, METH_VARARGS, NULL},
    {"holdings_twins", holdings_twins, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
