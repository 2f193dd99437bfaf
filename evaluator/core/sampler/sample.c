/* Compiles the Monte Carlo sampler for any processor. The sampler is in headers, so that
 * sample_avx2.c can compile it again with registers twice as wide. The two give the same bits. */
#include "chains.h"
#include "kernels/simd.h"

bool po_sample(const po_spot *spot, po_sampling *sampling, const po_tally *tally) {
#if defined(PO_AVX2)
    if (po_simd()) return po_sample_avx2(spot, sampling, tally);
#endif
    return po_play_chains(spot, sampling, tally);
}
