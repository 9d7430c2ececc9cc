#include "frontend/job.h"

#include "frontend/parse.h"
#include "frontend/preprocess.h"
#include "frontend/tree.h"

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

bool parse_all(program *p) {
    bool clean = true;
    for (size_t i = 0; i < p->units.count; i++) clean &= parse(p, p->units.at[i]);
    return clean;
}

function *next_kernel(program *p, size_t *position) {
    size_t seen = 0;
    for (size_t i = 0; i < p->units.count; i++) {
        unit *u = p->units.at[i];
        for (size_t k = *position > seen ? *position - seen : 0; k < u->declarations.count; k++) {
            *position = seen + k + 1;
            function *f = u->declarations.at[k].body_begin ? function_of(p, u, u->declarations.at[k].cursor) : NULL;
            if (f && f->is_kernel) return f;
        }
        seen += u->declarations.count;
    }
    return NULL;
}

void refuse_errors(program *p) {
    const json_t *first = json_array_get(p->diagnostics, 0);
    const char *path = p->files.at[json_integer_value(json_object_get(first, "file"))].path;
    refuse(p, NULL, "clang cannot compile it: %s (line %d%s%s)", keep_json_string(p, json_object_get(first, "message")),
           (int)json_integer_value(json_object_get(first, "line")), path ? " of " : "", path ? path : "");
}
