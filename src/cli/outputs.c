/* Opens report files before the work starts, so that a bad path costs no run, and writes them when it ends. */
#include "cli/outputs.h"

#include "base/files.h"
#include "cli/complain.h"
#include "report/causes.h"
#include "report/kernels.h"
#include "report/kinds.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SUPPRESSION_FILE = 16 << 20 };

static bool read_suppressions(clpad_suppressions *set, const char *path) {
    clpad_text file = {0}, error = {0};
    bool good = clpad_read_file(path, LARGEST_SUPPRESSION_FILE, &file);
    if (!good) clpad_text_printf(&error, "cannot read the suppressions in '%s': %s", path, strerror(errno));
    good = good && clpad_suppressions_parse(set, path, clpad_text_string(&file), file.length, &error);
    if (!good) clpad_complain("%s", clpad_text_string(&error));
    clpad_text_free(&file);
    clpad_text_free(&error);
    return good;
}

static bool expand_variable(clpad_text *path, const char *pattern, const char *name, size_t length) {
    char *copy = strndup(name, length);
    const char *value = copy ? getenv(copy) : NULL;
    free(copy);
    if (!value) return clpad_complain("'%s' uses the variable %.*s, which is not set", pattern, (int)length, name);
    clpad_text_puts(path, value);
    return true;
}

static bool expand(clpad_text *path, const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        if (*at != '%' || *++at == '%') {
            clpad_text_append(path, at, 1);
        } else if (*at == 'p') {
            clpad_text_printf(path, "%ld", (long)getpid());
        } else if (clpad_starts_with(at, "q{") && strchr(at, '}')) {
            const char *name = at + 2;
            at = strchr(at, '}');
            if (!expand_variable(path, pattern, name, (size_t)(at - name))) return false;
        } else {
            return clpad_complain("in '%s', a %% must begin %%p, %%q{VARIABLE} or %%%%", pattern);
        }
    }
    return true;
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whether a report owns its file. Pipes, terminals and /dev/stdout in a file are shared, and only appended to. */
static bool owns_file(const clpad_output *output, struct stat *status) {
    struct stat stream;
    if (!output->path || fstat(output->descriptor, status) || !S_ISREG(status->st_mode)) return false;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (!fstat(descriptor, &stream) && same_file(status, &stream)) return false;
    return true;
}

static bool is_one_of(const struct stat *status, const char *const *paths, size_t count) {
    struct stat other;
    for (size_t i = 0; i < count && paths[i]; i++)
        if (!stat(paths[i], &other) && same_file(status, &other)) return true;
    return false;
}

static bool is_program(const char *path, const struct stat *status) {
    char start[4] = "";
    int descriptor = status->st_mode & S_IXUSR ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) return false;
    bool whole = read(descriptor, start, sizeof start) == sizeof start;
    close(descriptor);
    return whole && (!memcmp(start, "\177ELF", 4) || !memcmp(start, "#!", 2));
}

/* `--json ./app input` is an easy slip, and must not cost the user the application. */
static bool check_overwrite(const clpad_outputs *outputs, const clpad_output *output,
                            const clpad_command_line *options) {
    struct stat status, other;
    if (!owns_file(output, &status)) return true;
    const clpad_output *all[] = {&outputs->log, &outputs->json, &outputs->sarif, &outputs->html};
    for (size_t i = 0; i < CLPAD_COUNT_OF(all); i++)
        if (all[i] != output && owns_file(all[i], &other) && same_file(&status, &other))
            return clpad_complain("two reports cannot both go to '%s'", output->path);
    if (is_program(output->path, &status) || is_one_of(&status, (const char *const *)options->operands, SIZE_MAX) ||
        is_one_of(&status, options->suppression_files.items, options->suppression_files.count))
        return clpad_complain("will not write a report over '%s', which is a program or an input", output->path);
    return true;
}

static bool open_output(clpad_outputs *outputs, clpad_output *output, const char *pattern,
                        const clpad_command_line *options) {
    if (!pattern) return true;
    clpad_text text = {0};
    bool expanded = expand(&text, pattern);
    char *path = clpad_text_take(&text);
    if (expanded && path) {
        int flags = O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY | O_CREAT;
        output->descriptor = open(path, flags | O_EXCL, 0666);
        output->created = output->descriptor >= 0;
        if (!output->created && errno == EEXIST) output->descriptor = open(path, flags, 0666);
        if (output->descriptor >= 0) {
            output->path = path;
            return check_overwrite(outputs, output, options);
        }
    }
    if (expanded) clpad_complain("cannot write the report '%s': %s", path ? path : pattern, strerror(errno));
    free(path);
    return false;
}

static bool wants_colour(int descriptor) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(descriptor) && !(refusal && *refusal) && terminal && strcmp(terminal, "dumb") != 0;
}

bool clpad_outputs_open(clpad_outputs *outputs, const clpad_command_line *options) {
    *outputs = (clpad_outputs){.report = {.suppressions = &outputs->suppressions, .strict = options->strict},
                               .log.descriptor = STDERR_FILENO,
                               .gen_suppressions = options->gen_suppressions,
                               .shows_kernels = options->profile};
    for (size_t i = 0; i < options->suppression_files.count; i++)
        if (!read_suppressions(&outputs->suppressions, options->suppression_files.items[i])) return false;
    if (!open_output(outputs, &outputs->log, options->log, options) ||
        !open_output(outputs, &outputs->json, options->json, options) ||
        !open_output(outputs, &outputs->sarif, options->sarif, options) ||
        !open_output(outputs, &outputs->html, options->html, options))
        return false;
    outputs->colour = wants_colour(outputs->log.descriptor);
    return true;
}

static void fail(clpad_outputs *outputs, const clpad_output *output, int error) {
    /* Whoever closed the pipe, as `| head` does, has read enough. */
    if (error == EPIPE && !output->path) return;
    if (!outputs->failed)
        clpad_complain("cannot write the report '%s': %s", output->path ? output->path : "stderr", strerror(error));
    outputs->failed = true;
}

void clpad_outputs_begin(clpad_outputs *outputs) {
    const clpad_output *all[] = {&outputs->log, &outputs->json, &outputs->sarif, &outputs->html};
    struct stat status;
    for (size_t i = 0; i < CLPAD_COUNT_OF(all); i++)
        if (owns_file(all[i], &status) && ftruncate(all[i]->descriptor, 0)) fail(outputs, all[i], errno);
    outputs->begun = true;
}

static void emit(clpad_outputs *outputs, const clpad_output *output, clpad_text *text) {
    if (text->failed)
        fail(outputs, output, ENOMEM);
    else if (!clpad_write_all(output->descriptor, text->data, text->length))
        fail(outputs, output, errno);
    clpad_text_free(text);
}

/* The entries from `first` on that have this cause, and have not been shown. */
static void write_effects(clpad_text *text, const clpad_entry *cause, clpad_entry *first, bool colour) {
    size_t held_back = 0;
    for (clpad_entry *entry = first; entry; entry = entry->next) {
        if (entry->cause != cause || entry->shown_count) continue;
        if (!entry->is_held_back) clpad_write_other_site(text, entry, colour);
        held_back += entry->is_held_back;
        entry->shown_count = entry->finding.count;
    }
    if (held_back) clpad_write_held_back(text, cause, held_back, colour);
}

/* The profile waits for the end, when it can be ranked. */
static void show(clpad_outputs *outputs, bool with_profile) {
    clpad_text text = {0};
    clpad_link_causes(&outputs->report);
    for (clpad_entry *entry = outputs->report.first; entry; entry = entry->next) {
        if (entry->shown_count || entry->suppressor || !entry->finding.count) continue;
        if (!with_profile && clpad_finding_is_waste(&entry->finding)) continue;
        if (!entry->cause)
            clpad_write_finding(&text, entry, outputs->colour), entry->shown_count = entry->finding.count;
        write_effects(&text, entry->cause ? entry->cause : entry, entry, outputs->colour);
    }
    emit(outputs, &outputs->log, &text);
}

void clpad_outputs_show_new(clpad_outputs *outputs) { show(outputs, false); }

void clpad_outputs_remark(clpad_outputs *outputs, const char *message) {
    clpad_text text = {0};
    clpad_write_remark(&text, (clpad_remark){.message = message}, outputs->colour);
    emit(outputs, &outputs->log, &text);
}

static void write_rules(clpad_text *text, const clpad_report *report) {
    clpad_text_puts(text, CLPAD_SUPPRESSIONS_HEADER "\n");
    for (const clpad_entry *entry = report->first; entry; entry = entry->next) {
        if (!entry->shown_count) continue;
        clpad_text rule = {0};
        clpad_text_puts(&rule, "\n");
        clpad_write_rule(&rule, &entry->finding);
        if (!rule.failed && !strstr(clpad_text_string(text), rule.data)) clpad_text_puts(text, rule.data + 1);
        text->failed |= rule.failed;
        clpad_text_free(&rule);
    }
}

bool clpad_outputs_finish(clpad_outputs *outputs) {
    const clpad_report *report = &outputs->report;
    clpad_text text = {0};
    clpad_report_rank(&outputs->report);
    clpad_link_causes(&outputs->report);
    if (outputs->html.path) clpad_write_html(&text, report);
    emit(outputs, &outputs->html, &text);
    if (outputs->json.path) clpad_write_json(&text, report);
    emit(outputs, &outputs->json, &text);
    if (outputs->sarif.path) clpad_write_sarif(&text, report);
    emit(outputs, &outputs->sarif, &text);

    show(outputs, true);
    if (outputs->shows_kernels) clpad_write_kernels(&text, report);
    for (const clpad_entry *entry = report->first; entry; entry = entry->next)
        if (entry->shown_count && !entry->cause && entry->shown_count < entry->finding.count)
            clpad_write_final_count(&text, entry, outputs->colour);
    clpad_write_overview(&text, report);
    clpad_write_summary(&text, report, outputs->colour);
    emit(outputs, &outputs->log, &text);
    if (outputs->gen_suppressions) write_rules(&text, report);
    emit(outputs, &outputs->log, &text);
    if (report->failure && outputs->log.path) clpad_complain("%s", report->failure);
    return !outputs->failed;
}

void clpad_outputs_close(clpad_outputs *outputs) {
    clpad_output *all[] = {&outputs->log, &outputs->json, &outputs->sarif, &outputs->html};
    for (size_t i = 0; i < CLPAD_COUNT_OF(all); i++) {
        if (!all[i]->path) continue;
        if (all[i]->created && !outputs->begun) unlink(all[i]->path);
        close(all[i]->descriptor);
        free(all[i]->path);
    }
    clpad_report_free(&outputs->report);
    clpad_suppressions_free(&outputs->suppressions);
}
