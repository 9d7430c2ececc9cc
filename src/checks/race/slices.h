/* Local arrays of which each party keeps to a slice of its own, where the group has one dimension. Those cannot race.
 */
#ifndef CLPAD_CHECKS_RACE_SLICES_H
#define CLPAD_CHECKS_RACE_SLICES_H

#include "frontend/ir/program.h"

/* Those of the sites that touch nothing else. A party is so many neighbouring work-items. */
set find_sliced_sites(program *p, const site_list *sites, uint64_t party);

#endif
