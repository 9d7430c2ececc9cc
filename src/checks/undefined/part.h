/* This check's part of a twin's plan. A record's key has the number of one of these. */
#ifndef CLPAD_CHECKS_UNDEFINED_PART_H
#define CLPAD_CHECKS_UNDEFINED_PART_H

#include "protocol/hazards.h"
#include "protocol/twin_plan.h"

typedef struct {
    clpad_hazard_kind kind;
    size_t file;
    unsigned line;
    const char *name; /* of the array, or of the type that is converted to */
    uint64_t count;   /* of the array's elements */
    unsigned site;    /* of the access that a subscript leads to */
    unsigned helper;  /* as clpad_site has it */
} clpad_hazard;

typedef struct {
    const clpad_hazard *hazards;
    size_t count;
} clpad_undefined_part;

extern const clpad_schema clpad_undefined_schema;

#endif
