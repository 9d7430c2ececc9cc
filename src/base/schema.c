#include "base/schema.h"

#include <string.h>

static json_t *write_list(const clpad_schema *schema, const char *items, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        if (json_array_append_new(array, clpad_schema_write(schema, items + i * schema->size)))
            return json_decref(array), NULL;
    return array;
}

/* Null for what is left out. */
static json_t *write_member(const clpad_member *member, const char *record) {
    union {
        bool flag;
        int32_t narrow;
        int64_t wide;
        const char *pointer;
    } value = {.wide = 0};
    memcpy(&value, record + member->offset, member->size);
    size_t count = 0;
    switch (member->form) {
    case CLPAD_SIGNED: return json_integer(member->size == sizeof value.narrow ? value.narrow : value.wide);
    case CLPAD_UNSIGNED:
        return value.wide ? json_integer(member->size == sizeof value.narrow ? (uint32_t)value.narrow : value.wide)
                          : json_null();
    case CLPAD_BOOL: return value.flag ? json_true() : json_null();
    case CLPAD_LIST:
        memcpy(&count, record + member->count_offset, sizeof count);
        return count ? write_list(member->item, value.pointer, count) : json_null();
    default:
        return value.pointer && (*value.pointer || member->form == CLPAD_STRING_OR_NULL)
                   ? clpad_json_string(value.pointer)
                   : json_null();
    }
}

json_t *clpad_schema_write(const clpad_schema *schema, const void *record) {
    json_t *object = json_object();
    for (const clpad_member *member = schema->members; member->name; member++) {
        json_t *value = write_member(member, record);
        if (!json_is_null(value) && json_object_set_new(object, member->name, value)) return json_decref(object), NULL;
    }
    return object;
}

static bool read_number(const clpad_member *member, const json_t *value, char *place) {
    int64_t wide = json_integer_value(value);
    int32_t narrow = (int32_t)wide;
    memcpy(place, member->size == sizeof narrow ? (const void *)&narrow : &wide, member->size);
    if (value && !json_is_integer(value)) return false;
    return member->form == CLPAD_SIGNED ? member->size > sizeof narrow || narrow == wide
                                        : (uint64_t)wide <= member->most;
}

static bool read_string(const json_t *value, clpad_arena *arena, char *place) {
    clpad_text text = {0};
    clpad_json_read_bytes(value, &text);
    const char *copy = text.failed ? NULL : text.length ? clpad_arena_copy(arena, text.data, text.length) : "";
    clpad_text_free(&text);
    memcpy(place, &copy, sizeof copy);
    return copy && (!value || json_is_string(value));
}

static bool read_list(const clpad_member *member, const json_t *array, clpad_arena *arena, char *record) {
    size_t count = json_array_size(array);
    char *items = clpad_arena_alloc(arena, count, member->item->size);
    if (!items || (array && !json_is_array(array))) return false;
    memcpy(record + member->offset, &items, sizeof items);
    memcpy(record + member->count_offset, &count, sizeof count);
    for (size_t i = 0; i < count; i++)
        if (!clpad_schema_read(member->item, json_array_get(array, i), arena, items + i * member->item->size))
            return false;
    return true;
}

static bool read_member(const clpad_member *member, const json_t *value, clpad_arena *arena, char *record) {
    switch (member->form) {
    case CLPAD_BOOL: *(bool *)(record + member->offset) = json_is_true(value); return !value || json_is_boolean(value);
    case CLPAD_STRING_OR_NULL: return !value || read_string(value, arena, record + member->offset);
    case CLPAD_STRING: return read_string(value, arena, record + member->offset);
    case CLPAD_LIST: return read_list(member, value, arena, record);
    default: return read_number(member, value, record + member->offset);
    }
}

bool clpad_schema_read(const clpad_schema *schema, const json_t *object, clpad_arena *arena, void *record) {
    for (const clpad_member *member = schema->members; member->name; member++)
        if (!read_member(member, json_object_get(object, member->name), arena, record)) return false;
    return !object || json_is_object(object);
}
