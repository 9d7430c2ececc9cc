/* What the layer knows of the application's contexts, programs and kernels. A record holds no OpenCL reference of
 * its own. It counts the application's, and its children, and leaves its table before the driver can reuse the handle.
 *
 * One lock guards the tables, the counts, builds and SVM. It is never held across a call to the driver. */
#ifndef CLPAD_LAYER_OBJECTS_H
#define CLPAD_LAYER_OBJECTS_H

#include "layer/source.h"

#include "checks/twin.h"

#include <pthread.h>

void clpad_objects_lock(void);
void clpad_objects_unlock(void);

typedef struct {
    uint64_t address, size;
} clpad_allocation;

typedef struct clpad_context_record {
    cl_context handle;
    unsigned references;
    unsigned owned;  /* those of them that are the application's */
    unsigned visits; /* launches under way or unharvested, and others who have entered a station */
    struct clpad_station *stations;
    clpad_allocation *allocations; /* of SVM, by address */
    size_t allocation_count, allocation_capacity;
} clpad_context_record;

/* Adds a reference, making the record if need be. NULL if memory runs out. */
clpad_context_record *clpad_context_hold(cl_context handle);
void clpad_context_drop(clpad_context_record *context);

/* The hidden objects for one device, which stay until it is left. NULL if they cannot be made. */
struct clpad_station *clpad_context_enter(clpad_context_record *context, cl_device_id device);
void clpad_context_leave(clpad_context_record *context);

/* Releases hidden objects that would show in a reference count, if no launch needs them: those that hold the
 * application's events and queues, or `everything`. They are made again on demand. */
void clpad_context_shed(cl_context handle, bool everything);

/* Where an SVM pointer lies. False if it is in no allocation of the context. */
bool clpad_svm_find(const clpad_context_record *context, const void *pointer, clpad_extent *extent);

/* A new buffer as CLPAD_EXTRA_SVM describes it, or NULL if there are no allocations or on an `error`. */
cl_mem clpad_svm_table(const clpad_context_record *context, cl_int *error);

typedef struct clpad_program_record {
    cl_program handle;
    unsigned references;
    unsigned owned; /* those of them that are the application's */
    clpad_context_record *context;
    bool has_text;                 /* made by clCreateProgramWithSource */
    bool unjudged;                 /* a build was still going on when its call returned */
    struct clpad_build *builds;    /* newest first */
    struct clpad_lowered *lowered; /* if its latest build had run-time-sized arrays */
    unsigned kernel_count;         /* that have it as their face */
    size_t *binary_sizes;          /* what the application was last told, by device; may be NULL */
} clpad_program_record;

clpad_program_record *clpad_program_hold(cl_program handle);
clpad_program_record *clpad_program_find(cl_program handle); /* likewise, but only if it has a record */
void clpad_program_drop(clpad_program_record *program);

/* A new reference to the source of the build for `device`, or for any if that is NULL. NULL if there is none. */
clpad_build_source *clpad_program_source(const clpad_program_record *program, cl_device_id device);

/* Whether it was built, but only for other devices. */
bool clpad_program_lacks_device(const clpad_program_record *program, cl_device_id device);

/* Reports the failure of a build that ran in the background, if it has failed by now. */
void clpad_program_judge_late(cl_program handle);

typedef struct {
    enum { CLPAD_UNSET, CLPAD_BYTES, CLPAD_NO_BYTES, CLPAD_SVM, CLPAD_FOREIGN } form;
    size_t size;
    void *bytes; /* a copy of the value, or of the SVM pointer */
    size_t capacity;
} clpad_argument_record;

/* What clSetKernelExecInfo was given. */
typedef struct clpad_exec_info {
    struct clpad_exec_info *next;
    cl_kernel_exec_info name;
    size_t size;
    _Alignas(void *) char value[];
} clpad_exec_info;

typedef struct {
    cl_kernel handle;
    unsigned references;
    clpad_program_record *program;
    char *name;
    clpad_program_record *face; /* the application's program, retained, if that has run-time-sized arrays */
    bool wanted;                /* the user's options select it */
    bool drops_faults;          /* unless --no-drop names it */
    bool probe;                 /* libclpad's own, which tries limits on purpose */
    pthread_mutex_t mutex;      /* guards the rest; taken before a subject's */
    bool forgotten;             /* memory ran out, so what follows is incomplete */
    clpad_exec_info *exec_infos;
    cl_uint argument_count;
    clpad_argument_record arguments[];
} clpad_kernel_record;

/* Adds a reference. NULL for a kernel that has no record. */
clpad_kernel_record *clpad_kernel_hold(cl_kernel handle);
void clpad_kernel_drop(clpad_kernel_record *kernel);

/* For a new kernel of a stand-in (layer/lowered.h). */
void clpad_kernel_set_face(clpad_kernel_record *kernel, cl_program face);

/* Notes that an extension has set an argument to something that the layer cannot pass on. */
void clpad_kernel_set_foreign(cl_kernel handle, cl_uint index);

/* How many programs and kernels the application has. */
extern atomic_size_t clpad_live_objects;

#endif
