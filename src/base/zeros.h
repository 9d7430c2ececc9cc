#ifndef CLPAD_BASE_ZEROS_H
#define CLPAD_BASE_ZEROS_H

#include <stdlib.h>
#include <string.h>

/* calloc, for the small blocks of every launch. Before version 2.41, glibc's own passes the thread's cache by. */
static inline void *clpad_zeros(size_t count, size_t size) {
    enum { SMALL = 1024 };
    if (count > SMALL || size > SMALL) return calloc(count, size);
    void *memory = malloc(count * size);
    if (memory) explicit_bzero(memory, count * size); /* the compiler would turn a memset back into calloc */
    return memory;
}

#endif
