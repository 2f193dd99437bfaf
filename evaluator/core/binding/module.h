/* The CPython binding: only this folder knows Python.
 *
 * The library checks users' input and words the errors. Checks here only keep the kernels inside
 * their buffers. Every kernel runs with the GIL released.
 *
 * One wheel must run on every Python from 3.11, whichever built it. So nothing here uses a `#`
 * format or a Py_RETURN_ macro: newer headers compile those for one version alone.
 */
#ifndef PO_MODULE_H
#define PO_MODULE_H

#include <Python.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/cards.h"

extern PyMethodDef po_hand_methods[], po_odds_methods[], po_equity_methods[], po_list_methods[],
    po_plane_methods[], po_array_methods[], po_class_methods[], po_showdown_methods[],
    po_shove_methods[];

/* Each interpreter has a separate module state, as its objects end with it. */
typedef struct {
    PyObject *fallback; /* of `evaluate`; set as the package is imported */
    po_once holdem;     /* the table, set by the first `evaluate` */
    PyObject *holdem_capsule;
} po_module_state;

bool po_init_card_ints(void);

static inline PyObject *bad_call(void) {
    if (!PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "pokerodds._core was called with bad arguments");
    return NULL;
}

/* Returns a new reference to None. The running Python must do the counting: 3.11's headers would
 * make an immortal None mortal again. */
static inline PyObject *new_none(void) {
    Py_IncRef(Py_None);
    return Py_None;
}

#define WITHOUT_GIL(statement)                       \
    do {                                             \
        PyThreadState *thread = PyEval_SaveThread(); \
        statement;                                   \
        PyEval_RestoreThread(thread);                \
    } while (0)

/* The as_ functions are converters for PyArg_ParseTuple's O&. */

static inline int as_table(PyObject *object, void *table) {
    return !!(*(void **)table = PyCapsule_GetPointer(object, "table"));
}

static inline int as_optional_table(PyObject *object, void *table) {
    *(void **)table = NULL;
    return object == Py_None || as_table(object, table);
}

static inline int as_set(PyObject *object, void *set) {
    *(uint64_t *)set = PyLong_AsUnsignedLongLongMask(object) & PO_DECK;
    return *(uint64_t *)set != PO_DECK || !PyErr_Occurred(); /* an error sets every bit */
}

/* A Packed is a view of a bytes object as an array of eight-byte values. Nobody can change them
 * under a kernel. */
typedef struct {
    const void *items; /* NULL if there are none */
    size_t count;
} Packed;

static inline int as_packed(PyObject *object, void *address) {
    const Py_ssize_t size = PyBytes_Size(object);
    if (size < 0) return 0;
    *(Packed *)address = (Packed){size ? PyBytes_AsString(object) : NULL, (size_t)size / 8};
    return size % 8 == 0 && (uintptr_t)((Packed *)address)->items % 8 == 0 ? 1 : !!bad_call();
}

/* Returns whether a buffer has exactly so many rows, and is aligned for their items. */
static inline bool has_rows(const Py_buffer *buffer, size_t rows, size_t row_bytes,
                            size_t alignment) {
    return (size_t)buffer->len == rows * row_bytes &&
           (!buffer->len || (uintptr_t)buffer->buf % alignment == 0);
}

/* Returns a new bytes object full of zeros, for a kernel to write to. `*memory` is NULL if it is
 * empty. */
static inline PyObject *new_zeros(size_t size, void *memory) {
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    void *start = bytes && size ? memset(PyBytes_AsString(bytes), 0, size) : NULL;
    memcpy(memory, &start, sizeof start);
    return bytes;
}

#endif
