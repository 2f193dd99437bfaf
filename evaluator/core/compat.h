/* Holds all that differs between compilers. There are three branches: GCC and Clang, Microsoft's,
 * and plain C11 for any other. Defining PO_PLAIN_C picks the last. All give the same bits. */
#ifndef PO_COMPAT_H
#define PO_COMPAT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(PO_PLAIN_C)
#elif defined(_MSC_VER) && defined(_WIN64)
#define PO_MSVC
#elif defined(__GNUC__) && defined(__SIZEOF_INT128__)
#define PO_GNU
#endif

/* Each branch defines:
 *
 * - PO_INLINE: a function that must be inlined, so that constants fold into it.
 * - PO_UNROLL: before a loop of at most 32 turns.
 * - PO_AVX2: before a function that uses AVX2. It is undefined where there is no AVX2 path.
 * - po_cpu_has_avx2() and po_prefetch(address).
 * - po_lowest_bit(set) and po_highest_bit(set): the lowest and the highest bit. The set must not be
 * empty.
 * - po_multiply(a, b, &high): the low half of a 128-bit product, and its high half.
 */
#if defined(PO_GNU)

#define PO_INLINE static inline __attribute__((always_inline))
#define PO_UNROLL _Pragma("GCC unroll 32")
#if defined(__x86_64__)
#include <immintrin.h>
#define PO_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
PO_INLINE bool po_cpu_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}
#endif
PO_INLINE int po_lowest_bit(uint64_t set) { return __builtin_ctzll(set); }
PO_INLINE int po_highest_bit(uint64_t set) { return 63 - __builtin_clzll(set); }
PO_INLINE void po_prefetch(const void *address) { __builtin_prefetch(address); }
__extension__ typedef unsigned __int128 po_uint128;
PO_INLINE uint64_t po_multiply(uint64_t a, uint64_t b, uint64_t *high) {
    const po_uint128 product = (po_uint128)a * b;
    *high = (uint64_t)(product >> 64);
    return (uint64_t)product;
}

#elif defined(PO_MSVC)

#include <intrin.h>
#define PO_INLINE static __forceinline
#define PO_UNROLL
#if !defined(__clang__)
#pragma fp_contract(off)
#pragma warning(disable : 4146) /* `set & -set` negates an unsigned number on purpose */
#endif
/* Microsoft's compiler takes AVX2 intrinsics in any function; clang-cl needs /arch:AVX2. But it
 * cannot compile one function of plain C for AVX2, so there both of PO_TWO_PATHS are SSE2. */
#if defined(_M_X64) && (!defined(__clang__) || defined(__AVX2__))
#include <immintrin.h>
#define PO_AVX2
PO_INLINE bool po_cpu_has_avx2(void) {
    enum { EAX, EBX, ECX, OSXSAVE_AND_AVX = 3 << 27, SAVES_YMM = 6, AVX2 = 1 << 5 };
    int highest[4], basic[4], extended[4];
    __cpuid(highest, 0);
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return highest[EAX] >= 7 && (basic[ECX] & OSXSAVE_AND_AVX) == OSXSAVE_AND_AVX &&
           (_xgetbv(0) & SAVES_YMM) == SAVES_YMM && (extended[EBX] & AVX2);
}
PO_INLINE void po_prefetch(const void *address) {
    _mm_prefetch((const char *)address, _MM_HINT_T0);
}
#else
PO_INLINE void po_prefetch(const void *address) { (void)address; }
#endif
PO_INLINE int po_lowest_bit(uint64_t set) {
    unsigned long bit;
    _BitScanForward64(&bit, set);
    return (int)bit;
}
PO_INLINE int po_highest_bit(uint64_t set) {
    unsigned long bit;
    _BitScanReverse64(&bit, set);
    return (int)bit;
}
PO_INLINE uint64_t po_multiply(uint64_t a, uint64_t b, uint64_t *high) {
    *high = __umulh(a, b);
    return a * b;
}

#else

#define PO_INLINE static inline
#define PO_UNROLL
PO_INLINE int po_highest_bit(uint64_t set) {
    int bit = 0;
    for (int half = 32; half; half /= 2) bit += set >> (bit + half) ? half : 0;
    return bit;
}
PO_INLINE int po_lowest_bit(uint64_t set) { return po_highest_bit(set & (~set + 1)); }
PO_INLINE void po_prefetch(const void *address) { (void)address; }
PO_INLINE uint64_t po_multiply(uint64_t a, uint64_t b, uint64_t *high) {
    const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    const uint64_t middle = a1 * b0 + (a0 * b0 >> 32), rest = a0 * b1 + (uint32_t)middle;
    *high = a1 * b1 + (middle >> 32) + (rest >> 32);
    return a * b;
}

#endif

#if !defined(PO_AVX2)
PO_INLINE bool po_cpu_has_avx2(void) { return false; }
#endif

/* A file that defines PO_AVX2_FILE first has all its PO_INLINE and PO_STATIC functions compiled for
 * AVX2. */
#if defined(PO_AVX2_FILE) && defined(PO_AVX2) && defined(PO_GNU)
#undef PO_INLINE
#define PO_INLINE static inline __attribute__((always_inline)) PO_AVX2
#define PO_STATIC static PO_AVX2
#else
#define PO_STATIC static
#endif

/* po_uint128 is an unsigned number of 128 bits, low half first, whose arithmetic wraps. po_four is
 * a SIMD vector of four doubles. */
#if defined(PO_GNU)

PO_INLINE po_uint128 po_uint128_of(uint64_t a) { return a; }
PO_INLINE po_uint128 po_uint128_add(po_uint128 a, po_uint128 b) { return a + b; }
PO_INLINE po_uint128 po_uint128_subtract(po_uint128 a, po_uint128 b) { return a - b; }
PO_INLINE po_uint128 po_uint128_multiply(po_uint128 a, po_uint128 b) { return a * b; }
PO_INLINE double po_uint128_to_double(po_uint128 a) { return (double)a; }

/* The vector is wrapped in a struct, so that no function's arguments depend on whether it is
 * compiled for AVX2. */
typedef double po_doubles __attribute__((vector_size(32), aligned(8), may_alias));
typedef struct {
    po_doubles at;
} po_four;
#define PO_FOUR_OPERATION(name, sign) \
    PO_INLINE po_four name(po_four a, po_four b) { return (po_four){a.at sign b.at}; }
PO_INLINE po_four po_four_load(const double *from) { return (po_four){*(const po_doubles *)from}; }
PO_INLINE void po_four_store(double *to, po_four a) { *(po_doubles *)to = a.at; }

#else

typedef struct {
    uint64_t low, high;
} po_uint128;

PO_INLINE po_uint128 po_uint128_of(uint64_t a) { return (po_uint128){a, 0}; }
PO_INLINE po_uint128 po_uint128_add(po_uint128 a, po_uint128 b) {
    return (po_uint128){a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
}
PO_INLINE po_uint128 po_uint128_subtract(po_uint128 a, po_uint128 b) {
    return (po_uint128){a.low - b.low, a.high - b.high - (a.low < b.low)};
}
PO_INLINE po_uint128 po_uint128_multiply(po_uint128 a, po_uint128 b) {
    po_uint128 product;
    product.low = po_multiply(a.low, b.low, &product.high);
    product.high += a.low * b.high + a.high * b.low;
    return product;
}
/* The result is rounded once: the top 63 bits are kept, and the last of them is a sticky bit, which
 * says whether any below were set. */
PO_INLINE double po_uint128_to_double(po_uint128 a) {
    double scale = 1;
    for (; a.high || a.low >> 63; scale *= 2)
        a = (po_uint128){a.high << 63 | a.low >> 1 | (a.low & 1), a.high >> 1};
    return (double)(int64_t)a.low * scale;
}

typedef struct {
    double at[4];
} po_four;
#define PO_FOUR_OPERATION(name, sign)                               \
    PO_INLINE po_four name(po_four a, po_four b) {                  \
        for (int i = 0; i < 4; i++) a.at[i] = a.at[i] sign b.at[i]; \
        return a;                                                   \
    }

PO_INLINE po_four po_four_load(const double *from) {
    return (po_four){{from[0], from[1], from[2], from[3]}};
}
PO_INLINE void po_four_store(double *to, po_four a) { memcpy(to, &a, sizeof a); }

#endif

PO_FOUR_OPERATION(po_four_add, +)
PO_FOUR_OPERATION(po_four_subtract, -)
PO_FOUR_OPERATION(po_four_multiply, *)
PO_FOUR_OPERATION(po_four_divide, /)
PO_INLINE po_four po_four_of(double a) { return (po_four){{a, a, a, a}}; }
PO_INLINE double po_four_sum(po_four a) { return (a.at[0] + a.at[2]) + (a.at[1] + a.at[3]); }

/* PO_SHUFFLE picks four of the eight doubles of two vectors, by their indexes. */
#if defined(PO_GNU) && defined(__clang__)
#define PO_SHUFFLE(x, y, ...) ((po_four){__builtin_shufflevector(x.at, y.at, __VA_ARGS__)})
#elif defined(PO_GNU)
typedef int64_t po_shuffle_indexes __attribute__((vector_size(32)));
#define PO_SHUFFLE(x, y, ...) \
    ((po_four){__builtin_shuffle(x.at, y.at, (po_shuffle_indexes){__VA_ARGS__})})
#else
#define PO_ONE_OF(x, y, i) (i < 4 ? x.at : y.at)[i % 4]
#define PO_SHUFFLE(x, y, a, b, c, d) \
    ((po_four){{PO_ONE_OF(x, y, a), PO_ONE_OF(x, y, b), PO_ONE_OF(x, y, c), PO_ONE_OF(x, y, d)}})
#endif

/* Returns po_four_sum in each of the four elements. */
PO_INLINE po_four po_four_broadcast_sum(po_four a) {
    const po_four halves = po_four_add(a, PO_SHUFFLE(a, a, 2, 3, 0, 1));
    return po_four_add(halves, PO_SHUFFLE(halves, halves, 1, 0, 3, 2));
}

/* Returns a vector whose element i is the sum of a[i]. */
PO_INLINE po_four po_four_sums(const po_four a[4]) {
    po_four pairs[2];
    for (int i = 0; i < 2; i++) {
        const po_four x = a[2 * i], y = a[2 * i + 1];
        pairs[i] = po_four_add(PO_SHUFFLE(x, y, 0, 4, 2, 6), PO_SHUFFLE(x, y, 1, 5, 3, 7));
    }
    return po_four_add(PO_SHUFFLE(pairs[0], pairs[1], 0, 1, 6, 7),
                       PO_SHUFFLE(pairs[0], pairs[1], 2, 3, 4, 5));
}

/* Allocates memory that starts a cache line, as a vector that lies across two is slow. Microsoft's
 * library has no aligned_alloc. The byte before the memory says how far back the allocation
 * starts. */
PO_INLINE void *po_new_aligned(size_t size) {
    unsigned char *memory = malloc(size + 64);
    if (!memory) return NULL;
    const unsigned char skipped = (unsigned char)(64 - (uintptr_t)memory % 64);
    memory[skipped - 1] = skipped;
    return memory + skipped;
}

PO_INLINE void po_free_aligned(void *aligned) {
    unsigned char *memory = aligned;
    if (memory) free(memory - memory[-1]);
}

/* A po_once is a pointer that is set once, and read by any thread. */
#if defined(_MSC_VER) && !defined(PO_PLAIN_C)

#include <intrin.h>
typedef void *volatile po_once;
PO_INLINE bool po_once_set(po_once *once, void *value) {
    return !_InterlockedCompareExchangePointer(once, value, 0);
}
#if defined(_M_X64)
PO_INLINE void *po_once_get(po_once *once) { return *once; } /* on x86 every load acquires */
#else
PO_INLINE void *po_once_get(po_once *once) {
    return _InterlockedCompareExchangePointer(once, 0, 0);
}
#endif

#else

#include <stdatomic.h>
typedef _Atomic(void *) po_once;
PO_INLINE bool po_once_set(po_once *once, void *value) {
    void *unset = 0;
    return atomic_compare_exchange_strong(once, &unset, value);
}
PO_INLINE void *po_once_get(po_once *once) {
    return atomic_load_explicit(once, memory_order_acquire);
}

#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "pokerodds reads its tables in place, which needs a little-endian machine"
#endif

#endif
