#include "checks/flow/places.h"

static unsigned number_place(program *p, const node *n, clpad_flow_place own, uint64_t subject) {
    flow *all = flow_of(p);
    place at = place_of(n);
    own.file = at.file, own.line = at.line;
    const uint64_t key[] = {at.file, at.line, own.role, subject};
    unsigned **number = (unsigned **)map_slot(p, &all->numbers, key, sizeof key);
    if (*number) return **number;
    PUSH(p, all->places, own);
    if (all->places.count >> __CK_PLACE_BITS)
        refuse(p, n, "unwritten values could reach more than %u places; --skip-checks global-uninit has no such limit",
               (1U << __CK_PLACE_BITS) - 1);
    *number = NEW(p, unsigned);
    return **number = (unsigned)all->places.count;
}

unsigned place_of_use(program *p, const node *n, clpad_role role) {
    return number_place(p, n, (clpad_flow_place){.role = role, .name = ""}, 0);
}

unsigned place_of_read(program *p, const node *n) {
    const site *s = n->site;
    if (s)
        return number_place(p, n, (clpad_flow_place){.role = CLPAD_READ, .bytes = s->bytes, .name = ""},
                            2 * set_next(&s->targets, 0));
    const variable *v = root_variable(n);
    return number_place(p, n,
                        (clpad_flow_place){CLPAD_READ, .bytes = n->type->size, v->name, v->place.file, v->place.line},
                        2 * (uint64_t)v->id + 1);
}
