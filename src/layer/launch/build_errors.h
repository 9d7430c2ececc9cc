#ifndef CLPAD_LAYER_LAUNCH_BUILD_ERRORS_H
#define CLPAD_LAYER_LAUNCH_BUILD_ERRORS_H

#include "layer/state/program.h"

/* Does nothing unless the memory check is on. The first two are NULL if a link left no program. */
void clpad_report_build(clpad_program_record *program, cl_device_id device, const clpad_build_source *source,
                        cl_int error);

#endif
