/* The sampler is in headers, so that it can be compiled twice: here for any processor, and in
 * sample_avx2.c with registers twice as wide. The two give the same bits. */
#include "chains.h"
#include "kernels/simd.h"

bool po_sample(const po_spot *spot, po_sampling *how, const po_tally *tally) {
#if defined(PO_AVX2)
    if (po_simd()) return po_sample_avx2(spot, how, tally);
#endif
    return po_play_chains(spot, how, tally);
}
