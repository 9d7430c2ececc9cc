/* The table of kinds, which suppressions are checked against and SARIF lists as rules. */
#include "report/kinds.h"

#include "base/hash.h"

#include <string.h>

const clpad_kind clpad_kinds[] = {
#define KIND(name, meaning) {name, meaning},
#include "protocol/checks.def"
    {"local-overflow", "A kernel needs more local memory than the device has"},
    {"bad-launch", "An NDRange or argument that the kernel or device cannot take"},
    {"build-error", "A program does not compile or link"},
    {CLPAD_KIND_UNCHECKED, "Launches ran without checks"},
    {CLPAD_KIND_CAPTURE, "Where a faulty launch was saved"},
    {NULL, NULL},
};

const char *clpad_severity_name(clpad_severity severity) {
    return severity == CLPAD_ERROR ? "error" : severity == CLPAD_WARNING ? "warning" : "note";
}

bool clpad_finding_is_waste(const clpad_finding *finding) {
    return !strcmp(finding->kind, "bank-conflict") || !strcmp(finding->kind, "uncoalesced");
}

const clpad_field *clpad_finding_field(const clpad_finding *finding, const char *name) {
    for (size_t i = 0; i < finding->field_count; i++)
        if (!strcmp(finding->fields[i].name, name)) return &finding->fields[i];
    return NULL;
}

int64_t clpad_finding_number(const clpad_finding *finding, const char *name) {
    const clpad_field *field = clpad_finding_field(finding, name);
    return field ? field->number : 0;
}

uint64_t clpad_finding_key(const clpad_finding *finding) {
    clpad_location place = clpad_finding_field(finding, CLPAD_FIELD_WARP) ? (clpad_location){0} : finding->place;
    const char *texts[] = {finding->kind, finding->kernel, place.file, finding->site};
    /* With the severity, an error cannot hide behind an earlier warning at its site. */
    const unsigned numbers[] = {place.line, finding->severity, finding->round};
    clpad_key key = {0};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) clpad_key_add_string(&key, texts[i] ? texts[i] : "");
    clpad_key_add(&key, numbers, sizeof numbers);
    return key.low | 1;
}
