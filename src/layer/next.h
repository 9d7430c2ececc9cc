/* The way down to the driver, and the hooks on the way. Include this before any other OpenCL header. */
#ifndef CLPAD_LAYER_NEXT_H
#define CLPAD_LAYER_NEXT_H

#define CL_TARGET_OPENCL_VERSION 300
#include "cl/opencl.h"
#include <CL/cl_layer.h>

/* The next layer, or the loader's own dispatch. Calls through it are not seen by the hooks. */
extern cl_icd_dispatch clpad_next;

/* While this is set, the calling thread's plain OpenCL calls go here instead. The hooks that they reach find it unset.
 */
extern _Thread_local const cl_icd_dispatch *clpad_detour;

/* Wraps the other hooks, and so comes last. */
void clpad_hook_dynamic_arrays(cl_icd_dispatch *table);

void clpad_hook_contexts(cl_icd_dispatch *table);
void clpad_hook_extensions(cl_icd_dispatch *table);
void clpad_hook_kernels(cl_icd_dispatch *table);
void clpad_hook_launches(cl_icd_dispatch *table);
void clpad_hook_programs(cl_icd_dispatch *table);
void clpad_hook_svm(cl_icd_dispatch *table);
void clpad_hook_waits(cl_icd_dispatch *table);

#endif
