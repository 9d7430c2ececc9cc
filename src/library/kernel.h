/* The inside of a clpad_kernel, and what the files that implement the public header offer each other.
 * Functions here expect the kernel's mutex to be held, and set clpad_error() when they fail. */
#ifndef CLPAD_LIBRARY_KERNEL_H
#define CLPAD_LIBRARY_KERNEL_H

#include "base/hash.h"
#include "cl/pool.h"
#include "library/error.h"
#include "library/source.h"

#include <clpad/clpad.h>
#include <pthread.h>

/* An ordinary argument, kept so that it can be given to whichever variant runs. */
typedef struct {
    void *value; /* NULL if it was set so */
    size_t size;
    bool is_svm;       /* the value is such a pointer */
    size_t moved_size; /* what the user asked for, if an array stands in for this local argument */
    uint64_t stamp;    /* the kernel's clock when it was set; 0 while unset */
} clpad_argument;

typedef struct clpad_variant {
    struct clpad_variant *next;
    clpad_form form;
    cl_kernel kernel;
    uint64_t stamp; /* it has every ordinary argument that was set up to this time */
} clpad_variant;

typedef struct {
    uint64_t reported;  /* the device's local memory, which bounds a block that is an argument */
    uint64_t proven;    /* what static arrays can have */
    uint64_t reserved;  /* by the driver */
    uint64_t alignment; /* of a local argument */
    uint64_t own;       /* the kernel's static arrays */
    uint64_t local_cap, pool;
    uint64_t units;
    size_t device_group, kernel_group, item_sizes[3];
    size_t required[3]; /* the kernel's reqd_work_group_size, or zeros */
} clpad_limits;

/* A departure from automatic placement, as the tuner tries and remembers them. All zeros is none. */
typedef struct {
    clpad_array_set spill;
    uint64_t slots_per_unit;
} clpad_choice;

typedef struct clpad_tuning {
    struct clpad_tuning *next;
    clpad_key situation;
    clpad_choice choice;
} clpad_tuning;

/* Everything that is decided for one group size and one set of counts. */
typedef struct {
    size_t group_size;
    clpad_layout layout;
    uint64_t local_limit, slots, lanes, pool_bytes;
    uint64_t open_slots; /* the rest are spares (slots.cl) */
    clpad_variant *variant;
    bool tuned;
} clpad_placement;

/* What a kernel of a compiled file has besides. */
typedef struct {
    clpad_manifest manifest;
    clpad_value *values; /* of the manifest's definitions; like the next two, as of the latest sizing */
    clpad_ndrange range;
    uint64_t counts[CLPAD_MOST_ARRAYS];      /* without padding */
    clpad_array_set ties[CLPAD_MOST_ARRAYS]; /* each array with those that must be in the same place */
    clpad_array_set pinned;
    const clpad_sized_array *culprit; /* of the latest sizing, if it failed */
    bool sized;
} clpad_sizing;

struct clpad_kernel {
    pthread_mutex_t mutex;
    clpad_arena arena;
    cl_context context;
    cl_device_id device;
    clpad_source source;
    const char *build_options;
    clpad_limits limits;
    clpad_sizing *sizing; /* NULL unless the source is a compiled file */

    clpad_argument *arguments;
    size_t unset_arguments;
    uint64_t clock;
    clpad_plan_array arrays[CLPAD_MOST_ARRAYS];
    clpad_array_set counted, pinned_local, pinned_pool;

    clpad_variant *variants;
    clpad_variant *active; /* has all the ordinary arguments that are set */
    bool together;         /* the source has shown that it compiles only with its arrays in one place */
    clpad_tuning *tunings;

    /* While `bound`, the active variant is this placement's and has its arguments: a launch need only enqueue. */
    clpad_placement placement;
    bool bound;
    struct {
        size_t global[3], local[3];
        bool valid;
    } picked; /* for the last launch that had no local size */

    clpad_pool *pool;
    clpad_lease *lease; /* kept from launch to launch on one in-order queue, which spares each an event */
    cl_command_queue lease_queue;
    cl_uint ticket;
};

typedef struct {
    cl_uint dimensions;
    const size_t *offset, *global, *local;
    cl_command_queue queue; /* for sizes that must be read, after these events; NULL for one of the library's own */
    cl_uint wait_count;
    const cl_event *waits;
} clpad_launch_sizes;

typedef struct {
    clpad_outside outside;
    const clpad_kernel *k;
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event *waits;
    size_t parameter, start, length; /* of the window */
    char window[512];
} clpad_reading;

/* kernel.c */
cl_int clpad_find_array(const clpad_kernel *k, const char *name, size_t *index);
clpad_array_set clpad_all_arrays(const clpad_kernel *k);
cl_int clpad_check_group_size(const clpad_kernel *k, size_t group_size);

/* These arrays and all that are tied to them. */
clpad_array_set clpad_with_ties(const clpad_kernel *k, clpad_array_set arrays);

/* arguments.c */
cl_int clpad_store_argument(clpad_kernel *k, cl_uint index, size_t size, const void *value, bool is_svm);
cl_int clpad_pass_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value, bool is_svm);

/* svm.c */
cl_int clpad_pass_svm(cl_kernel kernel, cl_uint index, const void *pointer);
cl_int clpad_read_svm(cl_command_queue queue, void *to, const void *from, size_t size, cl_uint wait_count,
                      const cl_event *waits);

/* outside.c */
void clpad_start_reading(clpad_reading *reading, const clpad_kernel *k, const clpad_launch_sizes *range);

/* compiled.c */
cl_int clpad_describe_compiled(clpad_kernel *k, const char *name);

/* Sets every count from its formula. The range needs a local size only if a formula does. */
cl_int clpad_size_arrays(clpad_kernel *k, const clpad_launch_sizes *range);

/* The same for a query that has only a group's size. Does nothing to other kernels. */
cl_int clpad_size_for_group(clpad_kernel *k, size_t group_size);

/* For a form's `constants`, and for the caller to free. NULL if the launch is to use the general form. */
char *clpad_constants_for(const clpad_kernel *k, const clpad_placement *placement);

/* variant.c */
cl_int clpad_describe(clpad_kernel *k, const char *name);
cl_int clpad_get_variant(clpad_kernel *k, const clpad_form *form, clpad_variant **variant);
cl_int clpad_activate(clpad_kernel *k, clpad_variant *variant);
uint64_t clpad_static_local_bytes(const clpad_kernel *k, const clpad_variant *variant);

/* placement.c */

/* Fails if a count outside `excused`, or the size of a local argument, is unset. */
cl_int clpad_make_request(const clpad_kernel *k, size_t group_size, clpad_array_set excused,
                          clpad_plan_request *request);

/* Identifies all that a placement depends on and that can change in a kernel's life. */
clpad_key clpad_situation(const clpad_plan_request *request);

/* Decides, and compiles if need be. A NULL `choice` takes the tuner's, if it has one. */
cl_int clpad_decide(clpad_kernel *k, size_t group_size, const clpad_choice *choice, clpad_placement *placement);

/* table.c */
uint64_t clpad_other_local_bytes(const clpad_signature *s, const clpad_layout *layout);
void clpad_write_table(clpad_text *out, const clpad_kernel *k, const clpad_plan_request *r, const clpad_layout *layout,
                       uint64_t slots);

/* Fails with the numbers of a request that does not fit. */
cl_int clpad_fail_to_fit(const clpad_kernel *k, const clpad_plan_request *request);

/* fit.c: the largest group up to `most` whose arrays all stay in local memory, or 0. */
size_t clpad_largest_local_group(const clpad_plan_request *request, size_t most);

/* launch.c */

/* Checks the range and the arguments, gives the range a local size if it has none, and tells the group's size. */
cl_int clpad_prepare_range(clpad_kernel *k, clpad_launch_sizes *range, size_t *group_size);
cl_int clpad_bind(clpad_kernel *k, const clpad_placement *placement);

/* Launches the placement that is bound. */
cl_int clpad_launch(clpad_kernel *k, cl_command_queue queue, const clpad_launch_sizes *range, cl_uint wait_count,
                    const cl_event *waits, cl_event *event);

/* Gives up the kept lease, and its buffer unless `reusable`. */
void clpad_end_lease(clpad_kernel *k, bool reusable);

#endif
