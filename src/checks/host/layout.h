/* What a twin and the host agree on for this check. This file is both C and OpenCL C. */
#ifndef __CK_HOST_LAYOUT_H
#define __CK_HOST_LAYOUT_H

/* The rest of a record's key: fault << __CK_FAULT_SHIFT | argument of a builtin << __CK_WHICH_SHIFT | site. */
enum { __CK_FORBIDDEN, __CK_OUTSIDE_IMAGE, __CK_WRONG_FORMAT, __CK_WRONG_SAMPLER, __CK_UNWAITED, __CK_UNEVEN };
enum { __CK_FAULT_SHIFT = 24, __CK_WHICH_SHIFT = 21 };

enum { __CK_READING = 1, __CK_WRITING = 2 };

/* What an image's channels hold, and what a sampler does. The words IMAGES and SAMPLERS have each argument's, in order
 * from the lowest bits. Where the host does not know, it says __CK_ANY_CHANNELS and __CK_CLAMPS. */
enum { __CK_ANY_CHANNELS, __CK_FLOATS, __CK_INTS, __CK_UINTS, __CK_IMAGE_BITS = 2 };
enum { __CK_NORMALIZES = 1, __CK_FILTERS = 2, __CK_CLAMPS = 4, __CK_REPEATS = 8, __CK_SAMPLER_BITS = 4 };

/* A launch is *watched* if the host must know which bytes it touches. Its log then ends with an entry for each
 * argument, then their fences, then their maps. Places are counted in bytes from the first entry. */
typedef struct {
    __ck_u64 maps[2]; /* the places of a bit for each 1 << `shift` bytes, read and written; 0 for none */
    __ck_u64 shift;
    __ck_u64 fences, fence_count;
    __ck_u64 pixel, row, slice; /* the bytes that an image's are taken to have */
} __ck_entry;

/* Rows of bytes that the launch must not read, or not write. `start` counts from the argument's, and may be negative.
 */
typedef struct {
    __ck_u64 forbids, reason;
    __ck_u64 start, width, rows, row_pitch, slices, slice_pitch;
} __ck_fence;

enum { __CK_IS_READ_ONLY, __CK_IS_WRITE_ONLY, __CK_MAPPED_TO_READ, __CK_MAPPED_TO_WRITE };

#endif
