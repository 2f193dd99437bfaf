/* A code for each hand of one size, kept as bit planes: bit n of plane p is bit p of hand n's code.
 * Ranges keep their weights so, as codes into a palette. Code 0 is a hand that is not held.
 */
#include "module.h"

typedef struct {
    const uint64_t *bits;
    size_t words; /* in each plane */
    int depth;
} Planes;

/* From a pair: the planes one after another, and the words in each. */
static int as_planes(PyObject *object, void *address) {
    Packed packed;
    Py_ssize_t words;
    if (!PyArg_ParseTuple(object, "O&n", as_packed, &packed, &words)) return 0;
    if (words < 1 || packed.count / (size_t)words > 64) return !!bad_call();
    *(Planes *)address = (Planes){packed.items, (size_t)words, (int)(packed.count / (size_t)words)};
    return 1;
}

static uint64_t word_of(const Planes *planes, int plane, size_t word) {
    return planes->bits[(size_t)plane * planes->words + word];
}

static uint64_t code_of(const Planes *planes, uint64_t hand) {
    uint64_t code = 0;
    for (int plane = 0; plane < planes->depth; plane++)
        code |= (word_of(planes, plane, hand / 64) >> hand % 64 & 1) << plane;
    return code;
}

/* These two give some of the 64 hands of one word. */

static uint64_t held(const Planes *planes, size_t word) {
    uint64_t hands = 0;
    for (int plane = 0; plane < planes->depth; plane++) hands |= word_of(planes, plane, word);
    return hands;
}

static uint64_t with_code(const Planes *planes, size_t word, uint64_t code) {
    uint64_t hands = ~UINT64_C(0);
    for (int plane = 0; plane < planes->depth; plane++)
        hands &= word_of(planes, plane, word) ^ ((code >> plane & 1) - 1);
    return hands;
}

static void set_code(uint64_t *bits, size_t words, int depth, size_t word, uint64_t hands,
                     uint64_t code) {
    for (int plane = 0; plane < depth; plane++, word += words)
        bits[word] = code >> plane & 1 ? bits[word] | hands : bits[word] & ~hands;
}

/* Visits the held hands a word and a code at a time, until `visit` fails. */
typedef bool Visit(void *state, size_t word, uint64_t hands, PyObject *code);

static bool each_code(const Planes *planes, Visit *visit, void *state) {
    for (size_t word = 0; word < planes->words; word++)
        for (uint64_t left = held(planes, word), alike; left; left ^= alike) {
            const uint64_t code = code_of(planes, 64 * word + (size_t)po_first(left));
            alike = with_code(planes, word, code);
            PyObject *key = PyLong_FromUnsignedLongLong(code);
            const bool fine = key && visit(state, word, alike, key);
            Py_DecRef(key);
            if (!fine) return false;
        }
    return true;
}

static bool add_to_count(void *counts, size_t Py_UNUSED(word), uint64_t hands, PyObject *code) {
    PyObject *before = PyDict_GetItem(counts, code);
    PyObject *count = PyLong_FromLong(po_size(hands) + (before ? PyLong_AsLong(before) : 0));
    const bool fine = count && !PyDict_SetItem(counts, code, count);
    Py_DecRef(count);
    return fine;
}

static PyObject *count_codes(PyObject *Py_UNUSED(module), PyObject *args) {
    Planes planes;
    if (!PyArg_ParseTuple(args, "O&", as_planes, &planes)) return bad_call();
    PyObject *counts = PyDict_New();
    if (counts && !each_code(&planes, add_to_count, counts)) Py_CLEAR(counts);
    return counts;
}

typedef struct {
    PyObject *codes; /* a dict from the old to the new */
    uint64_t *bits;
    size_t words;
    int depth;
} Recoding;

static bool set_new_code(void *state, size_t word, uint64_t hands, PyObject *old) {
    const Recoding *to = state;
    PyObject *code = PyDict_GetItem(to->codes, old);
    if (!code || !PyLong_Check(code)) return bad_call();
    set_code(to->bits, to->words, to->depth, word, hands, PyLong_AsUnsignedLongLongMask(code));
    return true;
}

static PyObject *recode(PyObject *Py_UNUSED(module), PyObject *args) {
    Planes planes;
    Recoding to;
    if (!PyArg_ParseTuple(args, "O&O!i", as_planes, &planes, &PyDict_Type, &to.codes, &to.depth) ||
        to.depth < 0 || to.depth > 64)
        return bad_call();
    to.words = planes.words;
    PyObject *bytes = new_zeros(8 * to.words * (size_t)to.depth, &to.bits);
    if (bytes && !each_code(&planes, set_new_code, &to)) Py_CLEAR(bytes);
    return bytes;
}

/* Each code is for an equal run of the hands. Of the codes for one hand, the last holds. */
static PyObject *planes_of(PyObject *Py_UNUSED(module), PyObject *args) {
    Packed hands, codes;
    Py_ssize_t words;
    int depth;
    uint64_t *bits;
    if (!PyArg_ParseTuple(args, "O&O&ni", as_packed, &hands, as_packed, &codes, &words, &depth) ||
        words < 1 || words > 1 << 20 || depth < 0 || depth > 64)
        return bad_call();
    const size_t run = codes.count ? hands.count / codes.count : 0;
    const uint64_t *hand = hands.items, *code = codes.items;
    PyObject *bytes = new_zeros(8 * (size_t)words * (size_t)depth, &bits);
    for (size_t i = 0; bytes && i < run * codes.count; i++)
        if (hand[i] / 64 < (size_t)words)
            set_code(bits, (size_t)words, depth, hand[i] / 64, UINT64_C(1) << hand[i] % 64,
                     code[i / run]);
    return bytes;
}

static PyObject *weights_at(PyObject *Py_UNUSED(module), PyObject *args) {
    Planes planes;
    Packed palette, hands;
    double *weight;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_planes, &planes, as_packed, &palette, as_packed,
                          &hands))
        return bad_call();
    const uint64_t *hand = hands.items;
    PyObject *bytes = new_zeros(hands.count * sizeof *weight, &weight);
    for (size_t i = 0; bytes && i < hands.count; i++) {
        const uint64_t code = hand[i] / 64 < planes.words ? code_of(&planes, hand[i]) : 0;
        weight[i] = code < palette.count ? ((const double *)palette.items)[code] : 0;
    }
    return bytes;
}

/* A set's place among all of its size, when they are sorted as numbers. */
static uint32_t place_of_set(uint64_t set) {
    uint32_t place = 0;
    for (int at = 1; set; set &= set - 1, at++)
        place += PO_CHOOSE[at][po_first(set) - 3 * (po_first(set) / 16)];
    return place;
}

/* Sorts with no comparisons: each hand marks its place, and goes after the marks below it. */
static bool list_sorted(const Planes *planes, int size, size_t count, uint64_t *sets,
                        uint64_t *numbers) {
    struct {
        uint64_t set;
        uint32_t number, place;
    } *hand = malloc(count * sizeof *hand + 1);
    struct {
        uint64_t marks, before;
    } *word = calloc(planes->words, sizeof *word);
    const bool ready = hand && word;
    int card[PO_MAX_HOLE] = PO_FIRST_HAND;
    for (size_t at = 0, i = 0; ready && at < planes->words; at++)
        for (uint64_t left = held(planes, at); left; left &= left - 1, i++) {
            hand[i].number = (uint32_t)(64 * at) + (uint32_t)po_first(left);
            hand[i].place = place_of_set(hand[i].set = po_move_to(card, size, hand[i].number));
            word[hand[i].place / 64].marks |= UINT64_C(1) << hand[i].place % 64;
        }
    for (size_t at = 1; ready && at < planes->words; at++)
        word[at].before = word[at - 1].before + (uint64_t)po_size(word[at - 1].marks);
    for (size_t i = 0; ready && i < count; i++) {
        const uint32_t at = hand[i].place / 64;
        const uint64_t below = word[at].marks & ((UINT64_C(1) << hand[i].place % 64) - 1);
        const uint64_t to = word[at].before + (uint64_t)po_size(below);
        sets[to] = hand[i].set, numbers[to] = hand[i].number;
    }
    free(hand), free(word);
    return ready;
}

/* The held hands as sorted sets of cards, and the number of each. */
static PyObject *list_hands(PyObject *Py_UNUSED(module), PyObject *args) {
    Planes planes;
    int size;
    if (!PyArg_ParseTuple(args, "O&i", as_planes, &planes, &size) || size < 1 || size > 6)
        return bad_call();
    const uint32_t hands = PO_CHOOSE[size][52];
    if (planes.words != (hands + 63) / 64 || held(&planes, planes.words - 1) >> hands % 64)
        return bad_call();
    size_t count = 0;
    for (size_t at = 0; at < planes.words; at++) count += (size_t)po_size(held(&planes, at));
    uint64_t *sets, *numbers;
    PyObject *first = new_zeros(8 * count, &sets), *second = new_zeros(8 * count, &numbers);
    bool done = false;
    if (first && second) WITHOUT_GIL(done = list_sorted(&planes, size, count, sets, numbers));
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
