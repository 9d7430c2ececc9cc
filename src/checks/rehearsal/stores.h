/* Which bytes of its private variables one work-item has certainly written, in a rehearsal. */
#ifndef CLPAD_CHECKS_REHEARSAL_STORES_H
#define CLPAD_CHECKS_REHEARSAL_STORES_H

#include "frontend/ir/program.h"

typedef struct stores stores;

stores *start_stores(program *p);

/* The bytes lie inside the variable. */
void note_store(stores *all, const variable *v, uint64_t offset, uint64_t bytes);
bool is_stored(stores *all, const variable *v, uint64_t offset, uint64_t bytes);
void forget_stores(stores *all, const variable *v);

/* As touches.h has them for writes. */
uint64_t mark_stores(const stores *all);
void expire_stores(stores *all, uint64_t mark);

#endif
