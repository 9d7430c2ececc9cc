/* Which accesses can fall between the same two barriers. */
#ifndef CLPAD_FRONTEND_ANALYSIS_INTERVALS_H
#define CLPAD_FRONTEND_ANALYSIS_INTERVALS_H

#include "frontend/ir/program.h"

typedef struct intervals intervals;

/* Compares only these sites with each other, and marks those of them that are `contended`. */
const intervals *find_intervals(program *p, const site_list *sites);

/* The intervals that a site lies in; and those that a barrier can end, or with NULL the kernel's end. */
const set *intervals_of(const intervals *all, const site *s);
const set *intervals_ended_by(const intervals *all, const node *barrier);

/* Whether an access of this kind may touch the same object in the same interval. */
bool meets(const intervals *all, const site *s, clpad_access access);

#endif
