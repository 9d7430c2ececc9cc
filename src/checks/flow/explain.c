/* Words for a read of what nobody has written. It is an error if its value was used. Otherwise the first such read of
 * each array is a note. */
#include "checks/flow/explain.h"

#include "checks/flow/part.h"
#include "checks/shadow/cells.h"

#include <inttypes.h>
#include <string.h>

#define PLACE_MASK ((1U << __CK_PLACE_BITS) - 1)

static const clpad_flow_place *place_numbered(const clpad_draft *draft, unsigned number) {
    const clpad_flow_part *part = draft->plan->parts[CLPAD_CHECK_flow];
    return number && number <= part->place_count ? &part->places[number - 1] : NULL;
}

static unsigned kind_of(const __ck_record *record) { return record->key >> __CK_KIND_SHIFT; }

static const clpad_object *object_read_by(const clpad_draft *draft, const __ck_record *read) {
    size_t index = read->tag & __CK_OBJECT_MASK;
    return index < draft->plan->object_count ? &draft->plan->objects[index] : NULL;
}

/* The first use of what a read gave; a move only if there is no other. NULL if it was thrown away. */
static const __ck_record *use_of(const clpad_draft *draft, const __ck_record *read) {
    const __ck_record *found = NULL;
    for (const __ck_record *r = draft->records; r < draft->records + draft->record_count; r++)
        if (kind_of(r) == __CK_FLOW_USE && (r->key >> __CK_PLACE_BITS & PLACE_MASK) == (read->key & PLACE_MASK) &&
            (!found || !(found->key & PLACE_MASK)))
            found = r;
    return found;
}

/* Whether a read that races came too early is a matter of scheduling, and the race is the cause. So is a dropped write.
 */
static bool is_echo(const clpad_draft *draft, const __ck_record *read) {
    const clpad_object *object = object_read_by(draft, read);
    if (!object) return draft->lost_order;
    bool in_group = read->tag & __CK_SHADOWED;
    size_t owner = in_group ? clpad_owner_of_cell(draft, &(__ck_record){.offset = read->address}, NULL)
                            : read->tag & __CK_OBJECT_MASK;
    bool found = draft->lost_order || draft->lost_writes_into[owner];
    for (size_t i = 0; object->carved && i < draft->plan->site_count; i++) found |= draft->lost_writes_at[i];
    for (const __ck_record *r = draft->records; r < read; r++)
        found |= in_group ? kind_of(r) == __CK_RACE && clpad_owner_of_cell(draft, r, NULL) == owner
                          : kind_of(r) == __CK_GLOBAL_RACE && r->tag == owner;
    return found;
}

static bool has_same_array(const clpad_draft *draft, const __ck_record *a, const __ck_record *b) {
    const clpad_flow_place *x = place_numbered(draft, a->key & PLACE_MASK),
                           *y = place_numbered(draft, b->key & PLACE_MASK);
    return x && y && object_read_by(draft, a) == object_read_by(draft, b) && !strcmp(x->name, y->name) &&
           x->declared_line == y->declared_line;
}

/* How many reads of this array a note stands for; 0 if an error or another note speaks for them. */
static uint64_t count_discarded(const clpad_draft *draft, const __ck_record *read) {
    uint64_t count = 0;
    for (const __ck_record *r = draft->records; r < draft->records + draft->record_count; r++) {
        if (kind_of(r) != __CK_FLOW_READ || !has_same_array(draft, r, read)) continue;
        const __ck_record *use = use_of(draft, r);
        if (use ? use->key & PLACE_MASK : r < read) return 0;
        count += use ? 0 : r->count;
    }
    return count;
}

static void describe_memory(clpad_draft *draft, const clpad_flow_place *place, const char *consequence) {
    const __ck_record *read = draft->record;
    const clpad_object *object = object_read_by(draft, read);
    const char *name = object ? object->name : place->name;
    bool in_group = read->tag & __CK_SHADOWED, in_buffer = !in_group && object && object->space != CLPAD_SPACE_PRIVATE,
         has_offset = object && !object->carved;
    clpad_finding *finding = &draft->finding;
    finding->site = clpad_draft_format(draft, "%s %d", name, finding->severity);
    finding->message = clpad_draft_format(
        draft, "%" PRIu64 "-byte read takes in %s'%s', which %s has %swritten; %s", place->bytes,
        has_offset ? clpad_draft_format(draft, "offset %" PRIu64 " of ", (uint64_t)read->offset) : "", name,
        in_buffer  ? "nobody"
        : in_group ? "the work-group"
                   : "the work-item",
        in_buffer ? "" : "not ", consequence);
    clpad_draft_remark(draft, object ? object->file : place->declared_file,
                       object ? object->line : place->declared_line,
                       in_buffer ? clpad_draft_format(draft,
                                                      "'%s' is given %" PRIu64
                                                      " bytes that were created with no contents, or copied from such",
                                                      name, (uint64_t)read->size)
                                 : clpad_draft_format(draft, "'%s' is declared here", name));
    if (finding->severity == CLPAD_ERROR)
        finding->fix =
            in_buffer  ? "fill or upload all of it first, with sizes in bytes; a new buffer holds whatever was there"
            : in_group ? "write it first, with a barrier before any other work-item reads it; local memory starts with "
                         "whatever was there"
                       : "give it a value where it is declared";
    clpad_draft_field(draft, "space", in_buffer ? "global" : in_group ? "local" : "private", 0);
    clpad_draft_field(draft, "object", name, 0);
    if (has_offset) clpad_draft_field(draft, "offset", NULL, (int64_t)read->offset);
    clpad_draft_field(draft, "size", NULL, (int64_t)place->bytes);
}

bool clpad_explain_flow(clpad_draft *draft, unsigned kind, unsigned rest) {
    static const char *const uses[] = {[CLPAD_READ] = "is used",
                                       [CLPAD_BRANCH] = "decides a branch",
                                       [CLPAD_ADDRESS] = "decides an address",
                                       [CLPAD_ATOMIC] = "feeds an atomic",
                                       [CLPAD_STORE] = "reaches global memory",
                                       [CLPAD_OUTPUT] = "reaches an image or printf"};
    if (kind == __CK_FLOW_USE) return place_numbered(draft, rest >> __CK_PLACE_BITS);
    const clpad_flow_place *place = place_numbered(draft, rest);
    if (!place) return false;
    const __ck_record *use = use_of(draft, draft->record);
    const clpad_flow_place *used = use ? place_numbered(draft, use->key & PLACE_MASK) : NULL;
    uint64_t count = used ? use->count : use ? 0 : count_discarded(draft, draft->record);
    if (!count || is_echo(draft, draft->record)) return true;
    clpad_draft_start(draft, "uninitialized", used ? CLPAD_ERROR : CLPAD_NOTE,
                      &(clpad_site){.file = place->file, .line = place->line});
    if (used) {
        clpad_draft_remark(
            draft, used->file, used->line,
            clpad_draft_format(draft, "the value %s here, in %s", uses[used->role], clpad_draft_who(draft, use->who)));
        clpad_draft_field(draft, "other_file", draft->file_names[used->file], 0);
        clpad_draft_field(draft, "other_line", NULL, used->line);
    } else {
        draft->finding.count = count;
    }
    describe_memory(draft, place,
                    clpad_draft_format(draft, "its value %s", used ? uses[used->role] : "was not seen to matter"));
    return clpad_draft_report(draft);
}
