/* The OpenCL C that is put around the user's source, which itself is never changed. */
#ifndef CLPAD_LIBRARY_SOURCE_H
#define CLPAD_LIBRARY_SOURCE_H

#include "library/plan/layout.h"
#include "library/signature.h"
#include "protocol/facts.h"

typedef struct {
    const char *text;
    const char *file_name; /* or NULL */
    const clpad_signature *kernels, *target;
    size_t kernel_count;
    const clpad_manifest *manifest; /* of the target, if the text is a compiled file */
    clpad_facts facts;              /* of the driver */
} clpad_source;

/* All that is fixed when a variant is compiled. Counts, offsets and the pool's size are arguments. */
typedef struct {
    clpad_array_set spilled;
    uint64_t static_bytes; /* the local block is a static array of this size; if 0, it is an argument */
    size_t stride;         /* of per-item arrays, which is the group size; if 0, the kernel works it out */
    bool others_spilled;   /* names that only the source's other kernels declare are __global too */
    bool has_spares;       /* some of the pool's slots are (slots.cl) */
    bool is_trial;         /* if it does not build, another form is tried */
    const char *constants; /* for a compiled file, definitions that fix the sizes of one launch; or NULL */
} clpad_form;

/* Both return a string for the caller to free, or NULL. The first needs only `text` and `file_name`. */
char *clpad_describing_source(const clpad_source *source);

/* After its ordinary parameters, the target kernel has these. They are packed, as drivers spend time on each.
 *     uint2 {count, offset}             for each array; if any is spilled, the last has instead
 *     uint8 {count, offset, slots, lanes, ticket, open slots}, __global pool, uint slot_bytes
 *     __local block                     if an array is local, and the block is not static */
char *clpad_variant_source(const clpad_source *source, const clpad_form *form);

/* A contiguous per-item array is padded to an odd multiple of this many elements. That keeps each item's copy aligned,
 * and neighbouring items on different banks. */
uint64_t clpad_padding_step(const clpad_sized_array *array);

/* A build log of `text`, which came from one of the above, with the user's own line numbers. For the caller to free;
 * NULL if memory runs out. */
char *clpad_users_log(const clpad_source *source, const char *text, const char *log);

#endif
