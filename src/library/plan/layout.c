/* Arrays are laid out in order of falling alignment, which leaves no gap between them. When they do not all fit in
 * local memory, a search over the subsets finds the one that keeps the most bytes there. */
#include "library/plan/layout.h"

enum {
    CACHE_LINE = 128,
    /* Scratch for each compute unit that stays in a GPU's caches. More groups in flight than this allows run slower. */
    CACHE_PER_UNIT = 192 << 10,
    UNCACHED_PER_UNIT = 8,
    /* The search tries this many of the largest arrays both ways, and takes the rest greedily. */
    EXACT_ARRAYS = 10,
    /* What NVIDIA's hardware adds to each group's local memory, and the steps in which it hands that out. */
    GROUP_OVERHEAD = 1024,
    GROUP_GRANULE = 128,
};

uint64_t clpad_align_up(uint64_t value, uint64_t alignment) { return (value + alignment - 1) & ~(alignment - 1); }

static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static clpad_array_set only(size_t index) { return (clpad_array_set)1 << index; }

typedef struct {
    const clpad_plan_request *request;
    clpad_layout *layout;
    clpad_array_set all;
    uint8_t by_alignment[CLPAD_MOST_ARRAYS], by_size[CLPAD_MOST_ARRAYS];
} planner;

/* Largest first, and stable, so that equal arrays stay in the order of their declarations. */
static void sort_indices(uint8_t *order, const uint64_t *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at && keys[order[at - 1]] < keys[i]; at--) order[at] = order[at - 1];
        order[at] = (uint8_t)i;
    }
}

static bool measure(planner *p) {
    const clpad_plan_request *r = p->request;
    uint64_t alignments[CLPAD_MOST_ARRAYS] = {0}, sum = 0;
    for (size_t i = 0; i < r->array_count; i++) {
        const clpad_plan_array *array = &r->arrays[i];
        uint64_t *size = &p->layout->sizes[i];
        if (__builtin_mul_overflow(array->element_size, array->count, size) ||
            __builtin_mul_overflow(*size, array->per_item ? r->group_size : 1, size) || *size > CLPAD_MOST_SLOT_BYTES ||
            array->alignment > CLPAD_MOST_SLOT_BYTES ||
            (sum += clpad_align_up(*size, array->alignment)) > CLPAD_MOST_SLOT_BYTES) {
            p->layout->culprit = i;
            return false;
        }
        alignments[i] = array->alignment;
        p->all |= only(i);
    }
    sort_indices(p->by_alignment, alignments, r->array_count);
    sort_indices(p->by_size, p->layout->sizes, r->array_count);
    return true;
}

static clpad_block pack(const planner *p, clpad_array_set members) {
    clpad_block block = {.alignment = 1};
    for (size_t k = 0; k < p->request->array_count; k++) {
        size_t i = p->by_alignment[k];
        if (!(members & only(i))) continue;
        uint64_t alignment = p->request->arrays[i].alignment;
        block.alignment = larger(block.alignment, alignment);
        p->layout->offsets[i] = clpad_align_up(block.bytes, alignment);
        block.bytes = p->layout->offsets[i] + p->layout->sizes[i];
    }
    /* OpenCL has no empty local argument, and even an empty array needs an address. */
    if (members && !block.bytes) block.bytes = 1;
    block.slack = larger(block.alignment, CLPAD_TYPE_ALIGNMENT) - CLPAD_TYPE_ALIGNMENT;
    return block;
}

static uint64_t local_total(const planner *p, clpad_array_set kept) {
    const clpad_plan_request *r = p->request;
    if (r->local_taken > UINT64_MAX / 2) return UINT64_MAX;
    uint64_t total = r->local_taken;
    if (kept != p->all) total = clpad_align_up(total, CLPAD_CLAIM_BYTES) + CLPAD_CLAIM_BYTES;
    if (!kept) return total;
    clpad_block block = pack(p, kept);
    uint64_t start = larger(r->local_alignment, smaller(block.alignment, CLPAD_TYPE_ALIGNMENT));
    return clpad_align_up(total, start) + block.slack + block.bytes;
}

static bool fits(const planner *p, clpad_array_set kept) { return local_total(p, kept) <= p->request->local_limit; }

typedef struct {
    clpad_array_set kept;
    uint64_t bytes;
} choice;

/* The best way to add to `so_far` from the arrays at `rank` and below in size. */
static choice fill(const planner *p, choice so_far, size_t rank, unsigned branches) {
    for (; rank < p->request->array_count; rank++) {
        size_t i = p->by_size[rank];
        choice with = {so_far.kept | only(i), so_far.bytes + p->layout->sizes[i]};
        if ((so_far.kept | p->request->pinned_pool) & only(i) || !fits(p, with.kept)) continue;
        if (branches) {
            with = fill(p, with, rank + 1, branches - 1);
            choice without = fill(p, so_far, rank + 1, branches - 1);
            return with.bytes >= without.bytes ? with : without;
        }
        so_far = with;
    }
    return so_far;
}

static clpad_array_set choose_kept(const planner *p) {
    const clpad_plan_request *r = p->request;
    clpad_array_set most = p->all & ~r->pinned_pool;
    if (fits(p, most)) return most;
    return r->together ? r->pinned_local : fill(p, (choice){.kept = r->pinned_local}, 0, EXACT_ARRAYS).kept;
}

clpad_plan_verdict clpad_plan_layout(const clpad_plan_request *request, clpad_layout *layout) {
    *layout = (clpad_layout){0};
    planner p = {.request = request, .layout = layout};
    if (!measure(&p)) return CLPAD_PLAN_OVERFLOW;
    clpad_array_set kept = choose_kept(&p);
    layout->spilled = p.all & ~kept;
    layout->local_total = local_total(&p, kept);
    layout->local = pack(&p, kept);
    layout->slot = pack(&p, layout->spilled);
    layout->slot.bytes = clpad_align_up(layout->slot.bytes, larger(layout->slot.alignment, CACHE_LINE));
    if (layout->local_total > request->local_limit) return CLPAD_PLAN_LOCAL_EXCESS;
    return clpad_plan_pool_bytes(layout, 1) > request->pool_limit ? CLPAD_PLAN_POOL_EXCESS : CLPAD_PLAN_FITS;
}

uint64_t clpad_plan_pool_bytes(const clpad_layout *layout, uint64_t slots) {
    return layout->spilled ? CLPAD_LOCK_BYTES + layout->slot.slack + slots * layout->slot.bytes : 0;
}

bool clpad_plan_misses_cache(const clpad_layout *layout) { return layout->slot.bytes > CACHE_PER_UNIT * 3 / 2; }

/* If slots miss the cache anyway, it is more groups that hide the latency. */
static uint64_t slots_per_unit(const clpad_layout *layout) {
    return clpad_plan_misses_cache(layout) ? UNCACHED_PER_UNIT : larger(CACHE_PER_UNIT / layout->slot.bytes, 1);
}

uint64_t clpad_plan_slots(const clpad_layout *layout, const clpad_slot_request *request) {
    if (!layout->spilled) return 0;
    uint64_t per_unit = request->per_unit ? request->per_unit : slots_per_unit(layout);
    uint64_t slots = smaller(per_unit, CLPAD_MOST_SLOTS) * smaller(request->units, CLPAD_MOST_SLOTS);
    uint64_t room = (request->pool_limit - clpad_plan_pool_bytes(layout, 0)) / layout->slot.bytes;
    return larger(smaller(smaller(slots, room), smaller(request->resident, CLPAD_MOST_SLOTS)), 1);
}

uint64_t clpad_plan_static_bytes(uint64_t bytes, uint64_t taken, uint64_t limit) {
    uint64_t unit = clpad_align_up(limit, GROUP_GRANULE) + GROUP_OVERHEAD;
    uint64_t groups = unit / (clpad_align_up(taken + bytes, GROUP_GRANULE) + GROUP_OVERHEAD);
    uint64_t share = unit / groups / GROUP_GRANULE * GROUP_GRANULE - GROUP_OVERHEAD;
    return smaller(share, limit) - taken;
}
