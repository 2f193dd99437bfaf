/* Binds the ranking tables, and the evaluation of single hands and of arrays of hands. */
#include "module.h"

#include "arrays/batch.h"
#include "kernels/pairs.h"
#include "kernels/simd.h"

static void free_table(PyObject *capsule) { free(PyCapsule_GetPointer(capsule, "table")); }

static PyObject *new_table(PyObject *Py_UNUSED(module), PyObject *image) {
    if (PyBytes_Size(image) != (Py_ssize_t)sizeof(po_table)) return bad_call();
    po_table *table = malloc(sizeof *table);
    if (!table) return PyErr_NoMemory();
    PyObject *capsule =
        PyCapsule_New(memcpy(table, PyBytes_AsString(image), sizeof *table), "table", free_table);
    if (!capsule) free(table);
    return capsule;
}

static PyObject *pair_table(PyObject *Py_UNUSED(module), PyObject *args) {
    const po_table *table;
    po_pair_table *pairs;
    int two_play;
    if (!PyArg_ParseTuple(args, "O&p", as_table, &table, &two_play)) return NULL;
    PyObject *bytes = new_zeros(sizeof *pairs, &pairs);
    if (!bytes || po_fill_pair_table(table, two_play, pairs)) return bytes;
    Py_DECREF(bytes);
    return PyErr_NoMemory();
}

/* CPython shares its small ints and lays them out evenly, so a card's address gives its value
 * without a call. The guess is always checked. The step is a reciprocal in 16-bit fixed point. */
static PyObject *card_ints[52];
static uintptr_t card_int_step;

bool po_init_card_ints(void) {
    for (int card = 0; card < 52; card++)
        if (!(card_ints[card] = PyLong_FromLong(card))) return false;
    card_int_step = 65535 / ((uintptr_t)card_ints[1] - (uintptr_t)card_ints[0]) + 1;
    return true;
}

/* Reads text like "AhKh" or "ah, kh". Returns the count, or -1 for anything less plain. */
static int read_text(PyObject *text, uint8_t cards[52]) {
    static const uint8_t RANK[256] = {['2'] = 1,  2,          3,          4,          5,
                                      6,          7,          8,          ['T'] = 9,  ['t'] = 9,
                                      ['J'] = 10, ['j'] = 10, ['Q'] = 11, ['q'] = 11, ['K'] = 12,
                                      ['k'] = 12, ['A'] = 13, ['a'] = 13};
    static const uint8_t SUIT[256] = {['c'] = 1, ['C'] = 1, ['d'] = 2, ['D'] = 2,
                                      ['h'] = 3, ['H'] = 3, ['s'] = 4, ['S'] = 4};
    Py_ssize_t size;
    const uint8_t *at = (const uint8_t *)PyUnicode_AsUTF8AndSize(text, &size);
    if (!at) return PyErr_Clear(), -1;
    int count = 0;
    for (const uint8_t *end = at + size; at < end; at++) {
        if (*at == ' ' || *at == ',') continue;
        if (count == 52 || !RANK[at[0]] || !SUIT[at[1]]) return -1; /* the text ends in a NUL */
        cards[count++] = (uint8_t)(4 * RANK[at[0]] + SUIT[at[1]] - 5);
        at++;
    }
    return count;
}

static int read_card(PyObject *item) {
    const uintptr_t guess = ((uintptr_t)item - (uintptr_t)card_ints[0]) * card_int_step >> 16;
    if (guess < 52 && card_ints[guess] == item) return (int)guess;
    if (!item || !PyLong_Check(item) || PyBool_Check(item)) return -1;
    int overflow;
    const long card = PyLong_AsLongAndOverflow(item, &overflow);
    return card < 52 ? (int)(card < 0 ? -1 : card) : -1;
}

/* Reads plain text, or a list or tuple of ints. Returns the count, or -1 for anything else. */
static int read_cards(PyObject *object, uint8_t cards[52]) {
    const bool is_tuple = PyTuple_CheckExact(object);
#ifdef Py_GIL_DISABLED
    const bool is_list = false; /* another thread could free a borrowed item */
#else
    const bool is_list = PyList_CheckExact(object);
#endif
    if (!is_list && !is_tuple) return PyUnicode_CheckExact(object) ? read_text(object, cards) : -1;
    const Py_ssize_t count = Py_SIZE(object);
    if (count > 52) return -1;
    for (Py_ssize_t i = 0; i < count; i++) {
        const int card =
            read_card(is_list ? PyList_GetItem(object, i) : PyTuple_GetItem(object, i));
        if (card < 0) return -1;
        cards[i] = (uint8_t)card;
    }
    return (int)count;
}

/* Reads cards as read_cards does, and also their set. Returns -1 if one repeats. */
static int read_distinct(PyObject *object, uint8_t cards[52], uint64_t *set) {
    const int count = read_cards(object, cards);
    *set = 0;
    for (int i = 0; i < count; i++) *set |= po_bit_of(cards[i]);
    return po_popcount(*set) == count ? count : -1;
}

static PyObject *plain_set(PyObject *Py_UNUSED(module), PyObject *object) {
    uint8_t cards[52];
    uint64_t set;
    return read_distinct(object, cards, &set) < 0 ? new_none() : PyLong_FromUnsignedLongLong(set);
}

static PyObject *plain_cards(PyObject *Py_UNUSED(module), PyObject *object) {
    uint8_t cards[52];
    uint64_t set;
    const int count = read_distinct(object, cards, &set);
    return count < 0 ? new_none() : PyBytes_FromStringAndSize((const char *)cards, count);
}

/* Hands the call to Python, which loads the table, reads other forms and words the errors. */
static PyObject *evaluate_slowly(PyObject *fallback, PyObject *const *args, Py_ssize_t count,
                                 PyObject *names) {
    const bool by_name = !count && names && PyTuple_Size(names) == 1 &&
                         !PyUnicode_CompareWithASCIIString(PyTuple_GetItem(names, 0), "cards");
    if (!by_name && (count != 1 || names)) {
        PyErr_SetString(PyExc_TypeError,
                        "evaluate() takes one argument, the cards. "
                        "For a hole and a board, or another game, use best_hand()");
        return NULL;
    }
    return fallback ? PyObject_CallFunctionObjArgs(fallback, args[0], NULL) : bad_call();
}

static PyObject *set_fallback(PyObject *module, PyObject *function) {
    po_module_state *state = PyModule_GetState(module);
    if (!state->fallback) state->fallback = Py_NewRef(function);
    return new_none();
}

static PyObject *evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count,
                          PyObject *names) {
    po_module_state *state = PyModule_GetState(module);
    const po_table *table = po_once_get(&state->holdem);
    uint8_t cards[52];
    if (count == 1 && !names && table) {
        const int size = read_cards(args[0], cards);
        const int strength =
            size == 7 ? po_evaluate(table, cards, 7) : po_evaluate(table, cards, size);
        if (strength != PO_INVALID) return PyLong_FromLong(strength);
    }
    return evaluate_slowly(state->fallback, args, count, names);
}

static PyObject *use_for_evaluate(PyObject *module, PyObject *capsule) {
    po_module_state *state = PyModule_GetState(module);
    po_table *table;
    if (!as_table(capsule, &table)) return NULL;
    if (po_once_set(&state->holdem, table)) state->holdem_capsule = Py_NewRef(capsule);
    return new_none();
}

static PyObject *strength(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count) {
    const po_table *table;
    uint64_t hole, board;
    if (count != 4 || !as_table(args[0], &table) || !as_set(args[2], &hole) ||
        !as_set(args[3], &board))
        return bad_call();
    return PyLong_FromLong(po_best_strength(table, args[1] == Py_True, hole, board));
}

static PyObject *rank_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    const po_table *table;
    Py_buffer cards, out;
    int width, hole;
    if (!PyArg_ParseTuple(args, "O&y*iiw*", as_table, &table, &cards, &width, &hole, &out))
        return NULL;
    const size_t rows = (size_t)out.len / 2;
    const bool fits = width >= 5 &&
                      (hole ? hole > 0 && hole <= width && width <= 12 : width <= 7) &&
                      (size_t)cards.len == rows * (size_t)width && (uintptr_t)out.buf % 2 == 0;
    size_t done = 0;
    if (fits && hole)
        WITHOUT_GIL(done = po_rank_two_play_rows(table, cards.buf, rows, width, hole, out.buf));
    else if (fits) WITHOUT_GIL(done = po_rank_rows(table, cards.buf, rows, width, out.buf));
    PyBuffer_Release(&cards), PyBuffer_Release(&out);
    return fits ? PyLong_FromSize_t(done) : bad_call();
}

static PyObject *has_avx2(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    return PyBool_FromLong(po_has_avx2());
}

static PyObject *use_simd(PyObject *Py_UNUSED(module), PyObject *allowed) {
    po_allow_simd(allowed == Py_True);
    return new_none();
}

PyMethodDef po_hand_methods[] = {
    {"evaluate", (PyCFunction)(void (*)(void))evaluate, METH_FASTCALL | METH_KEYWORDS,
     "evaluate($module, /, cards)\n--\n\n"
     "The hold'em strength of the best five of 5, 6 or 7 cards: 1 to 7462, and higher wins."},
    {"use_for_evaluate", use_for_evaluate, METH_O, NULL},
    {"set_fallback", set_fallback, METH_O, NULL},
    {"use_simd", use_simd, METH_O, NULL},
    {"table", new_table, METH_O, NULL},
    {"pair_table", pair_table, METH_VARARGS, NULL},
    {"plain_set", plain_set, METH_O, NULL},
    {"plain_cards", plain_cards, METH_O, NULL},
    {"strength", (PyCFunction)(void (*)(void))strength, METH_FASTCALL, NULL},
    {"rank_rows", rank_rows, METH_VARARGS, NULL},
    {"has_avx2", has_avx2, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
