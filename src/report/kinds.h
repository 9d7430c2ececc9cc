/* The kinds of finding and the severities, by name. */
#ifndef CLPAD_REPORT_KINDS_H
#define CLPAD_REPORT_KINDS_H

#include "report/finding.h"

#include <stdbool.h>

/* A race with this field stands for all those on its array, whichever line each launch gives it. */
#define CLPAD_FIELD_WARP "warp"

/* The kind of the finding that says why some launches ran without checks. Its count is of those launches. */
#define CLPAD_KIND_UNCHECKED "unchecked"

/* The kind of the note that says where a launch was saved, or why it was not. */
#define CLPAD_KIND_CAPTURE "capture"

/* Not findings, though they travel as such: a kernel's local memory in one launch, and what a trace of it showed. */
#define CLPAD_KIND_KERNEL "kernel"
#define CLPAD_KIND_TRACE "trace"

typedef struct {
    const char *name, *meaning;
} clpad_kind;

/* Ends with a NULL name. */
extern const clpad_kind clpad_kinds[];

const char *clpad_severity_name(clpad_severity severity);

/* Whether it is a note of the profile, whose count is of wasted transactions. */
bool clpad_finding_is_waste(const clpad_finding *finding);

/* NULL, or 0, if the finding has no such field. */
const clpad_field *clpad_finding_field(const clpad_finding *finding, const char *name);
int64_t clpad_finding_number(const clpad_finding *finding, const char *name);

/* Nonzero, and the same for findings that are to be merged. */
uint64_t clpad_finding_key(const clpad_finding *finding);

#endif
