#ifndef CLPAD_FRONTEND_IR_SET_H
#define CLPAD_FRONTEND_IR_SET_H

#include "base/bits.h"
#include "frontend/ir/memory.h"

/* A set of small numbers. All zeros is empty. */
typedef struct {
    uint64_t *words; /* from the one with members 64 * first and up */
    size_t first, word_count;
} set;

bool set_has(const set *s, size_t member);
bool set_add(program *p, set *s, size_t member);       /* true if that changed it */
bool set_unite(program *p, set *s, const set *others); /* likewise */
bool set_includes(const set *s, const set *part);
bool set_meets(const set *a, const set *b);
size_t set_next(const set *s, size_t from); /* SIZE_MAX after the last */
static inline bool set_is_empty(const set *s) { return set_next(s, 0) == SIZE_MAX; }

#define FOR_MEMBERS(member, s)                                                                                         \
    for (size_t member = set_next(s, 0); (member) != SIZE_MAX; (member) = set_next(s, (member) + 1))

#endif
