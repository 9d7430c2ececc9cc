/* Words for a read of local memory that nobody has written. */
#include "checks/check.h"
#include "checks/shadow/cells.h"

static bool is_explained(const clpad_draft *draft, size_t owner) {
    const clpad_shadow_site *site;
    for (size_t i = 0; (site = clpad_shadow_site_at(draft, i)); i++)
        for (size_t k = 0; draft->lost_writes_at[site->index] && k < site->owner_count; k++)
            if (site->owners[k].object == owner) return true;
    return draft->lost_order || draft->lost_writes_into[owner];
}

/* Whether a read that races came too early is a matter of scheduling. The device knows of all races but those inside a
 * sub-group. */
static bool has_race(const clpad_draft *draft, unsigned index) {
    const clpad_shadow_part *part = draft->plan->parts[CLPAD_CHECK_shadow];
    for (const __ck_record *r = draft->records; part->has_lane_cells && r < draft->records + draft->record_count; r++)
        if (r->key >> __CK_KIND_SHIFT == __CK_RACE && (r->key & ((1U << __CK_PAIR_SHIFT) - 1)) == index) return true;
    return false;
}

static bool explain(clpad_draft *draft, unsigned kind, unsigned index) {
    (void)kind;
    const clpad_shadow_site *site = clpad_shadow_site_at(draft, index);
    if (!site) return false;
    size_t owner = clpad_owner_of_cell(draft, draft->record, NULL);
    if (is_explained(draft, owner) || has_race(draft, index)) return true;
    /* An atomic on a cell that was never cleared leaves it unwritten for all later reads. */
    draft->lost_writes_into[owner] = site->site->access == A_ATOMIC_UPDATE;
    clpad_draft_start(draft, "uninitialized", CLPAD_ERROR, site->site);
    const char *cell = clpad_describe_cell(draft, site, &draft->finding.site);
    draft->finding.message = clpad_draft_format(draft, "%s takes in %s, which the work-group has not written",
                                                clpad_draft_access(draft, site->site, site->site->bytes), cell);
    draft->finding.fix = "write it first, with a barrier before any other work-item reads it; local memory starts with "
                         "whatever was there";
    clpad_draft_field(draft, "size", NULL, (int64_t)site->site->bytes);
    return clpad_draft_report(draft);
}

const clpad_check clpad_uninit_check = {.explain = explain};
