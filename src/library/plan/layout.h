/* Which arrays go in local memory and which in the pool, at what offsets, and how many slots the pool has.
 * Pure arithmetic: no device, no allocation, and no size that can overflow unnoticed. */
#ifndef CLPAD_LIBRARY_PLAN_LAYOUT_H
#define CLPAD_LIBRARY_PLAN_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CLPAD_MOST_ARRAYS = 64,
    CLPAD_TYPE_ALIGNMENT = 128, /* the most that a built-in type has, and so that a pointer argument can promise */
    CLPAD_CLAIM_BYTES = 8,      /* local memory that a group needs to hold a slot */
    CLPAD_MOST_SLOTS = 8192,
    CLPAD_LOCK_BYTES = 4 * CLPAD_MOST_SLOTS, /* a pool starts with a word for each slot, whatever its layout */
};

/* Kernels index with 32 bits, which GPUs do much faster. */
#define CLPAD_MOST_SLOT_BYTES ((uint64_t)INT32_MAX)

/* One bit for each array. */
typedef uint64_t clpad_array_set;

typedef struct {
    uint64_t element_size; /* a multiple of `alignment`, unless a typedef raised that */
    uint64_t alignment;    /* a power of two */
    uint64_t count;
    bool per_item;
} clpad_plan_array;

typedef struct {
    const clpad_plan_array *arrays;
    size_t array_count;
    clpad_array_set pinned_local, pinned_pool;
    bool together; /* the arrays that are not pinned all go to the same place */
    uint64_t group_size;
    uint64_t local_limit;
    uint64_t local_taken;     /* by the kernel's own arrays and arguments, and by the driver */
    uint64_t local_alignment; /* what the driver rounds the start of the block to; a power of two */
    uint64_t pool_limit;
} clpad_plan_request;

typedef enum {
    CLPAD_PLAN_FITS,
    CLPAD_PLAN_OVERFLOW,     /* the size of `culprit` is beyond CLPAD_MOST_SLOT_BYTES, alone or with the others */
    CLPAD_PLAN_LOCAL_EXCESS, /* `local_total` is over the limit with only what must be there */
    CLPAD_PLAN_POOL_EXCESS,  /* a pool of one slot is over the limit */
} clpad_plan_verdict;

/* The arrays of one place, back to back. */
typedef struct {
    uint64_t bytes;     /* 0 if there are none */
    uint64_t alignment; /* of its start */
    uint64_t slack;     /* added so that the kernel can round up a start beyond CLPAD_TYPE_ALIGNMENT */
} clpad_block;

typedef struct {
    clpad_array_set spilled;
    uint64_t offsets[CLPAD_MOST_ARRAYS], sizes[CLPAD_MOST_ARRAYS];
    clpad_block local, slot; /* a slot's size is rounded up, so that the next one is aligned too */
    uint64_t local_total;    /* the block and everything else in local memory */
    size_t culprit;
} clpad_layout;

/* Keeps as many bytes in local memory as it can. The layout is filled in unless the verdict is an overflow. */
clpad_plan_verdict clpad_plan_layout(const clpad_plan_request *request, clpad_layout *layout);

/* The size of a pool with this many slots; 0 if nothing is spilled. */
uint64_t clpad_plan_pool_bytes(const clpad_layout *layout, uint64_t slots);

/* Whether even one slot for each compute unit is well beyond a GPU's cache. */
bool clpad_plan_misses_cache(const clpad_layout *layout);

typedef struct {
    uint64_t units;    /* the device's compute units */
    uint64_t resident; /* groups that it can run at once */
    uint64_t per_unit; /* slots wanted for each unit; 0 to keep the pool in cache */
    uint64_t pool_limit;
} clpad_slot_request;

/* How many groups may hold a slot at once, for a layout that fits; 0 if nothing is spilled. */
uint64_t clpad_plan_slots(const clpad_layout *layout, const clpad_slot_request *request);

/* The size to give a static block of `bytes` beside `taken` others, all within `limit`. It is the largest that lets as
 * many groups share a compute unit as the exact size would, so a few builds serve all counts and lose no speed. */
uint64_t clpad_plan_static_bytes(uint64_t bytes, uint64_t taken, uint64_t limit);

/* Rounds up to a power of two. The sum must not overflow. */
uint64_t clpad_align_up(uint64_t value, uint64_t alignment);

#endif
