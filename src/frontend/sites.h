/* The accesses that a kernel can make, and the objects that it can make them to. */
#ifndef CLPAD_FRONTEND_SITES_H
#define CLPAD_FRONTEND_SITES_H

#include "frontend/program.h"

void find_sites(program *p);
site *add_site(program *p, node *n, access_kind access);
uint64_t vector_step(const site *s); /* the bytes that the index of a vload or vstore counts in */
bool access_writes(access_kind access);
bool site_writes(const site *s);

/* A pointer variable that carries its object's bounds in a variable of its own. */
bool is_traced(const variable *v);

/* Whether a barrier's flags are constant, and if so whether they order local memory. */
bool known_fence(const node *barrier, bool *fences);

#endif
