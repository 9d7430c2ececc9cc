#include "frontend/analysis/runs.h"

#include "base/bits.h"
#include "frontend/clang/types.h"

enum { MOST_RUNS = 48, LARGEST_GRANULE = 16 };

static uint64_t end_of(const run_list *runs) {
    return runs->count ? runs->at[runs->count - 1].offset + runs->at[runs->count - 1].length : 0;
}

/* Runs are contiguous, so each reaches up to `end`. A type with too many has the rest as one loose run. */
static void extend(program *p, run_list *runs, unsigned kind, uint64_t end) {
    uint64_t begin = end_of(runs);
    if (end <= begin) return;
    if (runs->count >= MOST_RUNS) kind = RUN_LOOSE;
    if (runs->count && runs->at[runs->count - 1].kind == kind)
        runs->at[runs->count - 1].length += end - begin;
    else
        PUSH(p, *runs, (run){kind, begin, begin, end - begin});
}

static void add_runs(program *p, const type *t, uint64_t offset, run_list *runs);

static void add_record_runs(program *p, const type *t, uint64_t offset, run_list *runs) {
    member_list members = members_of(p, t);
    uint64_t shared = t->size; /* the bytes that are written whichever member of a union is */
    for (size_t i = 0; i < members.count; i++) {
        const type *part = members.at[i].type;
        if (t->is_union) {
            run_list own = {0};
            add_runs(p, part, 0, &own);
            uint64_t length = own.count && own.at[0].kind == RUN_DATA ? own.at[0].length : 0;
            if (length < shared) shared = length;
        } else {
            uint64_t at = offset + members.at[i].offset;
            extend(p, runs, RUN_PADDING, at);
            add_runs(p, part, at, runs);
        }
    }
    if (t->is_union) extend(p, runs, RUN_DATA, offset + shared);
    extend(p, runs, t->is_union ? RUN_LOOSE : RUN_PADDING, offset + t->size);
}

static void add_runs(program *p, const type *t, uint64_t offset, run_list *runs) {
    if (t->kind == T_RECORD) {
        add_record_runs(p, t, offset, runs);
    } else if (t->kind == T_VECTOR) {
        extend(p, runs, RUN_DATA, offset + t->count * t->element->size);
        extend(p, runs, RUN_PADDING, offset + t->size);
    } else if (t->kind == T_ARRAY) {
        run_list one = {0};
        add_runs(p, t->element, 0, &one);
        for (uint64_t i = 0; one.count > 1 && i < t->count && runs->count < MOST_RUNS; i++)
            add_runs(p, t->element, offset + i * t->element->size, runs);
        extend(p, runs, one.count == 1 ? one.at[0].kind : RUN_LOOSE, offset + t->size);
    } else {
        extend(p, runs, RUN_DATA, offset + t->size);
    }
}

void list_runs(program *p, const type *t, run_list *runs) { add_runs(p, t, 0, runs); }

unsigned divide_into_runs(program *p, site *s) {
    if (!s->runs.count && s->call) PUSH(p, s->runs, (run){RUN_DATA, 0, 0, s->bytes});
    if (!s->runs.count) list_runs(p, s->type, &s->runs);
    uint64_t all = LARGEST_GRANULE | s->twin_align;
    for (size_t i = 0; i < s->runs.count; i++) all |= s->runs.at[i].offset | s->runs.at[i].length;
    return (unsigned)clpad_lowest_bit(all);
}
