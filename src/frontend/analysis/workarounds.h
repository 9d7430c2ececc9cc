/* What a twin must avoid for its driver's sake. */
#ifndef CLPAD_FRONTEND_ANALYSIS_WORKAROUNDS_H
#define CLPAD_FRONTEND_ANALYSIS_WORKAROUNDS_H

#include "frontend/ir/program.h"

/* Gives the context to the functions that need it for these. */
void plan_workarounds(program *p);

/* Whether a node is a condition, or the value of a switch, that the optimiser must not see through. */
bool is_veiled(const program *p, const node *n);

/* Whether a node is the body of a loop that the driver must see to be entered by only some work-items. */
bool is_gated(const program *p, const node *n);

/* Whether a helper asks the context for ids and sizes; and whether any does. */
bool stays_apart(const program *p, const function *f);
bool keeps_range(const program *p);

/* Whether a helper has too many checks for as many copies as inlining would make. */
bool is_never_inlined(const program *p, const function *f);

/* Whether a static helper must not be static in the twin. */
bool must_be_exported(const program *p, const function *f);

/* Whether it reads a vector that the optimiser must not know for a copy. */
bool copies_skippable_vector(const program *p, const node *n);

/* A generous guess at the stack that each work-item of the twin takes, if the driver `keeps_groups_on_stack`. */
uint64_t stack_bytes(const program *p);

/* Whether a loop's test must pass through a volatile variable. */
bool may_wait_for_lane(const program *p, const node *loop);

#endif
