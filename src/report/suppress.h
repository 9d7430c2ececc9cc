/* Suppression files: reading them, matching findings, and writing a rule. docs/suppressions.md has the format. */
#ifndef CLPAD_REPORT_SUPPRESS_H
#define CLPAD_REPORT_SUPPRESS_H

#include "base/arena.h"
#include "base/text.h"
#include "report/finding.h"

#define CLPAD_SUPPRESSIONS_HEADER "clpad-suppressions 1"

typedef struct clpad_rule {
    struct clpad_rule *next;
    clpad_location origin;            /* where the rule is written */
    const char *kind, *kernel, *file; /* globs; NULL matches anything */
    unsigned first_line, last_line;   /* zeros match any line */
} clpad_rule;

/* All zeros suppresses nothing. */
typedef struct {
    clpad_arena arena;
    clpad_rule *first, *last;
} clpad_suppressions;

/* Adds the rules in `bytes`. On false, `error` has the file's name, the line and what is wrong with it. */
bool clpad_suppressions_parse(clpad_suppressions *set, const char *name, const char *bytes, size_t length,
                              clpad_text *error);
void clpad_suppressions_free(clpad_suppressions *set);

/* The first rule that covers the finding, or NULL. */
const clpad_rule *clpad_suppressions_match(const clpad_suppressions *set, const clpad_finding *finding);

/* Appends a line with the narrowest rule that covers the finding. */
void clpad_write_rule(clpad_text *text, const clpad_finding *finding);

#endif
