#include "layer/state/tracked.h"

#include "base/map.h"
#include "layer/state/observer.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static clpad_map tables[CLPAD_OBJECT_KINDS];
static atomic_size_t counts[CLPAD_OBJECT_KINDS];
static atomic_bool missed[CLPAD_OBJECT_KINDS];
static uint64_t last_serial;
static _Atomic uint64_t age;

void clpad_records_lock(void) { pthread_mutex_lock(&mutex); }
void clpad_records_unlock(void) { pthread_mutex_unlock(&mutex); }

static clpad_key key_of(const void *handle) { return clpad_key_of((uintptr_t)handle); }

static void *add(clpad_tracked *fresh, bool replaces) {
    clpad_map *table = &tables[fresh->kind];
    clpad_records_lock();
    fresh->serial = ++last_serial;
    fresh->born = age;
    clpad_tracked *record = replaces ? NULL : clpad_map_get(table, key_of(fresh->handle));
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

bool clpad_copy_record(clpad_object_kind kind, const void *handle, void *copy, size_t size) {
    clpad_records_lock();
    const clpad_tracked *record = clpad_map_get(&tables[kind], key_of(handle));
    if (record) memcpy(copy, record, size);
    clpad_records_unlock();
    return record;
}

void clpad_drop(void *data) {
    clpad_tracked *record = data;
    if (!record) return;
    clpad_map *table = &tables[record->kind];
    clpad_records_lock();
    bool last = !--record->references;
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

void clpad_records_age(void) { age++; }
