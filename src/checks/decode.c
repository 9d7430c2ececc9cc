/* Reads a log: its records in a fixed order, causes first, each by the check that made it. */
#include "checks/table.h"
#include "checks/twin.h"
#include "protocol/routes.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__CK_LOG_HEADER * sizeof(uint32_t) + __CK_LOG_RECORDS * sizeof(__ck_record) <= CLPAD_LOG_BYTES,
               "the log fits");

static uint64_t rank_of(const __ck_record *record) { return (uint64_t)record->key << 32 | record->lock; }

static int by_key(const void *a, const void *b) { return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b)); }

/* Moves the route out of its key, as draft.h says. */
static __ck_record part_route(__ck_record record) {
    unsigned mask = clpad_has_route(record.key >> __CK_KIND_SHIFT) ? (1U << CLPAD_ROUTE_BITS) - 1 : 0;
    record.lock = record.key >> CLPAD_ROUTE_SHIFT & mask;
    record.key &= ~(mask << CLPAD_ROUTE_SHIFT);
    return record;
}

/* Returns NULL, or why the launch is unchecked. */
static const char *explain(clpad_draft *draft) {
    unsigned key = draft->record->key, kind = key >> __CK_KIND_SHIFT, site = key & ((1U << __CK_KIND_SHIFT) - 1);
    if (kind == __CK_UNTRACED && site < draft->plan->site_count)
        return "the kernel follows a pointer into memory whose bounds are not known";
    if (kind == __CK_UNTRACED && site == __CK_TOO_MANY_BARRIERS)
        return "races inside a sub-group, as the kernel passes more barriers than a stamp can count";
    if (kind == __CK_UNTRACED && site == __CK_OTHER_LANES) {
        draft->lost_order = true;
        return "the driver ran its checked form in sub-groups of another size, so its results may be WRONG";
    }
    if (kind == __CK_UNTRACED && site == __CK_SCATTERED_LANES) {
        draft->lost_order = true;
        return "races, as the driver makes sub-groups of work-items that are no neighbours";
    }
    for (size_t id = 0; id < CLPAD_CHECK_COUNT; id++)
        if (clpad_checks[id].records >> kind & 1 && clpad_checks[id].check->explain(draft, kind, site)) return NULL;
    return "the log of faults was overwritten";
}

static const char *explain_all(clpad_draft *draft, uint32_t *log) {
    draft->header = log;
    draft->records = (__ck_record *)(void *)(log + __CK_LOG_HEADER);
    for (size_t i = 0; i < __CK_LOG_RECORDS; i++)
        if (draft->records[i].key) draft->records[draft->record_count++] = part_route(draft->records[i]);
    qsort(draft->records, draft->record_count, sizeof *draft->records, by_key);
    const char *unchecked = NULL;
    for (size_t i = 0; i < draft->record_count; i++) {
        draft->record = &draft->records[i];
        const char *reason = explain(draft);
        if (reason) unchecked = reason;
    }
    return log[__CK_LOG_FULL] ? "one launch had faults at more places than its log holds"
           : unchecked        ? unchecked
                              : draft->gap;
}

const char *clpad_twin_decode(const clpad_twin_plan *plan, const void *log, size_t log_bytes,
                              const char *const *file_names, void (*report)(void *user, const clpad_finding *finding),
                              void *user) {
    clpad_draft draft = {.plan = plan, .file_names = file_names, .report = report, .user = user};
    uint32_t *copy = clpad_arena_alloc(&draft.arena, CLPAD_LOG_BYTES, 1);
    draft.lost_writes_into = clpad_arena_alloc(&draft.arena, plan->object_count + 1, sizeof(bool));
    draft.lost_writes_at = clpad_arena_alloc(&draft.arena, plan->site_count + 1, sizeof(bool));
    draft.races_at = clpad_arena_alloc(&draft.arena, plan->site_count + 1, sizeof(bool));
    const char *unchecked = "there was no memory to read the log of faults";
    if (copy && draft.lost_writes_into && draft.lost_writes_at && draft.races_at) {
        unchecked = explain_all(&draft, memcpy(copy, log, CLPAD_LOG_BYTES));
        for (size_t id = 0; id < CLPAD_CHECK_COUNT; id++)
            if (clpad_checks[id].check->conclude)
                clpad_checks[id].check->conclude(&draft, (const uint32_t *)log + __CK_LOG_WORDS,
                                                 log_bytes - CLPAD_LOG_BYTES);
    }
    clpad_arena_free(&draft.arena);
    return unchecked;
}
