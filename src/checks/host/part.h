/* This check's part of a twin's plan: what the kernel may do with each of its arguments. */
#ifndef CLPAD_CHECKS_HOST_PART_H
#define CLPAD_CHECKS_HOST_PART_H

#include "protocol/twin_plan.h"

#include "checks/host/layout.h"

/* The sets of ways have __CK_READING and __CK_WRITING. */
typedef struct {
    unsigned ways;
    unsigned plain_ways, atomic_ways; /* in which some access is no atomic; and in which some is */
    unsigned unbounded_ways;          /* for which the memory check lacks a claim */
    unsigned shift;                   /* every access is to whole runs of 1 << shift bytes */
    unsigned read_line, write_line;   /* of the only line that does so, in the kernel's file; else 0 */
} clpad_argument_use;

typedef struct {
    const clpad_argument_use *uses; /* one for each argument, or none if the check is off */
    size_t use_count;
} clpad_host_part;

extern const clpad_schema clpad_host_schema;

enum { CLPAD_LARGEST_SHIFT = 4 };

static inline unsigned clpad_ways_of(clpad_access access) {
    if (access == A_READ || access == A_ATOMIC_READ) return __CK_READING;
    return access == A_WRITE || access == A_ATOMIC_WRITE ? __CK_WRITING : __CK_READING | __CK_WRITING;
}

#endif
