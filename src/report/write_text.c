/* Findings and the summary as a compiler would print them, so that editors can jump to each line. */
#include "report/report.h"

#include "report/escape.h"
#include "report/kinds.h"
#include "report/trail.h"

#include <inttypes.h>
#include <string.h>

#define INDENT "      "
#define BOLD "1"
#define RED "1;31"
#define GREEN "1;32"
#define MAGENTA "1;35"
#define CYAN "1;36"

enum { MOST_FRAMES = 3, FEWEST_FOR_TABLE = 12 };

static void paint(clpad_text *text, bool colour, const char *style) {
    if (colour) clpad_text_printf(text, "\033[%sm", style);
}

static void write_heading(clpad_text *text, clpad_location place, clpad_severity severity, bool colour) {
    paint(text, colour, BOLD);
    clpad_puts_visible(text, place.file ? place.file : "clpad");
    if (place.file && place.line) clpad_text_printf(text, ":%u", place.line);
    clpad_text_puts(text, ": ");
    paint(text, colour, severity == CLPAD_ERROR ? RED : severity == CLPAD_WARNING ? MAGENTA : CYAN);
    clpad_text_printf(text, "%s: ", clpad_severity_name(severity));
    paint(text, colour, "0");
}

static void write_kind(clpad_text *text, const clpad_finding *finding) {
    clpad_text_puts(text, " [");
    clpad_puts_visible(text, finding->kind);
    clpad_text_puts(text, "]\n");
}

static void write_indented(clpad_text *text, const char *lines) {
    while (lines && *lines) {
        size_t length = strcspn(lines, "\n");
        clpad_text_puts(text, INDENT);
        clpad_put_visible(text, lines, length);
        clpad_text_puts(text, "\n");
        lines += length + (lines[length] != '\0');
    }
}

static void write_counted(clpad_text *text, uint64_t count, const char *noun, const char *plural_ending) {
    clpad_text_printf(text, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : plural_ending);
}

static void write_culprit(clpad_text *text, const clpad_finding *finding) {
    if (!finding->kernel && finding->count < 2) return;
    clpad_text_puts(text, INDENT);
    if (finding->kernel) {
        clpad_text_puts(text, "kernel '");
        clpad_puts_visible(text, finding->kernel);
        clpad_text_puts(text, finding->item || finding->count > 1 ? "', " : "'");
    }
    if (finding->item) clpad_puts_visible(text, finding->item);
    if (finding->count > 1 && clpad_finding_is_waste(finding))
        clpad_text_printf(text, "about %" PRIu64 " transactions wasted", finding->count);
    else if (finding->count > 1 && finding->item)
        clpad_text_printf(text, ", and %" PRIu64 " more", finding->count - 1);
    else if (finding->count > 1)
        clpad_text_printf(text, "%" PRIu64 " times", finding->count);
    clpad_text_puts(text, "\n");
}

static void write_fix(clpad_text *text, const char *fix, bool colour) {
    if (!fix) return;
    paint(text, colour, GREEN);
    clpad_text_puts(text, INDENT "fix: ");
    paint(text, colour, "0");
    clpad_puts_visible(text, fix);
    clpad_text_puts(text, "\n");
}

void clpad_write_remark(clpad_text *text, clpad_remark remark, bool colour) {
    write_heading(text, remark.place, CLPAD_NOTE, colour);
    clpad_puts_visible(text, remark.message);
    clpad_text_puts(text, "\n");
}

static void write_frame(clpad_text *text, const clpad_frame *frame, const char *before, bool colour) {
    clpad_text message = {0};
    clpad_text_puts(&message, before);
    clpad_write_frame(&message, frame);
    clpad_write_remark(text, (clpad_remark){{frame->file, frame->line}, clpad_text_string(&message)}, colour);
    text->failed |= message.failed;
    clpad_text_free(&message);
}

/* A few of the user's own frames, or else the innermost. */
static void write_stack(clpad_text *text, const clpad_frame *frames, size_t count, const char *verb, size_t most,
                        bool colour) {
    size_t written = 0;
    for (size_t i = 0; i < count && written < most; i++)
        if (clpad_frame_is_own(&frames[i])) write_frame(text, &frames[i], written++ ? "called from " : verb, colour);
    if (count && !written) write_frame(text, frames, verb, colour);
}

static void write_calls(clpad_text *text, const clpad_trail *trail, bool colour) {
    for (size_t i = 0; trail && i < trail->call_count; i++) write_frame(text, &trail->calls[i], "called from ", colour);
}

static void write_launch(clpad_text *text, const clpad_trail *trail) {
    if (!trail || !trail->launch) return;
    clpad_text launch = {0};
    clpad_write_launch(&launch, trail);
    write_indented(text, launch.data);
    text->failed |= launch.failed;
    clpad_text_free(&launch);
}

void clpad_write_finding(clpad_text *text, const clpad_entry *entry, bool colour) {
    const clpad_finding *finding = &entry->finding;
    write_heading(text, finding->place, finding->severity, colour);
    paint(text, colour, BOLD);
    clpad_puts_visible(text, finding->message);
    paint(text, colour, "0");
    write_kind(text, finding);
    if (entry->source_line) {
        clpad_text_printf(text, "%5u | ", finding->place.line);
        clpad_puts_visible(text, entry->source_line);
        clpad_text_puts(text, "\n");
    }
    write_indented(text, finding->detail);
    write_culprit(text, finding);
    const clpad_trail *trail = finding->trail;
    write_launch(text, trail);
    write_calls(text, trail, colour);
    for (size_t i = 0; i < finding->remark_count; i++) clpad_write_remark(text, finding->remarks[i], colour);
    if (entry->built.file && clpad_finding_field(finding, CLPAD_FIELD_WARP))
        clpad_write_remark(
            text, (clpad_remark){entry->built, "the races' lines count in this, the text that was built"}, colour);
    if (trail) {
        write_stack(text, trail->stack, trail->stack_count, trail->launch ? "launched from " : "seen in a call from ",
                    MOST_FRAMES, colour);
        write_stack(text, trail->creation, trail->creation_count, "its memory was made in ", 2, colour);
    }
    write_fix(text, finding->fix, colour);
}

void clpad_write_other_site(clpad_text *text, const clpad_entry *entry, bool colour) {
    write_heading(text, entry->finding.place, CLPAD_NOTE, colour);
    clpad_text_puts(text, "also here: ");
    clpad_puts_visible(text, entry->finding.message);
    write_kind(text, &entry->finding);
    write_calls(text, entry->finding.trail, colour);
    if (!strcmp(entry->finding.kind, "race") && entry->finding.remark_count)
        clpad_write_remark(text, entry->finding.remarks[0], colour);
}

void clpad_write_held_back(clpad_text *text, const clpad_entry *cause, size_t count, bool colour) {
    write_heading(text, cause->finding.place, CLPAD_NOTE, colour);
    write_counted(text, count, "finding", "s");
    clpad_text_puts(text, " on the same memory may only follow from this; held back, but in the JSON\n");
}

static bool is_in_table(const clpad_entry *entry) {
    return entry->finding.count && !entry->suppressor && entry->finding.severity != CLPAD_NOTE;
}

static bool is_of_kernel(const clpad_entry *entry, const char *kernel) {
    return is_in_table(entry) && !strcmp(entry->finding.kernel ? entry->finding.kernel : "", kernel ? kernel : "");
}

static void write_row(clpad_text *text, const clpad_entry *first) {
    size_t causes[CLPAD_NOTE] = {0}, sites = 0;
    for (const clpad_entry *entry = first; entry; entry = entry->next) {
        if (!is_of_kernel(entry, first->finding.kernel)) continue;
        causes[entry->finding.severity] += !entry->cause;
        sites++;
    }
    clpad_text_printf(text, "%7zu %9zu %6zu  ", causes[CLPAD_ERROR], causes[CLPAD_WARNING], sites);
    clpad_puts_visible(text, first->finding.kernel ? first->finding.kernel : "(the host)");
    clpad_text_puts(text, "\n");
}

void clpad_write_overview(clpad_text *text, const clpad_report *report) {
    clpad_totals totals = clpad_report_totals(report);
    if (totals.errors + totals.warnings < FEWEST_FOR_TABLE) return;
    clpad_text_puts(text, " errors  warnings  sites  kernel\n");
    for (const clpad_entry *entry = report->first; entry; entry = entry->next) {
        if (!is_in_table(entry)) continue;
        const clpad_entry *first = report->first;
        while (!is_of_kernel(first, entry->finding.kernel)) first = first->next;
        if (first == entry) write_row(text, first);
    }
}

void clpad_write_final_count(clpad_text *text, const clpad_entry *entry, bool colour) {
    write_heading(text, entry->finding.place, CLPAD_NOTE, colour);
    clpad_text_printf(text, "%" PRIu64 " times in all", entry->finding.count);
    if (entry->finding.kernel) {
        clpad_text_puts(text, " in kernel '");
        clpad_puts_visible(text, entry->finding.kernel);
        clpad_text_puts(text, "'");
    }
    write_kind(text, &entry->finding);
}

static void write_launches(clpad_text *text, const clpad_launch_counts *launches) {
    clpad_text_puts(text, "; ");
    write_counted(text, launches->checked, "launch", "es");
    if (launches->checked) {
        clpad_text_puts(text, " of ");
        write_counted(text, launches->kernels, "kernel", "s");
    }
    clpad_text_printf(text, " checked, %" PRIu64 " unchecked", launches->unchecked);
    if (launches->skipped) clpad_text_printf(text, ", %" PRIu64 " skipped", launches->skipped);
    if (launches->refused) clpad_text_printf(text, ", %" PRIu64 " refused", launches->refused);
}

void clpad_write_signal(clpad_text *text, int number) {
    if (sigabbrev_np(number))
        clpad_text_printf(text, "SIG%s", sigabbrev_np(number));
    else
        clpad_text_printf(text, "signal %d", number);
}

static void write_death(clpad_text *text, const char *before, int number, bool colour) {
    clpad_text_puts(text, before);
    paint(text, colour, RED);
    clpad_text_puts(text, "the application was killed by ");
    clpad_write_signal(text, number);
    paint(text, colour, "0");
}

/* "0 errors" must not be the last word on a run in which nothing was looked at. */
static void write_futility(clpad_text *text, const clpad_report *report, bool colour) {
    const clpad_finding *commonest = NULL;
    for (const clpad_entry *entry = report->first; entry; entry = entry->next)
        if (!entry->suppressor && !strcmp(entry->finding.kind, CLPAD_KIND_UNCHECKED) &&
            entry->finding.count > (commonest ? commonest->count : 0))
            commonest = &entry->finding;
    if (!commonest) return;
    write_heading(text, (clpad_location){0}, CLPAD_WARNING, colour);
    paint(text, colour, BOLD);
    clpad_text_puts(text, "NOTHING WAS CHECKED, so this run says nothing about the kernels");
    paint(text, colour, "0");
    clpad_text_puts(text, "\n");
    write_indented(text, commonest->message);
    write_fix(text, commonest->fix, colour);
}

void clpad_write_summary(clpad_text *text, const clpad_report *report, bool colour) {
    if (report->failure) {
        write_heading(text, (clpad_location){0}, CLPAD_ERROR, colour);
        clpad_puts_visible(text, report->failure);
        clpad_text_puts(text, "\n");
    }
    clpad_totals totals = clpad_report_totals(report);
    if (report->failure && !report->first) {
        if (report->signal) write_death(text, "clpad: ", report->signal, colour), clpad_text_puts(text, "\n");
        return;
    }
    bool doubtful = totals.warnings || report->failure || (report->launches && report->launches->unchecked);
    clpad_text_puts(text, "clpad: ");
    paint(text, colour, totals.errors ? RED : doubtful ? MAGENTA : GREEN);
    write_counted(text, totals.errors, "error", "s");
    if (totals.warnings) {
        clpad_text_puts(text, ", ");
        write_counted(text, totals.warnings, "warning", "s");
    }
    paint(text, colour, "0");
    if (totals.other_sites)
        clpad_text_printf(text, ", at %zu sites", totals.errors + totals.warnings + totals.other_sites);
    if (totals.held_back) clpad_text_printf(text, ", %zu held back", totals.held_back);
    if (totals.suppressed) clpad_text_printf(text, ", %zu suppressed", totals.suppressed);
    if (report->launches) write_launches(text, report->launches);
    if (report->signal) write_death(text, "; ", report->signal, colour);
    clpad_text_puts(text, "\n");
    if (report->launches && report->launches->unchecked && !report->launches->checked)
        write_futility(text, report, colour);
}
