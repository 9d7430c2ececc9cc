#ifndef CLPAD_REPORT_HINTS_H
#define CLPAD_REPORT_HINTS_H

/* What to do about a compiler's error; NULL if there is nothing to add to it. */
const char *clpad_build_hint(const char *message);

#endif
