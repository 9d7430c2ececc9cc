/* Memory and containers. All of it belongs to the program, and running out of it is a refusal. */
#ifndef CLPAD_FRONTEND_IR_MEMORY_H
#define CLPAD_FRONTEND_IR_MEMORY_H

#include "base/map.h"
#include "base/text.h"

#include <jansson.h>
#include <setjmp.h>
#include <stdint.h>

typedef struct program program;
typedef struct node node;

#define LIST(T)                                                                                                        \
    struct {                                                                                                           \
        T *at;                                                                                                         \
        size_t count, capacity;                                                                                        \
    }
#define PUSH(p, list, ...)                                                                                             \
    ((list).at = make_room(p, (list).at, (list).count, &(list).capacity, sizeof *(list).at),                           \
     (list).at[(list).count++] = (__VA_ARGS__))
#define NEW(p, T) ((T *)allocate(p, 1, sizeof(T)))

typedef LIST(const char *) string_list;

/* From byte strings to pointers. All zeros is empty. */
typedef clpad_map map;

/* The first member of a program, and all that this file knows of one. */
typedef struct {
    clpad_arena arena;
    jmp_buf escape; /* where a refusal goes */
    const char *refusal;
} workspace;

_Noreturn void run_out_of_memory(program *p);

void *allocate(program *p, size_t count, size_t size);
void *make_room(program *p, void *items, size_t count, size_t *capacity, size_t size);
char *copy_text(program *p, const char *bytes, size_t length);
char *keep_text(program *p, clpad_text *text); /* and frees it */
char *keep_json_string(program *p, const json_t *value);
char *format(program *p, const char *format, ...) CLPAD_PRINTF(2, 3);

/* The value's slot, made and set to NULL if the key is new. It moves at the next call. */
void **map_slot(program *p, map *m, const void *key, size_t length);
void *map_get(const map *m, const void *key, size_t length);

bool is(const char *string, const char *other); /* false if `string` is NULL */

#endif
