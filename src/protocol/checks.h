/* The table of checks and the log, as C sees them. */
#ifndef CLPAD_PROTOCOL_CHECKS_H
#define CLPAD_PROTOCOL_CHECKS_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t __ck_u64;
#include "protocol/log.h"

typedef enum {
#define CHECK(folder, name, additions) CLPAD_CHECK_##folder,
#include "protocol/checks.def"
    CLPAD_CHECK_COUNT
} clpad_check_id;

enum {
#define RECORD(name, number) __CK_##name = (number),
#include "protocol/checks.def"
};

/* What --checks calls it; NULL for one that is turned on in another way. */
static inline const char *clpad_check_name(size_t id) {
    static const char *const names[] = {
#define CHECK(folder, name, additions) name,
#include "protocol/checks.def"
    };
    return names[id];
}

#endif
