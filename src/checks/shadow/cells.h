/* Leads from the cell in a record back to an array. */
#ifndef CLPAD_CHECKS_SHADOW_CELLS_H
#define CLPAD_CHECKS_SHADOW_CELLS_H

#include "checks/draft.h"
#include "checks/shadow/part.h"

/* NULL if there is no such site. */
const clpad_shadow_site *clpad_shadow_site_at(const clpad_draft *draft, size_t index);

/* The index of the object that has a record's cell. `offset`, unless NULL, gets that of the cell in it. */
size_t clpad_owner_of_cell(const clpad_draft *draft, const __ck_record *record, uint64_t *offset);

/* "offset 12 of 'tile'", for the current record. Gives the finding its fields, and `name` the array's name. */
const char *clpad_describe_cell(clpad_draft *draft, const clpad_shadow_site *site, const char **name);

#endif
