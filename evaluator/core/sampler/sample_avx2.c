/* Compiles the Monte Carlo sampler for AVX2. sample.c chooses it at run time. */
#define PO_AVX2_FILE
#include "sample.h"

#if defined(PO_AVX2)

#include "chains.h"

bool po_sample_avx2(const po_spot *spot, po_sampling *sampling, const po_tally *tally) {
    return po_play_chains(spot, sampling, tally);
}

#endif
