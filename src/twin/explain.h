/* Puts one record of a log into words. */
#ifndef CLPAD_TWIN_EXPLAIN_H
#define CLPAD_TWIN_EXPLAIN_H

#include "base/text.h"
#include "twin/checks.h"

/* A finding in the making. Its strings live in the arena. */
typedef struct {
    const clpad_recipe *recipe;
    const uint32_t *header; /* of the log */
    const char *const *file_names;
    __ck_record *records, *record; /* all of the log's, and the one being explained */
    size_t record_count;
    clpad_arena arena;
    clpad_finding finding;
} clpad_draft;

const char *clpad_draft_format(clpad_draft *draft, const char *format, ...) CLPAD_PRINTF(2, 3);
void clpad_draft_start(clpad_draft *draft, const char *kind, clpad_severity severity, const twin_site *site);
void clpad_draft_remark(clpad_draft *draft, size_t file, unsigned line, const char *message);
void clpad_draft_field(clpad_draft *draft, const char *name, const char *text, int64_t number);
uint64_t clpad_draft_group_size(const clpad_draft *draft);
const char *clpad_draft_item(clpad_draft *draft, uint64_t item);                           /* "(x,y,z)" */
const char *clpad_draft_access(clpad_draft *draft, const twin_site *site, uint64_t bytes); /* "4-byte read" */

void clpad_explain_memory(clpad_draft *draft, unsigned kind, const twin_site *site);
void clpad_explain_divergence(clpad_draft *draft, const twin_site *site);
void clpad_explain_unwritten(clpad_draft *draft, const twin_shadow_site *site);
void clpad_explain_race(clpad_draft *draft);

/* Of the record of a race, which has two sites. */
const twin_shadow_site *clpad_race_site(const clpad_draft *draft, const __ck_record *record, bool writer);

/* explain_warp.c. Whether all races on the current record's array lie inside warps; they are then one finding, and the
 * second function makes the finding of one of them stand for all. */
bool clpad_races_lie_in_warps(const clpad_draft *draft, size_t owner);
void clpad_explain_warp_races(clpad_draft *draft, size_t owner);

/* The index of the object that has a shadow cell, and the offset of that cell in it. */
size_t clpad_cell_owner(const clpad_recipe *recipe, const uint32_t *header, uint64_t cell, uint64_t *offset);

#endif
