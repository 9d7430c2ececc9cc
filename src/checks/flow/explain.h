#ifndef CLPAD_CHECKS_FLOW_EXPLAIN_H
#define CLPAD_CHECKS_FLOW_EXPLAIN_H

#include "checks/draft.h"

bool clpad_explain_flow(clpad_draft *draft, unsigned kind, unsigned rest);

#endif
