/* Keeps the cache within its size. */
#ifndef CLPAD_CLI_EVICTION_H
#define CLPAD_CLI_EVICTION_H

#include "cli/command_line.h"

/* Call as a command ends. */
void clpad_trim_cache(const clpad_command_line *options);

#endif
