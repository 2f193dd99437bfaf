/* Binds arrays/classes.h, which finds the made hands and draws on a board.
 * pokerodds/core/classes.py names the fields that are read here. */
#include "module.h"

#include "arrays/classes.h"

static int as_rules(PyObject *record, void *address) {
    po_class_rules *rules = address;
    return PyArg_Parse(record, "(O&iO&ii)", as_table, &rules->table, &rules->hole, as_set,
                       &rules->deck, &rules->weakest_straight, &rules->weakest_flush) &&
           ((2 <= rules->hole && rules->hole < PO_MAX_HOLE) || bad_call());
}

static int as_board(PyObject *object, void *board) {
    return as_set(object, board) &&
           ((3 <= po_popcount(*(uint64_t *)board) && po_popcount(*(uint64_t *)board) <= 5) ||
            bad_call());
}

static PyObject *classify_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    po_class_rules rules;
    Py_buffer cards, out;
    int width;
    if (!PyArg_ParseTuple(args, "O&y*iw*", as_rules, &rules, &cards, &width, &out)) return NULL;
    const size_t rows = (size_t)out.len / 4;
    const bool fits = rules.hole + 3 <= width && width <= rules.hole + 5 &&
                      has_rows(&cards, rows, (size_t)width, 1) && has_rows(&out, rows, 4, 4);
    if (fits) WITHOUT_GIL(po_classify_rows(&rules, cards.buf, rows, width, out.buf));
    PyBuffer_Release(&cards), PyBuffer_Release(&out);
    return fits ? new_none() : bad_call();
}

static PyObject *classify_plane(PyObject *Py_UNUSED(module), PyObject *args) {
    po_class_rules rules;
    uint64_t board, before_river;
    Packed hands;
    Py_ssize_t first, end;
    Py_buffer planes;
    if (!PyArg_ParseTuple(args, "O&O&O&O&nnw*", as_rules, &rules, as_board, &board, as_board,
                          &before_river, as_packed, &hands, &first, &end, &planes))
        return NULL;
    const bool fits = 0 <= first && 0 <= end && (size_t)end <= hands.count &&
                      has_rows(&planes, PO_CLASSES, 8 * hands.count, 8);
    if (fits)
        WITHOUT_GIL(po_classify_plane(&rules, board, before_river, hands.items, hands.count,
                                      (size_t)first, (size_t)end, planes.buf));
    PyBuffer_Release(&planes);
    return fits ? new_none() : bad_call();
}

static PyObject *weigh_classes(PyObject *Py_UNUSED(module), PyObject *args) {
    po_class_rules rules;
    uint64_t board;
    Packed hands, weights;
    double totals[PO_CLASSES + 1] = {0};
    if (!PyArg_ParseTuple(args, "O&O&O&O&", as_rules, &rules, as_board, &board, as_packed, &hands,
                          as_packed, &weights) ||
        hands.count != weights.count)
        return bad_call();
    po_weigh_classes(&rules, board, hands.items, weights.items, hands.count, totals);
    return PyBytes_FromStringAndSize((const char *)totals, sizeof totals);
}

PyMethodDef po_class_methods[] = {
    {"classify_rows", classify_rows, METH_VARARGS, NULL},
    {"classify_plane", classify_plane, METH_VARARGS, NULL},
    {"weigh_classes", weigh_classes, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
