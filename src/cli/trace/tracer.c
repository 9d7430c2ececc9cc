#include "cli/trace/tracer.h"

#include "base/files.h"
#include "cli/complain.h"
#include "cli/trace/directives.h"
#include "report/kinds.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void name_frames(clpad_tracer *t, const clpad_frame **frames, size_t *count) {
    clpad_frame *named = clpad_symbolize(&t->symbolizer, *frames, count, &t->report->arena);
    for (size_t i = 0; named && i < *count; i++)
        if (named[i].file) named[i].file = clpad_relative_path(named[i].file, t->directory);
    if (named) *frames = named;
}

/* Of a Python package's file, the whole package, which may keep its kernels anywhere. */
static void shelve_beside(clpad_shelf *shelf, const char *file) {
    char *copy = strdup(file), *package = copy ? strstr(copy, "-packages/") : NULL;
    char *end = package ? strchr(package + strlen("-packages/"), '/') : NULL;
    if (end) *end = '\0';
    if (end || (copy && !package && !clpad_starts_with(file, "/usr/") && *file != '<'))
        clpad_shelve_folder(shelf, end ? copy : dirname(copy));
    free(copy);
}

/* The order is that of preference, where a text has several copies. */
static void shelve(clpad_tracer *t, const clpad_trail *trail) {
    for (size_t i = 0; i < t->options->source_paths.count; i++)
        clpad_shelve_folder(&t->shelf, t->options->source_paths.items[i]);
    for (size_t i = 0; trail && i < trail->stack_count; i++)
        if (trail->stack[i].file) clpad_shelve_caller(&t->shelf, trail->stack[i].file);
    clpad_shelve_folder(&t->shelf, t->directory);
    for (size_t i = 0; trail && i < trail->stack_count; i++)
        if (trail->stack[i].file) shelve_beside(&t->shelf, trail->stack[i].file);
}

static clpad_location traced(clpad_tracer *t, clpad_location place) {
    clpad_location found = clpad_find_passage(&t->shelf, place);
    const char *file = found.file ? clpad_relative_path(found.file, t->directory) : NULL;
    file = file ? clpad_arena_copy(&t->report->arena, file, strlen(file)) : NULL;
    return file ? (clpad_location){file, found.line} : place;
}

static void trace_other_place(clpad_tracer *t, clpad_finding *f) {
    clpad_field *file = (clpad_field *)clpad_finding_field(f, "other_file"),
                *line = (clpad_field *)clpad_finding_field(f, "other_line");
    if (!file || !line) return;
    clpad_location place = traced(t, (clpad_location){file->text, (unsigned)line->number});
    file->text = place.file, line->number = place.line;
}

static void trace_places(clpad_tracer *t, clpad_entry *entry, clpad_trail *trail) {
    clpad_finding *f = &entry->finding;
    clpad_location built = f->place;
    shelve(t, trail);
    f->place = traced(t, built);
    if (f->place.file != built.file) entry->built = built;
    for (size_t i = 0; i < f->remark_count; i++) f->remarks[i].place = traced(t, f->remarks[i].place);
    for (size_t i = 0; trail && i < trail->call_count; i++) {
        clpad_frame *call = (clpad_frame *)&trail->calls[i];
        clpad_location place = traced(t, (clpad_location){call->file, call->line});
        call->file = place.file, call->line = place.line;
    }
    trace_other_place(t, f);
}

static void trace(void *tracer, clpad_entry *entry, clpad_trail *trail) {
    clpad_tracer *t = tracer;
    clpad_finding *f = &entry->finding;
    if (trail)
        name_frames(t, &trail->stack, &trail->stack_count), name_frames(t, &trail->creation, &trail->creation_count);
    clpad_location claimed = clpad_follow_line_directive(f->place, &t->report->arena);
    bool is_saved = clpad_is_saved_source(f->place.file);
    for (size_t i = 0; i < f->remark_count; i++) is_saved |= clpad_is_saved_source(f->remarks[i].place.file);
    for (size_t i = 0; trail && i < trail->call_count; i++) is_saved |= clpad_is_saved_source(trail->calls[i].file);
    if (is_saved) trace_places(t, entry, trail);
    if (claimed.file && f->remark_count < CLPAD_MAX_REMARKS)
        f->remarks[f->remark_count++] = (clpad_remark){claimed, "a #line directive gives this as its origin"};
}

bool clpad_tracer_start(clpad_tracer *t, const clpad_command_line *options, clpad_report *report) {
    *t = (clpad_tracer){report, options, .directory = getcwd(NULL, 0)};
    if (!t->directory && !(t->directory = strdup(""))) return clpad_complain("out of memory");
    for (size_t i = 0; i < options->source_paths.count; i++) {
        struct stat status;
        const char *path = options->source_paths.items[i];
        int error = stat(path, &status) ? errno : S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
        if (error) return clpad_complain("--source-path '%s': %s", path, strerror(error));
    }
    report->trace = trace, report->tracer = t;
    return true;
}

void clpad_tracer_stop(clpad_tracer *t) {
    clpad_symbolizer_free(&t->symbolizer);
    clpad_shelf_free(&t->shelf);
    free(t->directory);
}
