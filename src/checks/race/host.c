/* Words for a race in local memory. */
#include "checks/check.h"
#include "checks/order/part.h"
#include "checks/race/part.h"
#include "checks/race/warps.h"

#include <string.h>

static bool is_copy(const clpad_shadow_site *site) { return clpad_starts_with(site->site->name, "async_"); }

static void describe(clpad_draft *draft) {
    const clpad_shadow_site *writer = clpad_race_site(draft, draft->record, true),
                            *other = clpad_race_site(draft, draft->record, false);
    const clpad_site *first = writer->site, *second = other->site;
    bool only_seeds = other->seeds_exchange && first->access == A_ATOMIC_UPDATE;
    /* The read is what is questionable about a compare-and-swap loop, so the warning stands there. */
    clpad_draft_start(draft, "race", only_seeds ? CLPAD_WARNING : CLPAD_ERROR, only_seeds ? second : first);
    clpad_finding *finding = &draft->finding;
    const char *name, *cell = clpad_describe_cell(draft, writer, &name);
    const char *writing = clpad_draft_access(draft, first, first->bytes),
               *others = clpad_draft_access(draft, second, second->bytes);
    const char *writer_item = clpad_draft_item(draft, draft->record->who),
               *other_item =
                   clpad_draft_item(draft, draft->record->who >> __CK_WHO_BITS << __CK_WHO_BITS | draft->record->tag);
    if (only_seeds) {
        finding->message = clpad_draft_format(
            draft, "%s at %s seeds a compare-and-swap loop while other work-items change it", others, cell);
        finding->item =
            clpad_draft_format(draft, "work-item %s%s", other_item,
                               strstr(finding->item, " of group") ? strstr(finding->item, " of group") : "");
        finding->fix = "the loop makes up for a stale value, but atomic_or(p, 0) would read it without a race";
        other_item = writer_item, others = writing, second = first;
    } else {
        const clpad_order_part *order = draft->plan->parts[CLPAD_CHECK_order];
        bool both_store = first->access == A_WRITE && second->access == A_WRITE && !is_copy(writer) && !is_copy(other);
        finding->message =
            clpad_draft_format(draft, "%s at %s races with %s %s%s", writing, cell,
                               is_copy(writer) || is_copy(other) ? "the" : "another work-item's", others,
                               !both_store            ? ""
                               : draft->record->bytes ? ", and one of the two also reads it or stores another value"
                                                      : " of a different value");
        finding->fix =
            is_copy(writer) || is_copy(other)
                ? "put a barrier before the copy, and wait_group_events before its memory is used again"
            : order->has_sub_groups
                ? "put a barrier between the two; sub_group_barrier orders only its own sub-group, and "
                  "needs CLK_LOCAL_MEM_FENCE"
            : first == second
                ? "give each work-item its own element, use an atomic, or put a barrier between the turns"
                : "put barrier(CLK_LOCAL_MEM_FENCE) between the two, also from one turn of a loop to the next";
    }
    clpad_draft_remark(draft, second->file, second->line,
                       is_copy(other) ? clpad_draft_format(draft, "the %s, for the whole group", others)
                                      : clpad_draft_format(draft, "the %s, by work-item %s", others, other_item));
    finding->site = clpad_draft_format(draft, "%s %zu %u %d", name, second->file, second->line, only_seeds);
    clpad_draft_field(draft, "other_file", draft->file_names[second->file], 0);
    clpad_draft_field(draft, "other_line", NULL, second->line);
    clpad_draft_field(draft, "other_item", other_item, 0);
}

static bool explain(clpad_draft *draft, unsigned kind, unsigned sites) {
    (void)kind, (void)sites;
    if (!clpad_race_site(draft, draft->record, true) || !clpad_race_site(draft, draft->record, false)) return false;
    size_t owner = clpad_owner_of_cell(draft, draft->record, NULL);
    bool in_warps = clpad_races_lie_in_warps(draft, owner);
    if (draft->lost_order || (in_warps && !clpad_is_first_race(draft, owner))) return true;
    draft->races_at[clpad_race_site(draft, draft->record, true)->index] = true;
    draft->races_at[clpad_race_site(draft, draft->record, false)->index] = true;
    describe(draft);
    if (in_warps) clpad_explain_warp_races(draft, owner);
    return clpad_draft_report(draft);
}

const clpad_check clpad_race_check = {.schema = &clpad_race_schema, .explain = explain};
