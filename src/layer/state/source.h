/* What a build was made from: all that is needed to make it again. Never changes once shared. */
#ifndef CLPAD_LAYER_STATE_SOURCE_H
#define CLPAD_LAYER_STATE_SOURCE_H

#include "layer/next.h"

#include "base/hash.h"

#include <jansson.h>
#include <stdatomic.h>

typedef struct {
    atomic_uint references;
    /* {"units": [{"source", "options", "headers"}], "directory", "link_options"}, in byte strings.
     * NULL if `gap` says why it is not known; `fix` may then say what to do. */
    json_t *record;
    const char *gap, *fix;
    int64_t built;              /* nanoseconds since 1970 */
    clpad_key key;              /* the same for equal records */
    uint64_t serial;            /* differs even then */
    _Atomic uint64_t confirmed; /* for launch/checked_kernel.c */
    atomic_bool has_ordered_plans;
} clpad_build_source;

/* Each returns a new reference, or NULL if memory runs out. */
clpad_build_source *clpad_source_compiled(cl_program program, const char *options, cl_uint header_count,
                                          const cl_program *headers, const char **header_names);
clpad_build_source *clpad_source_linked(clpad_build_source *const *parts, size_t count, const char *options);
clpad_build_source *clpad_source_unknown(const char *gap, const char *fix);

/* The source that was remembered for a binary, in this run or an earlier one, or else an unknown one. */
clpad_build_source *clpad_source_of_binary(const unsigned char *binary, size_t size);
void clpad_source_remember_binary(const clpad_build_source *source, const unsigned char *binary, size_t size);

/* Both take NULL. */
clpad_build_source *clpad_source_retain(clpad_build_source *source);
void clpad_source_release(clpad_build_source *source);

/* Whether libclpad builds this program only to learn whether it can. */
bool clpad_source_is_trial(cl_program program);

#endif
