#include "frontend/emit/hooks.h"

#include <ctype.h>

bool is_on(const program *p, clpad_check_id id) {
    const json_t *asked = json_object_get(p->request, "checks");
    for (size_t i = 0; clpad_check_name(id) && i < json_array_size(asked); i++)
        if (is(json_string_value(json_array_get(asked, i)), clpad_check_name(id))) return true;
    return false;
}

void put_switch(emitter *e, const char *name, uint64_t value) {
    char *capitals = format(e->p, "%s", name);
    for (char *c = capitals; *c; c++) *c = (char)toupper((unsigned char)*c);
    PUT(e, "#ifndef __CK_$name\n#define __CK_$name $value\n#endif\n", WITH(name, capitals), WITH(value, value));
}

size_t pointers_before(const program *p, size_t argument) {
    size_t count = 0;
    for (size_t i = 0; i < argument; i++) count += p->objects.at[i]->space != 0;
    return count;
}

size_t count_words(const program *p) {
    return clpad_named_word_at(pointers_before(p, p->kernel->parameters.count), CLPAD_NAMED_WORDS);
}

const char *named_word(emitter *e, clpad_named_word word) {
    return TEXT(e, "__ck_launch.at[$at]",
                WITH(at, clpad_named_word_at(pointers_before(e->p, e->p->kernel->parameters.count), word)));
}

const char *argument_word(emitter *e, const object *argument, clpad_pointer_word word) {
    return TEXT(e, "__ck_launch.at[$at]", WITH(at, clpad_pointer_word_at(pointers_before(e->p, argument->id), word)));
}

const char *size_text(emitter *e, const object *o) {
    if (o->carved) return e->p->kernel->parameters.at[o->size_argument]->name;
    return o->is_argument ? TEXT(e, "__ck_size$id", WITH(id, o->id)) : TEXT(e, "$size", WITH(size, o->size));
}
