#ifndef CLPAD_FRONTEND_ANALYSIS_COVERED_H
#define CLPAD_FRONTEND_ANALYSIS_COVERED_H

#include "frontend/ir/program.h"

/* Whether a read is of what the same work-item has certainly stored since the last barrier. */
bool reads_own_store(const site *s);

#endif
