/* This part of a twin's plan says when a launch can do without the twin. */
#ifndef CLPAD_CHECKS_REUSE_PART_H
#define CLPAD_CHECKS_REUSE_PART_H

#include "protocol/twin_plan.h"

typedef struct {
    size_t argument;
} clpad_steering_argument;

typedef struct {
    bool can_be_proved; /* if all of memory's proofs hold, the twin does only what the launch's binding asks for */
    bool minds_groups, tests_operands, has_unset; /* and what these say, which a rehearsal can settle */
    bool can_repeat;      /* its verdict follows from the NDRange, the extents of the arguments, and the next three */
    bool minds_addresses; /* which memory it is given, and not just how much */
    const clpad_steering_argument *arguments; /* by value */
    size_t argument_count;
    uint64_t inputs;     /* a bit for each argument whose contents matter. They are among the next */
    uint64_t read_only;  /* buffers that the kernel does not write */
    bool has_fixed_flow; /* the same things decide where each value goes, so one that is thrown away always is */
    const clpad_steering_argument *term_arguments; /* those that the proofs look at */
    size_t term_argument_count;
} clpad_reuse_part;

extern const clpad_schema clpad_reuse_schema;

#endif
