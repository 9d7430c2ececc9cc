/* The part of a recipe that only src/twin reads: the sites of the twin, and the layout of its shadow memory. */
#ifndef CLPAD_TWIN_CHECKS_H
#define CLPAD_TWIN_CHECKS_H

#include "protocol/terms.h"
#include "twin/recipe.h"

typedef uint64_t __ck_u64;
#include "protocol/log.h"

typedef enum { READ, WRITE, UPDATE, ATOMIC_READ, ATOMIC_WRITE, ATOMIC_UPDATE, CONTROL } twin_access;

typedef struct {
    size_t file;
    unsigned line;
    twin_access access;
    uint64_t bytes;
    unsigned align;
    const char *subject; /* the builtin that makes the access, or the keyword of a branch; else empty */
    const char *type;    /* one with the alignment that the access needs */
} twin_site;

typedef struct {
    const twin_site *site;
    const clpad_object *object; /* the only one that it can touch, or NULL */
    bool seeds_exchange;
    const size_t *owners; /* the objects with shadow cells that it can touch */
    size_t owner_count;
} twin_shadow_site;

typedef struct {
    size_t object;
    uint64_t cell;     /* the first, if the object is a variable */
    int size_argument; /* the kernel's argument that has the size of a group's slot of the pool; else -1 */
} twin_shadowed;

typedef struct {
    const twin_site *site;
    uint64_t row, record; /* bytes of the row that it indexes, and of the element that it is a member of; or 0 */
} twin_traced_site;

/* That an access stays inside an object, on one way of coming to it. A proof needs all of its claims. */
typedef struct {
    unsigned proof, offset; /* the offset is a term */
    size_t object;
    uint64_t reach; /* bytes from the offset to the end of the access */
    unsigned align;
} twin_claim;

struct clpad_recipe_checks {
    const twin_site *sites;
    const twin_shadow_site *shadow_sites;
    const twin_shadowed *shadowed; /* in the order of their cells */
    size_t site_count, shadow_site_count, shadowed_count;
    uint64_t fixed_cells;
    unsigned planes, value_words;
    bool group, races;
    unsigned warp_items; /* for the hint that races lie inside a warp */
    bool has_warps;      /* the device itself, which a CPU does not */

    const clpad_term *terms;
    const twin_claim *claims;
    size_t term_count, claim_count;

    const twin_traced_site *traced_sites;
    size_t traced_site_count;
    unsigned trace_depth, warp, banks;
    bool has_untraced_sites;
};

#endif
