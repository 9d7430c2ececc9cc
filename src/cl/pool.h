/* Buffers of global memory, lent to one launch at a time. Thread-safe, and no call ever waits for the device.
 *
 * A new buffer is all zeros; a reused one is as its last launch left it. So keep buffers that must stay zero
 * and buffers of scratch in separate pools. */
#ifndef CLPAD_CL_POOL_H
#define CLPAD_CL_POOL_H

#include "cl/opencl.h"
#include "protocol/facts.h"

#include <stdint.h>

typedef struct clpad_pool clpad_pool;

typedef struct {
    cl_mem buffer;
    size_t size;    /* at least what was asked for */
    cl_event after; /* set only by clpad_pool_lease_ordered: if not NULL, the launch must wait for it too */
} clpad_lease;

/* NULL if memory runs out. The context must outlive the pool. */
clpad_pool *clpad_pool_create(cl_context context, cl_device_id device);

/* For a pool whose new buffers may hold anything. Call before its first lease. */
void clpad_pool_forgo_zeros(clpad_pool *pool);

/* Gives up the buffers that are not on lease, and whose launches have ended. Returns whether there were any.
 * `busy` says whether others are left whose launches have not. */
bool clpad_pool_drain(clpad_pool *pool, bool *busy);

/* Every lease must have ended; launches may still be running. Takes NULL. */
void clpad_pool_destroy(clpad_pool *pool);

/* Leases a buffer of at least `bytes` for launches on `queue`. It is one whose last launch has finished or is ahead
 * in the same in-order queue, or else a new one. A pool keeps only a few idle buffers, and fails with
 * CL_MEM_OBJECT_ALLOCATION_FAILURE sooner than let those in use pass half of the device's memory. */
cl_int clpad_pool_lease(clpad_pool *pool, cl_command_queue queue, size_t bytes, clpad_lease **lease);

/* The same for a launch with this wait list, which lets a long run of launches on an out-of-order queue share a few
 * buffers. `after` is only ever an event that waits for nothing but what this launch waits for anyway. */
cl_int clpad_pool_lease_ordered(clpad_pool *pool, cl_command_queue queue, size_t bytes, cl_uint wait_count,
                                const cl_event *waits, clpad_lease **lease);

/* Ends a lease. `last_use` is the event of the last command that uses the buffer, on the lease's queue, and stays
 * the caller's to release; NULL if nothing was enqueued. Takes a NULL lease. */
void clpad_pool_return(clpad_pool *pool, clpad_lease *lease, cl_event last_use);

/* Ends a lease whose buffer must not be used again, as it is dirty or its last use is unknown. Takes a NULL lease. */
void clpad_pool_discard(clpad_pool *pool, clpad_lease *lease);

/* The most groups of this size and this much local memory that so many compute units run at once; at least 1.
 * OpenCL has no such query: this is an estimate from above, so code that needs a slot must still claim one. */
uint64_t clpad_resident_groups(uint64_t units, const clpad_facts *facts, size_t group_size, uint64_t local_bytes);

#endif
