/* Terms as linear functions of a work-item's ids, for one launch. */
#ifndef CLPAD_CHECKS_GLOBAL_FORMS_H
#define CLPAD_CHECKS_GLOBAL_FORMS_H

#include "checks/global/solve.h"
#include "checks/memory/evaluate.h"

/* In each dimension. A global id counts from the NDRange's offset. If the driver chooses the local size, each work-item
 * is taken as a group. */
typedef enum { CLPAD_LOCAL_ID, CLPAD_GROUP_ID, CLPAD_GLOBAL_ID, CLPAD_IDS } clpad_id;

enum { CLPAD_MOST_FREE = 6 };

typedef struct {
    int64_t low, high;
} clpad_bounds;

/* A term is its constant, plus each factor times its id, plus some number of each free step. */
typedef struct {
    __int128 constant;
    int64_t factors[3][CLPAD_GLOBAL_ID];
    struct clpad_summand free[CLPAD_MOST_FREE];
    size_t free_count;
    clpad_bounds ids[3][CLPAD_IDS]; /* of the work-items for which it has a value */
} clpad_affine;

static inline int64_t clpad_group_width(const clpad_launch_facts *facts, size_t dimension) {
    return facts->local_size[0] ? (int64_t)facts->local_size[dimension] : 1;
}

/* Of term `index`, given the values of all and the forms of those before it. If `is_coarse`, a loop's counter keeps its
 * bounds and forgets the id that it started from. */
clpad_affine clpad_form_of(const clpad_term *terms, size_t index, const clpad_values *values,
                           const clpad_affine *earlier, const clpad_launch_facts *facts, bool is_coarse);

#endif
