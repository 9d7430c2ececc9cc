/* The pool keeps the buffers that are not on lease in a list, oldest first, each with the event of its last use.
 * A lease takes the first that is large enough and whose last use is certain to end before the new launch starts. */
#include "cl/pool.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_IDLE = 8,    /* finished buffers that are kept */
    MOST_POLLS = 16,  /* events asked about in one lease, so that a long backlog does not slow each launch */
    MOST_ABREAST = 4, /* buffers for independent launches on one out-of-order queue, before they take turns */
};

typedef struct entry {
    clpad_lease lease; /* first, so that a lease is its entry */
    struct entry *next;
    /* The last use, or NULL once it has finished. `queue` is only compared: it lives as long as that use is pending,
     * and afterwards a match with a new queue at the same address does no harm. */
    cl_event event;
    cl_command_queue queue;
    bool unhindered; /* the last use waits for nothing that later commands of its queue do not */
    cl_command_queue next_queue;
    bool next_unhindered;
} entry;

struct clpad_pool {
    pthread_mutex_t mutex;
    cl_context context;
    uint64_t bytes, most_bytes;
    entry *entries;
    bool forgoes_zeros;
};

typedef struct {
    cl_command_queue queue;
    bool in_order, may_follow;
    size_t bytes;
    cl_uint wait_count;
    const cl_event *waits;
} request;

clpad_pool *clpad_pool_create(cl_context context, cl_device_id device) {
    clpad_pool *pool = calloc(1, sizeof *pool);
    if (!pool) return NULL;
    pthread_mutex_init(&pool->mutex, NULL);
    pool->context = context;
    pool->most_bytes = clpad_device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE) / 2;
    return pool;
}

void clpad_pool_forgo_zeros(clpad_pool *pool) { pool->forgoes_zeros = true; }

/* OpenCL keeps the buffer until its pending commands are done. */
static void drop(clpad_pool *pool, entry *e) {
    pool->bytes -= e->lease.size;
    if (e->event) clReleaseEvent(e->event);
    clReleaseMemObject(e->lease.buffer);
    free(e);
}

static entry *unlink_entry(entry **link) {
    entry *e = *link;
    *link = e->next;
    e->next = NULL;
    return e;
}

void clpad_pool_destroy(clpad_pool *pool) {
    if (!pool) return;
    while (pool->entries) drop(pool, unlink_entry(&pool->entries));
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}

static cl_int status_of(cl_event event) {
    cl_int status;
    cl_int error = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return error ? error : status;
}

/* Notes which uses have finished, and drops spare buffers and those that a failed launch may have left dirty. */
static void sweep(clpad_pool *pool) {
    unsigned polls = 0, idle = 0;
    for (entry **link = &pool->entries; *link && polls < MOST_POLLS;) {
        entry *e = *link;
        cl_int status = e->event ? status_of(e->event) : CL_COMPLETE;
        if (status < 0 || (status == CL_COMPLETE && ++idle > MOST_IDLE)) {
            drop(pool, unlink_entry(link));
            continue;
        }
        if (status != CL_COMPLETE) {
            polls++;
        } else if (e->event) {
            clReleaseEvent(e->event);
            e->event = NULL;
        }
        link = &e->next;
    }
}

bool clpad_pool_drain(clpad_pool *pool, bool *busy) {
    pthread_mutex_lock(&pool->mutex);
    uint64_t before = pool->bytes;
    for (entry **link = &pool->entries; *link;) {
        if ((*link)->event && status_of((*link)->event) > CL_COMPLETE)
            link = &(*link)->next;
        else
            drop(pool, unlink_entry(link));
    }
    *busy = pool->entries;
    bool has_shrunk = pool->bytes < before;
    pthread_mutex_unlock(&pool->mutex);
    return has_shrunk;
}

static bool ends_first(const entry *e, const request *r) {
    if (!e->event || (r->in_order && e->queue == r->queue)) return true;
    for (cl_uint i = 0; i < r->wait_count; i++)
        if (r->waits[i] == e->event) return true;
    return false;
}

static entry *reuse(clpad_pool *pool, const request *r) {
    entry **leader = NULL;
    unsigned abreast = 0;
    for (entry **link = &pool->entries; *link; link = &(*link)->next) {
        entry *e = *link;
        if (e->lease.size < r->bytes) continue;
        if (ends_first(e, r)) return unlink_entry(link);
        if (r->may_follow && e->queue == r->queue && e->unhindered && !abreast++) leader = link;
    }
    if (abreast < MOST_ABREAST) return NULL;
    (*leader)->lease.after = (*leader)->event;
    return unlink_entry(leader);
}

static cl_int grow(clpad_pool *pool, const request *r, entry **made) {
    /* The new buffer can do the work of these smaller ones. */
    for (entry **link = &pool->entries; *link;) {
        if (ends_first(*link, r))
            drop(pool, unlink_entry(link));
        else
            link = &(*link)->next;
    }
    size_t size = r->bytes ? r->bytes : 1;
    if (size > pool->most_bytes - pool->bytes) return CL_MEM_OBJECT_ALLOCATION_FAILURE;

    /* Zeros from the host, not a fill command, which would need ordering on an out-of-order queue. */
    void *zeros = pool->forgoes_zeros ? NULL : calloc(size, 1);
    entry *e = calloc(1, sizeof *e);
    cl_int error = CL_OUT_OF_HOST_MEMORY;
    if ((zeros || pool->forgoes_zeros) && e)
        e->lease.buffer =
            clCreateBuffer(pool->context, CL_MEM_READ_WRITE | (zeros ? CL_MEM_COPY_HOST_PTR : 0), size, zeros, &error);
    free(zeros);
    if (!e || !e->lease.buffer) {
        free(e);
        return error ? error : CL_MEM_OBJECT_ALLOCATION_FAILURE;
    }
    e->lease.size = size;
    pool->bytes += size;
    *made = e;
    return CL_SUCCESS;
}

static bool all_complete(cl_uint count, const cl_event *events) {
    for (cl_uint i = 0; i < count; i++)
        if (status_of(events[i]) != CL_COMPLETE) return false;
    return true;
}

static cl_int serve(clpad_pool *pool, request r, clpad_lease **lease) {
    *lease = NULL;
    cl_command_queue_properties properties;
    cl_int error = clGetCommandQueueInfo(r.queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (error) return error;
    r.in_order = !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);

    pthread_mutex_lock(&pool->mutex);
    sweep(pool);
    entry *e = reuse(pool, &r);
    if (!e) error = grow(pool, &r, &e);
    pthread_mutex_unlock(&pool->mutex);
    if (!e) return error;
    e->next_queue = r.queue;
    e->next_unhindered = r.may_follow && all_complete(r.wait_count, r.waits);
    *lease = &e->lease;
    return CL_SUCCESS;
}

cl_int clpad_pool_lease(clpad_pool *pool, cl_command_queue queue, size_t bytes, clpad_lease **lease) {
    return serve(pool, (request){.queue = queue, .bytes = bytes}, lease);
}

cl_int clpad_pool_lease_ordered(clpad_pool *pool, cl_command_queue queue, size_t bytes, cl_uint wait_count,
                                const cl_event *waits, clpad_lease **lease) {
    request r = {.queue = queue, .may_follow = true, .bytes = bytes, .wait_count = wait_count, .waits = waits};
    return serve(pool, r, lease);
}

void clpad_pool_return(clpad_pool *pool, clpad_lease *lease, cl_event last_use) {
    if (!lease) return;
    entry *e = (entry *)lease;
    lease->after = NULL;
    if (last_use) {
        clRetainEvent(last_use);
        if (e->event) clReleaseEvent(e->event);
        e->event = last_use;
        e->queue = e->next_queue;
        e->unhindered = e->next_unhindered;
    }
    pthread_mutex_lock(&pool->mutex);
    entry **link = &pool->entries;
    while (*link) link = &(*link)->next;
    *link = e;
    pthread_mutex_unlock(&pool->mutex);
}

void clpad_pool_discard(clpad_pool *pool, clpad_lease *lease) {
    if (!lease) return;
    pthread_mutex_lock(&pool->mutex);
    drop(pool, (entry *)lease);
    pthread_mutex_unlock(&pool->mutex);
}

uint64_t clpad_resident_groups(uint64_t units, const clpad_facts *facts, size_t group_size, uint64_t local_bytes) {
    enum { LANES = 32, MOST_GROUPS = 32, MOST_LOCAL = 256 << 10 };
    if (!units) units = 1;
    if (facts->is_cpu) return units;
    uint64_t groups = facts->resident_items / LANES / (group_size ? (group_size - 1) / LANES + 1 : 1);
    if (groups > MOST_GROUPS) groups = MOST_GROUPS;
    if (local_bytes && groups > MOST_LOCAL / local_bytes) groups = MOST_LOCAL / local_bytes;
    return units * (groups ? groups : 1);
}
