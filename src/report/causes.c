/* Findings belong together only if they are about one object of one kernel, and first came in the same launch. Of
 * those, all of one kind are sites of one cause. Races and unwritten reads on local memory that is also overrun or
 * misaligned follow from that: an offset is wrong, and no barrier would help. */
#include "report/causes.h"

#include "report/kinds.h"
#include "report/trail.h"

#include <string.h>

static bool same(const char *a, const char *b) { return a && b && !strcmp(a, b); }

static const char *text_of(const clpad_finding *finding, const char *name) {
    const clpad_field *field = clpad_finding_field(finding, name);
    return field ? field->text : NULL;
}

static bool can_be_linked(const clpad_entry *entry) {
    const clpad_finding *f = &entry->finding;
    return f->count && !entry->suppressor && f->severity != CLPAD_NOTE && f->trail && f->trail->launch &&
           text_of(f, "object");
}

static bool follows(const clpad_finding *effect, const clpad_finding *cause) {
    return cause->severity == CLPAD_ERROR && (same(cause->kind, "out-of-bounds") || same(cause->kind, "misaligned")) &&
           (same(effect->kind, "race") || same(effect->kind, "uninitialized")) &&
           same(text_of(cause, "space"), "local");
}

/* Where a helper goes wrong, it is the calls that are to be mended, each by itself. */
static bool is_other_site(const clpad_finding *site, const clpad_finding *cause) {
    bool by_calls = site->trail->call_count && cause->trail->call_count && site->place.line == cause->place.line;
    return same(site->kind, cause->kind) && site->severity == cause->severity && !by_calls;
}

static void link_entry(const clpad_report *report, clpad_entry *entry) {
    const clpad_finding *own = &entry->finding;
    for (const clpad_entry *earlier = report->first; earlier != entry && !entry->cause; earlier = earlier->next) {
        const clpad_finding *other = &earlier->finding;
        if (earlier->cause || own->round != other->round || !same(own->kernel, other->kernel) ||
            !can_be_linked(earlier) || own->trail->launch != other->trail->launch ||
            !same(text_of(own, "object"), text_of(other, "object")))
            continue;
        entry->is_held_back = follows(own, other);
        if (entry->is_held_back || is_other_site(own, other)) entry->cause = earlier;
    }
}

void clpad_link_causes(clpad_report *report) {
    for (clpad_entry *entry = report->first; entry; entry = entry->next) {
        if (entry->is_linked || !entry->finding.count) continue;
        entry->is_linked = true;
        if (can_be_linked(entry)) link_entry(report, entry);
    }
}

size_t clpad_count_held_back(const clpad_entry *cause) {
    size_t count = 0;
    for (const clpad_entry *entry = cause->next; entry; entry = entry->next)
        count += entry->cause == cause && entry->is_held_back;
    return count;
}
