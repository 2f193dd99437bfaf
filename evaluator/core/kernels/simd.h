/* The one switch between the AVX2 paths and the portable ones, which give the same bits. */
#ifndef PO_SIMD_H
#define PO_SIMD_H

#include <stdbool.h>

bool po_has_avx2(void);
void po_allow_simd(bool allowed); /* before any kernel runs */
bool po_simd(void);

#endif
