/* Words for what goes wrong between the work-items of a group: races, unwritten reads and divergent barriers. */
#include "twin/explain.h"

#include <inttypes.h>
#include <string.h>

size_t clpad_cell_owner(const clpad_recipe *recipe, const uint32_t *header, uint64_t cell, uint64_t *offset) {
    size_t owner = 0;
    *offset = 0;
    for (size_t i = 0; i < recipe->checks->shadowed_count; i++) {
        twin_shadowed entry = recipe->checks->shadowed[i];
        bool sized_by_launch = entry.object < recipe->argument_count || entry.size_argument >= 0;
        uint64_t first = sized_by_launch ? header[__CK_LOG_CELLS + i] : entry.cell;
        if (first > cell) break;
        owner = entry.object;
        *offset = (cell - first) * recipe->objects[owner].granule;
    }
    return owner;
}

/* A carved array is known by its site, and where it starts in its block is not. */
static const char *describe_cell(clpad_draft *draft, const twin_shadow_site *site, const char **name) {
    uint64_t offset;
    const clpad_object *object =
        &draft->recipe->objects[clpad_cell_owner(draft->recipe, draft->header, draft->record->offset, &offset)];
    if (site->object && site->object->carved) object = site->object;
    *name = object->name;
    clpad_draft_field(draft, "object", object->name, 0);
    if (object->carved) return clpad_draft_format(draft, "'%s'", object->name);
    clpad_draft_field(draft, "offset", NULL, (int64_t)offset);
    return clpad_draft_format(draft, "offset %" PRIu64 " of '%s'", offset, object->name);
}

void clpad_explain_unwritten(clpad_draft *draft, const twin_shadow_site *site) {
    clpad_draft_start(draft, "uninitialized", CLPAD_ERROR, site->site);
    const char *cell = describe_cell(draft, site, &draft->finding.site);
    draft->finding.message = clpad_draft_format(draft, "%s takes in %s, which the work-group has not written",
                                                clpad_draft_access(draft, site->site, site->site->bytes), cell);
    draft->finding.fix = "write it first, with a barrier before any other work-item reads it; local memory starts with "
                         "whatever was there";
    clpad_draft_field(draft, "size", NULL, (int64_t)site->site->bytes);
}

static bool is_copy(const twin_shadow_site *site) { return clpad_starts_with(site->site->subject, "async_"); }

const twin_shadow_site *clpad_race_site(const clpad_draft *draft, const __ck_record *record, bool writer) {
    size_t index = record->key >> (writer ? __CK_PAIR_SHIFT : 0) & ((1U << __CK_PAIR_SHIFT) - 1);
    bool known = record->key >> __CK_KIND_SHIFT == __CK_RACE && index < draft->recipe->checks->shadow_site_count;
    return known ? &draft->recipe->checks->shadow_sites[index] : NULL;
}

void clpad_explain_race(clpad_draft *draft) {
    const twin_shadow_site *writer = clpad_race_site(draft, draft->record, true),
                           *other = clpad_race_site(draft, draft->record, false);
    const twin_site *first = writer->site, *second = other->site;
    bool only_seeds = other->seeds_exchange && first->access == ATOMIC_UPDATE;
    /* The read is what is questionable about a compare-and-swap loop, so the warning stands there. */
    clpad_draft_start(draft, "race", only_seeds ? CLPAD_WARNING : CLPAD_ERROR, only_seeds ? second : first);
    clpad_finding *finding = &draft->finding;
    const char *name, *cell = describe_cell(draft, writer, &name);
    const char *writing = clpad_draft_access(draft, first, first->bytes),
               *others = clpad_draft_access(draft, second, second->bytes);
    const char *writer_item = clpad_draft_item(draft, draft->record->who),
               *other_item = clpad_draft_item(draft, draft->record->tag);
    if (only_seeds) {
        finding->message = clpad_draft_format(
            draft, "%s at %s seeds a compare-and-swap loop while other work-items change it", others, cell);
        finding->item =
            clpad_draft_format(draft, "work-item %s%s", other_item,
                               strstr(finding->item, " of group") ? strstr(finding->item, " of group") : "");
        finding->fix = "the loop makes up for a stale value, but atomic_or(p, 0) would read it without a race";
        other_item = writer_item, others = writing, second = first;
    } else {
        bool both_store = first->access == WRITE && second->access == WRITE && !is_copy(writer) && !is_copy(other);
        finding->message = clpad_draft_format(draft, "%s at %s races with %s %s%s", writing, cell,
                                              is_copy(writer) || is_copy(other) ? "the" : "another work-item's", others,
                                              both_store ? " of a different value" : "");
        finding->fix =
            is_copy(writer) || is_copy(other)
                ? "put a barrier before the copy, and wait_group_events before its memory is used again"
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

void clpad_explain_divergence(clpad_draft *draft, const twin_site *site) {
    const struct clpad_recipe_checks *checks = draft->recipe->checks;
    clpad_draft_start(draft, "barrier-divergence", CLPAD_ERROR, site);
    draft->finding.message = clpad_draft_format(draft, "only part of the work-group reaches this %s", site->subject);
    draft->finding.fix = "let every work-item reach it, and put the condition around the work instead";
    if (draft->record->tag >= checks->site_count) return;
    const twin_site *cause = &checks->sites[draft->record->tag];
    clpad_draft_remark(draft, cause->file, cause->line,
                       clpad_draft_format(draft, "this '%s' keeps work-item %s from it", cause->subject,
                                          clpad_draft_item(draft, draft->record->who)));
    clpad_draft_field(draft, "other_file", draft->file_names[cause->file], 0);
    clpad_draft_field(draft, "other_line", NULL, cause->line);
}
