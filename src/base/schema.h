/* Structs as JSON objects with named fields. A schema lists a struct's members once, for the side that writes and the
 * side that reads. What is zero, false or empty is left out. */
#ifndef CLPAD_BASE_SCHEMA_H
#define CLPAD_BASE_SCHEMA_H

#include "base/arena.h"
#include "base/json.h"

#include <stdint.h>

typedef struct clpad_member {
    const char *name;
    enum { CLPAD_UNSIGNED, CLPAD_SIGNED, CLPAD_BOOL, CLPAD_STRING, CLPAD_STRING_OR_NULL, CLPAD_LIST } form;
    size_t offset, size;
    uint64_t most;                   /* of an unsigned number */
    size_t count_offset;             /* of a list's length, a size_t */
    const struct clpad_schema *item; /* of a list */
} clpad_member;

typedef struct clpad_schema {
    size_t size;
    const clpad_member *members; /* up to a NULL name */
} clpad_schema;

/* Numbers have 4 or 8 bytes. */
#define CLPAD_MEMBER(T, member, kind, ...)                                                                             \
    { #member, kind, offsetof(T, member), sizeof(((T *)0)->member), __VA_ARGS__ }
#define CLPAD_NUMBER_UP_TO(T, member, limit) CLPAD_MEMBER(T, member, CLPAD_UNSIGNED, .most = (limit))
#define CLPAD_NUMBER(T, member) CLPAD_NUMBER_UP_TO(T, member, sizeof(((T *)0)->member) == 4 ? UINT32_MAX : INT64_MAX)
#define CLPAD_SIGNED_NUMBER(T, member) CLPAD_MEMBER(T, member, CLPAD_SIGNED, .most = 0)
#define CLPAD_FLAG(T, member) CLPAD_MEMBER(T, member, CLPAD_BOOL, .most = 0)
#define CLPAD_TEXT(T, member) CLPAD_MEMBER(T, member, CLPAD_STRING, .most = 0)
#define CLPAD_OPTIONAL_TEXT(T, member) CLPAD_MEMBER(T, member, CLPAD_STRING_OR_NULL, .most = 0)
#define CLPAD_LIST_OF(T, member, count, schema)                                                                        \
    CLPAD_MEMBER(T, member, CLPAD_LIST, .count_offset = offsetof(T, count), .item = &(schema))
#define CLPAD_SCHEMA(T, ...)                                                                                           \
    {                                                                                                                  \
        sizeof(T), (const clpad_member[]) {                                                                            \
            __VA_ARGS__, { 0 }                                                                                         \
        }                                                                                                              \
    }

/* A new reference, or NULL if memory runs out. */
json_t *clpad_schema_write(const clpad_schema *schema, const void *record);

/* Fills a zeroed record, with strings and lists in the arena. False if a field does not fit, or memory runs out. */
bool clpad_schema_read(const clpad_schema *schema, const json_t *object, clpad_arena *arena, void *record);

#endif
