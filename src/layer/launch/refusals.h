/* Faults in NDRanges and arguments. The reporting functions do nothing unless `memory` or `host` is checked. */
#ifndef CLPAD_LAYER_LAUNCH_REFUSALS_H
#define CLPAD_LAYER_LAUNCH_REFUSALS_H

#include "layer/launch/launch.h"

/* True, with a sentence in `reason`, if the launch breaks a rule or has no work-items. */
bool clpad_explain_launch(const clpad_launch *launch, clpad_text *reason);

/* Reports why the driver refused the application's own kernel, if the launch is to blame. */
void clpad_report_refusal(const clpad_launch *launch, cl_int error);

/* Refuses and reports a launch on a device that the program was not built for, on which some drivers abort. Returns the
 * error for the application, or CL_SUCCESS if the launch may go on. */
cl_int clpad_refuse_other_device(const clpad_kernel_record *kernel, cl_device_id device);

/* Reports an argument that the driver refused, or a local one of no size. */
void clpad_report_argument(const clpad_kernel_record *kernel, cl_uint index, const clpad_argument_record *value,
                           cl_int error);

#endif
