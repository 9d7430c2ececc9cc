/* Puts the records of one log into words. */
#ifndef CLPAD_CHECKS_DRAFT_H
#define CLPAD_CHECKS_DRAFT_H

#include "protocol/twin_plan.h"
#include "report/finding.h"
#include "report/trail.h"

/* A finding in the making. Its strings live in the arena. */
typedef struct {
    const clpad_twin_plan *plan;
    const uint32_t *header; /* of the log */
    const char *const *file_names;
    __ck_record *records,
        *record; /* all of the log's, and the one being explained. `lock` is its route (protocol/routes.h) */
    size_t record_count;
    clpad_arena arena;
    clpad_finding finding;
    clpad_trail trail;
    bool minds_calls; /* the same fault by other calls is another finding */
    void (*report)(void *user, const clpad_finding *finding);
    void *user;
    const char *gap; /* a constant: why the launch must count as unchecked */

    /* What earlier findings account for, so that their effects are not reported too. */
    bool lost_order;        /* a group split at a barrier, or its sub-groups are not known */
    bool *lost_writes_into; /* for each object: some of it is unwritten for a reason that is known */
    bool *lost_writes_at;   /* for each site: likewise for whichever objects it can touch */
    bool *races_at;         /* for each site */
} clpad_draft;

const char *clpad_draft_format(clpad_draft *draft, const char *format, ...) CLPAD_PRINTF(2, 3);
void clpad_draft_start(clpad_draft *draft, const char *kind, clpad_severity severity, const clpad_site *site);
void clpad_draft_remark(clpad_draft *draft, size_t file, unsigned line, const char *message);
void clpad_draft_field(clpad_draft *draft, const char *name, const char *text, int64_t number);
uint64_t clpad_draft_group_size(const clpad_draft *draft);
const char *clpad_draft_item(clpad_draft *draft, uint64_t who);                             /* "(x,y,z)" */
const char *clpad_draft_group(clpad_draft *draft, uint64_t who);                            /* likewise */
const char *clpad_draft_who(clpad_draft *draft, uint64_t who);                              /* both, in words */
const char *clpad_draft_access(clpad_draft *draft, const clpad_site *site, uint64_t bytes); /* "4-byte read" */

/* Hands the finding on. Returns true, for the sake of `explain`. */
bool clpad_draft_report(clpad_draft *draft);

#endif
