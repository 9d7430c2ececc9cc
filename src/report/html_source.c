/* The annotated source. A long file shows only the lines near a finding or a kernel's start. */
#include "report/html.h"

#include "base/files.h"
#include "report/kinds.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SOURCE = 1 << 28, WHOLE_FILE_BYTES = 128 << 10, CONTEXT = 25 };

typedef struct {
    clpad_location place;
    const clpad_finding *finding; /* NULL for a kernel's start */
    const char *message;
} mark;

typedef struct {
    mark *at;
    size_t count;
} mark_list;

/* Only counts while there is no room. */
static void add_mark(mark_list *marks, clpad_location place, const clpad_finding *finding, const char *message) {
    if (!place.file) return;
    if (marks->at) marks->at[marks->count] = (mark){place, finding, message};
    marks->count++;
}

static void list_marks(mark_list *marks, const clpad_report *report) {
    marks->count = 0;
    for (const clpad_entry *entry = report->first; entry; entry = entry->next) {
        const clpad_finding *f = &entry->finding;
        if (!f->count || entry->suppressor || entry->is_held_back) continue;
        add_mark(marks, f->place, f, f->message);
        for (size_t i = 0; i < f->remark_count; i++) add_mark(marks, f->remarks[i].place, f, f->remarks[i].message);
    }
    for (const clpad_entry *entry = report->kernels; entry; entry = entry->next)
        add_mark(marks, entry->finding.place, NULL, "");
}

static int by_place(const void *a, const void *b) {
    const mark *left = a, *right = b;
    int order = strcmp(left->place.file, right->place.file);
    if (!order) order = (left->place.line > right->place.line) - (left->place.line < right->place.line);
    return order ? order : strcmp(left->message, right->message);
}

static void write_annotations(clpad_text *text, const mark *marks, const mark *end, unsigned line) {
    for (const mark *m = marks; m < end && m->place.line == line; m++) {
        if (!m->finding || (m > marks && !by_place(m - 1, m))) continue;
        clpad_severity severity = m->message == m->finding->message ? m->finding->severity : CLPAD_NOTE;
        clpad_text_printf(text, "<p class=\"%s\">", clpad_severity_name(severity));
        clpad_html_put(text, "", m->message);
        clpad_text_puts(text, "</p>\n");
    }
}

static void write_file(clpad_text *text, const mark *marks, const mark *end) {
    const char *path = marks->place.file;
    clpad_text file = {0};
    if (!clpad_read_plain_file(path, LARGEST_SOURCE, &file)) {
        clpad_text_free(&file);
        return;
    }
    clpad_html_put(text, "<h3>", path);
    clpad_text_puts(text, "</h3>\n<div class=\"source\">\n");
    char *at = file.data + (clpad_starts_with(file.data, "\xEF\xBB\xBF") ? 3 : 0);
    bool skipping = false;
    for (unsigned line = 1, last_marked = 0; *at; line++) {
        char *start = at, *stop = at + strcspn(at, "\r\n");
        at = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : *stop != '\0');
        *stop = '\0';
        while (marks < end && marks->place.line < line) last_marked = marks++->place.line;
        bool shown = file.length <= WHOLE_FILE_BYTES || line - last_marked <= CONTEXT ||
                     (marks < end && marks->place.line - line <= CONTEXT);
        if (!shown && !skipping) clpad_text_puts(text, "<div><b></b>&hellip;</div>\n");
        skipping = !shown;
        if (!shown) continue;
        clpad_text_puts(text, "<div id=\"");
        clpad_html_anchor(text, (clpad_location){path, line});
        clpad_text_printf(text, "\"><b>%u</b>", line);
        clpad_html_put(text, "", start);
        clpad_text_puts(text, "</div>\n");
        write_annotations(text, marks, end, line);
    }
    clpad_text_puts(text, "</div>\n");
    clpad_text_free(&file);
}

void clpad_html_sources(clpad_text *text, const clpad_report *report) {
    mark_list marks = {0};
    list_marks(&marks, report);
    if (!marks.count) return;
    marks.at = calloc(marks.count, sizeof *marks.at);
    text->failed |= !marks.at;
    if (!marks.at) return;
    list_marks(&marks, report);
    qsort(marks.at, marks.count, sizeof *marks.at, by_place);
    clpad_text_puts(text, "<h2>Source</h2>\n");
    for (size_t first = 0, end = 0; first < marks.count; first = end) {
        while (end < marks.count && !strcmp(marks.at[end].place.file, marks.at[first].place.file)) end++;
        write_file(text, marks.at + first, marks.at + end);
    }
    free(marks.at);
}
