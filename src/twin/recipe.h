/* The host's side of a checked twin: what the front end said about a kernel, the extra arguments that a launch
 * of its twin needs, and the meaning of the log that comes back. No OpenCL calls; a recipe never changes once
 * read, so threads may share it. docs/internals.md has the request that the front end answers with a recipe. */
#ifndef CLPAD_TWIN_RECIPE_H
#define CLPAD_TWIN_RECIPE_H

#include "base/arena.h"
#include "base/text.h"
#include "report/finding.h"

#include <jansson.h>
#include <stdbool.h>

typedef enum {
    CLPAD_SPACE_NONE, /* an argument that is no pointer: a value, an image, a sampler */
    CLPAD_SPACE_GLOBAL,
    CLPAD_SPACE_LOCAL,
    CLPAD_SPACE_CONSTANT,
    CLPAD_SPACE_PRIVATE,
} clpad_space;

/* A kernel argument, a variable, or an array that libclpad carved from one of those. */
typedef struct {
    const char *name;
    const char *type; /* as declared */
    clpad_space space;
    uint64_t size;         /* of a variable; 0 for a pointer argument and a carved array */
    uint64_t element_size; /* as declared; 0 for void */
    unsigned align;        /* what the declaration promises */
    size_t file;
    unsigned line;
    bool carved;
    bool per_item, interleaved; /* of a carved array: each work-item has its own; their elements alternate */
    unsigned granule;           /* bytes for each cell of shadow memory; 0 if it has none */
} clpad_object;

/* Where source came from: a file on disk if `path` is set, else the request's unit or one of that unit's headers. */
typedef struct {
    const char *path;
    size_t unit;
    int header;           /* -1 for the unit itself */
    size_t start, length; /* of the part of that text; all of it if `length` is 0 */
} clpad_origin;

typedef struct {
    const char *source, *options;
} clpad_twin_unit;

typedef struct {
    clpad_arena arena;
    const char *kernel;
    size_t file;
    unsigned line;
    const clpad_origin *files;
    size_t file_count;
    const clpad_object *objects; /* the kernel's arguments come first, in order */
    size_t object_count, argument_count;
    /* Build one unit with clBuildProgram; compile and link several. None if `refusal` says why there is no twin.
     * The twin's kernel has the same name, and the extra arguments below after the application's. */
    const clpad_twin_unit *units;
    size_t unit_count;
    const char *refusal;
    bool follows_pointers; /* it reads pointers from memory, and so needs CLPAD_EXTRA_SVM */
    uint64_t stack_bytes;  /* that a work-item may take of a CPU thread's stack */
    const struct clpad_recipe_checks *checks;
} clpad_recipe;

/* Reads a reply that has no "error". NULL if it is malformed or memory runs out. */
clpad_recipe *clpad_recipe_read(const json_t *reply);
void clpad_recipe_free(clpad_recipe *recipe);

/* The memory behind a pointer argument: `before` bytes precede an SVM pointer in its allocation of `size` bytes.
 * Zeros for a NULL buffer and for an argument that is no pointer. */
typedef struct {
    uint64_t size, before;
    uint64_t address; /* where the host knows it; 0 where the device aligns the memory itself */
    uint64_t value;   /* of a by-value argument of up to 8 bytes, zero-extended */
} clpad_extent;

typedef struct {
    const clpad_extent *arguments;
    size_t local_size[3]; /* zeros if the driver chooses; 1 in unused dimensions otherwise */
    size_t global_size[3], global_offset[3];
    uint64_t group_count; /* at most this many groups: the number of work-items if the driver chooses */
    uint64_t local_room;  /* local memory that one more argument could have, beside all that the kernel uses */
    uint64_t slots;       /* how many groups the device can run at once */
    uint64_t number;      /* of this launch among the kernel's, from 1 */
    bool general;         /* ask for the variant that serves any local size */
} clpad_launch_facts;

/* The twin's extra arguments, in order. */
typedef enum {
    CLPAD_EXTRA_LOG,     /* a buffer of `log_bytes`, all zeros, for this launch alone */
    CLPAD_EXTRA_WORDS,   /* `words`, by value */
    CLPAD_EXTRA_SVM,     /* NULL, or a buffer of ulongs: a count, then the address and size of each SVM allocation */
    CLPAD_EXTRA_LEDGER,  /* `ledger_bytes` of zeros for this launch alone, which it leaves as zeros; NULL if 0 */
    CLPAD_EXTRA_SCRATCH, /* `scratch_bytes` of anything for this launch alone; NULL if 0 */
    CLPAD_EXTRA_SHADOW,  /* `shadow_bytes` of local memory; the twin has no such argument if that is 0 */
} clpad_extra;

enum { CLPAD_LOG_BYTES = 1 << 16, CLPAD_MAX_WORDS = 512, CLPAD_VARIANT_SIZE = 320 };

typedef struct {
    char variant[CLPAD_VARIANT_SIZE]; /* build options to add to each unit's; launches that agree share a twin */
    uint64_t words[CLPAD_MAX_WORDS];
    size_t word_count;
    uint64_t log_bytes; /* CLPAD_LOG_BYTES, or more if the launch is traced */
    uint64_t ledger_bytes, scratch_bytes, shadow_bytes;
} clpad_binding;

/* Works out a launch of the twin. Returns NULL, or the reason why this launch cannot be checked. */
const char *clpad_recipe_bind(const clpad_recipe *recipe, const clpad_launch_facts *facts, clpad_binding *binding);

/* Appends the detail of a CLPAD_KIND_KERNEL entry and returns the bytes of local memory. `arguments` may be NULL. */
uint64_t clpad_recipe_lay_out(const clpad_recipe *recipe, const clpad_extent *arguments, clpad_text *table);

/* Reports the findings in a log. A log whose first 32-bit word is zero has none, and can be used again.
 * `file_names` has a name for each of the recipe's files.
 * Returns NULL, or the reason why the launch must count as unchecked all the same. */
const char *clpad_recipe_decode(const clpad_recipe *recipe, const void *log, size_t log_bytes,
                                const char *const *file_names, void (*report)(void *user, const clpad_finding *finding),
                                void *user);

#endif
