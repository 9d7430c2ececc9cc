/* The report as SARIF 2.1.0, which code review tools show in place. */
#include "report/report.h"

#include "report/document.h"
#include "report/kinds.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BASE_ID "SRCROOT"

static json_t *child(clpad_text *text, json_t *object, const char *name) {
    return clpad_document_set(text, object, name, json_object());
}

static json_t *list(clpad_text *text, json_t *object, const char *name) {
    return clpad_document_set(text, object, name, json_array());
}

static json_t *element(clpad_text *text, json_t *array) { return clpad_document_push(text, array, json_object()); }

/* Takes the string out of `value`. */
static void set_built(clpad_text *text, json_t *object, const char *name, clpad_text *value) {
    clpad_document_text(text, object, name, clpad_text_string(value));
    text->failed |= value->failed;
    clpad_text_free(value);
}

static void set_uri(clpad_text *text, json_t *object, const char *path, bool folder) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    clpad_text uri = {0};
    if (*path == '/') clpad_text_puts(&uri, "file://");
    for (const char *at = path; *at; at++)
        clpad_text_printf(&uri, strchr(plain, *at) ? "%c" : "%%%02X", (unsigned char)*at);
    if (folder && strcmp(path, "/") != 0) clpad_text_puts(&uri, "/");
    set_built(text, object, "uri", &uri);
}

static void set_place(clpad_text *text, json_t *location, clpad_location place, const char *source_line) {
    if (!place.file) return;
    json_t *physical = child(text, location, "physicalLocation");
    json_t *artifact = child(text, physical, "artifactLocation");
    set_uri(text, artifact, place.file, false);
    if (*place.file != '/') clpad_document_text(text, artifact, "uriBaseId", BASE_ID);
    if (!place.line) return;
    json_t *region = child(text, physical, "region");
    clpad_document_count(text, region, "startLine", place.line);
    if (source_line) clpad_document_text(text, child(text, region, "snippet"), "text", source_line);
}

/* SARIF reads square brackets in a message as a link, and braces as a placeholder. */
static void add_paragraph(clpad_text *message, const char *label, const char *string) {
    if (!string) return;
    clpad_text_printf(message, "%s%s", message->length ? "\n" : "", label);
    for (const char *at = string; *at; at++) {
        if (*at == '[' || *at == ']') clpad_text_puts(message, "\\");
        if (*at == '{' || *at == '}') clpad_text_append(message, at, 1);
        clpad_text_append(message, at, 1);
    }
}

static void set_locations(clpad_text *text, json_t *result, const clpad_entry *entry) {
    const clpad_finding *finding = &entry->finding;
    if (finding->place.file || finding->kernel) {
        json_t *location = element(text, list(text, result, "locations"));
        set_place(text, location, finding->place, entry->source_line);
        if (finding->kernel) {
            json_t *logical = element(text, list(text, location, "logicalLocations"));
            clpad_document_text(text, logical, "name", finding->kernel);
            clpad_document_text(text, logical, "kind", "function");
        }
    }
    json_t *related = finding->remark_count ? list(text, result, "relatedLocations") : NULL;
    for (size_t i = 0; i < finding->remark_count; i++) {
        json_t *location = element(text, related);
        clpad_text message = {0};
        clpad_document_count(text, location, "id", i);
        set_place(text, location, finding->remarks[i].place, NULL);
        add_paragraph(&message, "", finding->remarks[i].message);
        set_built(text, child(text, location, "message"), "text", &message);
    }
}

static void set_result(clpad_text *text, json_t *result, const clpad_entry *entry) {
    const clpad_finding *finding = &entry->finding;
    clpad_document_text(text, result, "ruleId", finding->kind);
    clpad_document_text(text, result, "level", clpad_severity_name(finding->severity));
    clpad_text message = {0};
    add_paragraph(&message, "", finding->message);
    add_paragraph(&message, "", finding->detail);
    add_paragraph(&message, "First seen in ", finding->item);
    add_paragraph(&message, "Fix: ", finding->fix);
    set_built(text, child(text, result, "message"), "text", &message);
    set_locations(text, result, entry);
    clpad_document_count(text, result, "occurrenceCount", finding->count);
    /* An empty list says "not suppressed"; none at all would say "unknown". */
    json_t *suppressions = list(text, result, "suppressions");
    if (!entry->suppressor) return;
    json_t *suppression = element(text, suppressions);
    clpad_document_text(text, suppression, "kind", "external");
    set_place(text, child(text, suppression, "location"), entry->suppressor->origin, NULL);
}

static void set_tool(clpad_text *text, json_t *run) {
    json_t *driver = child(text, child(text, run, "tool"), "driver");
    clpad_document_text(text, driver, "name", "clpad");
    clpad_document_text(text, driver, "version", CLPAD_VERSION);
    json_t *rules = list(text, driver, "rules");
    for (const clpad_kind *kind = clpad_kinds; kind->name; kind++) {
        json_t *rule = element(text, rules);
        clpad_document_text(text, rule, "id", kind->name);
        clpad_document_text(text, child(text, rule, "shortDescription"), "text", kind->meaning);
    }
}

static void set_invocation(clpad_text *text, json_t *run, const char *failure) {
    json_t *invocation = element(text, list(text, run, "invocations"));
    clpad_document_set(text, invocation, "executionSuccessful", json_boolean(!failure));
    if (!failure) return;
    json_t *notification = element(text, list(text, invocation, "toolExecutionNotifications"));
    clpad_text message = {0};
    add_paragraph(&message, "", failure);
    clpad_document_text(text, notification, "level", "error");
    set_built(text, child(text, notification, "message"), "text", &message);
}

void clpad_write_sarif(clpad_text *text, const clpad_report *report) {
    json_t *root = json_object();
    clpad_document_text(text, root, "$schema",
                        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    clpad_document_text(text, root, "version", "2.1.0");
    json_t *run = element(text, list(text, root, "runs"));
    set_tool(text, run);
    clpad_document_text(text, run, "columnKind", "unicodeCodePoints");
    set_invocation(text, run, report->failure);
    char *folder = getcwd(NULL, 0);
    if (folder) set_uri(text, child(text, child(text, run, "originalUriBaseIds"), BASE_ID), folder, true);
    free(folder);
    json_t *results = list(text, run, "results");
    for (const clpad_entry *entry = report->first; entry; entry = entry->next)
        if (entry->finding.count) set_result(text, element(text, results), entry);
    clpad_json_write(text, root, JSON_INDENT(2));
}
