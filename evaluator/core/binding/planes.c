/* Binds arrays/planes.h, which keeps a range's weights as bit planes of codes into a palette. */
#include "module.h"

#include "arrays/planes.h"

/* Reads planes from a pair: their bytes, and the number of words in each. */
static int as_planes(PyObject *object, void *address) {
    Packed packed;
    Py_ssize_t words;
    if (!PyArg_ParseTuple(object, "O&n", as_packed, &packed, &words)) return 0;
    if (words < 1 || packed.count / (size_t)words > 64) return !!bad_call();
    *(po_planes *)address =
        (po_planes){packed.items, (size_t)words, (int)(packed.count / (size_t)words)};
    return 1;
}

/* Returns zeroed bytes for planes of the given words and depth, and points `bits` at them. */
static PyObject *new_planes(po_writable_planes *planes) {
    return new_zeros(8 * planes->words * (size_t)planes->depth, &planes->bits);
}

static bool add_to_count(void *counts, size_t Py_UNUSED(word), uint64_t hands, uint64_t code) {
    PyObject *key = PyLong_FromUnsignedLongLong(code);
    if (!key) return false;
    PyObject *before = PyDict_GetItem(counts, key);
    PyObject *count = PyLong_FromLong(po_popcount(hands) + (before ? PyLong_AsLong(before) : 0));
    const bool stored = count && !PyDict_SetItem(counts, key, count);
    Py_DecRef(count), Py_DecRef(key);
    return stored;
}

/* Returns a dict from each code that is in use to the number of its hands. */
static PyObject *count_codes(PyObject *Py_UNUSED(module), PyObject *args) {
    po_planes planes;
    if (!PyArg_ParseTuple(args, "O&", as_planes, &planes)) return bad_call();
    PyObject *counts = PyDict_New();
    if (counts && !po_each_code(&planes, add_to_count, counts)) Py_CLEAR(counts);
    return counts;
}

typedef struct {
    PyObject *new_codes; /* a dict, by the old code */
    po_writable_planes planes;
} Recoding;

static bool set_new_code(void *context, size_t word, uint64_t hands, uint64_t old_code) {
    const Recoding *recoding = context;
    PyObject *key = PyLong_FromUnsignedLongLong(old_code);
    PyObject *code = key ? PyDict_GetItem(recoding->new_codes, key) : NULL;
    Py_DecRef(key);
    if (!code || !PyLong_Check(code)) return bad_call();
    po_set_code(recoding->planes, word, hands, PyLong_AsUnsignedLongLongMask(code));
    return true;
}

/* Returns new planes, in which each held hand's code is replaced through a dict. */
static PyObject *recode(PyObject *Py_UNUSED(module), PyObject *args) {
    po_planes planes;
    PyObject *new_codes;
    int depth;
    if (!PyArg_ParseTuple(args, "O&O!i", as_planes, &planes, &PyDict_Type, &new_codes, &depth) ||
        depth < 0 || depth > 64)
        return bad_call();
    Recoding recoding = {new_codes, {.words = planes.words, .depth = depth}};
    PyObject *bytes = new_planes(&recoding.planes);
    if (bytes && !po_each_code(&planes, set_new_code, &recoding)) Py_CLEAR(bytes);
    return bytes;
}

static PyObject *planes_of(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed hands, codes;
    Py_ssize_t words;
    int depth;
    if (!PyArg_ParseTuple(args, "O&O&ni", as_packed, &hands, as_packed, &codes, &words, &depth) ||
        words < 1 || words > 1 << 20 || depth < 0 || depth > 64)
        return bad_call();
    po_writable_planes planes = {.words = (size_t)words, .depth = depth};
    PyObject *bytes = new_planes(&planes);
    if (bytes) po_fill_planes(planes, hands.items, hands.count, codes.items, codes.count);
    return bytes;
}

static PyObject *weights_at(PyObject *Py_UNUSED(module), PyObject *args) {
    po_planes planes;
    Packed palette, hands;
    double *weights;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_planes, &planes, as_packed, &palette, as_packed,
                          &hands))
        return bad_call();
    PyObject *bytes = new_zeros(hands.count * sizeof *weights, &weights);
    if (bytes)
        po_look_up_weights(&planes, palette.items, palette.count, hands.items, hands.count,
                           weights);
    return bytes;
}

/* Returns the held hands as sorted sets of cards, and the number of each. */
static PyObject *list_hands(PyObject *Py_UNUSED(module), PyObject *args) {
    po_planes planes;
    int size;
    if (!PyArg_ParseTuple(args, "O&i", as_planes, &planes, &size) || size < 1 || size > 6 ||
        !po_planes_fit(&planes, size))
        return bad_call();
    const size_t count = po_count_held_hands(&planes);
    uint64_t *sets, *numbers;
    PyObject *first = new_zeros(8 * count, &sets), *second = new_zeros(8 * count, &numbers);
    bool done = false;
    if (first && second)
        WITHOUT_GIL(done = po_list_held_hands(&planes, size, count, sets, numbers));
    PyObject *both = done ? PyTuple_Pack(2, first, second) : PyErr_NoMemory();
    Py_DecRef(first), Py_DecRef(second);
    return both;
}

PyMethodDef po_plane_methods[] = {
    {"count_codes", count_codes, METH_VARARGS, NULL},
    {"list_hands", list_hands, METH_VARARGS, NULL},
    {"recode", recode, METH_VARARGS, NULL},
    {"planes_of", planes_of, METH_VARARGS, NULL},
    {"weights_at", weights_at, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
