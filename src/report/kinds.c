/* The table of kinds, which suppressions are checked against and SARIF lists as rules. */
#include "report/kinds.h"

#include "base/hash.h"

#include <string.h>

const clpad_kind clpad_kinds[] = {
    {"out-of-bounds", "An access outside the object that its pointer came from"},
    {"misaligned", "An access at an offset that is no multiple of its type's alignment"},
    {"underaligned-base", "An access that needs more alignment than its pointer's declaration promises"},
    {"uninitialized", "A read of local memory that the work-group has not written"},
    {"race", "Two work-items touch the same bytes, one writes, and no barrier orders them"},
    {"barrier-divergence", "The work-items of a group do not all reach the same barrier"},
    {"local-overflow", "A kernel needs more local memory than the device has"},
    {"bad-launch", "An NDRange or argument that the kernel or device cannot take"},
    {"build-error", "A program does not compile or link"},
    {"bank-conflict", "Neighbouring work-items want different words of one bank of local memory"},
    {"uncoalesced", "Neighbouring work-items touch more sectors of global memory than their bytes need"},
    {CLPAD_KIND_UNCHECKED, "Launches ran without checks"},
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
    const unsigned numbers[] = {place.line, finding->severity};
    clpad_key key = {0};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) clpad_key_add_string(&key, texts[i] ? texts[i] : "");
    clpad_key_add(&key, numbers, sizeof numbers);
    return key.low | 1;
}
