#include "checks/rehearsal/stores.h"

#include <string.h>

typedef struct {
    bool *flag;
    uint64_t serial;
} store;

struct stores {
    program *p;
    bool **flags; /* by variable, one for each byte */
    LIST(store) made;
    uint64_t serial;
};

stores *start_stores(program *p) {
    stores *all = NEW(p, stores);
    *all = (stores){.p = p, .flags = allocate(p, p->variable_count + 1, sizeof(bool *))};
    return all;
}

static bool *flags_of(stores *all, const variable *v) {
    if (!all->flags[v->id]) all->flags[v->id] = allocate(all->p, v->type->size + 1, sizeof(bool));
    return all->flags[v->id];
}

void note_store(stores *all, const variable *v, uint64_t offset, uint64_t bytes) {
    for (bool *flag = flags_of(all, v) + offset; bytes--; *flag++ = true)
        if (!*flag) PUSH(all->p, all->made, (store){flag, ++all->serial});
}

bool is_stored(stores *all, const variable *v, uint64_t offset, uint64_t bytes) {
    return !memchr(flags_of(all, v) + offset, false, bytes);
}

void forget_stores(stores *all, const variable *v) { memset(flags_of(all, v), false, v->type->size); }

uint64_t mark_stores(const stores *all) { return all->serial; }

void expire_stores(stores *all, uint64_t mark) {
    for (; all->made.count && all->made.at[all->made.count - 1].serial > mark; all->made.count--)
        *all->made.at[all->made.count - 1].flag = false;
}
