#define PO_WIDE
#include "sample.h"

#if defined(PO_AVX2)

#include "chains.h"

bool po_sample_avx2(const po_spot *spot, po_sampling *how, const po_tally *tally) {
    return po_play_chains(spot, how, tally);
}

#endif
