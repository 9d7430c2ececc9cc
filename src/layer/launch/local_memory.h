/* Launches and kernels that need more local memory than there is. */
#ifndef CLPAD_LAYER_LAUNCH_LOCAL_MEMORY_H
#define CLPAD_LAYER_LAUNCH_LOCAL_MEMORY_H

#include "layer/launch/launch.h"

typedef enum {
    CLPAD_LOCAL_FITS,
    CLPAD_LOCAL_TOLERATED, /* over the reported limit, in a way that this driver is known to take */
    CLPAD_LOCAL_OVERFLOWS,
} clpad_local_verdict;

clpad_local_verdict clpad_judge_local_memory(const clpad_launch *launch);

/* `static_bytes` and the launch's local arguments, each aligned as it is declared. */
uint64_t clpad_local_padded(const clpad_launch *launch, uint64_t static_bytes);
void clpad_report_local_memory(const clpad_launch *launch, clpad_severity severity);

/* Reports a kernel whose static arrays alone pass the device's limit, and says whether it did. */
bool clpad_report_static_memory(const clpad_device_state *state, const clpad_build_source *source,
                                const clpad_twin_plan *plan);

#endif
