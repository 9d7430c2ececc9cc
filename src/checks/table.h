#ifndef CLPAD_CHECKS_TABLE_H
#define CLPAD_CHECKS_TABLE_H

#include "checks/check.h"

typedef struct {
    const char *folder;
    const clpad_check *check;
    unsigned records; /* a bit for each of its kinds */
} clpad_listed_check;

extern const clpad_listed_check clpad_checks[CLPAD_CHECK_COUNT];

#endif
