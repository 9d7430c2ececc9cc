/* Counts one thread's own accesses to a byte, with one of the processor's debug registers. No signal is raised and no
 * page is protected, so the application cannot tell. Linux may refuse (see perf_event_paranoid). */
#ifndef CLPAD_LAYER_HOST_TRIPWIRE_H
#define CLPAD_LAYER_HOST_TRIPWIRE_H

#include <stdbool.h>
#include <stdint.h>

/* All zeros is none. */
typedef struct {
    int file;
    uint64_t id;
    const void *thread;
} clpad_tripwire;

/* For the calling thread, and paused. None if the system refuses. */
clpad_tripwire clpad_tripwire_lay(const void *address);

/* Does nothing unless it is the calling thread's. */
void clpad_tripwire_pause(const clpad_tripwire *wire, bool is_paused);

/* Whether it was touched. Any thread may ask. */
bool clpad_tripwire_lift(clpad_tripwire *wire);

#endif
