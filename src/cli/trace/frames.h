/* Names native frames. A process of its own reads the modules, which may be huge or damaged. */
#ifndef CLPAD_CLI_TRACE_FRAMES_H
#define CLPAD_CLI_TRACE_FRAMES_H

#include "report/trail.h"

/* All zeros knows nothing yet. */
typedef struct {
    json_t *known; /* by address and module, the frames that are there */
} clpad_symbolizer;

/* New frames in the arena, up to `main`, with one for each inlined call. Those that cannot be named stay as they are.
 * Updates `count`, unless it returns NULL. */
clpad_frame *clpad_symbolize(clpad_symbolizer *symbolizer, const clpad_frame *frames, size_t *count,
                             clpad_arena *arena);
void clpad_symbolizer_free(clpad_symbolizer *symbolizer);

#endif
