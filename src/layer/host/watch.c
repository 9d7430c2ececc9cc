/* A watch costs a second twin and an atomic for each new word touched, so a launch gets one only where a fence stands
 * in its way, or where it could be unordered with another command. */
#include "layer/host/watch.h"

#include "checks/host/reach.h"
#include "layer/host/history.h"
#include "layer/host/lock.h"
#include "layer/host/maps.h"
#include "layer/host/verdict.h"
#include "layer/host/words.h"

#include <stdlib.h>
#include <string.h>

enum {
    EARLY_LAUNCHES = 64,       /* of each kernel, which are watched on the mere chance of a later collision */
    MOST_MAP_BYTES = 256 << 20 /* of all launches in flight */
};

typedef struct {
    clpad_touch *touch; /* NULL if the kernel has no use for the argument */
    __ck_entry entry;
    uint64_t word_count; /* of each map */
} watched_argument;

struct clpad_watch {
    uint64_t bytes, map_bytes;
    __ck_fence *fences;
    size_t fence_count, count;
    watched_argument arguments[];
};

static _Atomic uint64_t map_bytes_in_flight;

/* libclpad shares its pool between launches in ways of its own. */
static bool locate(const clpad_deed *deed, const clpad_object *object, const clpad_argument_record *argument,
                   clpad_area *area) {
    void *pointer = clpad_argument_pointer(argument);
    if (!pointer || clpad_starts_with(object->name, "clpad_")) return false;
    if (argument->form != CLPAD_SVM) return clpad_area_of_memory(pointer, area);
    clpad_area_of_pointer(deed->queue.context, pointer, area);
    return area->whole;
}

/* `reaches` may be NULL. */
static void bound(clpad_touch *touch, const clpad_argument_use *use, const clpad_reach *reaches) {
    for (unsigned way = 0; way < 2; way++) {
        if (!(use->ways >> way & 1)) continue;
        const clpad_reach *r = reaches && !(use->unbounded_ways >> way & 1) ? &reaches[way] : NULL;
        if (use->atomic_ways >> way & 1)
            touch->atomics[way] = use->plain_ways >> way & 1 ? CLPAD_SOME_ATOMICS : CLPAD_ONLY_ATOMICS;
        touch->certainty[way] = r ? CLPAD_BOUNDED : CLPAD_GUESSED;
        touch->bytes[way] = r ? clpad_bytes_box(touch->area.start + r->start, r->width, r->count, r->step, 1, 0)
                              : clpad_bytes_row(touch->area.start, touch->area.size);
    }
}

static void add_fence(clpad_watch *w, watched_argument *a, unsigned forbids, unsigned reason, const clpad_bytes *b) {
    const clpad_touch *touch = a->touch;
    bool is_in_the_way = false;
    for (unsigned way = 0; way < 2; way++)
        is_in_the_way |= forbids >> way & 1 && clpad_bytes_shared(&touch->bytes[way], b).end;
    if (!is_in_the_way) return;
    __ck_fence *larger = reallocarray(w->fences, w->fence_count + 1, sizeof *larger);
    if (!larger) {
        clpad_host_give_up();
        return;
    }
    w->fences = larger;
    w->fences[w->fence_count++] = (__ck_fence){
        forbids, reason, b->start - touch->area.start, b->width, b->rows, b->row_pitch, b->slices, b->slice_pitch};
    a->entry.fence_count++;
}

static void add_fences(clpad_watch *w, watched_argument *a) {
    const clpad_area *area = &a->touch->area;
    clpad_bytes all = clpad_bytes_row(area->start, area->size);
    a->entry.fences = w->count * sizeof(__ck_entry) + w->fence_count * sizeof(__ck_fence);
    if (area->flags & CL_MEM_READ_ONLY) add_fence(w, a, __CK_WRITING, __CK_IS_READ_ONLY, &all);
    if (area->flags & CL_MEM_WRITE_ONLY) add_fence(w, a, __CK_READING, __CK_IS_WRITE_ONLY, &all);
    for (const clpad_mapping *m = clpad_maps_of(area->whole); m; m = m->next)
        add_fence(w, a, __CK_WRITING | (m->writes ? __CK_READING : 0),
                  m->writes ? __CK_MAPPED_TO_WRITE : __CK_MAPPED_TO_READ, &m->bytes);
}

/* An SVM pointer may point anywhere in its allocation, and a pixel may have any size. */
static void add_maps(clpad_watch *w, watched_argument *a, const clpad_argument_use *use, const clpad_extent *extent) {
    const clpad_area *area = &a->touch->area;
    a->entry.shift =
        (unsigned)__builtin_ctzll(area->pixel ? area->pixel | area->row : 1u << use->shift | extent->before);
    uint64_t word_count = (area->size >> a->entry.shift) / 64 + 1, bytes = word_count * sizeof(uint64_t);
    uint64_t needed = bytes * (unsigned)__builtin_popcount(use->ways);
    if (map_bytes_in_flight + needed > MOST_MAP_BYTES) return;
    map_bytes_in_flight += needed;
    w->map_bytes += needed;
    a->word_count = word_count;
    for (unsigned way = 0; way < 2; way++) {
        if (!(use->ways >> way & 1)) continue;
        a->entry.maps[way] = w->bytes;
        w->bytes += bytes;
    }
}

static void lay_out(clpad_watch *w, const clpad_deed *deed, const clpad_argument_use *uses,
                    const clpad_launch_facts *facts, bool is_wanted) {
    uint64_t own_queue = deed->queue.is_in_order ? deed->queue.serial : 0;
    const clpad_clock *past = deed->moment ? &deed->moment->clock : clpad_order_known();
    for (watched_argument *a = w->arguments; a < w->arguments + w->count; a++) {
        if (!a->touch) continue;
        add_fences(w, a);
        is_wanted = is_wanted || clpad_history_threatens(a->touch, own_queue, past);
    }
    w->bytes = is_wanted || w->fence_count ? w->count * sizeof(__ck_entry) + w->fence_count * sizeof(__ck_fence) : 0;
    for (size_t i = 0; is_wanted && i < w->count; i++)
        if (w->arguments[i].touch) add_maps(w, &w->arguments[i], &uses[i], &facts->arguments[i]);
    if (!w->map_bytes && !w->fence_count) w->bytes = 0;
}

clpad_watch *clpad_watch_prepare(const clpad_deed *deed, const clpad_kernel_record *kernel, clpad_portrait *portrait,
                                 const clpad_twin_plan *plan, clpad_launch_facts *facts) {
    const clpad_host_part *part = plan->parts[CLPAD_CHECK_host];
    clpad_watch *w = clpad_host_allocate(1, sizeof *w + part->use_count * sizeof *w->arguments);
    if (!w) return NULL;
    w->count = part->use_count;
    bool has_company = deed->has_company, is_early = facts->number <= EARLY_LAUNCHES;
    const clpad_reaches *reaches = has_company || is_early ? clpad_find_reaches(plan, facts) : NULL;
    for (size_t i = 0; i < w->count; i++) {
        clpad_area area;
        if (!part->uses[i].ways || !locate(deed, &plan->objects[i], &kernel->arguments[i], &area)) continue;
        clpad_touch *touch = w->arguments[i].touch = clpad_touch_make(&area);
        if (!touch) continue;
        touch->type = CL_COMMAND_NDRANGE_KERNEL;
        touch->kernel = clpad_portrait_retain(portrait);
        touch->argument = i;
        touch->device = deed->queue.device;
        bound(touch, &part->uses[i], reaches ? reaches[i].ways : NULL);
        w->arguments[i].entry = (__ck_entry){.pixel = area.pixel, .row = area.row, .slice = area.slice};
    }
    clpad_host_lock();
    lay_out(w, deed, part->uses, facts, has_company && (is_early || portrait->is_suspect));
    clpad_host_unlock();
    facts->watch_bytes = w->bytes;
    return w;
}

void clpad_watch_seed(const clpad_watch *w, void *log, size_t log_bytes) {
    __ck_entry *entries = (void *)((char *)log + log_bytes - w->bytes);
    *(uint32_t *)log = 1;
    for (size_t i = 0; i < w->count; i++) entries[i] = w->arguments[i].entry;
    if (w->fence_count) memcpy(entries + w->count, w->fences, w->fence_count * sizeof *w->fences);
}

static void free_watch(clpad_watch *w) {
    if (w->map_bytes) map_bytes_in_flight -= w->map_bytes;
    free(w->fences);
    free(w);
}

/* No other thread knows the touches yet. */
clpad_watch *clpad_watch_commit(clpad_watch *w, clpad_deed *deed, bool is_watched) {
    deed->is_described = true;
    for (size_t i = w->count; i--;) {
        clpad_touch *touch = w->arguments[i].touch;
        if (!touch) continue;
        touch->is_awaited = is_watched && w->arguments[i].word_count;
        touch->next = deed->touches;
        deed->touches = is_watched ? clpad_touch_retain(touch) : touch;
    }
    if (is_watched) return w;
    if (w->map_bytes) clpad_tell_gap("missing-dependency", "the bytes that a launch touches could not be recorded");
    if (w->fence_count) clpad_tell_gap("access-violation", "a launch could not be held to its memory's flags and maps");
    free_watch(w);
    return NULL;
}

static void make_exact(const watched_argument *a, const char *watch) {
    for (unsigned way = 0; way < 2; way++) {
        clpad_bytes bytes;
        if (!a->entry.maps[way] ||
            !clpad_bytes_of_bits(a->touch->area.start, (const void *)(watch + a->entry.maps[way]), a->word_count,
                                 (unsigned)a->entry.shift, &bytes))
            continue;
        a->touch->bytes[way] = bytes;
        a->touch->certainty[way] = CLPAD_EXACT;
    }
}

void clpad_watch_conclude(clpad_watch *w, const void *log, size_t log_bytes) {
    if (!w) return;
    clpad_host_lock();
    for (const watched_argument *a = w->arguments; a < w->arguments + w->count; a++) {
        if (!a->touch) continue;
        if (log) make_exact(a, (const char *)log + log_bytes - w->bytes);
        a->touch->is_awaited = false;
        clpad_judge_suspects(a->touch);
        clpad_touch_release(a->touch);
    }
    clpad_host_unlock();
    free_watch(w);
}
