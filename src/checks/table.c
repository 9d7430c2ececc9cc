/* The host's halves of the checks in protocol/checks.def. */
#include "checks/table.h"

#define CHECK(folder, name, additions) extern const clpad_check clpad_##folder##_check;
#include "protocol/checks.def"

const clpad_listed_check clpad_checks[CLPAD_CHECK_COUNT] = {
/* NOLINTBEGIN(bugprone-macro-parentheses): the records join into one expression */
#define CHECK(folder, name, additions) {#folder, &clpad_##folder##_check, 0 additions},
#define RECORD(name, number) | 1U << (number)
/* NOLINTEND(bugprone-macro-parentheses) */
#include "protocol/checks.def"
};
