/* Collects findings in the order in which they first came, and judges each once: severity and suppression. */
#include "report/report.h"

#include "base/files.h"
#include "report/kinds.h"
#include "report/trail.h"

#include <string.h>

enum { LARGEST_SOURCE = 1 << 28, LONGEST_EXCERPT = 240 };

static const char *excerpt(clpad_arena *arena, const char *line, size_t length) {
    if (length <= LONGEST_EXCERPT) return clpad_arena_copy(arena, line, length);
    size_t cut = LONGEST_EXCERPT - 3;
    while (cut && (line[cut] & 0xC0) == 0x80) cut--;
    char *copy = clpad_arena_copy(arena, line, cut + 3);
    if (copy) memset(copy + cut, '.', 3);
    return copy;
}

static const char *read_source_line(clpad_arena *arena, clpad_location place) {
    if (!place.line) return NULL;
    clpad_text file = {0};
    const char *at = clpad_read_plain_file(place.file, LARGEST_SOURCE, &file) ? clpad_text_string(&file) : "";
    if (clpad_starts_with(at, "\xEF\xBB\xBF")) at += 3;
    for (unsigned line = 1; line < place.line && *at; line++) {
        at += strcspn(at, "\r\n");
        at += at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0';
    }
    const char *copy = *at ? excerpt(arena, at, strcspn(at, "\r\n")) : NULL;
    clpad_text_free(&file);
    return copy;
}

static bool own(clpad_arena *arena, const char **string) {
    return !*string || (*string = clpad_arena_copy(arena, *string, strlen(*string)));
}

static bool own_strings(clpad_arena *arena, clpad_finding *f) {
    const char **strings[] = {&f->kind, &f->kernel, &f->place.file, &f->message, &f->detail,
                              &f->item, &f->fix,    &f->site,       &f->test};
    bool good = true;
    for (size_t i = 0; i < CLPAD_COUNT_OF(strings); i++) good = good && own(arena, strings[i]);
    for (size_t i = 0; i < f->remark_count; i++)
        good = good && own(arena, &f->remarks[i].place.file) && own(arena, &f->remarks[i].message);
    for (size_t i = 0; i < f->field_count; i++)
        good = good && own(arena, &f->fields[i].name) && own(arena, &f->fields[i].text);
    return good;
}

clpad_entry *clpad_report_add(clpad_report *report, const clpad_finding *finding) {
    uint64_t key = clpad_finding_key(finding);
    clpad_entry *entry = clpad_map_get(&report->index, clpad_key_of(key));
    if (entry) {
        entry->finding.count += finding->count;
        return entry;
    }
    entry = clpad_arena_alloc(&report->arena, 1, sizeof *entry);
    if (!entry) return NULL;
    entry->finding = *finding;
    clpad_trail *trail = finding->trail ? clpad_trail_copy(finding->trail, &report->arena) : NULL;
    entry->finding.trail = trail;
    if (!own_strings(&report->arena, &entry->finding) || !clpad_map_put(&report->index, clpad_key_of(key), entry))
        return NULL;
    if (report->trace) report->trace(report->tracer, entry, trail);
    if (!strcmp(finding->kind, CLPAD_KIND_KERNEL) || !strcmp(finding->kind, CLPAD_KIND_TRACE)) {
        *(report->last_kernel ? &report->last_kernel->next : &report->kernels) = entry;
        return report->last_kernel = entry;
    }
    if (report->strict && (finding->severity == CLPAD_WARNING || !strcmp(finding->kind, CLPAD_KIND_UNCHECKED)))
        entry->finding.severity = CLPAD_ERROR;
    if (report->suppressions) entry->suppressor = clpad_suppressions_match(report->suppressions, finding);
    if (report->suppressions && !entry->suppressor && entry->built.file)
        entry->suppressor = clpad_suppressions_match(report->suppressions, &entry->finding);
    entry->source_line = read_source_line(&report->arena, entry->finding.place);
    *(report->last ? &report->last->next : &report->first) = entry;
    report->last = entry;
    return entry;
}

void clpad_report_rank(clpad_report *report) {
    clpad_entry *ranked = NULL, **link = &report->first;
    for (clpad_entry *entry; (entry = *link);) {
        if (!clpad_finding_is_waste(&entry->finding)) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        clpad_entry **place = &ranked;
        while (*place && (*place)->finding.count >= entry->finding.count) place = &(*place)->next;
        entry->next = *place;
        *place = entry;
    }
    *link = ranked;
    for (clpad_entry *entry = report->first; entry; entry = entry->next) report->last = entry;
}

void clpad_report_free(clpad_report *report) {
    clpad_arena_free(&report->arena);
    clpad_map_free(&report->index);
    report->first = report->last = report->kernels = report->last_kernel = NULL;
}

clpad_totals clpad_report_totals(const clpad_report *report) {
    clpad_totals totals = {0};
    for (const clpad_entry *entry = report->first; entry; entry = entry->next) {
        if (!entry->finding.count) continue;
        totals.suppressed += entry->suppressor != NULL;
        totals.held_back += entry->is_held_back;
        totals.other_sites += entry->cause && !entry->is_held_back;
        if (entry->suppressor || entry->cause) continue;
        totals.errors += entry->finding.severity == CLPAD_ERROR;
        totals.warnings += entry->finding.severity == CLPAD_WARNING;
    }
    return totals;
}
