/* Code that trusts lockstep races at nearly every line that touches its arrays. That is one decision of its author's,
 * so it is one finding for each array. */
#include "twin/explain.h"

#include "report/kinds.h"

enum { MOST_LINES_NAMED = 12 };

static bool is_race_on(const clpad_draft *draft, const __ck_record *record, size_t owner) {
    const twin_shadow_site *writer = clpad_race_site(draft, record, true),
                           *other = clpad_race_site(draft, record, false);
    uint64_t offset;
    return writer && other && !(other->seeds_exchange && writer->site->access == ATOMIC_UPDATE) &&
           clpad_cell_owner(draft->recipe, draft->header, record->offset, &offset) == owner;
}

/* On a CPU, a group that is no larger than a warp gives no sign that its author thought of one. */
bool clpad_races_lie_in_warps(const clpad_draft *draft, size_t owner) {
    const struct clpad_recipe_checks *checks = draft->recipe->checks;
    unsigned warp = checks->warp_items;
    bool inside = warp && !(warp & (warp - 1)) && (checks->has_warps || clpad_draft_group_size(draft) > warp) &&
                  is_race_on(draft, draft->record, owner);
    /* The race of an asynchronous copy has one work-item on both sides. */
    for (const __ck_record *record = draft->records; inside && record < draft->records + draft->record_count; record++)
        inside = !is_race_on(draft, record, owner) || (record->align && record->align < warp);
    return inside;
}

/* The least line after `previous` that has such a race, in the finding's own file; 0 if there is none. */
static unsigned next_line(const clpad_draft *draft, size_t owner, unsigned previous) {
    size_t file = clpad_race_site(draft, draft->record, true)->site->file;
    unsigned next = 0;
    for (const __ck_record *record = draft->records; record < draft->records + draft->record_count; record++)
        for (int side = 0; side < 2 && is_race_on(draft, record, owner); side++) {
            const twin_site *site = clpad_race_site(draft, record, side)->site;
            if (site->file == file && site->line > previous && (!next || site->line < next)) next = site->line;
        }
    return next;
}

void clpad_explain_warp_races(clpad_draft *draft, size_t owner) {
    clpad_finding *finding = &draft->finding;
    unsigned warp = draft->recipe->checks->warp_items, named = 0;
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
    const clpad_object *array = &draft->recipe->objects[owner];
    finding->site = clpad_draft_format(draft, "%s %s %u", name, draft->file_names[array->file], array->line);
    clpad_draft_field(draft, CLPAD_FIELD_WARP, NULL, warp);
}
