/* The application's kernels, with a copy of their arguments to give to the twin at each launch. */
#ifndef CLPAD_LAYER_STATE_KERNEL_H
#define CLPAD_LAYER_STATE_KERNEL_H

#include "layer/state/command.h"
#include "layer/state/program.h"

#include <pthread.h>

typedef struct clpad_argument_record {
    enum { CLPAD_UNSET, CLPAD_BYTES, CLPAD_NO_BYTES, CLPAD_SVM, CLPAD_FOREIGN } form;
    size_t size;
    void *bytes; /* a copy of the value, or of the SVM pointer */
    size_t capacity;
    cl_int (*setter)(cl_kernel, cl_uint, const void *); /* the driver's own, if an extension has set that pointer */
    struct clpad_referent {
        clpad_object_kind kind;
        const void *handle; /* NULL unless the value led to memory or a sampler when it was set */
        uint64_t serial;
    } referent;
} clpad_argument_record;

/* What clSetKernelExecInfo was given. */
typedef struct clpad_exec_info {
    struct clpad_exec_info *next;
    cl_kernel_exec_info name;
    size_t size;
    _Alignas(void *) char value[];
} clpad_exec_info;

typedef struct clpad_kernel_record {
    clpad_tracked tracked;
    cl_kernel handle;
    clpad_program_record *program;
    char *name;
    clpad_program_record *face; /* the application's program, retained, if that is a face */
    bool wanted;                /* the user's options select it */
    bool drops_faults;          /* unless --no-drop names it */
    bool probe;                 /* libclpad's own, which tries limits on purpose */
    atomic_bool is_launched;
    pthread_mutex_t mutex; /* guards the rest; taken before a checked kernel's */
    bool forgotten;        /* memory ran out, so what follows is incomplete */
    clpad_exec_info *exec_infos;
    cl_uint argument_count;
    clpad_argument_record arguments[];
} clpad_kernel_record;

/* For one that has just been made from `program`, or as a copy. `face` may be NULL. False if it gets no record. */
bool clpad_kernel_track(cl_kernel handle, cl_program program, cl_program face);
bool clpad_kernel_track_clone(cl_kernel handle, clpad_kernel_record *original);

/* Notes an argument, unless the driver gave an `error`, and tells the observers. Returns that error. */
cl_int clpad_kernel_set_argument(cl_kernel handle, cl_uint index, clpad_argument_record value, cl_int error);
void clpad_kernel_set_exec_info(cl_kernel handle, cl_kernel_exec_info name, size_t size, const void *value);

/* Its value as a handle or an SVM pointer; NULL if it cannot be one. */
void *clpad_argument_pointer(const clpad_argument_record *argument);

/* Whether it has been released since the argument was set. */
bool clpad_referent_is_gone(const struct clpad_referent *referent);

/* The memory that its arguments lead to now, one range at most for each. Returns how many. */
size_t clpad_kernel_ranges(clpad_kernel_record *kernel, clpad_range *ranges);

#endif
