/* Words for forbidden accesses, and for faults in the use of images and of asynchronous copies. */
#include "checks/host/explain.h"

#include "checks/host/part.h"

#include <inttypes.h>
#include <string.h>

/* Starts a finding about the argument that the record names. NULL if there is no such argument. */
static const clpad_object *start(clpad_draft *draft, const char *kind, clpad_severity severity,
                                 const clpad_site *site) {
    if (draft->record->tag >= draft->plan->argument_count) return NULL;
    const clpad_object *object = &draft->plan->objects[draft->record->tag];
    clpad_draft_start(draft, kind, severity, site);
    draft->finding.site = clpad_draft_format(draft, "%u %u %s %s", draft->record->key >> __CK_FAULT_SHIFT,
                                             draft->record->align, site->name, object->name);
    clpad_draft_remark(draft, object->file, object->line,
                       clpad_draft_format(draft, "'%s' is argument %u, declared '%s'", object->name, draft->record->tag,
                                          object->type));
    clpad_draft_field(draft, "object", object->name, 0);
    return object;
}

static bool explain_forbidden(clpad_draft *draft, const clpad_site *site) {
    static const char unmap[] = "unmap it before the launch";
    static const char flags[] =
        "create it with CL_MEM_READ_WRITE; the flags say what kernels do, not what the host does";
    static const struct {
        const char *why, *fix;
    } reasons[] = {[__CK_IS_READ_ONLY] = {"was created with CL_MEM_READ_ONLY", flags},
                   [__CK_IS_WRITE_ONLY] = {"was created with CL_MEM_WRITE_ONLY", flags},
                   [__CK_MAPPED_TO_READ] = {"the host has mapped for reading", unmap},
                   [__CK_MAPPED_TO_WRITE] = {"the host has mapped for writing", unmap}};
    const __ck_record *record = draft->record;
    const clpad_object *object = start(draft, "access-violation", CLPAD_ERROR, site);
    if (!object || record->align >= CLPAD_COUNT_OF(reasons)) return false;
    const char *access =
        object->opaque ? clpad_draft_format(draft, "%s on", site->name)
                       : clpad_draft_format(draft, "%s at offset %" PRIu64 " of",
                                            clpad_draft_access(draft, site, record->bytes), (uint64_t)record->offset);
    draft->finding.message =
        clpad_draft_format(draft, "%s '%s', which %s", access, object->name, reasons[record->align].why);
    draft->finding.fix = reasons[record->align].fix;
    if (!object->opaque) clpad_draft_field(draft, "offset", NULL, (int64_t)record->offset);
    return true;
}

static bool explain_outside(clpad_draft *draft, const clpad_site *site) {
    const __ck_record *record = draft->record;
    const clpad_object *object = start(draft, "out-of-bounds", CLPAD_ERROR, site);
    if (!object) return false;
    const int32_t at[] = {(int32_t)record->offset, (int32_t)(record->offset >> 32), (int32_t)record->bytes};
    const uint32_t sizes[] = {(uint32_t)record->size, (uint32_t)(record->size >> 32), (uint32_t)record->address};
    size_t used = at[2] || sizes[2] != 1 ? 3 : at[1] || sizes[1] != 1 || strstr(object->type, "2d") ? 2 : 1;
    const char *point = "", *shape = "";
    for (size_t d = 0; d < used; d++) {
        point = clpad_draft_format(draft, "%s%s%" PRId32, point, d ? "," : "", at[d]);
        shape = clpad_draft_format(draft, "%s%s%" PRIu32, shape, d ? "x" : "", sizes[d]);
    }
    draft->finding.message =
        clpad_draft_format(draft, "%s at pixel (%s) of '%s', which has %s", site->name, point, object->name, shape);
    draft->finding.fix = *site->name == 'w'
                             ? "keep the coordinates inside the image"
                             : "keep the coordinates inside the image, or use a sampler that clamps them";
    return true;
}

static bool explain_format(clpad_draft *draft, const clpad_site *site) {
    static const char *const holds[] = {"", "floats or normalized integers", "signed integers", "unsigned integers"};
    static const char *const suffixes[] = {"", "f", "i", "ui"};
    unsigned held = draft->record->align;
    /* Devices mostly forgive the sign. */
    bool is_only_sign = held != __CK_FLOATS && draft->record->bytes != __CK_FLOATS;
    const clpad_object *object = start(draft, "api-misuse", is_only_sign ? CLPAD_WARNING : CLPAD_ERROR, site);
    if (!object || held >= CLPAD_COUNT_OF(holds)) return false;
    draft->finding.message =
        clpad_draft_format(draft, "%s on '%s', whose channels hold %s", site->name, object->name, holds[held]);
    draft->finding.fix = clpad_draft_format(draft, "use %s_image%s, or create the image with another channel type",
                                            *site->name == 'w' ? "write" : "read", suffixes[held]);
    return true;
}

static bool explain_sampler(clpad_draft *draft, const clpad_site *site) {
    unsigned wrong = draft->record->align;
    bool filters_integers = wrong & __CK_FILTERS && draft->record->bytes != __CK_FLOATS;
    const clpad_object *object = start(draft, "api-misuse", filters_integers ? CLPAD_ERROR : CLPAD_WARNING, site);
    if (!object) return false;
    const char *why = filters_integers       ? "filters linearly, which is undefined for integer channels"
                      : !draft->record->size ? "repeats, which is undefined unless coordinates are normalized"
                      : wrong & __CK_FILTERS ? "filters linearly, which is undefined for integer coordinates"
                      : wrong & __CK_REPEATS ? "repeats, which is undefined for integer coordinates"
                                             : "normalizes, which is undefined for integer coordinates";
    draft->finding.message =
        clpad_draft_format(draft, "%s on '%s' with a sampler that %s", site->name, object->name, why);
    draft->finding.fix = filters_integers ? "use CLK_FILTER_NEAREST, or an image of floats or normalized integers"
                         : draft->record->size
                             ? "pass float coordinates, or use a sampler that is nearest, clamping and not normalized"
                             : "use CLK_NORMALIZED_COORDS_TRUE, or a sampler that clamps";
    return true;
}

/* A race with the copy has the same cause, and also names the other access. */
static bool has_raced(const clpad_draft *draft, const clpad_site *site) {
    for (size_t i = 0; i < draft->plan->site_count; i++) {
        const clpad_site *other = &draft->plan->sites[i];
        if (draft->races_at[i] && other->file == site->file && other->line == site->line) return true;
    }
    return false;
}

static bool explain_unwaited(clpad_draft *draft, const clpad_site *site) {
    clpad_draft_start(draft, "api-misuse", CLPAD_ERROR, site);
    draft->finding.message = clpad_draft_format(draft, "the kernel ends without waiting for this %s", site->name);
    draft->finding.fix = "keep its event, and pass that to wait_group_events; a barrier does not wait for it";
    draft->finding.site = "unwaited";
    return true;
}

static bool explain_uneven(clpad_draft *draft, const clpad_site *site, unsigned which) {
    const char *const of_copy[] = {"destination", "source", "count", strstr(site->name, "strided") ? "stride" : "event",
                                   "event"};
    if (which >= CLPAD_COUNT_OF(of_copy)) return false;
    const char *what = *site->name != 'w' ? of_copy[which] : which ? "list of events" : "count";
    clpad_draft_start(draft, "api-misuse", CLPAD_ERROR, site);
    draft->finding.item = NULL;
    draft->finding.message =
        clpad_draft_format(draft, "the work-items of a group do not all give this %s the same %s", site->name, what);
    draft->finding.fix =
        "the whole group makes one call together, so its arguments must not depend on a work-item's id";
    draft->finding.site = what;
    return true;
}

bool clpad_explain_host(clpad_draft *draft, unsigned kind, unsigned key) {
    (void)kind;
    unsigned fault = key >> __CK_FAULT_SHIFT, rest = key & ((1U << __CK_FAULT_SHIFT) - 1),
             index = rest & ((1U << __CK_WHICH_SHIFT) - 1);
    if (index >= draft->plan->site_count) return false;
    const clpad_site *site = &draft->plan->sites[index];
    switch (fault) {
    case __CK_FORBIDDEN: return explain_forbidden(draft, site) && clpad_draft_report(draft);
    case __CK_OUTSIDE_IMAGE: return explain_outside(draft, site) && clpad_draft_report(draft);
    case __CK_WRONG_FORMAT: return explain_format(draft, site) && clpad_draft_report(draft);
    case __CK_WRONG_SAMPLER: return explain_sampler(draft, site) && clpad_draft_report(draft);
    case __CK_UNWAITED: return has_raced(draft, site) || (explain_unwaited(draft, site) && clpad_draft_report(draft));
    case __CK_UNEVEN:
        return !draft->record->tag || draft->lost_order ||
               (explain_uneven(draft, site, rest >> __CK_WHICH_SHIFT) && clpad_draft_report(draft));
    default: return false;
    }
}
