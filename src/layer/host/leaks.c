/* Objects are alike if they have one kind, and for memory one size, for code one source and name. Memory of many sizes
 * is then taken together. A few that were made at the start are how most programs end, and are not worth a line. */
#include "layer/host/leaks.h"

#include "base/map.h"
#include "layer/host/words.h"
#include "layer/state/kernel.h"
#include "layer/state/memory.h"
#include "layer/state/svm.h"
#include "layer/tell.h"

#include <inttypes.h>
#include <string.h>

enum {
    MANY_ALIKE = 64,
    TIMES_ALIKE = 8,  /* with launches between them */
    TIMES_UNLIKE = 64 /* likewise */
};

typedef struct {
    const char *name;
    uint64_t count, size, bytes, times;
} tally;

typedef struct {
    clpad_arena arena;
    clpad_map tallies, births;
    tally rest;
    bool is_second_pass;
} census;

static uint64_t size_of(const clpad_tracked *record) {
    if (record->kind == CLPAD_ALLOCATION) return ((const clpad_allocation_record *)record)->size;
    return record->kind == CLPAD_MEMORY ? ((const clpad_memory_record *)record)->size : 0;
}

static bool is_leak(const tally *t) { return t->count >= MANY_ALIKE || t->times >= TIMES_ALIKE; }

static void add(census *c, tally *t, const clpad_tracked *record) {
    void **birth = clpad_map_slot(&c->births, (clpad_key){record->born, (uintptr_t)t}, &c->arena);
    if (birth && !*birth) *birth = t, t->times++;
    t->count++;
    t->bytes += record->kind == CLPAD_MEMORY && ((const clpad_memory_record *)record)->parent ? 0 : size_of(record);
}

static bool count_record(const void *data, void *user) {
    const clpad_tracked *record = data;
    census *c = user;
    const char *name = record->kind == CLPAD_KERNEL ? ((const clpad_kernel_record *)record)->name : "";
    clpad_key key = record->kind == CLPAD_KERNEL    ? clpad_program_key(((const clpad_kernel_record *)record)->program)
                    : record->kind == CLPAD_PROGRAM ? clpad_program_key(data)
                                                    : clpad_key_of(size_of(record));
    clpad_key_add_string(&key, name);
    void **slot = record->owned ? clpad_map_slot(&c->tallies, key, &c->arena) : NULL;
    if (slot && !*slot && (*slot = clpad_arena_alloc(&c->arena, 1, sizeof(tally))))
        *(tally *)*slot = (tally){.name = clpad_arena_copy(&c->arena, name, strlen(name)), .size = size_of(record)};
    tally *t = slot ? *slot : NULL;
    if (t && !c->is_second_pass) add(c, t, record);
    if (t && c->is_second_pass && t->size && !is_leak(t)) add(c, &c->rest, record);
    return false;
}

static void report(clpad_object_kind kind, const tally *t) {
    clpad_text message = {0};
    bool has_name = t->name && *t->name;
    clpad_text_printf(&message, "%" PRIu64 " %ss", t->count, clpad_object_noun(kind));
    if (has_name) clpad_text_printf(&message, " named '%s'", t->name);
    if (t->size) clpad_text_printf(&message, " of %" PRIu64 " bytes each", t->size);
    clpad_text_puts(&message, " were never released");
    if (t->bytes) clpad_text_printf(&message, ": %" PRIu64 " bytes in all", t->bytes);
    clpad_tell(&(clpad_finding){.kind = "leak",
                                .severity = CLPAD_NOTE,
                                .message = message.failed ? NULL : message.data,
                                .site = message.data,
                                .fix = kind == CLPAD_EVENT
                                           ? "release each event that a call returns, or pass NULL for it"
                                           : "release each after its last use, or make one and use it again",
                                .fields = {{"objects", NULL, (int64_t)t->count}, {"bytes", NULL, (int64_t)t->bytes}},
                                .field_count = 2});
    clpad_text_free(&message);
}

void clpad_report_leaks(void) {
    for (clpad_object_kind kind = 0; kind < CLPAD_OBJECT_KINDS; kind++) {
        census c = {0};
        clpad_visit_records(kind, count_record, &c);
        c.is_second_pass = true;
        clpad_visit_records(kind, count_record, &c);
        size_t at = 0;
        for (const tally *t; (t = clpad_map_next(&c.tallies, &at));)
            if (is_leak(t)) report(kind, t);
        if (c.rest.times >= TIMES_UNLIKE) report(kind, &c.rest);
        clpad_arena_free(&c.arena);
    }
}
