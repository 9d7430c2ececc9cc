/* What all explanations have in common. */
#include "checks/draft.h"

#include "protocol/routes.h"

#include <inttypes.h>

const char *clpad_draft_format(clpad_draft *draft, const char *format, ...) {
    clpad_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    clpad_text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *copy = text.failed ? NULL : clpad_arena_copy(&draft->arena, text.data, text.length);
    clpad_text_free(&text);
    return copy ? copy : "(out of memory)";
}

static const char *coordinates(clpad_draft *draft, uint64_t linear, const uint32_t *sizes) {
    uint64_t x = sizes[0] ? sizes[0] : 1, y = sizes[1] ? sizes[1] : 1;
    return clpad_draft_format(draft, "(%" PRIu64 ",%" PRIu64 ",%" PRIu64 ")", linear % x, linear / x % y,
                              linear / x / y);
}

uint64_t clpad_draft_group_size(const clpad_draft *draft) {
    const uint32_t *sizes = draft->header + __CK_LOG_SIZE;
    return (uint64_t)sizes[0] * sizes[1] * sizes[2];
}

/* A work-item is numbered by the size of its own group, and the last in each dimension may be smaller. */
const char *clpad_draft_item(clpad_draft *draft, uint64_t who) {
    uint32_t sizes[2];
    uint64_t group = who >> __CK_WHO_BITS;
    for (size_t d = 0; d < 2; d++) {
        uint32_t size = draft->header[__CK_LOG_SIZE + d], count = draft->header[__CK_LOG_GROUPS + d];
        sizes[d] = count && group % count == count - 1 ? draft->header[__CK_LOG_RANGE + d] - (count - 1) * size : size;
        group /= count ? count : 1;
    }
    return coordinates(draft, who & ((1U << __CK_WHO_BITS) - 1), sizes);
}

const char *clpad_draft_group(clpad_draft *draft, uint64_t who) {
    return coordinates(draft, who >> __CK_WHO_BITS, draft->header + __CK_LOG_GROUPS);
}

const char *clpad_draft_who(clpad_draft *draft, uint64_t who) {
    return clpad_draft_format(draft, "work-item %s of group %s", clpad_draft_item(draft, who),
                              clpad_draft_group(draft, who));
}

/* Without a route, only an only call is certain. */
static const clpad_helper_call *find_call(const clpad_calls_part *part, unsigned helper, const unsigned *route) {
    const clpad_helper_call *found = NULL;
    for (const clpad_helper_call *c = part->calls; c && c < part->calls + part->count; c++) {
        if (c->callee != helper || (route && *route - c->first_route >= c->route_count)) continue;
        if (found) return NULL;
        found = c;
    }
    return found;
}

static void list_calls(clpad_draft *draft, unsigned helper) {
    const clpad_calls_part *part = draft->plan->parts[CLPAD_CHECK_calls];
    clpad_frame *frames = helper ? clpad_arena_alloc(&draft->arena, part->count + 1, sizeof *frames) : NULL;
    unsigned route = draft->record->lock;
    draft->minds_calls = clpad_has_route(draft->record->key >> __CK_KIND_SHIFT);
    draft->trail = (clpad_trail){.calls = frames};
    for (const clpad_helper_call *c; frames && (c = find_call(part, helper, draft->minds_calls ? &route : NULL));) {
        frames[draft->trail.call_count++] =
            (clpad_frame){.function = c->name, .file = draft->file_names[c->file], .line = c->line};
        helper = c->caller;
        route -= c->first_route;
    }
    if (draft->trail.call_count) draft->finding.trail = &draft->trail;
}

void clpad_draft_start(clpad_draft *draft, const char *kind, clpad_severity severity, const clpad_site *site) {
    draft->finding = (clpad_finding){
        .kind = kind,
        .severity = severity,
        .kernel = draft->plan->kernel,
        .place = {draft->file_names[site->file], site->line},
        .item = clpad_draft_who(draft, draft->record->who),
        .count = draft->record->count,
    };
    list_calls(draft, site->helper);
}

void clpad_draft_remark(clpad_draft *draft, size_t file, unsigned line, const char *message) {
    clpad_finding *finding = &draft->finding;
    if (finding->remark_count < CLPAD_MAX_REMARKS)
        finding->remarks[finding->remark_count++] = (clpad_remark){{draft->file_names[file], line}, message};
}

void clpad_draft_field(clpad_draft *draft, const char *name, const char *text, int64_t number) {
    clpad_finding *finding = &draft->finding;
    if (finding->field_count < CLPAD_MAX_FIELDS)
        finding->fields[finding->field_count++] = (clpad_field){name, text, number};
}

const char *clpad_draft_access(clpad_draft *draft, const clpad_site *site, uint64_t bytes) {
    static const char *const verbs[] = {"read",         "write",         "update", "atomic read",
                                        "atomic write", "atomic update", "use"};
    if (bytes == UINT64_MAX) return clpad_draft_format(draft, "huge %s by %s", verbs[site->access], site->name);
    return clpad_draft_format(draft, "%" PRIu64 "-byte %s%s%s", bytes, verbs[site->access], *site->name ? " by " : "",
                              site->name);
}

bool clpad_draft_report(clpad_draft *draft) {
    clpad_finding *finding = &draft->finding;
    for (size_t i = 0; draft->minds_calls && finding->trail && i < finding->trail->call_count; i++)
        finding->site = clpad_draft_format(draft, "%s %s %u", finding->site ? finding->site : "",
                                           finding->trail->calls[i].file, finding->trail->calls[i].line);
    draft->report(draft->user, &draft->finding);
    return true;
}
