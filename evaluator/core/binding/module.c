/* Defines the module pokerodds._core, by multi-phase initialization. */
#include "module.h"

#include "arrays/index.h"
#include "counting/matchings.h"

/* Adds the module's functions. The lookup tables are the same for every interpreter, and the first
 * one fills them. */
static int set_up(PyObject *module) {
    static bool filled;
    if (!filled) {
        po_init_cards();
        po_init_index();
        po_init_matchings();
        if (!(filled = po_init_card_ints())) return -1;
    }
    PyMethodDef *more[] = {po_odds_methods,     po_equity_methods, po_list_methods,
                           po_plane_methods,    po_array_methods,  po_class_methods,
                           po_showdown_methods, po_shove_methods};
    for (size_t i = 0; i < sizeof more / sizeof *more; i++)
        if (PyModule_AddFunctions(module, more[i])) return -1;
    return 0;
}

static int traverse(PyObject *module, visitproc visit, void *arg) {
    Py_VISIT(((po_module_state *)PyModule_GetState(module))->fallback);
    return 0;
}

static void release(void *module) {
    po_module_state *state = PyModule_GetState(module);
    Py_DecRef(state->fallback);
    Py_DecRef(state->holdem_capsule);
}

/* A slot holds a function as a pointer to data, which ISO C allows only by way of a number. */
static PyModuleDef_Slot slots[] = {{Py_mod_exec, (void *)(uintptr_t)set_up},
#ifdef Py_GIL_DISABLED
                                   {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
                                   {0, NULL}};

static struct PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT,
                                        .m_name = "pokerodds._core",
                                        .m_size = sizeof(po_module_state),
                                        .m_methods = po_hand_methods,
                                        .m_slots = slots,
                                        .m_traverse = traverse,
                                        .m_free = release};

PyMODINIT_FUNC PyInit__core(void) { return PyModuleDef_Init(&definition); }
