/* Reads a capture, which may be damaged, or a stranger's. Each function complains when it fails. */
#ifndef CLPAD_CLI_REPLAY_FOLDER_H
#define CLPAD_CLI_REPLAY_FOLDER_H

#include "protocol/capture.h"

typedef struct {
    const char *path;
    clpad_capture capture;
    clpad_arena arena;
} clpad_capture_folder;

/* Reads the index, in which every number then leads somewhere. Free the arena either way. */
bool clpad_capture_open(clpad_capture_folder *folder, const char *path);

/* These fill an empty text. A memory's has just its bytes. */
bool clpad_capture_read_source(const clpad_capture_folder *folder, size_t unit, clpad_text *source);
bool clpad_capture_read_memory(const clpad_capture_folder *folder, size_t memory, bool after, clpad_text *bytes);

#endif
