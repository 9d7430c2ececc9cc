/* All that the layer keeps for one device in one context: its limits, and the hidden objects. */
#ifndef CLPAD_LAYER_LAUNCH_DEVICE_STATE_H
#define CLPAD_LAYER_LAUNCH_DEVICE_STATE_H

#include "layer/next.h"

#include "base/hash.h"
#include "base/map.h"
#include "cl/driver.h"
#include "cl/pool.h"

#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>

typedef enum { CLPAD_LEDGER_POOL, CLPAD_SCRATCH_POOL, CLPAD_STAMP_POOL, CLPAD_POOL_COUNT } clpad_pool_use;

typedef struct clpad_device_state {
    struct clpad_device_state *next;
    struct clpad_device_state *next_open; /* of any context */
    struct clpad_hidden *owner;
    cl_context context;
    cl_device_id device;
    cl_command_queue queue; /* hidden; nothing on it ever waits for the application */
    uint64_t local_size;    /* the device's own, whatever --local-mem-size says */
    uint64_t constant_size, constant_count;
    uint64_t largest_buffer, compute_units;
    size_t largest_group, largest_sizes[3];
    unsigned address_bits;
    clpad_driver driver;
    bool takes_uneven_groups, has_long_atomics;
    atomic_bool has_met_maps; /* some launch has had a buffer with unwritten bytes */
    atomic_bool has_sought_bells;
    atomic_bool has_stale_catalogs; /* the driver's cache has lost a twin that one of them lists */
    _Atomic uint64_t foreseen;      /* the serial of the last kernel that foresight.c has looked at */
    void *suggest_local_size;       /* clGetKernelSuggestedLocalWorkSizeKHR, or NULL */

    pthread_mutex_t mutex; /* guards the rest, briefly */
    struct clpad_log *free_logs[2];
    struct clpad_bells *bells; /* NULL if there are none */
    struct {
        clpad_key source;
        json_t *units; /* with what the driver makes of them; or NULL */
    } recent;
    clpad_pool *pools[CLPAD_POOL_COUNT];
    clpad_map kernels;
    struct clpad_checked_kernel *kernel_list;
    uint64_t clock;
} clpad_device_state;

clpad_device_state *clpad_device_state_open(cl_context context, cl_device_id device);

/* Its checked kernels and logs must be gone. */
void clpad_device_state_close(clpad_device_state *state);

/* NULL if memory runs out. */
clpad_pool *clpad_device_state_pool(clpad_device_state *state, clpad_pool_use use);

/* Memory is short: gives the shadows of global memory back to the drivers, after a wait for the launches that use them.
 * Returns whether there were any. */
bool clpad_device_states_yield(void);

#endif
