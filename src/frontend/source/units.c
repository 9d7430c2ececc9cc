#include "frontend/source/units.h"

#include "frontend/source/macros.h"
#include "frontend/source/origins.h"
#include "frontend/source/preprocess.h"

#include <string.h>

enum { MOST_ERRORS = 20 };

bool preprocess_all(program *p) {
    const json_t *units = json_object_get(p->request, "units");
    if (!json_array_size(units)) refuse(p, NULL, "the request has no source");
    p->event_bytes = (unsigned)json_integer_value(json_object_get(json_array_get(units, 0), "event_bytes"));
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
