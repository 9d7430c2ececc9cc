/* Keeps a capture's source and options from reaching any file. */
#ifndef CLPAD_CLI_REPLAY_VETTING_H
#define CLPAD_CLI_REPLAY_VETTING_H

#include "base/text.h"

/* NULL, or what a source has that a preprocessed one cannot. Assembly on a CPU could do anything. */
const char *clpad_vet_source(const clpad_text *source, bool is_for_cpu);

/* Appends those that only tune the compiler; for a source of the user's own, also macros and folders. */
void clpad_vet_options(clpad_text *kept, const char *options, bool is_for_own_source);

#endif
