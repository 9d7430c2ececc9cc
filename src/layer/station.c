/* Opens and closes stations, and lends out their pools. */
#include "layer/station.h"

#include "base/text.h"
#include "layer/logs.h"
#include "layer/subject.h"

#include <stdlib.h>
#include <string.h>

static void read_limits(clpad_station *station) {
    cl_device_id device = station->device;
    station->local_size = clpad_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    station->largest_group = clpad_device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    station->address_bits = (unsigned)clpad_device_number(device, CL_DEVICE_ADDRESS_BITS);
    station->driver = clpad_driver_of(device);
    char *extensions = clpad_device_string(device, CL_DEVICE_EXTENSIONS);
    cl_platform_id platform;
    if (extensions && strstr(extensions, "cl_khr_suggested_local_work_size") &&
        !clpad_next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL))
        station->suggest_local_size =
            clpad_next.clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSuggestedLocalWorkSizeKHR");

    free(extensions);
    size_t sizes[16] = {0};
    clpad_next.clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
    for (size_t d = 0; d < 3; d++) station->largest_sizes[d] = sizes[d] ? sizes[d] : station->largest_group;
    char *version = clpad_device_string(device, CL_DEVICE_VERSION);
    station->takes_uneven_groups = (version && clpad_starts_with(version, "OpenCL 2.")) ||
                                   clpad_device_number(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT);
    free(version);
}

clpad_station *clpad_station_open(clpad_context_record *context, cl_device_id device) {
    clpad_station *station = calloc(1, sizeof *station);
    if (!station) return NULL;
    station->queue = clpad_next.clCreateCommandQueue(context->handle, device, 0, NULL);
    if (!station->queue) {
        free(station);
        return NULL;
    }
    station->context = context;
    station->device = device;
    pthread_mutex_init(&station->mutex, NULL);
    read_limits(station);
    return station;
}

void clpad_station_close(clpad_station *station) {
    clpad_subjects_free(station);
    for (clpad_log *log = station->free_logs, *next; log; log = next) {
        next = log->next;
        clpad_log_destroy(log);
    }
    for (size_t i = 0; i < CLPAD_COUNT_OF(station->pools); i++) clpad_pool_destroy(station->pools[i]);
    clpad_next.clReleaseCommandQueue(station->queue);
    pthread_mutex_destroy(&station->mutex);
    free(station);
}

clpad_pool *clpad_station_pool(clpad_station *station, clpad_pool_use use) {
    pthread_mutex_lock(&station->mutex);
    if (!station->pools[use]) station->pools[use] = clpad_pool_create(station->context->handle, station->device);
    clpad_pool *pool = station->pools[use];
    pthread_mutex_unlock(&station->mutex);
    return pool;
}
