/* This check's part of a twin's plan. */
#ifndef CLPAD_CHECKS_FLOW_PART_H
#define CLPAD_CHECKS_FLOW_PART_H

#include "protocol/twin_plan.h"

#include "checks/flow/layout.h"

typedef enum { CLPAD_READ, CLPAD_BRANCH, CLPAD_ADDRESS, CLPAD_ATOMIC, CLPAD_STORE, CLPAD_OUTPUT } clpad_role;

/* All that one line does in one role, and for a read to one object. */
typedef struct {
    clpad_role role;
    size_t file;
    unsigned line;
    uint64_t bytes;   /* of a read */
    const char *name; /* of the variable that it reads, if its records will not say; else empty */
    size_t declared_file;
    unsigned declared_line;
} clpad_flow_place;

/* A buffer whose map the twin takes, if it is __CK_MAPPED: after all other arguments, each with the buffer's place in
 * it. */
typedef struct {
    size_t argument;
    bool is_read, is_written;
    bool receives; /* what is stored there may be a mere copy of a buffer's bytes */
} clpad_mapped_buffer;

typedef struct {
    const clpad_flow_place *places;
    const clpad_mapped_buffer *buffers;
    size_t place_count, buffer_count;
} clpad_flow_part;

extern const clpad_schema clpad_flow_schema;

#endif
