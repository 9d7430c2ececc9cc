#include "cl/opencl.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static char *keep_if(char *string, bool filled) {
    if (filled) return string;
    free(string);
    return NULL;
}

char *clpad_device_string(cl_device_id device, cl_device_info what) {
    size_t size = 0;
    char *string = clGetDeviceInfo(device, what, 0, NULL, &size) ? NULL : calloc(size + 1, 1);
    return keep_if(string, string && !clGetDeviceInfo(device, what, size, string, NULL));
}

char *clpad_device_platform_string(cl_device_id device, cl_platform_info what) {
    cl_platform_id platform;
    if (clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL)) return NULL;
    size_t size = 0;
    char *string = clGetPlatformInfo(platform, what, 0, NULL, &size) ? NULL : calloc(size + 1, 1);
    return keep_if(string, string && !clGetPlatformInfo(platform, what, size, string, NULL));
}

char *clpad_program_log(cl_program program, cl_device_id device) {
    size_t size = 0;
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size)) return NULL;
    char *log = calloc(size + 1, 1);
    return keep_if(log, log && !clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL));
}

char *clpad_program_kernel_names(cl_program program) {
    size_t size = 0;
    char *names = clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size) ? NULL : calloc(size + 1, 1);
    if (!names || !clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL)) return names;
    free(names);
    return NULL;
}

cl_ulong clpad_device_number(cl_device_id device, cl_device_info what) {
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value = {.wide = 0};
    size_t size = 0;
    if (clGetDeviceInfo(device, what, sizeof value, &value, &size)) return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static void add_and_free(clpad_key *key, char *string) {
    clpad_key_add_string(key, string ? string : "");
    free(string);
}

void clpad_key_add_device(clpad_key *key, cl_device_id device) {
    static const cl_device_info strings[] = {CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DEVICE_VERSION, CL_DRIVER_VERSION};
    clpad_key_add_string(key, CLPAD_VERSION);
    add_and_free(key, clpad_device_platform_string(device, CL_PLATFORM_VERSION));
    for (size_t i = 0; i < CLPAD_COUNT_OF(strings); i++) add_and_free(key, clpad_device_string(device, strings[i]));
    cl_ulong numbers[] = {clpad_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE),
                          clpad_device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS)};
    clpad_key_add(key, numbers, sizeof numbers);
}

void clpad_name_device(cl_device_id device, char name[CLPAD_KEY_NAME_SIZE]) {
    enum { DEVICE_UUID = 0x106A }; /* of cl_khr_device_uuid */
    clpad_key key = {0};
    unsigned char uuid[16] = {0};
    clGetDeviceInfo(device, DEVICE_UUID, sizeof uuid, uuid, NULL);
    clpad_key_add_device(&key, device);
    clpad_key_add(&key, uuid, sizeof uuid);
    clpad_key_name(key, name);
}

cl_device_id *clpad_program_devices(cl_program handle, size_t *count) {
    size_t size = 0;
    cl_device_id *devices = NULL;
    if (!clGetProgramInfo(handle, CL_PROGRAM_DEVICES, 0, NULL, &size) && size) devices = malloc(size);
    bool known = devices && !clGetProgramInfo(handle, CL_PROGRAM_DEVICES, size, devices, NULL);
    *count = known ? size / sizeof *devices : 0;
    return devices;
}

cl_device_id clpad_program_first_device(cl_program handle) {
    size_t count;
    cl_device_id *devices = clpad_program_devices(handle, &count), first = count ? devices[0] : NULL;
    free(devices);
    return first;
}

char *clpad_program_binary(cl_program program, cl_device_id device, size_t *size) {
    size_t count, index = 0;
    cl_device_id *devices = clpad_program_devices(program, &count);
    while (index < count && devices[index] != device) index++;
    free(devices);
    if (index == count) return NULL;
    size_t *sizes = calloc(count, sizeof *sizes);
    char **binaries = calloc(count, sizeof *binaries), *binary = NULL;
    if (sizes && binaries && !clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL)) {
        *size = sizes[index];
        binary = binaries[index] = calloc(*size + 1, 1);
    }
    binary = keep_if(
        binary, binary && !clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof *binaries, binaries, NULL));
    free(binaries);
    free(sizes);
    return binary;
}

cl_int clpad_answer(const void *bytes, size_t length, size_t size, void *value, size_t *needed) {
    if (value && size < length) return CL_INVALID_VALUE;
    if (value) memcpy(value, bytes, length);
    if (needed) *needed = length;
    return CL_SUCCESS;
}

const char *clpad_opencl_error_name(cl_int code) {
#define NAME(constant)                                                                                                 \
    case constant: return #constant
    switch (code) {
        NAME(CL_SUCCESS);
        NAME(CL_DEVICE_NOT_FOUND);
        NAME(CL_DEVICE_NOT_AVAILABLE);
        NAME(CL_COMPILER_NOT_AVAILABLE);
        NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAME(CL_OUT_OF_RESOURCES);
        NAME(CL_OUT_OF_HOST_MEMORY);
        NAME(CL_PROFILING_INFO_NOT_AVAILABLE);
        NAME(CL_MEM_COPY_OVERLAP);
        NAME(CL_IMAGE_FORMAT_NOT_SUPPORTED);
        NAME(CL_BUILD_PROGRAM_FAILURE);
        NAME(CL_MISALIGNED_SUB_BUFFER_OFFSET);
        NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAME(CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
        NAME(CL_INVALID_VALUE);
        NAME(CL_INVALID_PLATFORM);
        NAME(CL_INVALID_DEVICE);
        NAME(CL_INVALID_CONTEXT);
        NAME(CL_INVALID_QUEUE_PROPERTIES);
        NAME(CL_INVALID_COMMAND_QUEUE);
        NAME(CL_INVALID_HOST_PTR);
        NAME(CL_INVALID_MEM_OBJECT);
        NAME(CL_INVALID_IMAGE_SIZE);
        NAME(CL_INVALID_SAMPLER);
        NAME(CL_INVALID_BINARY);
        NAME(CL_INVALID_BUILD_OPTIONS);
        NAME(CL_INVALID_PROGRAM);
        NAME(CL_INVALID_PROGRAM_EXECUTABLE);
        NAME(CL_INVALID_KERNEL_NAME);
        NAME(CL_INVALID_KERNEL_DEFINITION);
        NAME(CL_INVALID_KERNEL);
        NAME(CL_INVALID_ARG_INDEX);
        NAME(CL_INVALID_ARG_VALUE);
        NAME(CL_INVALID_ARG_SIZE);
        NAME(CL_INVALID_KERNEL_ARGS);
        NAME(CL_INVALID_WORK_DIMENSION);
        NAME(CL_INVALID_WORK_GROUP_SIZE);
        NAME(CL_INVALID_WORK_ITEM_SIZE);
        NAME(CL_INVALID_GLOBAL_OFFSET);
        NAME(CL_INVALID_EVENT_WAIT_LIST);
        NAME(CL_INVALID_EVENT);
        NAME(CL_INVALID_OPERATION);
        NAME(CL_INVALID_BUFFER_SIZE);
        NAME(CL_INVALID_GLOBAL_WORK_SIZE);
        NAME(CL_IMAGE_FORMAT_MISMATCH);
        NAME(CL_MAP_FAILURE);
        NAME(CL_COMPILE_PROGRAM_FAILURE);
        NAME(CL_LINKER_NOT_AVAILABLE);
        NAME(CL_LINK_PROGRAM_FAILURE);
        NAME(CL_DEVICE_PARTITION_FAILED);
        NAME(CL_INVALID_DEVICE_TYPE);
        NAME(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
        NAME(CL_INVALID_GL_OBJECT);
        NAME(CL_INVALID_MIP_LEVEL);
        NAME(CL_INVALID_PROPERTY);
        NAME(CL_INVALID_IMAGE_DESCRIPTOR);
        NAME(CL_INVALID_COMPILER_OPTIONS);
        NAME(CL_INVALID_LINKER_OPTIONS);
        NAME(CL_INVALID_DEVICE_PARTITION_COUNT);
    case -69: return "CL_INVALID_PIPE_SIZE"; /* these four are newer than the headers that libclpad needs */
    case -70: return "CL_INVALID_DEVICE_QUEUE";
    case -71: return "CL_INVALID_SPEC_ID";
    case -72: return "CL_MAX_SIZE_RESTRICTION_EXCEEDED";
    default: return "an unknown OpenCL error";
    }
#undef NAME
}
