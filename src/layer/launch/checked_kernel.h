/* A checked kernel is one kernel of one source on one device state: its limits, its plan and its twins.
 * Equal programs share it, however often the application makes and releases them. */
#ifndef CLPAD_LAYER_LAUNCH_CHECKED_KERNEL_H
#define CLPAD_LAYER_LAUNCH_CHECKED_KERNEL_H

#include "layer/launch/catalog.h"
#include "layer/launch/inquiry.h"
#include "layer/launch/twin.h"
#include "layer/launch/verdicts.h"

#include "layer/state/kernel.h"
#include "layer/tell.h"

#include <stdatomic.h>

typedef struct clpad_checked_kernel {
    struct clpad_checked_kernel *next; /* this and the next three are guarded by the device state's mutex */
    uint64_t key, last_used;
    atomic_uint users; /* which rise from 0 only under that mutex */

    clpad_device_state *state;
    clpad_build_source *source;
    char *name;
    clpad_counters counters;

    pthread_mutex_t mutex; /* guards the rest, and the twins' arguments */
    bool prepared;
    bool shareable;        /* it read no file, which another build might have found changed */
    uint64_t static_local; /* as the driver counts it, with what it keeps for itself */
    size_t largest_group;  /* 0 if the driver does not tell */
    bool limit_is_nominal; /* it may be more than `largest_group` */
    bool knows_true_limit;
    size_t true_limit;
    size_t required[3];    /* zeros if the kernel requires no size */
    clpad_inquiry inquiry; /* ends when a twin has built; the plan is constant from then on */
    clpad_twin_plan *plan; /* NULL if not even the arguments are known */
    char *refusal;         /* why there can be no twin */
    const char *fix;
    uint64_t calls, launches; /* that launch it; and those of them that were checked */
    uint64_t twin_launches;
    uint64_t doubted_launches;    /* that had a verdict, and ran a twin since their buffers might have lost bytes */
    atomic_uint leaning_launches; /* that excused equal stores, and so left no verdict */
    atomic_bool has_faults, is_captured;
    void *memory[CLPAD_CHECK_COUNT]; /* what binding keeps between launches */
    struct clpad_boxes *boxes;
    clpad_twin *twins;
    clpad_catalog catalog;
    uint64_t text;                   /* a digest of the source as the plan has it; 0 if that rests on no assumption */
    clpad_verdicts *verdicts;        /* made before a launch that may add one; it needs no lock */
    struct clpad_portrait *portrait; /* host/portrait.h; made on demand */
    struct clpad_rehearsals *rehearsals; /* likewise, by rehearsals.c */
    _Atomic(char **) file_names;
} clpad_checked_kernel;

/* The checked kernel, prepared and locked. NULL if memory runs out. Unlock it, and release it when done with it. */
clpad_checked_kernel *clpad_checked_kernel_acquire(clpad_device_state *state, const clpad_kernel_record *kernel);
void clpad_checked_kernel_unlock(clpad_checked_kernel *checked);
void clpad_checked_kernel_retain(clpad_checked_kernel *checked);
void clpad_checked_kernel_release(clpad_checked_kernel *checked);
void clpad_checked_kernels_free(clpad_device_state *state);

/* What its registers allow, on a driver that has a `nominal_group_limit`; or 0. */
size_t clpad_checked_kernel_true_limit(clpad_checked_kernel *checked, const clpad_kernel_record *kernel);

/* Makes `largest_group` the true limit, if a group of this size needs to know. */
void clpad_checked_kernel_settle_limit(clpad_checked_kernel *checked, const clpad_kernel_record *kernel,
                                       size_t group_size);

/* Builds one of its twins, which may fail. False if that has shown that the plan was made with the wrong macros: then
 * the plan is new, all twins are gone, and the launch must be bound anew. */
bool clpad_checked_kernel_build(clpad_checked_kernel *checked, clpad_twin *twin);

/* Whether the plan is known to be of the source that the driver sees. A twin of any kernel in that source shows it. */
bool clpad_checked_kernel_is_confirmed(const clpad_checked_kernel *checked);

/* These need the lock, or a twin that has built. The names are NULL if memory runs out. */
const char *const *clpad_checked_kernel_file_names(clpad_checked_kernel *checked);

/* Where one of the plan's objects is declared, or the kernel if `object` is NULL. */
clpad_location clpad_checked_kernel_place(clpad_checked_kernel *checked, const clpad_object *object);

/* The plan's word on an argument, or NULL. */
const clpad_object *clpad_checked_kernel_argument(const clpad_checked_kernel *checked, size_t index);

#endif
