/* The manifest: the comment at the top of a compiled file that describes its kernels and the sizes of their arrays.
 * docs/dynamic-arrays.md has the format. Reading it needs no device, and takes any bytes. */
#ifndef CLPAD_LIBRARY_PLAN_MANIFEST_H
#define CLPAD_LIBRARY_PLAN_MANIFEST_H

#include "base/arena.h"
#include "base/text.h"
#include "library/plan/formula.h"

#define CLPAD_MANIFEST_MARK "// clpad compiled file, format "

enum { CLPAD_MANIFEST_VERSION = 2 };

typedef enum {
    CLPAD_STORAGE_SHARED,
    CLPAD_STORAGE_INTERLEAVED, /* per item, and reached through CLPAD_AT */
    CLPAD_STORAGE_CONTIGUOUS,  /* per item, and reached through plain pointers */
} clpad_storage;

extern const char *const clpad_storage_names[3];

typedef enum {
    CLPAD_PARAMETER_VALUE, /* or an image that is only read */
    CLPAD_PARAMETER_BUFFER,
    CLPAD_PARAMETER_LOCAL,
    CLPAD_PARAMETER_OPAQUE, /* an image or pipe that the kernel can change */
    CLPAD_PARAMETER_MOVED,  /* a local argument whose memory is one of the arrays */
} clpad_parameter_kind;

typedef struct {
    const char *name;
    clpad_parameter_kind kind;
} clpad_parameter;

/* A named value: a formula, or else a number within an argument, or the size of a moved one. */
typedef struct {
    const char *formula;
    clpad_scalar type;
    size_t parameter, offset;
} clpad_definition;

typedef struct {
    const char *name, *type, *file;
    const char *lengths; /* "[formula][formula]" */
    clpad_storage storage;
    uint64_t element_size, alignment, line;
    size_t beside; /* the first array that must be in the same place; it may be this one */
    bool pinned;   /* to local memory */
} clpad_sized_array;

/* One kernel. The names of parameters, values and arrays are identifiers, and so are safe to write into source. */
typedef struct {
    const char *name;
    uint64_t version; /* of the program, as CLPAD_KERNEL selects it; 0 for a kernel that was not rewritten */
    clpad_parameter *parameters;
    const char **names; /* of the definitions */
    clpad_definition *definitions;
    clpad_sized_array *arrays;
    size_t parameter_count, definition_count, array_count;
    bool uses_local_size, uses_outside;
    bool allows_empty;        /* since format 2 */
    uint64_t own_local_bytes; /* of the variables that stay in local memory; 0 in format 1 */
} clpad_manifest;

bool clpad_is_compiled(const char *source);

typedef enum {
    CLPAD_MANIFEST_READ,
    CLPAD_MANIFEST_NO_KERNEL,
    CLPAD_MANIFEST_BAD,
    CLPAD_MANIFEST_NO_MEMORY
} clpad_manifest_status;

/* Reads what a compiled file says of one kernel, into memory of the arena's. Appends the reason for a failure. */
clpad_manifest_status clpad_manifest_read(const char *source, const char *kernel, clpad_arena *arena,
                                          clpad_manifest *manifest, clpad_text *trouble);

/* Gives each array its number of elements: the most that any device may get. `values` has room for all definitions, and
 * holds those that are no formulas. Returns NULL; or the array that has no size, and appends the reason. */
const clpad_sized_array *clpad_manifest_size(const clpad_manifest *manifest, const clpad_ndrange *range,
                                             clpad_outside *outside, clpad_value *values, uint64_t *counts,
                                             clpad_text *trouble);

bool clpad_is_name(const char *text);

/* A string literal of C, in which any byte but plain ASCII is an octal escape. Reading gives NULL if it is malformed.
 */
void clpad_write_quoted(clpad_text *out, const char *string);
char *clpad_read_quoted(clpad_arena *arena, const char **at);

#endif
