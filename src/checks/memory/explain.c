/* Words for faults of bounds and alignment. */
#include "checks/memory/explain.h"

#include "protocol/advice.h"

#include <inttypes.h>
#include <string.h>

enum { NULL_PAGE = 4096 };

static const char *const space_names[] = {"", "global", "local", "constant", "private"};

static void explain_bounds(clpad_draft *draft, const clpad_site *site, const clpad_object *object, const char *name) {
    const __ck_record *record = draft->record;
    clpad_finding *finding = &draft->finding;
    const char *access = clpad_draft_access(draft, site, record->bytes);
    bool is_argument = object && object < draft->plan->objects + draft->plan->argument_count;
    int64_t offset = (int64_t)record->offset;
    if (is_argument && !record->size) {
        bool is_local = object->space == CLPAD_SPACE_LOCAL;
        finding->message = clpad_draft_format(draft, "%s through %s, which %s", access, name,
                                              is_local ? "was given no bytes" : "is a NULL buffer");
        finding->fix = is_local ? "give clSetKernelArg its size" : "pass a buffer for it, or test the pointer first";
    } else if (!record->size && (!object || !object->carved)) {
        finding->message =
            clpad_draft_format(draft, "%s through a pointer that %s", access,
                               record->address < NULL_PAGE ? "is null or was never set" : "points into no object");
        finding->fix = "find where the pointer gets its value";
    } else {
        finding->message = clpad_draft_format(draft, "%s at offset %" PRId64 " of %s, which has %" PRIu64 " bytes",
                                              access, offset, name, record->size);
        int64_t element = object && object->element_size < INT64_MAX ? (int64_t)object->element_size : 0;
        if (element > 1 && record->size >= (uint64_t)element && record->bytes <= (uint64_t)element &&
            offset > INT64_MIN + element)
            finding->detail = clpad_draft_format(draft, "that is element %" PRId64 " of %" PRIu64,
                                                 (offset < 0 ? offset - element + 1 : offset) / element,
                                                 record->size / (uint64_t)element);
        finding->fix = offset < 0     ? "keep the index from going below zero"
                       : !is_argument ? "keep the index in range, or make the array larger"
                       : object->space == CLPAD_SPACE_LOCAL
                           ? "keep the index in range, or give clSetKernelArg a larger size, which counts bytes"
                           : "keep the index in range, or pass a larger buffer";
    }
    if (object)
        clpad_draft_remark(draft, object->file, object->line,
                           object->carved ? clpad_draft_format(draft, "%s is declared '%s', sized at run time, for %s",
                                                               name, object->type,
                                                               object->per_item ? "each work-item" : "the whole group")
                                          : clpad_draft_format(draft, "%s is declared '%s', in %s memory", name,
                                                               object->type, space_names[object->space]));
}

static void explain_misaligned(clpad_draft *draft, const clpad_site *site, const char *name) {
    const __ck_record *record = draft->record;
    const char *access = clpad_draft_access(draft, site, record->bytes);
    bool offset_is_wrong = site->align && record->offset % site->align;
    draft->finding.message = clpad_draft_format(draft, "%s at offset %" PRId64 " of %s, %s not a multiple of %u",
                                                access, (int64_t)record->offset, name,
                                                offset_is_wrong ? "which is" : "whose address is", site->align);
    draft->finding.fix =
        offset_is_wrong
            ? clpad_draft_format(
                  draft, "round the offset up to a multiple of %u, or use vloadn and vstoren on a narrower type",
                  site->align)
            : clpad_draft_format(draft, "align the memory itself to %u bytes", site->align);
}

/* One declaration must serve all the accesses through it. */
static const clpad_site *most_demanding(const clpad_draft *draft, const clpad_site *site) {
    const clpad_twin_plan *plan = draft->plan;
    for (const __ck_record *other = draft->records; other < draft->records + draft->record_count; other++) {
        unsigned kind = other->key >> __CK_KIND_SHIFT, index = other->key & ((1U << __CK_KIND_SHIFT) - 1);
        if (kind >= __CK_WEAK_ARGUMENT && kind <= __CK_WEAK_AND_DROPPED && other->tag == draft->record->tag &&
            index < plan->site_count && plan->sites[index].align > site->align)
            site = &plan->sites[index];
    }
    return site;
}

static void explain_weak_base(clpad_draft *draft, unsigned kind, const clpad_site *site, const clpad_object *object,
                              const char *name) {
    clpad_finding *finding = &draft->finding;
    finding->message =
        clpad_draft_format(draft, "%s through %s, which is only sure to be %u-byte aligned",
                           clpad_draft_access(draft, site, draft->record->bytes), name, draft->record->align);
    if (!object) return;
    const char *consequence = kind == __CK_WEAK_AND_DROPPED ? "on this device it is misaligned for the access"
                              : kind == __CK_WEAK_VARIABLE  ? "a compiler need not align it further"
                              : draft->record->align == 1   ? "NVIDIA devices place it at an odd address"
                                                            : "NVIDIA devices align it to that type and no more";
    clpad_draft_remark(draft, object->file, object->line,
                       clpad_draft_format(draft, "%s is declared '%s'; %s", name, object->type, consequence));
    site = most_demanding(draft, site);
    finding->fix = kind == __CK_WEAK_ARGUMENT
                       ? clpad_draft_format(draft, CLPAD_RETYPE_ADVICE, site->type,
                                            object->element_size > 1 ? CLPAD_RETYPED_ELEMENTS : CLPAD_RETYPED_BYTES)
                       : clpad_draft_format(draft, "declare it with __attribute__((aligned(%u)))", site->align);
}

/* The device sees the arrays of all work-items as one. The user knows only the work-item's own. */
static void separate_own_array(__ck_record *record, const clpad_draft *draft, const clpad_object *object) {
    int64_t items = (int64_t)clpad_draft_group_size(draft), element = (int64_t)object->element_size;
    if (!items || items > 1 << __CK_WHO_BITS || element <= 0 || element > INT32_MAX) return;
    int64_t row = items * element, item = (int64_t)(record->who & ((1U << __CK_WHO_BITS) - 1));
    int64_t offset = (int64_t)(record->offset - (uint64_t)(item * element)), within = (offset % row + row) % row;
    record->offset = (uint64_t)(offset / row - (offset % row < 0)) * (uint64_t)element + (uint64_t)within;
    record->size /= (uint64_t)items;
}

void clpad_explain_memory(clpad_draft *draft, unsigned kind, const clpad_site *site) {
    __ck_record *record = draft->record;
    size_t index = record->tag & __CK_OBJECT_MASK;
    const clpad_object *object = index < draft->plan->object_count ? &draft->plan->objects[index] : NULL;
    if (object && object->interleaved) separate_own_array(record, draft, object);
    const char *name = !object                     ? "an SVM allocation"
                       : strchr(object->name, ' ') ? object->name
                                                   : clpad_draft_format(draft, "'%s'", object->name);
    clpad_draft_start(draft,
                      kind == __CK_OUT_OF_BOUNDS ? "out-of-bounds"
                      : kind == __CK_MISALIGNED  ? "misaligned"
                                                 : "underaligned-base",
                      kind == __CK_WEAK_VARIABLE ? CLPAD_WARNING : CLPAD_ERROR, site);
    /* An unrolled macro makes many sites of one line, which a reader sees as one. */
    draft->finding.site =
        clpad_draft_format(draft, "%u %u %u %s", kind, site->access, site->align, object ? object->name : "");
    if (kind == __CK_OUT_OF_BOUNDS)
        explain_bounds(draft, site, object, name);
    else if (kind == __CK_MISALIGNED)
        explain_misaligned(draft, site, name);
    else
        explain_weak_base(draft, kind, site, object, name), draft->minds_calls = false;
    if (object) clpad_draft_field(draft, "object", object->name, 0);
    if (object && object->space) clpad_draft_field(draft, "space", space_names[object->space], 0);
    clpad_draft_field(draft, "offset", NULL, (int64_t)record->offset);
    clpad_draft_field(draft, "size", NULL, (int64_t)record->bytes);
    clpad_draft_field(draft, "object_size", NULL, (int64_t)record->size);
    if (kind != __CK_OUT_OF_BOUNDS) clpad_draft_field(draft, "alignment", NULL, site->align);
}
