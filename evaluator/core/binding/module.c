#include "module.h"

#include "arrays/index.h"
#include "counting/matchings.h"

static struct PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT,
                                        .m_name = "pokerodds._core",
                                        .m_size = -1,
                                        .m_methods = po_hand_methods};

PyMODINIT_FUNC PyInit__core(void) {
    po_init_cards();
    po_init_index();
    po_init_matchings();
    PyObject *module = po_init_card_ints() ? PyModule_Create(&definition) : NULL;
    PyMethodDef *more[] = {po_odds_methods, po_equity_methods, po_list_methods, po_plane_methods,
                           po_array_methods};
    for (size_t i = 0; module && i < sizeof more / sizeof *more; i++)
        if (PyModule_AddFunctions(module, more[i])) Py_CLEAR(module);
#ifdef Py_GIL_DISABLED
    if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
