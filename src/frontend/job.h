/* One request in progress, and the steps that all actions share. */
#ifndef CLPAD_FRONTEND_JOB_H
#define CLPAD_FRONTEND_JOB_H

#include "frontend/program.h"

typedef struct {
    program p;
    const char *known_digest; /* of the reply that the caller has kept; or NULL */
    json_t *reply;            /* the best so far; a refusal is added to it */
} job;

/* False if there were errors, which are then among the program's diagnostics. */
bool preprocess_all(program *p);
bool parse_all(program *p);

/* Refuses with the first of the diagnostics. */
_Noreturn void refuse_errors(program *p);

/* The next kernel that is defined, in any unit, after the one at `*position`, which starts at 0. */
function *next_kernel(program *p, size_t *position);

/* The actions. */
void instrument(job *j);
void check(job *j);

#endif
