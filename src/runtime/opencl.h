/* The OpenCL headers as the runtime uses them, and small helpers over the queries. */
#ifndef CLPAD_RUNTIME_OPENCL_H
#define CLPAD_RUNTIME_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <stdbool.h>

/* Strings for the caller to free, or NULL. */
char *clpad_device_string(cl_device_id device, cl_device_info what);
char *clpad_device_platform_string(cl_device_id device, cl_platform_info what);
char *clpad_program_log(cl_program program, cl_device_id device);
char *clpad_program_kernel_names(cl_program program); /* with semicolons between them */

/* An integer, size or bit field of any width; 0 if the query fails. */
cl_ulong clpad_device_number(cl_device_id device, cl_device_info what);

/* NVIDIA's compute capability as 10 * major + minor; 0 for any other driver. */
unsigned clpad_nvidia_capability(cl_device_id device);

/* Such as "CL_OUT_OF_RESOURCES"; never NULL. */
const char *clpad_opencl_error_name(cl_int code);

#endif
