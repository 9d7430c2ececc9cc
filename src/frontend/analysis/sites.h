/* The accesses that a kernel can make. */
#ifndef CLPAD_FRONTEND_ANALYSIS_SITES_H
#define CLPAD_FRONTEND_ANALYSIS_SITES_H

#include "frontend/ir/program.h"

void find_sites(program *p);
site *add_site(program *p, node *n, clpad_access access);
uint64_t vector_step(const site *s); /* the bytes that the index of a vload or vstore counts in */
bool access_writes(clpad_access access);
bool site_writes(const site *s);

/* Whether it is an lvalue whose value is taken, and no part of a longer one. It may have no site. */
bool is_plainly_read(program *p, const node *n);

/* The lanes of the underlying vector that a swizzle names, in order. Returns that vector's type. */
enum { MOST_LANES = 16 };
const type *list_lanes(const node *n, unsigned lanes[MOST_LANES]);

/* Gives the context to each function that calls one which has been found to need it. */
void pass_context_down(program *p);

/* A pointer variable that carries its object's bounds in a variable of its own. */
bool is_traced(const variable *v);

/* Whether a barrier's flags are constant, and if so whether they order local memory. */
bool known_fence(const node *barrier, bool *fences);

/* The name of a type with the alignment that an access needs. */
const char *needed_type(program *p, const site *s);

#endif
