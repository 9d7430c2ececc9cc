/* Sets of bytes in one piece of memory. */
#ifndef CLPAD_LAYER_HOST_BYTES_H
#define CLPAD_LAYER_HOST_BYTES_H

#include <stdbool.h>
#include <stdint.h>

/* Slices of rows, none of which overlap. With `bits` it is one row, and has only those runs of 1 << `shift` bytes whose
 * bit is set. All zeros is the empty set. */
typedef struct {
    uint64_t start, width, rows, row_pitch, slices, slice_pitch;
    uint64_t *bits;
    unsigned shift;
} clpad_bytes;

/* From `begin` up to but not including `end`. */
typedef struct {
    uint64_t begin, end;
} clpad_span;

/* A pitch of 0 is as tight as can be. */
clpad_bytes clpad_bytes_box(uint64_t start, uint64_t width, uint64_t rows, uint64_t row_pitch, uint64_t slices,
                            uint64_t slice_pitch);

static inline clpad_bytes clpad_bytes_row(uint64_t start, uint64_t width) {
    return clpad_bytes_box(start, width, 1, 0, 1, 0);
}

/* Copies what it needs of the bits; the caller frees the result's. False if memory runs out. */
bool clpad_bytes_of_bits(uint64_t start, const uint64_t *bits, uint64_t word_count, unsigned shift, clpad_bytes *bytes);

clpad_span clpad_bytes_hull(const clpad_bytes *bytes);

/* The first run that ends after `at`, cut off there. Empty if there is none. */
clpad_span clpad_bytes_next(const clpad_bytes *bytes, uint64_t at);

/* The first run that both have. Empty if there is none. */
clpad_span clpad_bytes_shared(const clpad_bytes *a, const clpad_bytes *b);

/* True only if `outer` has all of `inner`, but not always then. */
bool clpad_bytes_cover(const clpad_bytes *outer, const clpad_bytes *inner);

#endif
