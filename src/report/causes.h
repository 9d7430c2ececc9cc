/* Tells which findings have one cause. */
#ifndef CLPAD_REPORT_CAUSES_H
#define CLPAD_REPORT_CAUSES_H

#include "report/report.h"

/* Gives a `cause` to each entry that has one, once. A cause has none itself. */
void clpad_link_causes(clpad_report *report);

size_t clpad_count_held_back(const clpad_entry *cause);

#endif
