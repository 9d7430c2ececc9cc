/* What the front end knows of one program and one of its kernels. Each stage reads what the earlier ones filled in;
 * frontend/instrument.c has their order. */
#ifndef CLPAD_FRONTEND_IR_PROGRAM_H
#define CLPAD_FRONTEND_IR_PROGRAM_H

#include "frontend/ir/site.h"
#include "protocol/facts.h"

/* What the checks ask of the analyses and of the emitter. */
typedef struct {
    bool drops;          /* a faulty access is not made */
    bool whole_groups;   /* at each barrier, though the program may keep part of a group away */
    bool common_fences;  /* likewise where a barrier's flags may differ within a group */
    bool images;         /* their reads and writes get sites */
    bool group_memory;   /* the twin takes CLPAD_EXTRA_SHADOW, and has a barrier once the checks have set it up */
    bool private_states; /* each private variable may get a companion of up to twice its size */
    bool ending;         /* every work-item comes to the kernel's end, also by `return` */
    bool always_runs;    /* the twin has something to look for in every launch, whatever can be proved */
    bool minds_groups;   /* likewise, in local memory or at barriers, unless a rehearsal clears those */
    bool claims_local;   /* bounds in local memory are left to each launch's proofs, which may fail */
    bool shadows_carry;  /* the shadow of local memory may have to carry what is read from unset variables */
    set operands;        /* the nodes whose values it tests */
    set term_arguments;  /* those whose values are in the terms of its plan */
    set unset;           /* the variables that it may find unwritten */
} needs;

struct program {
    workspace work;
    const json_t *request;
    json_t *reply;      /* the best so far; a refusal is added to it */
    const char *folder; /* for temporary files */
    clpad_facts facts;  /* of the driver */
    unsigned address_bits, max_group_size;
    unsigned event_bytes;                     /* 0 where the parser's own size of event_t will do */
    unsigned pointer_bytes[__CK_GENERIC + 1]; /* on the device, by the space that it points into */
    bool only_reads;                          /* there will be no twin, so what a twin cannot do is no obstacle */

    /* source/ */
    LIST(clpad_origin) files;
    LIST(unit *) units;
    json_t *assumed, *diagnostics;
    bool self_contained;

    /* clang/ */
    void *parser;
    map types, variables, functions, builtins;
    unsigned node_count, variable_count;
    function *kernel;
    LIST(function *) reachable; /* callees first */

    /* analysis/ */
    LIST(object *) objects; /* the kernel's arguments first */
    site_list sites;
    bool recalls, keeps_global; /* takes pointers from memory or integers; puts global ones there */
    bool uses_sub_groups, has_sub_group_barriers;
    size_t lookup_capacity; /* the objects that it may then have to tell apart */
    const struct moves *moves;
    const struct ranges *ranges;
    const struct uniformity *uniformity;
    const struct lockstep *lockstep;
    const struct workarounds *workarounds;

    /* The checks, and emit/ */
    const struct check_hooks *const *checks; /* CLPAD_CHECK_COUNT of them */
    void *check_state[CLPAD_CHECK_COUNT];    /* each one's own */
    needs needs;
    clpad_text output;
};

/* As clpad_site has it. */
static inline unsigned helper_number(const program *p, const function *f) {
    return f == p->kernel ? 0 : 1 + (unsigned)f->id;
}

/* Ends the work on this kernel, for a reason that the user will see. `at` may be NULL. */
_Noreturn void refuse(program *p, const node *at, const char *format, ...) CLPAD_PRINTF(3, 4);

#endif
