/* Why the driver has refused a command. */
#ifndef CLPAD_LAYER_HOST_FAILED_COMMANDS_H
#define CLPAD_LAYER_HOST_FAILED_COMMANDS_H

#include "base/text.h"
#include "layer/state/command.h"

/* Appends what follows the call's name in a sentence, or nothing. */
void clpad_explain_command(const clpad_command *command, clpad_text *cause);

#endif
