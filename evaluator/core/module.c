/* The CPython binding: the only file that knows Python.
 *
 * The library checks users' input and words the errors. Checks here only keep the kernels inside
 * their buffers. Every kernel runs with the GIL released.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "odds.h"
#include "spot.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "pokerodds reads its tables in place, which needs a little-endian machine"
#endif

static PyObject *bad_call(void) {
    if (!PyErr_Occurred()) PyErr_SetString(PyExc_ValueError, "pokerodds._core was called with bad arguments");
    return NULL;
}

/* Tables and counters */

static void free_table(PyObject *capsule) { free(PyCapsule_GetPointer(capsule, "table")); }
static void free_counter(PyObject *capsule) { po_free_counter(PyCapsule_GetPointer(capsule, "counter")); }

static int as_table(PyObject *object, void *table) { return !!(*(void **)table = PyCapsule_GetPointer(object, "table")); }
static int as_counter(PyObject *object, void *counter) { return !!(*(void **)counter = PyCapsule_GetPointer(object, "counter")); }

static int as_optional_table(PyObject *object, void *table) {
    *(void **)table = NULL;
    return object == Py_None || as_table(object, table);
}

static int as_set(PyObject *object, void *set) {
    *(uint64_t *)set = PyLong_AsUnsignedLongLongMask(object) & PO_DECK;
    return *(uint64_t *)set != PO_DECK || !PyErr_Occurred(); /* an error sets every bit */
}

static PyObject *new_table(PyObject *Py_UNUSED(module), PyObject *image) {
    if (PyBytes_Size(image) != (Py_ssize_t)sizeof(po_table)) return bad_call();
    po_table *table = malloc(sizeof *table);
    if (!table) return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(memcpy(table, PyBytes_AsString(image), sizeof *table), "table", free_table);
    if (!capsule) free(table);
    return capsule;
}

static PyObject *new_counter(PyObject *Py_UNUSED(module), PyObject *size) {
    const size_t memories = PyLong_AsSize_t(size);
    if (memories > 1 << 24) return bad_call();
    po_counter *counter = po_new_counter(memories);
    if (!counter) return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(counter, "counter", free_counter);
    if (!capsule) po_free_counter(counter);
    return capsule;
}

/* Single hands */

static PyObject *card_ints[52];           /* CPython shares its small ints, so these name a card by address */
static uintptr_t card_int_step;           /* their spacing, as a reciprocal in 16-bit fixed point */
static _Atomic(const po_table *) holdem;  /* set by the first call of `evaluate`, and never freed */

/* Reads text like "AhKh" or "ah, kh". Returns the count, or -1 for anything less plain. */
static int read_text(PyObject *text, uint8_t cards[52]) {
    static const uint8_t RANK[256] = {['2'] = 1, 2, 3, 4, 5, 6, 7, 8, ['T'] = 9, ['t'] = 9, ['J'] = 10, ['j'] = 10,
                                      ['Q'] = 11, ['q'] = 11, ['K'] = 12, ['k'] = 12, ['A'] = 13, ['a'] = 13};
    static const uint8_t SUIT[256] = {['c'] = 1, ['C'] = 1, ['d'] = 2, ['D'] = 2, ['h'] = 3, ['H'] = 3, ['s'] = 4, ['S'] = 4};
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
        const int card = read_card(is_list ? PyList_GetItem(object, i) : PyTuple_GetItem(object, i));
        if (card < 0) return -1;
        cards[i] = (uint8_t)card;
    }
    return (int)count;
}

/* Like read_cards, but a repeated card is not plain either. */
static int read_distinct(PyObject *object, uint8_t cards[52], uint64_t *set) {
    const int count = read_cards(object, cards);
    *set = 0;
    for (int i = 0; i < count; i++) *set |= UINT64_C(1) << (16 * (cards[i] % 4) + cards[i] / 4);
    return po_size(*set) == count ? count : -1;
}

static PyObject *plain_set(PyObject *Py_UNUSED(module), PyObject *object) {
    uint8_t cards[52];
    uint64_t set;
    return read_distinct(object, cards, &set) < 0 ? Py_NewRef(Py_None) : PyLong_FromUnsignedLongLong(set);
}

static PyObject *plain_cards(PyObject *Py_UNUSED(module), PyObject *object) {
    uint8_t cards[52];
    uint64_t set;
    const int count = read_distinct(object, cards, &set);
    return count < 0 ? Py_NewRef(Py_None) : PyBytes_FromStringAndSize((const char *)cards, count);
}

/* Hands the call to Python, which loads the table, reads other forms and words the errors. */
static PyObject *evaluate_slowly(PyObject *const *args, Py_ssize_t count, PyObject *names) {
    const bool by_name = !count && names && PyTuple_Size(names) == 1 &&
                         !PyUnicode_CompareWithASCIIString(PyTuple_GetItem(names, 0), "cards");
    if (!by_name && (count != 1 || names)) {
        PyErr_SetString(PyExc_TypeError, "evaluate() takes one argument, the cards. "
                                         "For a hole and a board, or another game, use best_hand()");
        return NULL;
    }
    PyObject *module = PyImport_ImportModule("pokerodds.evaluation");
    PyObject *strength = module ? PyObject_CallMethod(module, "evaluate_any", "(O)", args[0]) : NULL;
    Py_XDECREF(module);
    return strength;
}

static PyObject *evaluate(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count, PyObject *names) {
    const po_table *table = atomic_load_explicit(&holdem, memory_order_acquire);
    uint8_t cards[52];
    if (count == 1 && !names && table) {
        const int size = read_cards(args[0], cards);
        const int strength = size == 7 ? po_evaluate(table, cards, 7) : po_evaluate(table, cards, size);
        if (strength != PO_INVALID) return PyLong_FromLong(strength);
    }
    return evaluate_slowly(args, count, names);
}

static PyObject *use_for_evaluate(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const po_table *table, *none = NULL;
    if (!as_table(capsule, &table)) return NULL;
    if (atomic_compare_exchange_strong(&holdem, &none, table)) Py_INCREF(capsule);
    Py_RETURN_NONE;
}

static PyObject *strength(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count) {
    const po_table *table;
    uint64_t hole, board;
    if (count != 4 || !as_table(args[0], &table) || !as_set(args[2], &hole) || !as_set(args[3], &board)) return bad_call();
    return PyLong_FromLong(po_best(table, args[1] == Py_True, hole, board));
}

/* Arrays */

static PyObject *rank_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    const po_table *table;
    Py_buffer cards, out;
    int width, hole, simd;
    if (!PyArg_ParseTuple(args, "O&y*iipw*", as_table, &table, &cards, &width, &hole, &simd, &out)) return NULL;
    const size_t rows = (size_t)out.len / 2;
    const bool fits = width >= 5 && (hole ? hole > 0 && hole <= width && width <= 12 : width <= 7) &&
                      (size_t)cards.len == rows * (size_t)width && (uintptr_t)out.buf % 2 == 0;
    size_t done = 0;
    Py_BEGIN_ALLOW_THREADS
    if (fits && hole) done = po_rank_two_play_rows(table, cards.buf, rows, width, hole, out.buf);
    else if (fits) done = po_rank_rows(table, cards.buf, rows, width, simd, out.buf);
    Py_END_ALLOW_THREADS
    PyBuffer_Release(&cards), PyBuffer_Release(&out);
    return fits ? PyLong_FromSize_t(done) : bad_call();
}

static PyObject *has_avx2(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) { return PyBool_FromLong(po_has_avx2()); }

/* The counting method */

static bool valid_odds(const po_odds_job *job) {
    return po_size(job->hole) == 2 && po_size(job->board) <= 5 && !((job->hole | job->board) & job->deck) &&
           1 <= job->fewest && job->fewest <= job->most && job->most <= PO_MAX_OPPONENTS &&
           po_size(job->deck | job->board) >= 5 + 2 * job->most && 0 <= job->part && job->part < job->parts;
}

/* The rows from `fewest` to `most`, each with its b + 1 counts in 16 bytes apiece. */
static PyObject *pack_counts(const po_odds_job *job, po_deal_counts counts) {
    po_count packed[PO_SIZES * PO_SIZES];
    size_t size = 0;
    for (int b = job->fewest; b <= job->most; b++)
        for (int ties = 0; ties <= b; ties++) packed[size++] = counts[b][ties];
    return PyBytes_FromStringAndSize((const char *)packed, (Py_ssize_t)(size * sizeof *packed));
}

static PyObject *count_deals(PyObject *Py_UNUSED(module), PyObject *args) {
    po_odds_job job;
    po_counter *counter;
    po_deal_counts hero = {{0}}, rivals = {{0}};
    double next_card[52] = {0};
    int with_rivals, with_next_card;
    bool done;
    if (!PyArg_ParseTuple(args, "O&O&O&O&O&iiiipp", as_table, &job.table, as_counter, &counter, as_set, &job.hole,
                          as_set, &job.board, as_set, &job.deck, &job.fewest, &job.most, &job.part, &job.parts,
                          &with_rivals, &with_next_card) || !valid_odds(&job))
        return bad_call();
    job.hero = hero, job.rivals = with_rivals ? rivals : NULL, job.next_card = with_next_card ? next_card : NULL;
    Py_BEGIN_ALLOW_THREADS
    done = po_odds(&job, counter);
    Py_END_ALLOW_THREADS
    if (!done) return PyErr_NoMemory();
    return Py_BuildValue("NNy#", pack_counts(&job, hero), pack_counts(&job, rivals), next_card,
                         (Py_ssize_t)(with_next_card ? sizeof next_card : 0));
}

static PyObject *odds_rows(PyObject *Py_UNUSED(module), PyObject *args) {
    const po_table *table;
    po_counter *counter;
    Py_buffer cards, out;
    int width, opponents;
    if (!PyArg_ParseTuple(args, "O&O&y*iiw*", as_table, &table, as_counter, &counter, &cards, &width, &opponents, &out))
        return NULL;
    const size_t rows = (size_t)out.len / (3 * sizeof(double));
    const bool fits = 2 <= width && width <= 7 && 1 <= opponents && opponents <= PO_MAX_OPPONENTS &&
                      (size_t)cards.len == rows * (size_t)width && (uintptr_t)out.buf % sizeof(double) == 0;
    bool done = false;
    Py_BEGIN_ALLOW_THREADS
    if (fits) done = po_odds_rows(table, counter, cards.buf, rows, width, opponents, out.buf);
    Py_END_ALLOW_THREADS
    PyBuffer_Release(&cards), PyBuffer_Release(&out);
    return !fits ? bad_call() : done ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

/* Equity. The arrays of a spot are bytes objects, which nobody can change under a kernel. */

static bool read_seat(PyObject *tuple, po_seat *seat) {
    const char *part[4];
    Py_ssize_t size[4];
    if (!PyTuple_Check(tuple) || !PyArg_ParseTuple(tuple, "O&iy#y#y#y#", as_set, &seat->known, &seat->missing, &part[0],
                                                   &size[0], &part[1], &size[1], &part[2], &size[2], &part[3], &size[3]))
        return false;
    for (int i = 0; i < 4; i++) {
        if (!size[i] && i >= 2) part[i] = NULL;
        else if (size[i] != size[0] || (size[i] && (uintptr_t)part[i] % 8)) return false;
    }
    seat->count = (size_t)size[0] / 8;
    seat->holdings = (const void *)part[0], seat->weights = (const void *)part[1];
    seat->alias = (const void *)part[2], seat->proposal = (const void *)part[3];
    return seat->missing >= 0 && seat->missing <= PO_MAX_HOLE && seat->count < UINT32_MAX;
}

static int as_spot(PyObject *tuple, void *address) {
    po_spot *spot = address;
    po_rules *rules = &spot->rules;
    PyObject *seats;
    int two_play, proposals = 0, lists = 0;
    if (!PyTuple_Check(tuple) ||
        !PyArg_ParseTuple(tuple, "O&O&iipO&O&iO!", as_table, &rules->high, as_optional_table, &rules->low, &rules->hole,
                          &rules->board, &two_play, as_set, &spot->board, as_set, &spot->deck, &spot->twins, &PyTuple_Type, &seats))
        return !!bad_call();
    rules->two_play = two_play;
    if (PyTuple_Size(seats) < 1 || PyTuple_Size(seats) > PO_MAX_SEATS) return !!bad_call();
    spot->seats = (int)PyTuple_Size(seats);
    for (int s = 0; s < spot->seats; s++) {
        if (!read_seat(PyTuple_GetItem(seats, s), &spot->seat[s])) return !!bad_call();
        lists += spot->seat[s].count > 0, proposals += spot->seat[s].proposal != NULL;
    }
    const bool sizes_fit = rules->hole >= 0 && rules->hole <= PO_MAX_HOLE &&
                           (rules->board == 5 ? two_play || rules->hole <= 2 : rules->board == 0 && rules->hole >= 5);
    return (sizes_fit && po_to_come(spot) >= 0 && !(spot->twins & ~63) && (!proposals || proposals == lists)) || bad_call();
}

typedef struct {
    int categories, focus, holdings; /* focus: the seat whose next cards are wanted, or -1 */
} Wanted;

/* An empty tally in a bytes object, laid out as pokerodds/tally.py reads it. */
static PyObject *new_tally(const po_spot *spot, Wanted wanted, po_tally *tally) {
    const size_t seats = (size_t)spot->seats;
    size_t cells = seats + (wanted.focus >= 0 ? 52 : 0);
    for (size_t s = 0; s < seats && wanted.holdings; s++) cells += spot->seat[s].count;
    const size_t size = cells * sizeof(po_cell) + (wanted.categories ? seats * sizeof *tally->categories : 0);
    PyObject *bytes = wanted.focus < spot->seats ? PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size) : bad_call();
    if (!bytes) return NULL;
    po_cell *next = memset(PyBytes_AsString(bytes), 0, size);
    *tally = (po_tally){.seat = next, .focus = wanted.focus};
    next += seats;
    if (wanted.focus >= 0) tally->next_card = next, next += 52;
    for (size_t s = 0; s < seats && wanted.holdings; s++)
        if (spot->seat[s].count) tally->holding[s] = next, next += spot->seat[s].count;
    if (wanted.categories) tally->categories = (void *)next;
    return bytes;
}

#define SPOT_FORMAT "O&(pip)"
#define SPOT_ARGUMENTS as_spot, &spot, &wanted.categories, &wanted.focus, &wanted.holdings

static PyObject *enumerate(PyObject *Py_UNUSED(module), PyObject *args) {
    po_spot spot;
    po_tally tally;
    Wanted wanted;
    const char *digits;
    Py_ssize_t size;
    uint32_t ends[2 * PO_MAX_SEATS];
    if (!PyArg_ParseTuple(args, SPOT_FORMAT "y#", SPOT_ARGUMENTS, &digits, &size) || size != 8 * spot.seats) return bad_call();
    memcpy(ends, digits, (size_t)size);
    PyObject *result = new_tally(&spot, wanted, &tally);
    Py_BEGIN_ALLOW_THREADS
    if (result) po_enumerate(&spot, ends, ends + spot.seats, &tally);
    Py_END_ALLOW_THREADS
    return result;
}

static PyObject *sweep(PyObject *Py_UNUSED(module), PyObject *args) {
    po_spot spot;
    po_tally tally;
    Wanted wanted;
    int part, parts;
    bool done;
    if (!PyArg_ParseTuple(args, SPOT_FORMAT "ii", SPOT_ARGUMENTS, &part, &parts) || part < 0 || part >= parts ||
        spot.seats < 2 || spot.seats > 3 || spot.rules.hole != 2)
        return bad_call();
    PyObject *result = new_tally(&spot, wanted, &tally);
    Py_BEGIN_ALLOW_THREADS
    done = !result || po_sweep(&spot, part, parts, &tally);
    Py_END_ALLOW_THREADS
    if (done) return result;
    Py_DECREF(result);
    return PyErr_NoMemory();
}

static PyObject *heads_up(PyObject *Py_UNUSED(module), PyObject *args) {
    po_spot spot;
    po_tally tally;
    Wanted wanted;
    const char *wins;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, SPOT_FORMAT "y#", SPOT_ARGUMENTS, &wins, &size) || size != 4 * 169 * 1326 || spot.seats != 2)
        return bad_call();
    PyObject *result = new_tally(&spot, wanted, &tally);
    Py_BEGIN_ALLOW_THREADS
    if (result) po_heads_up(&spot, (const uint8_t *)wins, &tally);
    Py_END_ALLOW_THREADS
    return result;
}

static PyObject *sample(PyObject *Py_UNUSED(module), PyObject *args) {
    po_spot spot;
    po_tally tally;
    Wanted wanted;
    unsigned long long seed, showdowns, tries, played = 0;
    int runouts;
    if (!PyArg_ParseTuple(args, SPOT_FORMAT "KKiK", SPOT_ARGUMENTS, &seed, &showdowns, &runouts, &tries) ||
        runouts < 1 || (runouts > 1 && wanted.focus >= 0))
        return bad_call();
    PyObject *result = new_tally(&spot, wanted, &tally);
    if (!result) return NULL;
    Py_BEGIN_ALLOW_THREADS
    played = po_sample(&spot, seed, showdowns, runouts, tries, &tally);
    Py_END_ALLOW_THREADS
    return Py_BuildValue("NK", result, played);
}

static PyObject *alias_table(PyObject *Py_UNUSED(module), PyObject *weights) {
    const Py_ssize_t size = PyBytes_Size(weights);
    PyObject *table = size > 0 && size % 8 == 0 ? PyBytes_FromStringAndSize(NULL, size) : bad_call();
    if (!table || po_build_alias((const void *)PyBytes_AsString(weights), (size_t)size / 8, (void *)PyBytes_AsString(table)))
        return table;
    Py_DECREF(table);
    return PyErr_NoMemory();
}

static PyObject *add_tallies(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *first, *second;
    Py_ssize_t size, other_size;
    if (!PyArg_ParseTuple(args, "y#y#", &first, &size, &second, &other_size) || size != other_size || size % 8) return bad_call();
    PyObject *sum = PyBytes_FromStringAndSize(first, size);
    for (Py_ssize_t at = 0; sum && at < size; at += 8) {
        double a, b;
        memcpy(&a, first + at, 8), memcpy(&b, second + at, 8);
        a += b;
        memcpy(PyBytes_AsString(sum) + at, &a, 8);
    }
    return sum;
}

static PyMethodDef methods[] = {
    {"evaluate", (PyCFunction)(void (*)(void))evaluate, METH_FASTCALL | METH_KEYWORDS,
     "evaluate($module, /, cards)\n--\n\n"
     "The hold'em strength of the best five of 5, 6 or 7 cards: 1 to 7462, and higher wins."},
    {"use_for_evaluate", use_for_evaluate, METH_O, NULL},
    {"table", new_table, METH_O, NULL},
    {"counter", new_counter, METH_O, NULL},
    {"plain_set", plain_set, METH_O, NULL},
    {"plain_cards", plain_cards, METH_O, NULL},
    {"strength", (PyCFunction)(void (*)(void))strength, METH_FASTCALL, NULL},
    {"rank_rows", rank_rows, METH_VARARGS, NULL},
    {"has_avx2", has_avx2, METH_NOARGS, NULL},
    {"count_deals", count_deals, METH_VARARGS, NULL},
    {"odds_rows", odds_rows, METH_VARARGS, NULL},
    {"enumerate", enumerate, METH_VARARGS, NULL},
    {"sweep", sweep, METH_VARARGS, NULL},
    {"heads_up", heads_up, METH_VARARGS, NULL},
    {"sample", sample, METH_VARARGS, NULL},
    {"alias_table", alias_table, METH_O, NULL},
    {"add_tallies", add_tallies, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT, .m_name = "pokerodds._core", .m_size = -1, .m_methods = methods};

PyMODINIT_FUNC PyInit__core(void) {
    for (int card = 0; card < 52; card++)
        if (!(card_ints[card] = PyLong_FromLong(card))) return NULL;
    card_int_step = 65535 / ((uintptr_t)card_ints[1] - (uintptr_t)card_ints[0]) + 1;
    po_init_matchings();
    PyObject *module = PyModule_Create(&definition);
#ifdef Py_GIL_DISABLED
    if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
