/* The plan of a twin: what the front end says about one kernel, and the host needs to launch its twin and to read
 * the log. It never changes once read, so threads may share it. */
#ifndef CLPAD_PROTOCOL_TWIN_PLAN_H
#define CLPAD_PROTOCOL_TWIN_PLAN_H

#include "base/schema.h"
#include "protocol/checks.h"

typedef enum {
    CLPAD_SPACE_NONE, /* an argument that is no pointer: a value, an image, a sampler */
    CLPAD_SPACE_GLOBAL,
    CLPAD_SPACE_LOCAL,
    CLPAD_SPACE_CONSTANT,
    CLPAD_SPACE_PRIVATE,
} clpad_space;

/* What the host gives as a handle, not as its bytes. */
typedef enum { CLPAD_NOT_OPAQUE, CLPAD_AN_IMAGE, CLPAD_A_SAMPLER, CLPAD_OTHER_OPAQUE } clpad_opaque;

typedef enum { CLPAD_NO_NUMBER, CLPAD_AN_INT, CLPAD_A_UINT, CLPAD_A_FLOAT } clpad_number_kind;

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
    clpad_opaque opaque;
    clpad_number_kind number; /* of a value or an element; for a vector, of each of its lanes */
    unsigned lane_bytes, lanes;
    const char *layout; /* of a struct that is passed by value, a line for each member; else NULL */
    bool carved;
    bool per_item, interleaved; /* of a carved array: each work-item has its own; their elements alternate */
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

/* A kernel that uses the variables of its program that outlast a launch. */
typedef struct {
    const char *kernel;
} clpad_resident;

typedef enum { A_READ, A_WRITE, A_UPDATE, A_ATOMIC_READ, A_ATOMIC_WRITE, A_ATOMIC_UPDATE, A_CONTROL } clpad_access;

/* A place that a record can name: an access, or as A_CONTROL a barrier, a branch or the use of an image. */
typedef struct {
    size_t file;
    unsigned line;
    clpad_access access;
    uint64_t bytes;
    unsigned align;
    const char *name; /* the builtin that makes the access, or the keyword of a branch; else empty */
    const char *type; /* one with the alignment that the access needs */
    unsigned helper;  /* 1 + the number of the function that it is in, or 0 for the kernel */
} clpad_site;

typedef struct {
    const char *kernel;
    size_t file;
    unsigned line;
    const clpad_origin *files;
    size_t file_count;
    const clpad_object *objects; /* the kernel's arguments come first, in order */
    size_t object_count, argument_count;
    /* Build one unit with clBuildProgram; compile and link several. None if `refusal` says why there is no twin.
     * The twin's kernel has the same name, and the extra arguments of arguments.h. */
    const clpad_twin_unit *units;
    size_t unit_count;
    const char *refusal;
    const clpad_site *sites;
    size_t site_count;
    bool follows_pointers; /* it reads pointers from memory, and so needs CLPAD_EXTRA_SVM */
    bool uses_sub_groups;  /* its results may depend on their size, which the variant __CK_SUB_GROUP_SIZE can fix */
    uint64_t home_bytes;   /* of the buffer in which all twins of its program keep those variables; 0 if it uses none */
    const clpad_resident *residents;
    size_t resident_count;
    uint64_t stack_bytes; /* that a work-item may take of a CPU thread's stack */

    const void *parts[CLPAD_CHECK_COUNT]; /* each check's own, which travels under "checks" by its folder's name */
    clpad_arena arena;
} clpad_twin_plan;

extern const clpad_schema clpad_origin_schema, clpad_twin_plan_schema;

/* Whether every index in it leads somewhere. */
bool clpad_twin_plan_is_sound(const clpad_twin_plan *plan);

#endif
