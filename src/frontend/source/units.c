#include "frontend/source/units.h"

#include "frontend/source/macros.h"
#include "frontend/source/origins.h"
#include "frontend/source/preprocess.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ERRORS = 20 };

/* They are listed in the order of the spaces. A generic pointer is as long as a global one. */
static void read_pointer_sizes(program *p, const json_t *sizes) {
    for (unsigned space = 0; space <= __CK_GENERIC; space++) {
        json_int_t bytes = json_integer_value(json_array_get(sizes, space % __CK_GENERIC ? space - 1 : 0));
        p->pointer_bytes[space] = bytes == 4 || bytes == 8 ? (unsigned)bytes : p->address_bits / 8;
    }
}

bool preprocess_all(program *p) {
    const json_t *units = json_object_get(p->request, "units");
    if (!json_array_size(units)) refuse(p, NULL, "the request has no source");
    p->event_bytes = (unsigned)json_integer_value(json_object_get(json_array_get(units, 0), "event_bytes"));
    read_pointer_sizes(p, json_object_get(json_array_get(units, 0), "pointer_bytes"));
    bool clean = true;
    for (size_t i = 0; i < json_array_size(units); i++) {
        unit *u = NEW(p, unit);
        *u = (unit){.index = i, .request = json_array_get(units, i)};
        PUSH(p, p->units, u);
        clean &= preprocess(p, u);
    }
    return clean;
}

void finish_parse(program *p, unit *u, const error_list *errors) {
    list_declarations(p, u);
    for (size_t i = 0; i < errors->count; i++) {
        parse_error error = errors->at[i];
        place where = place_at(u, error.offset);
        if (!error.is_in_text) where.line = 0;
        add_diagnostic(p, where, error.message);
        /* It may be a macro of this device's. */
        if (where.line && strstr(error.message, "undeclared identifier"))
            assume_name_undefined(p, u, token_text(p, u, token_from(u, error.offset)));
    }
}

bool parse_all(program *p) {
    bool clean = true;
    for (size_t i = 0; i < p->units.count; i++) {
        unit *u = p->units.at[i];
        restore_origins(p, u);
        error_list errors = parse(p, u, MOST_ERRORS);
        finish_parse(p, u, &errors);
        clean &= !errors.count;
    }
    return clean;
}

json_t *describe_files(const program *p) {
    json_t *files = json_array();
    for (size_t i = 0; i < p->files.count; i++)
        json_array_append_new(files, clpad_schema_write(&clpad_origin_schema, &p->files.at[i]));
    return files;
}

void refuse_errors(program *p) {
    const json_t *first = json_array_get(p->diagnostics, 0);
    const char *path = p->files.at[json_integer_value(json_object_get(first, "file"))].path;
    refuse(p, NULL, "clang cannot compile it: %s (line %d%s%s)", keep_json_string(p, json_object_get(first, "message")),
           (int)json_integer_value(json_object_get(first, "line")), path ? " of " : "", path ? path : "");
}

const char *digest_of_units(program *p) {
    clpad_key key = {0};
    json_t *facts = json_pack("[oO]", describe_files(p), p->assumed);
    char *text = json_dumps(facts, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(facts);
    if (!text) run_out_of_memory(p);
    clpad_key_add_string(&key, text);
    free(text);
    for (size_t i = 0; i < p->units.count; i++) {
        const unit *u = p->units.at[i];
        clpad_key_add(&key, u->text, u->length);
        for (size_t k = 0; k < u->places.count; k++)
            clpad_key_add(&key, (size_t[]){u->places.at[k].file, u->places.at[k].line}, 2 * sizeof(size_t));
    }
    char *name = allocate(p, CLPAD_KEY_NAME_SIZE, 1);
    clpad_key_name(key, name);
    return name;
}
