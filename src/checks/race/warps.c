/* Code that trusts lockstep races at nearly every line that touches its arrays. That is one decision of its author's,
 * so it is one finding for each array. */
#include "checks/race/warps.h"

#include "checks/race/part.h"
#include "report/kinds.h"

enum { MOST_LINES_NAMED = 12 };

const clpad_shadow_site *clpad_race_site(const clpad_draft *draft, const __ck_record *record, bool writer) {
    size_t index = record->key >> (writer ? __CK_PAIR_SHIFT : 0) & ((1U << __CK_PAIR_SHIFT) - 1);
    return record->key >> __CK_KIND_SHIFT == __CK_RACE ? clpad_shadow_site_at(draft, index) : NULL;
}

static bool is_race_on(const clpad_draft *draft, const __ck_record *record, size_t owner) {
    const clpad_shadow_site *writer = clpad_race_site(draft, record, true),
                            *other = clpad_race_site(draft, record, false);

    return writer && other && !(other->seeds_exchange && writer->site->access == A_ATOMIC_UPDATE) &&
           clpad_owner_of_cell(draft, record, NULL) == owner;
}

/* On a CPU, a group that is no larger than a warp gives no sign that its author thought of one. */
bool clpad_races_lie_in_warps(const clpad_draft *draft, size_t owner) {
    const clpad_race_part *part = draft->plan->parts[CLPAD_CHECK_race];
    unsigned warp = part->warp_items;
    bool inside = warp && !(warp & (warp - 1)) && (part->has_warps || clpad_draft_group_size(draft) > warp) &&
                  is_race_on(draft, draft->record, owner);
    /* The race of an asynchronous copy has one work-item on both sides. */
    for (const __ck_record *record = draft->records; inside && record < draft->records + draft->record_count; record++)
        inside = !is_race_on(draft, record, owner) || (record->align && record->align < warp);
    return inside;
}

bool clpad_is_first_race(const clpad_draft *draft, size_t owner) {
    const __ck_record *record = draft->records;
    while (record < draft->record && !is_race_on(draft, record, owner)) record++;
    return record == draft->record;
}

/* The least line after `previous` that has such a race, in the finding's own file; 0 if there is none. */
static unsigned next_line(const clpad_draft *draft, size_t owner, unsigned previous) {
    size_t file = clpad_race_site(draft, draft->record, true)->site->file;
    unsigned next = 0;
    for (const __ck_record *record = draft->records; record < draft->records + draft->record_count; record++)
        for (int side = 0; side < 2 && is_race_on(draft, record, owner); side++) {
            const clpad_site *site = clpad_race_site(draft, record, side)->site;
            if (site->file == file && site->line > previous && (!next || site->line < next)) next = site->line;
        }
    return next;
}

void clpad_explain_warp_races(clpad_draft *draft, size_t owner) {
    clpad_finding *finding = &draft->finding;
    const clpad_race_part *part = draft->plan->parts[CLPAD_CHECK_race];
    unsigned warp = part->warp_items, named = 0;
    const char *name = clpad_finding_field(finding, "object")->text, *lines = "";
    for (unsigned line = 0; named <= MOST_LINES_NAMED && (line = next_line(draft, owner, line)); named++)
        lines = named < MOST_LINES_NAMED ? clpad_draft_format(draft, "%s%s%u", lines, named ? ", " : "", line)
                                         : clpad_draft_format(draft, "%s and more", lines);
    finding->count = 0;
    for (const __ck_record *record = draft->records; record < draft->records + draft->record_count; record++)
        finding->count += is_race_on(draft, record, owner) ? record->count : 0;
    finding->detail = clpad_draft_format(draft, "all races on '%s' lie inside a warp of %u work-items, at line%s %s",
                                         name, warp, named > 1 ? "s" : "", lines);
    finding->fix = clpad_draft_format(draft,
                                      "put barriers between them; or, if the code is only for devices that run a "
                                      "warp in lockstep, accept them with --assume-lockstep %u",
                                      warp);
    const clpad_object *array = &draft->plan->objects[owner];
    finding->site = clpad_draft_format(draft, "%s %s %u", name, draft->file_names[array->file], array->line);
    clpad_draft_field(draft, CLPAD_FIELD_WARP, NULL, warp);
}
