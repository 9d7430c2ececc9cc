#ifndef CLPAD_FRONTEND_ANALYSIS_COVERED_H
#define CLPAD_FRONTEND_ANALYSIS_COVERED_H

#include "frontend/ir/program.h"

/* If a read is of what the same work-item has certainly stored since the last barrier, that store. */
const site *covering_store(const site *s);

#endif
