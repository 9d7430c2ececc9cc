/* The session folder of one `clpad run`: private, and removed when the run ends. */
#ifndef CLPAD_CLI_FOLDER_H
#define CLPAD_CLI_FOLDER_H

#include "cli/command_line.h"

/* Makes the folder with the layer's settings in it. Complains and returns NULL on failure. */
char *clpad_session_folder_make(const clpad_command_line *options, const char *frontend);

/* Removes the folder and frees its name. Takes NULL. */
void clpad_session_folder_remove(char *folder);

#endif
