/* The report for programs to read. docs/run.md lists the fields; they may be added to, but never changed. */
#include "report/report.h"

#include "report/document.h"
#include "report/escape.h"
#include "report/kernels.h"
#include "report/kinds.h"
#include "report/trail.h"

#include <string.h>

static void set_place(clpad_text *text, json_t *object, clpad_location place) {
    clpad_document_text(text, object, "file", place.file);
    if (place.file && place.line) clpad_document_count(text, object, "line", place.line);
}

static void set_frames(clpad_text *text, json_t *object, const char *name, const clpad_frame *frames, size_t count) {
    json_t *list = count ? clpad_document_set(text, object, name, json_array()) : NULL;
    for (size_t i = 0; i < count; i++) {
        json_t *frame = clpad_document_push(text, list, json_object());
        clpad_document_text(text, frame, "function", frames[i].function);
        set_place(text, frame, (clpad_location){frames[i].file, frames[i].line});
        clpad_document_text(text, frame, "module", frames[i].module);
        if (frames[i].module) clpad_document_count(text, frame, "address", frames[i].address);
    }
}

static void set_launch(clpad_text *text, json_t *launch, const clpad_trail *trail) {
    clpad_document_count(text, launch, "number", trail->launch);
    json_t *global = clpad_document_set(text, launch, "global", json_array());
    bool has_local = trail->axis_count && trail->axes[0].local;
    json_t *local = clpad_document_set(text, launch, "local", has_local ? json_array() : json_null());
    json_t *offset = clpad_document_set(text, launch, "offset", json_array());
    for (size_t d = 0; d < trail->axis_count; d++) {
        clpad_document_push(text, global, json_integer((json_int_t)trail->axes[d].global));
        if (has_local) clpad_document_push(text, local, json_integer((json_int_t)trail->axes[d].local));
        clpad_document_push(text, offset, json_integer((json_int_t)trail->axes[d].offset));
    }
    json_t *arguments = clpad_document_set(text, launch, "arguments", json_object());
    for (size_t i = 0; i < trail->argument_count; i++) {
        const clpad_given *given = &trail->arguments[i];
        json_t *name = clpad_json_unicode(given->name);
        clpad_document_set(text, arguments, json_string_value(name),
                           clpad_json_load(given->value, strlen(given->value), JSON_DECODE_ANY));
        json_decref(name);
    }
}

static void set_trail(clpad_text *text, json_t *object, const clpad_trail *trail) {
    if (trail->launch) set_launch(text, clpad_document_set(text, object, "launch", json_object()), trail);
    set_frames(text, object, "calls", trail->calls, trail->call_count);
    set_frames(text, object, "host_stack", trail->stack, trail->stack_count);
    set_frames(text, object, "creation_stack", trail->creation, trail->creation_count);
}

static void set_cause(clpad_text *text, json_t *object, const clpad_report *report, const clpad_entry *entry) {
    size_t index = 0;
    for (const clpad_entry *other = report->first; other && other != entry->cause; other = other->next)
        index += other->finding.count && !other->suppressor;
    clpad_document_count(text, object, "cause", index);
    if (entry->is_held_back) clpad_document_set(text, object, "held_back", json_true());
}

static void set_finding(clpad_text *text, json_t *object, const clpad_report *report, const clpad_entry *entry) {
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
    clpad_document_text(text, object, "test", finding->test);
    json_t *notes = clpad_document_set(text, object, "notes", json_array());
    for (size_t i = 0; i < finding->remark_count; i++) {
        json_t *note = clpad_document_push(text, notes, json_object());
        set_place(text, note, finding->remarks[i].place);
        clpad_document_text(text, note, "message", finding->remarks[i].message);
    }
    if (entry->built.file) set_place(text, clpad_document_set(text, object, "built", json_object()), entry->built);
    if (finding->trail) set_trail(text, object, finding->trail);
    if (entry->cause) set_cause(text, object, report, entry);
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
        if (entry->finding.count) set_finding(text, clpad_document_push(text, list, json_object()), report, entry);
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
