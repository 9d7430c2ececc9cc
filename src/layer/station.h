/* A station is all that the layer keeps for one device in one context: its limits, and the hidden objects. */
#ifndef CLPAD_LAYER_STATION_H
#define CLPAD_LAYER_STATION_H

#include "layer/objects.h"

#include "base/map.h"
#include "cl/driver.h"
#include "cl/pool.h"

typedef enum { CLPAD_LEDGER_POOL, CLPAD_SCRATCH_POOL } clpad_pool_use;

typedef struct clpad_station {
    struct clpad_station *next;
    clpad_context_record *context;
    cl_device_id device;
    cl_command_queue queue; /* hidden; nothing on it ever waits for the application */
    uint64_t local_size;    /* the device's own, whatever --local-mem-size says */
    size_t largest_group, largest_sizes[3];
    unsigned address_bits;
    clpad_driver driver;
    bool takes_uneven_groups;
    void *suggest_local_size; /* clGetKernelSuggestedLocalWorkSizeKHR, or NULL */

    pthread_mutex_t mutex; /* guards the rest, briefly */
    struct clpad_log *free_logs;
    clpad_pool *pools[2];
    clpad_map subjects;
    struct clpad_subject *subject_list;
    uint64_t clock;
} clpad_station;

clpad_station *clpad_station_open(clpad_context_record *context, cl_device_id device);
void clpad_station_close(clpad_station *station);

/* NULL if memory runs out. */
clpad_pool *clpad_station_pool(clpad_station *station, clpad_pool_use use);

#endif
