/* The CPython binding: the py_ files are the only ones that know Python.
 *
 * The library checks users' input and words the errors. Checks here only keep the kernels inside
 * their buffers. Every kernel runs with the GIL released.
 */
#ifndef PO_PY_MODULE_H
#define PO_PY_MODULE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

#include "cards.h"

extern PyMethodDef po_hand_methods[], po_odds_methods[], po_equity_methods[];

bool po_init_card_ints(void);

static inline PyObject *bad_call(void) {
    if (!PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "pokerodds._core was called with bad arguments");
    return NULL;
}

/* Converters for PyArg_ParseTuple's O&. */

static inline int as_table(PyObject *object, void *table) {
    return !!(*(void **)table = PyCapsule_GetPointer(object, "table"));
}

static inline int as_set(PyObject *object, void *set) {
    *(uint64_t *)set = PyLong_AsUnsignedLongLongMask(object) & PO_DECK;
    return *(uint64_t *)set != PO_DECK || !PyErr_Occurred(); /* an error sets every bit */
}

#endif
