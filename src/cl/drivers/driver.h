/* What clpad knows of a driver. Each file in this folder describes one, and has a line in list.def.
 * Other code asks for a fact, never for a vendor. */
#ifndef CLPAD_CL_DRIVERS_DRIVER_H
#define CLPAD_CL_DRIVERS_DRIVER_H

#include "base/text.h"
#include "cl/opencl.h"
#include "protocol/facts.h"

typedef struct {
    const char *name;
    clpad_facts facts;
    const char *added_options; /* what the environment makes it add to every build; NULL if nothing */

    /* The bytes of a kernel's __local variables; NULL unless CL_KERNEL_LOCAL_MEM_SIZE leaves those out. */
    uint64_t (*uncounted_local_bytes)(cl_program program, cl_device_id device, const char *kernel);

    /* For `writes_to_host`: a buffer that stays in the host's memory. NULL if CL_MEM_ALLOC_HOST_PTR gives one. */
    cl_mem (*make_host_buffer)(cl_context context, cl_device_id device, size_t size);

    /* The rest goes with a `nominal_group_limit`. */

    /* The largest group that a kernel of a built program launches with, or 0 if that cannot be learnt. */
    size_t (*true_group_limit)(cl_program program, cl_device_id device, const char *kernel);

    /* Appends the build options, if any, with which every kernel launches with a group of this size. */
    void (*make_room_for_group)(cl_device_id device, size_t items, clpad_text *options);
} clpad_driver;

/* Each fills in what differs from OpenCL's word if the device is one of its own, and says whether it is. */
#define DRIVER(name) bool clpad_describe_##name(cl_device_id device, clpad_driver *driver);
#include "cl/drivers/list.def"
#undef DRIVER

#endif
