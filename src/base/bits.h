#ifndef CLPAD_BASE_BITS_H
#define CLPAD_BASE_BITS_H

#include <stdint.h>

/* The least n with 2^n >= count. */
static inline unsigned clpad_bits_for(uint64_t count) {
    return count > 1 ? 64 - (unsigned)__builtin_clzll(count - 1) : 0;
}

#endif
