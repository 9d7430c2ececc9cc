/* The application's programs, and for each device what its code was made from. */
#ifndef CLPAD_LAYER_STATE_PROGRAM_H
#define CLPAD_LAYER_STATE_PROGRAM_H

#include "layer/state/context.h"
#include "layer/state/source.h"

/* Where twins keep the variables of one build: launch/homes.h. */
typedef struct clpad_home {
    struct clpad_home *next;
    cl_device_id device;
    uint64_t build;
    cl_mem buffer;  /* NULL if the application's program keeps them */
    char *obstacle; /* the kernel that is the reason for that; may be NULL */
} clpad_home;

typedef struct clpad_program_record {
    clpad_tracked tracked;
    cl_program handle;
    clpad_context_record *context;
    bool has_text;              /* made by clCreateProgramWithSource */
    bool is_guests;             /* made by the layer for its own ends, through the hooks */
    bool unjudged;              /* a build was still going on when its call returned */
    struct clpad_build *builds; /* newest first */
    clpad_home *homes;
    size_t *binary_sizes; /* what the application was last told, by device; may be NULL */

    /* A program that an observer has built itself is only a face. Its kernels come from the stand-in, if it has one. */
    struct clpad_lowered *lowered; /* not NULL in a face; dynamic/lowered.h */
    cl_program stand_in;
    unsigned kernel_count; /* that have it as their face */
} clpad_program_record;

/* With a new reference, and made if need be, as for a program that an extension has made. NULL if memory runs out. */
clpad_program_record *clpad_program_hold(cl_program handle);

/* Whether it is a face. `actual` gets the program that the driver should be given for it. */
bool clpad_program_is_face(cl_program handle, cl_program *actual);

/* Notes a build for these devices, or for all. With a NULL `source`, or if this fails, all builds are forgotten: an
 * older source must never pass for the new code. */
void clpad_program_add_builds(clpad_program_record *program, cl_uint count, const cl_device_id *devices,
                              clpad_build_source *source);

/* Removes the builds that those from `source` replace if it has `succeeded`, and else those from `source`. */
void clpad_program_settle(clpad_program_record *program, const clpad_build_source *source, bool succeeded);

/* A new reference to the source of the build for `device`, or for any if that is NULL. NULL if there is none. */
clpad_build_source *clpad_program_source(const clpad_program_record *program, cl_device_id device);

/* The same for programs with equal latest builds, and zeros for those with none. Needs the records' lock. */
clpad_key clpad_program_key(const clpad_program_record *program);

/* Whether it was built, but only for other devices. */
bool clpad_program_lacks_device(const clpad_program_record *program, cl_device_id device);

/* Tells the observers if the latest build has failed, by `error` or by its status. With a callback, it may fail after
 * its call has returned success; the second function looks again if it was still going on. */
void clpad_program_judge(clpad_program_record *program, cl_int error);
void clpad_program_judge_late(cl_program handle);

/* For an answer to CL_PROGRAM_BINARY_SIZES or CL_PROGRAM_BINARIES, so that the binaries lead back to their source. */
void clpad_program_note_binaries(clpad_program_record *program, cl_program_info what, const void *answer, size_t size);

#endif
