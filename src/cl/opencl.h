/* The OpenCL headers as clpad uses them, and small helpers over the queries. */
#ifndef CLPAD_CL_OPENCL_H
#define CLPAD_CL_OPENCL_H

#include "base/hash.h"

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

/* Adds what tells this device, its driver and this version of clpad from others. */
void clpad_key_add_device(clpad_key *key, cl_device_id device);

/* The same in every process, and unlike that of another device of the same make, if the driver tells them apart. */
void clpad_name_device(cl_device_id device, char name[CLPAD_KEY_NAME_SIZE]);

/* The caller frees the list. If the driver does not tell, the count is 0 and the first device is NULL. */
cl_device_id *clpad_program_devices(cl_program handle, size_t *count);
cl_device_id clpad_program_first_device(cl_program handle);

/* For the caller to free, or NULL. A zero byte follows the `size` of the binary. */
char *clpad_program_binary(cl_program program, cl_device_id device, size_t *size);

/* Answers a query with `length` bytes, as a driver would. */
cl_int clpad_answer(const void *bytes, size_t length, size_t size, void *value, size_t *needed);

/* Such as "CL_OUT_OF_RESOURCES"; never NULL. */
const char *clpad_opencl_error_name(cl_int code);

#endif
