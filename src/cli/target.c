#include "cli/target.h"

#include "cl/compiler/macros.h"
#include "cl/probe.h"
#include "cli/complain.h"
#include "cli/request.h"

#include <inttypes.h>

enum { MOST_PLATFORMS = 32 };

size_t clpad_list_devices(cl_device_id devices[CLPAD_MOST_DEVICES]) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count, listed = 0, count;
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count)) return 0;
    for (cl_uint i = 0; i < platform_count && i < MOST_PLATFORMS && listed < CLPAD_MOST_DEVICES; i++)
        if (!clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, CLPAD_MOST_DEVICES - listed, devices + listed, &count))
            listed += count;
    return listed < CLPAD_MOST_DEVICES ? listed : CLPAD_MOST_DEVICES;
}

bool clpad_target_open(clpad_target *target, uint64_t number) {
    if (number == UINT64_MAX) return true;
    cl_device_id devices[CLPAD_MOST_DEVICES];
    size_t count = clpad_list_devices(devices);
    if (number >= count)
        return clpad_complain("there is no device %" PRIu64 "; 'clpad devices' lists %zu, from 0", number, count);
    cl_int error;
    target->device = devices[number];
    target->driver = clpad_driver_of(target->device);
    target->local_size = clpad_device_number(target->device, CL_DEVICE_LOCAL_MEM_SIZE);
    target->context = clCreateContext(NULL, 1, &target->device, NULL, NULL, &error);
    if (!error) target->queue = clCreateCommandQueue(target->context, target->device, 0, &error);
    return !error || clpad_complain("cannot open device %" PRIu64 ": %s", number, clpad_opencl_error_name(error));
}

void clpad_target_close(clpad_target *target) {
    if (target->queue) clReleaseCommandQueue(target->queue);
    if (target->context) clReleaseContext(target->context);
}

uint64_t clpad_target_static_limit(const clpad_target *target) {
    uint64_t limit;
    return clpad_probe_static_limit(target->device, &limit) ? target->local_size : limit;
}

static clpad_compiler compiler_of(const clpad_target *target) {
    return (clpad_compiler){target->context, target->device, target->queue, &target->driver};
}

bool clpad_target_fill(const clpad_target *target, json_t *unit) {
    clpad_compiler compiler = compiler_of(target);
    return clpad_macros_fill(&compiler, unit);
}

json_t *clpad_target_ask(const clpad_target *target, json_t *request, const clpad_command_line *options) {
    if (!target->queue) return clpad_request_send(request, options);
    json_t *unit = json_array_get(json_object_get(request, "units"), 0);
    clpad_compiler compiler = compiler_of(target);
    if (!clpad_macros_fill(&compiler, unit)) {
        clpad_complain("the kernel that learns the device's macros did not build or run with these options");
        return NULL;
    }
    json_object_set_new(
        request, "device",
        json_pack("{si}", "address_bits", (int)clpad_device_number(target->device, CL_DEVICE_ADDRESS_BITS)));
    json_t *reply = clpad_request_send(request, options);
    while (reply && clpad_macros_learn(&compiler, unit, json_object_get(reply, "assumed"))) {
        json_decref(reply);
        reply = clpad_request_send(request, options);
    }
    return reply;
}
