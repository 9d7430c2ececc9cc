/* Words for a barrier that only part of a group or sub-group reaches. */
#include "checks/check.h"

#include <string.h>

static void name_cause(clpad_draft *draft, const clpad_site *cause) {
    clpad_draft_remark(draft, cause->file, cause->line,
                       clpad_draft_format(draft, "this '%s' keeps work-item %s from it", cause->name,
                                          clpad_draft_item(draft, draft->record->who)));
    clpad_draft_field(draft, "other_file", draft->file_names[cause->file], 0);
    clpad_draft_field(draft, "other_line", NULL, cause->line);
}

static bool explain(clpad_draft *draft, unsigned kind, unsigned index) {
    (void)kind;
    const clpad_twin_plan *plan = draft->plan;
    if (index >= plan->site_count) return false;
    draft->lost_order = true;
    clpad_draft_start(draft, "barrier-divergence", CLPAD_ERROR, &plan->sites[index]);
    const char *name = plan->sites[index].name;
    if (draft->record->tag == __CK_UNEQUAL_POINTERS) {
        draft->finding.message =
            clpad_draft_format(draft, "the work-items of a sub-group give this %s different pointers", name);
        draft->finding.fix = "pass the start of the whole block; the function adds each work-item's place in it";
        return clpad_draft_report(draft);
    }
    bool is_of_lanes = strstr(name, "sub_group") || strstr(name, "matrix");
    draft->finding.message = clpad_draft_format(draft, "only part of %s reaches this %s",
                                                is_of_lanes ? "a sub-group" : "the work-group", name);
    draft->finding.fix = "let every work-item reach it, and put the condition around the work instead";
    if (draft->record->tag < plan->site_count) name_cause(draft, &plan->sites[draft->record->tag]);
    return clpad_draft_report(draft);
}

const clpad_check clpad_barrier_check = {.explain = explain};
