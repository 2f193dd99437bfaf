/* Holds the switch between the AVX2 paths and the portable ones. */
#include "simd.h"

static bool simd;

bool po_has_avx2(void) { return po_cpu_has_avx2(); }
void po_allow_simd(bool allowed) { simd = allowed && po_has_avx2(); }
bool po_simd(void) { return simd; }
