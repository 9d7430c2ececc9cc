#ifndef CLPAD_CHECKS_RACE_WARPS_H
#define CLPAD_CHECKS_RACE_WARPS_H

#include "checks/shadow/cells.h"

/* Of the record of a race, which has two sites. NULL for any other record. */
const clpad_shadow_site *clpad_race_site(const clpad_draft *draft, const __ck_record *record, bool writer);

/* Whether all races on the current record's array lie inside warps. They are then one finding, that of the first. */
bool clpad_races_lie_in_warps(const clpad_draft *draft, size_t owner);
bool clpad_is_first_race(const clpad_draft *draft, size_t owner);

/* Makes the current finding stand for them all. */
void clpad_explain_warp_races(clpad_draft *draft, size_t owner);

#endif
