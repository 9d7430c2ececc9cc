#include "checks/shadow/cells.h"

#include <inttypes.h>

const clpad_shadow_site *clpad_shadow_site_at(const clpad_draft *draft, size_t index) {
    const clpad_shadow_part *part = draft->plan->parts[CLPAD_CHECK_shadow];
    return index < part->site_count && part->object_count ? &part->sites[index] : NULL;
}

size_t clpad_owner_of_cell(const clpad_draft *draft, const __ck_record *record, uint64_t *offset) {
    const clpad_shadow_part *part = draft->plan->parts[CLPAD_CHECK_shadow];
    size_t owner = 0;
    for (size_t i = 0; i < part->object_count; i++) {
        clpad_shadowed entry = part->objects[i];
        bool sized_by_launch = entry.object < draft->plan->argument_count || entry.size_argument >= 0;
        uint64_t first = sized_by_launch ? draft->header[__CK_LOG_CELLS + i] : entry.cell;
        if (first > record->offset) break;
        owner = entry.object;
        if (offset) *offset = (record->offset - first) * entry.granule;
    }
    return owner;
}

/* A carved array is known by its site, and where it starts in its block is not. */
const char *clpad_describe_cell(clpad_draft *draft, const clpad_shadow_site *site, const char **name) {
    uint64_t offset = 0;
    const clpad_object *object = &draft->plan->objects[clpad_owner_of_cell(draft, draft->record, &offset)];
    if (site->object >= 0 && draft->plan->objects[site->object].carved) object = &draft->plan->objects[site->object];
    *name = object->name;
    clpad_draft_field(draft, "space", "local", 0);
    clpad_draft_field(draft, "object", object->name, 0);
    if (object->carved) return clpad_draft_format(draft, "'%s'", object->name);
    clpad_draft_field(draft, "offset", NULL, (int64_t)offset);
    return clpad_draft_format(draft, "offset %" PRIu64 " of '%s'", offset, object->name);
}
