/* The report as one page that needs no other file and runs no script. */
#include "report/html.h"

#include "report/causes.h"
#include "report/escape.h"
#include "report/kernels.h"
#include "report/kinds.h"
#include "report/trail.h"

#include <inttypes.h>

extern const char clpad_page_style[];

static void write_place(clpad_text *text, clpad_location place) {
    if (!place.file) return;
    clpad_text_puts(text, "<a href=\"#");
    clpad_html_anchor(text, place);
    clpad_html_put(text, "\">", place.file);
    if (place.line) clpad_text_printf(text, ":%u", place.line);
    clpad_text_puts(text, "</a> ");
}

static void write_block(clpad_text *text, const char *opening, const char *string, const char *closing) {
    if (!string) return;
    clpad_html_put(text, opening, string);
    clpad_text_puts(text, closing);
}

static void write_frames(clpad_text *text, const char *title, const clpad_frame *frames, size_t count) {
    if (!count) return;
    clpad_text_printf(text, "<dt>%s</dt><dd><ol>\n", title);
    for (const clpad_frame *frame = frames; frame < frames + count; frame++) {
        clpad_text name = {0};
        clpad_write_frame(&name, frame);
        clpad_text_puts(text, clpad_frame_is_own(frame) ? "<li>" : "<li class=\"where\">");
        write_block(text, "<code>", frame->file ? frame->function : name.data, "</code> ");
        clpad_html_put(text, "", frame->file);
        if (frame->file && frame->line) clpad_text_printf(text, ":%u", frame->line);
        clpad_text_puts(text, "</li>\n");
        text->failed |= name.failed;
        clpad_text_free(&name);
    }
    clpad_text_puts(text, "</ol></dd>\n");
}

static void write_trail(clpad_text *text, const clpad_trail *trail) {
    clpad_text launch = {0};
    if (trail->launch) clpad_write_launch(&launch, trail);
    clpad_text_puts(text, "<dl>\n");
    write_frames(text, "Called from", trail->calls, trail->call_count);
    write_block(text, "<dt>First seen in</dt><dd>", launch.data, "</dd>\n");
    write_frames(text, "The host's stack", trail->stack, trail->stack_count);
    write_frames(text, "Its memory was made in", trail->creation, trail->creation_count);
    clpad_text_puts(text, "</dl>\n");
    text->failed |= launch.failed;
    clpad_text_free(&launch);
}

static void write_other_sites(clpad_text *text, const clpad_entry *cause) {
    for (const clpad_entry *entry = cause->next; entry; entry = entry->next) {
        if (entry->cause != cause || entry->is_held_back) continue;
        clpad_text_puts(text, "<p>Also at ");
        write_place(text, entry->finding.place);
        write_block(text, "", entry->finding.message, "</p>\n");
    }
    size_t held_back = clpad_count_held_back(cause);
    if (held_back)
        clpad_text_printf(
            text, "<p class=\"where\">Held back: %zu more on this memory, which may only follow from this.</p>\n",
            held_back);
}

static void write_finding(clpad_text *text, const clpad_entry *entry) {
    const clpad_finding *finding = &entry->finding;
    const char *severity = clpad_severity_name(finding->severity);
    clpad_text_printf(text, "<article class=\"%s\"><h3><span class=\"badge\">%s", severity, severity);
    clpad_html_put(text, " &middot; ", finding->kind);
    write_block(text, "</span> ", finding->message, "</h3>\n<p class=\"where\">");
    write_place(text, finding->place);
    write_block(text, "in kernel <code>", finding->kernel, "</code>");
    write_block(text, ", ", finding->item, "");
    if (finding->count > 1)
        clpad_text_printf(
            text, clpad_finding_is_waste(finding) ? ", about %" PRIu64 " transactions wasted" : ", %" PRIu64 " times",
            finding->count);
    clpad_text_puts(text, "</p>\n");
    write_block(text, "<pre>", entry->source_line, "</pre>\n");
    write_block(text, "<p class=\"detail\">", finding->detail, "</p>\n");
    for (size_t i = 0; i < finding->remark_count; i++) {
        clpad_text_puts(text, "<p>");
        write_place(text, finding->remarks[i].place);
        write_block(text, "", finding->remarks[i].message, "</p>\n");
    }
    if (finding->trail) write_trail(text, finding->trail);
    write_other_sites(text, entry);
    write_block(text, "<p><b>Fix:</b> ", finding->fix, "</p>\n");
    clpad_html_banks(text, finding);
    clpad_text_puts(text, "</article>\n");
}

static void write_findings(clpad_text *text, const clpad_report *report) {
    bool any = false, modelled = false;
    clpad_text_puts(text, "<h2>Findings</h2>\n");
    for (const clpad_entry *entry = report->first; entry; entry = entry->next) {
        if (!entry->finding.count || entry->suppressor || entry->cause) continue;
        write_finding(text, entry);
        any = true;
        modelled |= clpad_finding_is_waste(&entry->finding);
    }
    if (!any) clpad_text_puts(text, "<p>None.</p>\n");
    if (modelled)
        clpad_text_puts(text, "<p class=\"where\">Conflicts and sectors come from a model of the source's accesses, "
                              "before the driver optimises them.</p>\n");
}

static void write_kernels(clpad_text *text, const clpad_report *report) {
    json_t *all = clpad_describe_kernels(text, report);
    if (json_array_size(all)) clpad_text_puts(text, "<h2>Kernels and their local memory</h2>\n");
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *kernel = json_array_get(all, i);
        clpad_html_put(text, "<article><h3><code>", json_string_value(json_object_get(kernel, "name")));
        clpad_text_puts(text, "</code></h3>\n<p class=\"where\">");
        write_place(text, (clpad_location){json_string_value(json_object_get(kernel, "file")),
                                           (unsigned)json_integer_value(json_object_get(kernel, "line"))});
        clpad_write_kernel_facts(text, kernel);
        clpad_text_puts(text, "</p>\n");
        clpad_html_local_memory(text, kernel);
        clpad_text_puts(text, "</article>\n");
    }
    json_decref(all);
}

void clpad_write_html(clpad_text *text, const clpad_report *report) {
    clpad_text_printf(
        text,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>clpad report</title>\n"
        "<style>\n%s</style>\n<h1>clpad report</h1>\n",
        clpad_page_style);
    clpad_text summary = {0}, table = {0};
    clpad_write_summary(&summary, report, false);
    clpad_write_overview(&table, report);
    write_block(text, "<p class=\"detail\">", clpad_text_string(&summary), "</p>\n");
    write_block(text, "<pre>", table.data, "</pre>\n");
    text->failed |= summary.failed || table.failed;
    clpad_text_free(&summary);
    clpad_text_free(&table);
    write_findings(text, report);
    write_kernels(text, report);
    clpad_html_sources(text, report);
    clpad_text_puts(text, "</html>\n");
}
