/* Calls copies.cl around asynchronous copies and their waits. */
#ifndef CLPAD_CHECKS_HOST_COPIES_H
#define CLPAD_CHECKS_HOST_COPIES_H

#include "frontend/emit/hooks.h"

typedef struct {
    node_list copies;
    bool compares; /* some call has an argument that may differ within a group */
} copying;

copying plan_copies(program *p);
size_t count_copy_words(const copying *all);

void put_copies_begin(emitter *e, const copying *all);
void put_copies_end(emitter *e, const copying *all);

/* Before a copy or a wait. */
void put_copy_checks(emitter *e, const copying *all, const node *call, const char *const *arguments);

#endif
