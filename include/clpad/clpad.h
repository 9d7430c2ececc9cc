/* libclpad: typed work-group arrays for OpenCL 1.2 and later. They are sized at run time, always aligned, and placed
 * in local memory when they fit and in a bounded pool of global memory when they do not.
 *
 * The kernel declares its arrays after its ordinary parameters, and has its body between two macros:
 *
 *     __kernel void blur(__global float *out, CLPAD_SHARED(float, tile), CLPAD_PER_ITEM(int, stack)) {
 *         CLPAD_BEGIN(blur);
 *         tile[get_local_id(0)] = 0;
 *         CLPAD_AT(stack, CLPAD_COUNT(stack) - 1) = 0;
 *         CLPAD_END;
 *     }
 *
 * The host gives element counts:
 *
 *     clpad_create(context, device, source, "blur", NULL, &kernel);
 *     clpad_set_arg(kernel, 0, sizeof out, &out);
 *     clpad_set_count(kernel, "tile", 130);
 *     clpad_set_count(kernel, "stack", depth);
 *     clpad_enqueue(queue, kernel, 1, NULL, &global_size, &local_size, 0, NULL, NULL);
 *
 * In OpenCL C, with nothing to include:
 *
 *     CLPAD_SHARED(T, name)    Kernel parameter: one array for each work-group. `name` is a plain pointer to T.
 *     CLPAD_PER_ITEM(T, name)  Kernel parameter: one array for each work-item, reached only through CLPAD_AT.
 *     CLPAD_BEGIN(kernel);     The first statement of a kernel that has such parameters.
 *     CLPAD_END;               Its last statement.
 *     CLPAD_AT(name, i)        Element i of a per-item array, as an lvalue.
 *     CLPAD_COUNT(name)        The count that the host set, as a uint.
 *     CLPAD_SPACE(name)        The array's address space, for pointers into it: `CLPAD_SPACE(tile) float *row`.
 *     CLPAD_ITEMS(T, name)     Parameter of a helper function that takes the per-item array `name`...
 *     CLPAD_PASS(name)         ...and the argument for it.
 *
 * T is a scalar, a vector, or a struct or typedef of the source's own. A kernel has up to 64 arrays, which start out
 * with any contents, as local memory does. Barriers and atomics work in every placement, and `return;` is allowed
 * anywhere. Names that start with clpad_ or CLPAD_ belong to the library.
 *
 * Compiled files. The source may instead be the output of `clpad compile`, for a kernel that simply declares
 * `__local float tile[get_local_size(0)];` or `int stack[depth];`. Such a file carries each array's size as a formula,
 * so the host sets arguments and no counts. Calls that take a group size work the formulas out for the latest launch
 * if its groups had that size, and otherwise for one group in one dimension.
 *
 * Failure. Functions return CL_SUCCESS or an OpenCL error code, and then clpad_error() says why. Besides the codes
 * listed with each, they may pass on the driver's, or return CL_OUT_OF_HOST_MEMORY, or CL_INVALID_VALUE for a NULL that
 * is not allowed. The library never prints or exits.
 *
 * Threads. Any function may be called from any thread. Calls on one kernel take turns, but a kernel has one set of
 * arguments and counts, so threads that need different ones should each create their own. */
#ifndef CLPAD_CLPAD_H
#define CLPAD_CLPAD_H

#include <CL/cl.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(__GNUC__)
#define CLPAD_API __attribute__((visibility("default")))
#else
#define CLPAD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* One kernel of one source on one device, with its arguments, counts, compiled variants and pool. */
typedef struct clpad_kernel clpad_kernel;

/* Zero or NULL is the default for every field. */
typedef struct clpad_options {
    const char *build_options; /* as for clBuildProgram */
    const char *file_name;     /* what build logs call the source */
    size_t local_limit;        /* the most local memory, in bytes, that a group may take in all */
    size_t pool_limit;         /* the most bytes in a pool; by default an eighth of the device's memory */
    bool no_probe;             /* run no test kernels, and stay within the local memory that the device reports */
    size_t reserved[8];        /* must be zero */
} clpad_options;

typedef enum clpad_place {
    CLPAD_AUTO,  /* local memory if it fits, else the pool */
    CLPAD_LOCAL, /* local memory */
    CLPAD_POOL   /* a slot of global memory that a group holds while it runs */
} clpad_place;

/* The message of the calling thread's latest failure; never NULL. Valid until that thread calls the library again. */
CLPAD_API const char *clpad_error(void);

/* Compiles the kernel `name` of `source`. `options` may be NULL. Strings are copied, and the context is retained.
 * The first call for a device and driver also probes the device, which can take seconds, and keeps the answers under
 * $CLPAD_CACHE_DIR, $XDG_CACHE_HOME/clpad or ~/.cache/clpad. On failure *kernel is NULL.
 *   CL_BUILD_PROGRAM_FAILURE      the message has the build log, with the source's own line numbers
 *   CL_INVALID_KERNEL_NAME        the source has no such kernel
 *   CL_INVALID_KERNEL_DEFINITION  its arrays are not declared as above, or a compiled file is damaged or too new */
CLPAD_API cl_int clpad_create(cl_context context, cl_device_id device, const char *source, const char *name,
                              const clpad_options *options, clpad_kernel **kernel);

/* Frees the kernel, which no other thread may be using. Launches in flight run to their end. Takes NULL. */
CLPAD_API void clpad_release(clpad_kernel *kernel);

/* Sets an ordinary argument, exactly as clSetKernelArg does, `__local` ones included. The value is copied and
 * objects are not retained. After a failure the argument is unset. */
CLPAD_API cl_int clpad_set_arg(clpad_kernel *kernel, cl_uint index, size_t size, const void *value);

/* The same for a pointer into shared virtual memory, as clSetKernelArgSVMPointer does.
 *   CL_INVALID_OPERATION  the loader or the device has no such memory */
CLPAD_API cl_int clpad_set_arg_svm(clpad_kernel *kernel, cl_uint index, const void *pointer);

/* Sets an array's number of elements, for each group or for each work-item as it was declared. It may be 0, and holds
 * for later launches. After a failure the count is unset.
 *   CL_INVALID_VALUE        the kernel has no such array
 *   CL_INVALID_OPERATION    the source is a compiled file
 *   CL_INVALID_BUFFER_SIZE  the array would take 2 GiB or more */
CLPAD_API cl_int clpad_set_count(clpad_kernel *kernel, const char *array, size_t count);

/* Pins an array to a place, or frees it with CLPAD_AUTO. A NULL `array` stands for all of them.
 *   CL_INVALID_VALUE  no such array or place */
CLPAD_API cl_int clpad_set_place(clpad_kernel *kernel, const char *array, clpad_place place);

/* Launches, exactly as clEnqueueNDRangeKernel does, on any queue of the kernel's device. It waits for the device only
 * if a compiled file takes a size from constant memory, which it reads once the launch could start. It compiles when a
 * placement, or with per-item arrays a group size, is first needed, and for a compiled file's first four sets of sizes.
 * If `local_size` is NULL, it takes the kernel's required size or picks one. Launches that may overlap get separate
 * pools. A launch that uses the pool retains its queue until the kernel moves to another or is released. Nothing is
 * enqueued on failure.
 *   CL_INVALID_KERNEL_ARGS    an argument or a count is unset
 *   CL_INVALID_BUFFER_SIZE    the arrays of one group would take 2 GiB or more, or a formula gives no size
 *   CL_OUT_OF_RESOURCES       the arrays fit nowhere that they may go; the message has the numbers
 *   CL_BUILD_PROGRAM_FAILURE  the source does not compile with an array in the pool */
CLPAD_API cl_int clpad_enqueue(cl_command_queue queue, clpad_kernel *kernel, cl_uint dimensions,
                               const size_t *global_offset, const size_t *global_size, const size_t *local_size,
                               cl_uint wait_count, const cl_event *wait_list, cl_event *event);

/* Times this launch with several placements and pool sizes, and uses the fastest whenever the counts, pins and group
 * size are as now. It finishes `queue`, runs on copies of the buffers, and returns when done. The choice is also kept
 * on disk, so the same call in a later process returns at once. Fails as clpad_enqueue does, or with
 *   CL_INVALID_OPERATION  the kernel can write to an image, or has a pipe or an SVM pointer, which are not copied */
CLPAD_API cl_int clpad_tune(cl_command_queue queue, clpad_kernel *kernel, cl_uint dimensions,
                            const size_t *global_offset, const size_t *global_size, const size_t *local_size);

typedef struct clpad_array_plan {
    const char *name, *type;
    bool per_item;
    clpad_place place; /* CLPAD_LOCAL or CLPAD_POOL */
    size_t count, element_size, alignment;
    size_t offset, size; /* in bytes, for a whole group, within the local block or the slot */
} clpad_array_plan;

typedef struct clpad_plan {
    const char *table;              /* all of the below as lines of text */
    const clpad_array_plan *arrays; /* in the order of their declarations */
    size_t array_count;
    size_t local_total; /* bytes of local memory for a group: these arrays and `local_other` */
    size_t local_other; /* the kernel's own arrays and arguments, the driver's share, and padding */
    size_t local_limit;
    size_t slots, slot_size; /* groups that can hold a slot at once, and the bytes of one; 0 if nothing spills */
    size_t pool_total, pool_limit;
    bool tuned;
} clpad_plan;

/* What a launch would do now with `group_size` work-items in a group. Counts and `__local` arguments must be set.
 * The caller frees *plan with clpad_free_plan; it may outlive the kernel. Compiles and fails as clpad_enqueue does,
 * and then *plan is NULL. */
CLPAD_API cl_int clpad_get_plan(clpad_kernel *kernel, size_t group_size, clpad_plan **plan);

/* Takes NULL. */
CLPAD_API void clpad_free_plan(clpad_plan *plan);

/* The largest group, or the largest count of one array, that fits when the other sizes stay as they are set and each
 * array that is not pinned goes to `place`. Ask with CLPAD_LOCAL for the most that does not spill. The group is also
 * within the kernel's CL_KERNEL_WORK_GROUP_SIZE, and is its required size if it has one. On failure the result is 0.
 *   CL_INVALID_KERNEL_ARGS  another count, or a `__local` argument, is unset
 *   CL_INVALID_OPERATION    a count was asked of a compiled file
 *   CL_OUT_OF_RESOURCES     not even 1 fits */
CLPAD_API cl_int clpad_max_group_size(clpad_kernel *kernel, clpad_place place, size_t *group_size);
CLPAD_API cl_int clpad_max_count(clpad_kernel *kernel, const char *array, size_t group_size, clpad_place place,
                                 size_t *count);

#ifdef __cplusplus
}
#endif

#endif
