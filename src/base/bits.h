#ifndef CLPAD_BASE_BITS_H
#define CLPAD_BASE_BITS_H

#include <stdint.h>

/* The least n with 2^n >= count. */
static inline unsigned clpad_bits_for(uint64_t count) {
    return count > 1 ? 64 - (unsigned)__builtin_clzll(count - 1) : 0;
}

/* The largest power of two that divides it; of several numbers or'ed together, that divides them all. */
static inline uint64_t clpad_lowest_bit(uint64_t number) { return number & -number; }

#endif
