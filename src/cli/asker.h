/* `clpad attach` serves the process that started it, which is how the Python package turns checking on. The two talk
 * over the standard streams, in strings that end with a NUL:
 *
 *   clpad   the variables that the process must set, each as NAME=VALUE, and an empty string
 *   asker   the name of the round (report/journal.h) that begins now, which may be empty
 *   clpad   the JSON report of the round before, and the text of each of its `findings`
 *
 * The last two repeat until the asker closes the stream. Both ship together, so this has no version. */
#ifndef CLPAD_CLI_ASKER_H
#define CLPAD_CLI_ASKER_H

#include "report/report.h"

/* All return false if the asker has gone. */
bool clpad_asker_greet(char *const *environment);
bool clpad_asker_listen(clpad_text *name);

/* With the entries that follow `told`, or all if that is NULL. */
bool clpad_asker_answer(clpad_report *report, const clpad_entry *told);

#endif
