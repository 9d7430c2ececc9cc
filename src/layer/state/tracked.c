#include "layer/state/tracked.h"

#include "base/map.h"
#include "layer/state/observer.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static atomic_flag is_locked = ATOMIC_FLAG_INIT;
static clpad_map tables[CLPAD_OBJECT_KINDS];
static atomic_size_t counts[CLPAD_OBJECT_KINDS];
static atomic_bool missed[CLPAD_OBJECT_KINDS];
static _Atomic uint64_t changes[CLPAD_OBJECT_KINDS]; /* after which a kept copy may be wrong */
static uint64_t last_serial;
static _Atomic uint64_t age;

/* A launch takes this some thirty times, each for a few instructions. A mutex would cost twice as much. */
void clpad_records_lock(void) {
    enum { SPINS = 200 };
    for (unsigned tries = 1; atomic_flag_test_and_set_explicit(&is_locked, memory_order_acquire); tries++)
        if (tries % SPINS == 0) usleep(1);
}

void clpad_records_unlock(void) { atomic_flag_clear_explicit(&is_locked, memory_order_release); }

static clpad_key key_of(const void *handle) { return clpad_key_of((uintptr_t)handle); }

static void *add(clpad_tracked *fresh, bool replaces) {
    clpad_map *table = &tables[fresh->kind];
    clpad_records_lock();
    fresh->serial = ++last_serial;
    fresh->born = age;
    clpad_tracked *record = replaces ? NULL : clpad_map_get(table, key_of(fresh->handle));
    if (replaces && clpad_map_get(table, key_of(fresh->handle))) changes[fresh->kind]++;
    if (!record && clpad_map_put(table, key_of(fresh->handle), fresh)) record = fresh;
    if (record) record->references++;
    clpad_records_unlock();
    if (!record) clpad_records_miss(fresh->kind);
    if (record != fresh) {
        fresh->destroy(fresh);
        return record;
    }
    counts[fresh->kind]++;
    FOR_OBSERVERS(observer, made) observer->made(fresh);
    return fresh;
}

void *clpad_track(clpad_tracked *fresh) { return add(fresh, true); }

void *clpad_track_once(clpad_tracked *fresh) { return add(fresh, false); }

void *clpad_find(clpad_object_kind kind, const void *handle) {
    clpad_records_lock();
    clpad_tracked *record = clpad_map_get(&tables[kind], key_of(handle));
    if (record) record->references++;
    clpad_records_unlock();
    return record;
}

typedef struct {
    uint64_t changes;
    size_t size; /* 0 if it may be stale */
    union {
        clpad_tracked start;
        char bytes[CLPAD_LARGEST_COPY];
    };
} kept_copy;

/* What stays as it is: the start of any record but an event's, and all of a queue's or a memory object's. */
__attribute__((noinline)) static const void *copy_afresh(clpad_object_kind kind, const void *handle, size_t size,
                                                         kept_copy *kept) {
    bool is_steady = kind == CLPAD_MEMORY || kind == CLPAD_QUEUE || (kind != CLPAD_EVENT && size <= sizeof kept->start);
    clpad_records_lock();
    const clpad_tracked *record = size <= sizeof kept->bytes ? clpad_map_get(&tables[kind], key_of(handle)) : NULL;
    if (record) memcpy(kept->bytes, record, size), kept->changes = changes[kind], kept->size = is_steady ? size : 0;
    clpad_records_unlock();
    return record ? kept->bytes : NULL;
}

/* A launch asks for the same few records many times, so each thread keeps its copies until one of their kind goes or
 * changes. */
const void *clpad_peek_record(clpad_object_kind kind, const void *handle, size_t size) {
    enum { KEPT_BITS = 7 };
    static _Thread_local kept_copy all[1 << KEPT_BITS];
    kept_copy *kept = &all[clpad_spread(handle, KEPT_BITS)];
    bool is_kept = kept->start.handle == handle && kept->start.kind == kind && kept->size >= size &&
                   kept->changes == changes[kind];
    return is_kept ? kept->bytes : copy_afresh(kind, handle, size, kept);
}

void clpad_records_change(clpad_object_kind kind) { changes[kind]++; }

void clpad_drop(void *data) {
    clpad_tracked *record = data;
    if (!record) return;
    clpad_map *table = &tables[record->kind];
    clpad_records_lock();
    bool last = !--record->references;
    if (last) changes[record->kind]++;
    if (last && clpad_map_get(table, key_of(record->handle)) == record) clpad_map_remove(table, key_of(record->handle));
    clpad_records_unlock();
    if (!last) return;
    counts[record->kind]--;
    FOR_OBSERVERS(observer, released) observer->released(record);
    record->destroy(record);
}

void *clpad_own(void *data) {
    clpad_tracked *record = data;
    clpad_records_lock();
    if (record) record->owned++;
    clpad_records_unlock();
    return record;
}

void clpad_disown(clpad_object_kind kind, const void *handle) {
    clpad_records_lock();
    clpad_tracked *record = clpad_map_get(&tables[kind], key_of(handle));
    bool owned = record && record->owned;
    if (owned) record->owned--;
    clpad_records_unlock();
    if (owned) clpad_drop(record);
}

void clpad_records_miss(clpad_object_kind kind) { missed[kind] = true; }

bool clpad_records_have_missed(clpad_object_kind kind) { return missed[kind]; }

size_t clpad_count_records(clpad_object_kind kind) { return counts[kind]; }

bool clpad_visit_records(clpad_object_kind kind, bool (*visit)(const void *record, void *user), void *user) {
    size_t at = 0;
    clpad_records_lock();
    const void *record;
    do record = clpad_map_next(&tables[kind], &at);
    while (record && !visit(record, user));
    clpad_records_unlock();
    return record;
}

static int by_age(const void *left, const void *right) {
    const clpad_tracked *a = left, *b = right;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

clpad_tracked *clpad_list_records(clpad_object_kind kind, bool (*is_wanted)(const void *record, const void *user),
                                  const void *user) {
    size_t room = counts[kind], count = 0, at = 0;
    clpad_tracked *list = calloc(room + 1, sizeof *list);
    if (!list) return NULL;
    clpad_records_lock();
    for (const clpad_tracked *record; count < room && (record = clpad_map_next(&tables[kind], &at));)
        if (is_wanted(record, user)) list[count++] = *record;
    clpad_records_unlock();
    qsort(list, count, sizeof *list, by_age);
    return list;
}

void clpad_records_age(void) { age++; }
