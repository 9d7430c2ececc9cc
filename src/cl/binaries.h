/* The cache's binaries of twins, for a driver that `has_slow_cache`: its look-up would be most of a short run's cost.
 */
#ifndef CLPAD_CL_BINARIES_H
#define CLPAD_CL_BINARIES_H

#include "cl/opencl.h"

clpad_key clpad_binary_key(cl_device_id device, const char *source, const char *options);

/* The program is built, and for one device. This may take as long as its first launch. */
void clpad_binary_keep(clpad_key key, cl_program program);

#endif
