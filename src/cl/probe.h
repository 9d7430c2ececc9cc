/* What a device really does, as opposed to what it reports. Each fact is probed when it is first asked for, in a
 * context of the probe's own, and then kept in memory and on disk for that device and driver. Thread-safe.
 *
 * The kernels that libclpad runs for its own ends, here and elsewhere, have names that start with
 * CLPAD_PROBE_PREFIX. They try limits on purpose: a layer should pass them on unchecked and uncounted. */
#ifndef CLPAD_CL_PROBE_H
#define CLPAD_CL_PROBE_H

#include "cl/opencl.h"

#define CLPAD_PROBE_PREFIX "clpad_probe_"

/* Opens a source that libclpad builds to learn whether it can. A failure is then no fault of the application's. */
#define CLPAD_TRIAL_MARK "/* A trial by libclpad. */\n"

/* The largest static __local array that builds, launches and holds a pattern. Sizes past CL_DEVICE_LOCAL_MEM_SIZE are
 * tried only where the driver's `static_limit_is_soft`; others may abort. */
cl_int clpad_probe_static_limit(cl_device_id device, uint64_t *bytes);

typedef struct {
    uint64_t reserved;  /* CL_DEVICE_LOCAL_MEM_SIZE less the largest `__local uchar *` argument that launches */
    uint64_t alignment; /* what `__local uchar *` arguments got at the least, up to 128 */
} clpad_argument_facts;

cl_int clpad_probe_arguments(cl_device_id device, clpad_argument_facts *facts);

#endif
