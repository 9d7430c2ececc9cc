/* The report for programs to read. docs/run.md lists the fields; they may be added to, but never changed. */
#include "report/report.h"

#include "report/document.h"
#include "report/kernels.h"
#include "report/kinds.h"

static void set_place(clpad_text *text, json_t *object, clpad_location place) {
    clpad_document_text(text, object, "file", place.file);
    if (place.file && place.line) clpad_document_count(text, object, "line", place.line);
}

static void set_finding(clpad_text *text, json_t *object, const clpad_entry *entry) {
    const clpad_finding *finding = &entry->finding;
    clpad_document_text(text, object, "kind", finding->kind);
    clpad_document_text(text, object, "severity", clpad_severity_name(finding->severity));
    clpad_document_text(text, object, "kernel", finding->kernel);
    set_place(text, object, finding->place);
    clpad_document_count(text, object, "count", finding->count);
    clpad_document_text(text, object, "message", finding->message);
    clpad_document_text(text, object, "source", entry->source_line);
    clpad_document_text(text, object, "detail", finding->detail);
    clpad_document_text(text, object, "item", finding->item);
    clpad_document_text(text, object, "fix", finding->fix);
    json_t *notes = clpad_document_set(text, object, "notes", json_array());
    for (size_t i = 0; i < finding->remark_count; i++) {
        json_t *note = clpad_document_push(text, notes, json_object());
        set_place(text, note, finding->remarks[i].place);
        clpad_document_text(text, note, "message", finding->remarks[i].message);
    }
    if (entry->suppressor)
        set_place(text, clpad_document_set(text, object, "rule", json_object()), entry->suppressor->origin);
    for (size_t i = 0; i < finding->field_count; i++) {
        const clpad_field *field = &finding->fields[i];
        if (json_object_get(object, field->name)) continue;
        if (field->text)
            clpad_document_text(text, object, field->name, field->text);
        else
            clpad_document_set(text, object, field->name, json_integer(field->number));
    }
}

void clpad_write_json(clpad_text *text, const clpad_report *report) {
    json_t *root = json_object();
    clpad_document_count(text, root, "version", 1);
    json_t *findings = clpad_document_set(text, root, "findings", json_array());
    json_t *suppressed = clpad_document_set(text, root, "suppressed", json_array());
    for (const clpad_entry *entry = report->first; entry; entry = entry->next) {
        json_t *list = entry->suppressor ? suppressed : findings;
        if (entry->finding.count) set_finding(text, clpad_document_push(text, list, json_object()), entry);
    }
    if (report->launches) {
        json_t *launches = clpad_document_set(text, root, "launches", json_object());
        clpad_document_count(text, launches, "checked", report->launches->checked);
        clpad_document_count(text, launches, "unchecked", report->launches->unchecked);
        clpad_document_count(text, launches, "skipped", report->launches->skipped);
        clpad_document_count(text, launches, "refused", report->launches->refused);
        json_t *settled = clpad_document_set(text, root, "settled", json_object());
        clpad_document_count(text, settled, "proved", report->launches->proved);
        clpad_document_count(text, settled, "reused", report->launches->reused);
    }
    if (report->kernels) clpad_document_set(text, root, "kernels", clpad_describe_kernels(text, report));
    clpad_text signal = {0};
    if (report->signal) clpad_write_signal(&signal, report->signal);
    clpad_document_text(text, root, "signal", signal.data);
    text->failed |= signal.failed;
    clpad_text_free(&signal);
    clpad_document_text(text, root, "failure", report->failure);
    clpad_json_write(text, root, JSON_INDENT(2));
}
