/* Chooses at run time between the AVX2 paths and the portable ones, which give the same bits. */
#ifndef PO_SIMD_H
#define PO_SIMD_H

#include "compat.h"

bool po_has_avx2(void);
void po_allow_simd(bool allowed); /* before any kernel runs */
bool po_simd(void);

/* Defines the function `name`, which runs the inline function `name_body` as compiled for AVX2 or
 * for any processor. The body is plain C, in loops that the compiler can turn into vectors. Where
 * that is not enough, a whole file of vector.h's operations is compiled twice, as the sampler is.
 */
#if defined(PO_AVX2)
#define PO_TWO_PATHS(name, parameters, arguments)                         \
    PO_AVX2 static void name##_avx2 parameters { name##_body arguments; } \
    void name parameters {                                                \
        if (po_simd()) name##_avx2 arguments;                             \
        else name##_body arguments;                                       \
    }
#else
#define PO_TWO_PATHS(name, parameters, arguments) \
    void name parameters { name##_body arguments; }
#endif

#endif
