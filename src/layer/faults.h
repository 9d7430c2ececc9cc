/* Faults that the host can see for itself: in NDRanges and arguments, in local memory, and in builds.
 * The reporting functions do nothing unless the memory check is on. */
#ifndef CLPAD_LAYER_FAULTS_H
#define CLPAD_LAYER_FAULTS_H

#include "layer/launch.h"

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
bool clpad_report_static_memory(const clpad_station *station, const clpad_build_source *source,
                                const clpad_twin_plan *plan);

/* Reports a failed build. The first three are NULL if a link left no program. */
void clpad_report_build(clpad_context_record *context, cl_program program, cl_device_id device,
                        const clpad_build_source *source, cl_int error);

#endif
