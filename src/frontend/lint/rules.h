#ifndef CLPAD_FRONTEND_LINT_RULES_H
#define CLPAD_FRONTEND_LINT_RULES_H

#include "frontend/lint/values.h"

/* How the walk came to a node. */
typedef struct {
    const node *split; /* the branch on a work-item's id that it depends on, if any */
    bool varies;       /* not all work-items may get here */
    bool doubtful;     /* constants that the walk does not follow may rule it out */
} reach;

/* `stored` is NULL unless the access is an assignment or an increment. */
void lint_access(program *p, json_t *findings, const site *s, value address, const value *stored, reach how);
void lint_barrier(program *p, json_t *findings, const node *call, reach how);

/* For any expression, with what is known of its value. */
void lint_operand(program *p, json_t *findings, const node *n, value known);

/* Passes on what the parser has said of variables that are not set, in the kernel's functions. */
void lint_unset_variables(program *p, json_t *findings);

#endif
