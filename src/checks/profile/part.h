/* The profile's part of a twin's plan. */
#ifndef CLPAD_CHECKS_PROFILE_PART_H
#define CLPAD_CHECKS_PROFILE_PART_H

#include "protocol/twin_plan.h"

enum { CLPAD_DEEPEST_TRACE = 64 };

typedef struct {
    size_t index;           /* among all sites */
    unsigned row, record;   /* bytes of the row that it indexes, and of the element that it is a member of; or 0 */
    const clpad_site *site; /* at `index`, on the host */
} clpad_traced_site;

typedef struct {
    const clpad_traced_site *traced_sites;
    size_t traced_site_count;
    unsigned trace_depth; /* entries for each site and work-item */
    unsigned warp, banks;
    bool has_untraced_sites;
} clpad_profile_part;

extern const clpad_schema clpad_profile_schema;

#endif
