#include "checks/host/reach.h"

#include "checks/memory/evaluate.h"
#include "checks/memory/part.h"
#include "checks/recall.h"

#include <stdlib.h>

static uint64_t last_start(clpad_reach r) { return r.start + (r.count - 1) * r.step; }

static clpad_reach join(clpad_reach a, clpad_reach b) {
    if (!a.count || !b.count) return a.count ? a : b;
    if (a.start > b.start) return join(b, a);
    uint64_t last = last_start(a) > last_start(b) ? last_start(a) : last_start(b);
    uint64_t step = (uint64_t)clpad_gcd(clpad_gcd(a.step, b.step), b.start - a.start);
    return (clpad_reach){a.start, a.width > b.width ? a.width : b.width, step, step ? (last - a.start) / step + 1 : 1};
}

/* What lies outside the memory is the memory check's concern. */
static clpad_reach clip(clpad_values offsets, const clpad_extent *extent, uint64_t width) {
    __int128 low = offsets.low + extent->before, high = offsets.high + extent->before,
             step = offsets.step ? offsets.step : 1;
    if (low < 0) low = (low % step + step) % step;
    if (high >= extent->size) high = (__int128)extent->size - 1;
    if (low > high) return (clpad_reach){0};
    uint64_t count = (uint64_t)((high - low) / step) + 1;
    return (clpad_reach){(uint64_t)low, width, count > 1 ? (uint64_t)step : 0, count};
}

static bool work_out(const clpad_twin_plan *plan, const clpad_launch_facts *facts, void *result) {
    clpad_reaches *reaches = result;
    const clpad_memory_part *part = plan->parts[CLPAD_CHECK_memory];
    clpad_values *all = calloc(part->term_count + 1, sizeof *all);
    if (!all) return false;
    for (size_t i = 0; i < part->term_count; i++) all[i] = clpad_evaluate_term(&part->terms[i], all, facts);
    for (size_t i = 0; i < part->claim_count; i++) {
        const clpad_claim *claim = &part->claims[i];
        if (claim->object >= plan->argument_count) continue;
        clpad_reach own = clip(all[claim->offset], &facts->arguments[claim->object], claim->reach);
        for (unsigned way = 0; way < 2; way++)
            if (clpad_ways_of(plan->sites[claim->site].access) >> way & 1)
                reaches[claim->object].ways[way] = join(reaches[claim->object].ways[way], own);
    }
    free(all);
    return true;
}

const clpad_reaches *clpad_find_reaches(const clpad_twin_plan *plan, const clpad_launch_facts *facts) {
    return clpad_recall((clpad_question){CLPAD_CHECK_host, plan->argument_count * sizeof(clpad_reaches), 0, work_out},
                        plan, facts);
}
