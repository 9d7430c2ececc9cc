/* Packs and unpacks findings. Absent strings travel as null. */
#include "report/wire.h"

#include "base/json.h"
#include "report/trail.h"

#include <stdlib.h>
#include <string.h>

static json_t *pack_string(const char *string) { return string ? clpad_json_string(string) : json_null(); }

json_t *clpad_finding_pack(const clpad_finding *f) {
    json_t *remarks = json_array(), *fields = json_array();
    int failed = 0;
    for (const clpad_remark *r = f->remarks; r < f->remarks + f->remark_count; r++)
        failed |= json_array_append_new(remarks, json_pack("[oIo]", pack_string(r->place.file),
                                                           (json_int_t)r->place.line, pack_string(r->message)));
    for (const clpad_field *field = f->fields; field < f->fields + f->field_count; field++)
        failed |= json_array_append_new(
            fields, json_pack("[ooI]", pack_string(field->name), pack_string(field->text), (json_int_t)field->number));
    json_t *packed =
        json_pack("[[oooooooo]iIooo]", pack_string(f->kind), pack_string(f->kernel), pack_string(f->place.file),
                  pack_string(f->message), pack_string(f->detail), pack_string(f->item), pack_string(f->fix),
                  pack_string(f->site), (int)f->severity, (json_int_t)f->place.line, remarks, fields,
                  f->trail ? clpad_schema_write(&clpad_trail_schema, f->trail) : json_null());
    if (!failed) return packed;
    json_decref(packed);
    return NULL;
}

static bool unpack_string(const json_t *array, size_t index, clpad_arena *arena, const char **string) {
    const json_t *value = json_array_get(array, index);
    if (!json_is_string(value)) return json_is_null(value);
    char *bytes = clpad_json_read_string(value);
    *string = bytes ? clpad_arena_copy(arena, bytes, strlen(bytes)) : NULL;
    free(bytes);
    return *string != NULL;
}

static json_int_t number(const json_t *array, size_t index) { return json_integer_value(json_array_get(array, index)); }

bool clpad_finding_unpack(const json_t *packed, clpad_arena *arena, clpad_finding *f) {
    const json_t *remarks = json_array_get(packed, 3), *fields = json_array_get(packed, 4);
    *f = (clpad_finding){.severity = (clpad_severity)number(packed, 1),
                         .place.line = (unsigned)number(packed, 2),
                         .remark_count = json_array_size(remarks),
                         .field_count = json_array_size(fields)};
    const char **strings[] = {&f->kind,   &f->kernel, &f->place.file, &f->message,
                              &f->detail, &f->item,   &f->fix,        &f->site};
    bool good = f->severity <= CLPAD_NOTE && f->remark_count <= CLPAD_MAX_REMARKS && f->field_count <= CLPAD_MAX_FIELDS;
    for (size_t i = 0; good && i < CLPAD_COUNT_OF(strings); i++)
        good = unpack_string(json_array_get(packed, 0), i, arena, strings[i]);
    for (size_t i = 0; good && i < f->remark_count; i++) {
        const json_t *remark = json_array_get(remarks, i);
        f->remarks[i].place.line = (unsigned)number(remark, 1);
        good = unpack_string(remark, 0, arena, &f->remarks[i].place.file) &&
               unpack_string(remark, 2, arena, &f->remarks[i].message) && f->remarks[i].message;
    }
    for (size_t i = 0; good && i < f->field_count; i++) {
        const json_t *field = json_array_get(fields, i);
        f->fields[i].number = number(field, 2);
        good = unpack_string(field, 0, arena, &f->fields[i].name) && f->fields[i].name &&
               unpack_string(field, 1, arena, &f->fields[i].text);
    }
    if (good && json_is_object(json_array_get(packed, 5))) {
        clpad_trail *trail = clpad_arena_alloc(arena, 1, sizeof *trail);
        good = trail && clpad_schema_read(&clpad_trail_schema, json_array_get(packed, 5), arena, trail);
        f->trail = trail;
    }
    return good && f->kind && f->message;
}
