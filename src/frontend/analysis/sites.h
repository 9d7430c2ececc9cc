/* The accesses that a kernel can make. */
#ifndef CLPAD_FRONTEND_ANALYSIS_SITES_H
#define CLPAD_FRONTEND_ANALYSIS_SITES_H

#include "frontend/ir/program.h"

void find_sites(program *p);
site *add_site(program *p, node *n, clpad_access access);
uint64_t vector_step(const site *s); /* the bytes that the index of a vload or vstore counts in */
bool access_writes(clpad_access access);
bool site_writes(const site *s);

/* Gives the context to each function that calls one which has been found to need it. */
void pass_context_down(program *p);

/* A pointer variable that carries its object's bounds in a variable of its own. */
bool is_traced(const variable *v);

/* Whether a barrier's flags are constant, and if so whether they order local memory. */
bool known_fence(const node *barrier, bool *fences);

/* The name of a type with the alignment that an access needs. */
const char *needed_type(program *p, const site *s);

#endif
