/* Portable SIMD operations. A vector has 32 lanes of one byte or 16 lanes of a short, all signed,
 * and an operation works on every lane at once. A comparison gives -1 where it holds, and 0
 * elsewhere.
 *
 * A vector is one register where PO_AVX2_FILE is defined, and otherwise two. Loops this short
 * cannot be left to the compiler, which may unroll them first and then fail to vectorize them.
 */
#ifndef PO_VECTOR_H
#define PO_VECTOR_H

#include "compat.h"

/* Each branch defines a register, and PO_ON_REGISTERS, which does one operation on `a` and `b`. */
#if defined(PO_AVX2_FILE) && defined(PO_AVX2)

typedef __m256i po_register;
#define PO_X86(name) _mm256_##name
#define PO_X86_BITS(name) _mm256_##name##_si256

#elif (defined(PO_GNU) && defined(__x86_64__)) || (defined(PO_MSVC) && defined(_M_X64))

typedef __m128i po_register;
#define PO_X86(name) _mm_##name
#define PO_X86_BITS(name) _mm_##name##_si128

#elif defined(PO_GNU)

typedef int8_t po_register __attribute__((vector_size(16)));
#define PO_TRUE(condition) (condition)
#define PO_ON_REGISTERS(x, y, type, x86, expression)       \
    typedef type numbers __attribute__((vector_size(16))); \
    const numbers a = (numbers)x, b = (numbers)y;          \
    x = (po_register)(expression)

#else

typedef union {
    int8_t as_int8_t[16];
    int16_t as_int16_t[8];
    uint16_t as_uint16_t[8];
} po_register;
#define PO_TRUE(condition) (-(condition))
#define PO_ON_REGISTERS(x, y, type, x86, expression)      \
    for (size_t i = 0; i < 16 / sizeof(type); i++) {      \
        const int a = x.as_##type[i], b = y.as_##type[i]; \
        x.as_##type[i] = (type)(expression);              \
    }

#endif

#if defined(PO_X86)
#define PO_ON_REGISTERS(x, y, type, x86, expression) x = x86(x, y)
#endif

enum { PO_REGISTERS = 32 / sizeof(po_register) };

typedef struct {
    po_register reg[PO_REGISTERS];
} po_vector;

#define PO_OPERATION(name, type, x86, expression)                                  \
    PO_INLINE po_vector name(po_vector first, po_vector second) {                  \
        for (int at = 0; at < PO_REGISTERS; at++) {                                \
            PO_ON_REGISTERS(first.reg[at], second.reg[at], type, x86, expression); \
        }                                                                          \
        return first;                                                              \
    }

PO_OPERATION(po_and, int16_t, PO_X86_BITS(and), (a & b))
PO_OPERATION(po_or, int16_t, PO_X86_BITS(or), a | b)
PO_OPERATION(po_xor, int16_t, PO_X86_BITS(xor), a ^ b)
PO_OPERATION(po_not_and, int16_t, PO_X86_BITS(andnot), (~a & b))

PO_OPERATION(po_bytes_subtract, int8_t, PO_X86(sub_epi8), a - b)
PO_OPERATION(po_bytes_equal, int8_t, PO_X86(cmpeq_epi8), PO_TRUE(a == b))
PO_OPERATION(po_bytes_greater, int8_t, PO_X86(cmpgt_epi8), PO_TRUE(a > b))
/* The minimum and the maximum are only for bytes that are not negative. */
PO_OPERATION(po_bytes_min, int8_t, PO_X86(min_epu8), a ^ ((a ^ b) & PO_TRUE(a > b)))
PO_OPERATION(po_bytes_max, int8_t, PO_X86(max_epu8), b ^ ((a ^ b) & PO_TRUE(a > b)))

PO_OPERATION(po_shorts_add, uint16_t, PO_X86(add_epi16), a + b)
PO_OPERATION(po_shorts_equal, int16_t, PO_X86(cmpeq_epi16), PO_TRUE(a == b))
PO_OPERATION(po_shorts_greater, int16_t, PO_X86(cmpgt_epi16), PO_TRUE(a > b))
PO_OPERATION(po_shorts_max, int16_t, PO_X86(max_epi16), b ^ ((a ^ b) & PO_TRUE(a > b)))

/* Loads a vector from an address that need not be aligned. */
PO_INLINE po_vector po_load(const void *from) {
    po_vector loaded;
    for (int at = 0; at < PO_REGISTERS; at++) {
        const char *address = (const char *)from + (size_t)at * sizeof(po_register);
#if defined(PO_X86)
        loaded.reg[at] = PO_X86_BITS(loadu)((const void *)address);
#else
        memcpy(&loaded.reg[at], address, sizeof(po_register));
#endif
    }
    return loaded;
}

PO_INLINE void po_store(void *to, po_vector vector) {
    for (int at = 0; at < PO_REGISTERS; at++) {
        char *address = (char *)to + (size_t)at * sizeof(po_register);
#if defined(PO_X86)
        PO_X86_BITS(storeu)((void *)address, vector.reg[at]);
#else
        memcpy(address, &vector.reg[at], sizeof(po_register));
#endif
    }
}

PO_INLINE po_vector po_shorts_of(int number) {
#if defined(PO_X86)
    po_vector all;
    for (int at = 0; at < PO_REGISTERS; at++) all.reg[at] = PO_X86(set1_epi16)((short)number);
    return all;
#else
    const uint64_t four = (uint16_t)number * UINT64_C(0x0001000100010001);
    return po_load((const uint64_t[4]){four, four, four, four});
#endif
}

PO_INLINE po_vector po_bytes_of(int number) { return po_shorts_of((uint8_t)number * 0x101); }

/* Returns `chosen` in the lanes where a comparison held, and `other` elsewhere. */
PO_INLINE po_vector po_select(po_vector mask, po_vector chosen, po_vector other) {
    return po_xor(other, po_and(mask, po_xor(chosen, other)));
}

/* Returns a bit for each byte that is negative. */
PO_INLINE uint32_t po_sign_bits(po_vector bytes) {
    uint32_t signs = 0;
#if defined(PO_X86)
    for (int at = 0; at < PO_REGISTERS; at++)
        signs |= (uint32_t)PO_X86(movemask_epi8)(bytes.reg[at]) << 16 * at;
#else
    const uint64_t tops = UINT64_C(0x8080808080808080), gather = UINT64_C(0x0002040810204081);
    uint64_t words[4];
    po_store(words, bytes);
    for (int at = 0; at < 4; at++) signs |= (uint32_t)((words[at] & tops) * gather >> 56) << 8 * at;
#endif
    return signs;
}

#endif
