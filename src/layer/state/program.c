#include "layer/state/program.h"

#include "layer/state/observer.h"

#include <stdlib.h>
#include <string.h>

typedef struct clpad_build {
    struct clpad_build *next;
    cl_device_id device, root; /* NULL for all; and the device that it is a part of, or itself */
    clpad_build_source *source;
} build;

void clpad_program_settle(clpad_program_record *program, const clpad_build_source *source, bool succeeded) {
    clpad_records_lock();
    for (build **link = &program->builds, *b; (b = *link);) {
        bool doomed = !succeeded && (!source || b->source == source);
        for (const build *newer = program->builds; succeeded && newer != b; newer = newer->next)
            doomed |= newer->source == source && (!newer->device || newer->device == b->device);
        if (!doomed) {
            link = &b->next;
            continue;
        }
        *link = b->next;
        clpad_source_release(b->source);
        free(b);
    }
    clpad_records_unlock();
}

static void destroy(void *record) {
    clpad_program_record *program = record;
    clpad_program_settle(program, NULL, false);
    for (clpad_home *home = program->homes, *next; home; home = next) {
        next = home->next;
        if (home->buffer) clpad_next.clReleaseMemObject(home->buffer);
        free(home->obstacle);
        free(home);
    }
    clpad_drop(program->context);
    free(program->binary_sizes);
    free(program);
}

clpad_program_record *clpad_program_hold(cl_program handle) {
    clpad_program_record *program = clpad_find(CLPAD_PROGRAM, handle);
    cl_context owner;
    if (program || clpad_next.clGetProgramInfo(handle, CL_PROGRAM_CONTEXT, sizeof owner, &owner, NULL)) return program;
    program = malloc(sizeof *program);
    clpad_context_record *context = program ? clpad_context_hold(owner) : NULL;
    if (!context) return free(program), clpad_records_miss(CLPAD_PROGRAM), NULL;
    *program = (clpad_program_record){.tracked = {.kind = CLPAD_PROGRAM, .handle = handle, .destroy = destroy},
                                      .handle = handle,
                                      .context = context,
                                      .is_guests = clpad_caller.is_making_program};
    return clpad_track_once(&program->tracked);
}

bool clpad_program_is_face(cl_program handle, cl_program *actual) {
    clpad_program_record *program = clpad_find(CLPAD_PROGRAM, handle);
    clpad_records_lock();
    bool is_face = program && program->lowered;
    *actual = is_face && program->stand_in ? program->stand_in : handle;
    clpad_records_unlock();
    clpad_drop(program);
    return is_face;
}

static cl_device_id root_device(cl_device_id device) {
    for (cl_device_id parent;
         !clpad_next.clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof parent, &parent, NULL) && parent;)
        device = parent;
    return device;
}

/* A sub-device runs what was built for its parent. */
static const build *find_build(const clpad_program_record *program, cl_device_id device, cl_device_id root) {
    const build *b = program->builds;
    while (b && device && b->device && b->device != device && !(root && b->root == root)) b = b->next;
    return b;
}

static clpad_build_source *retain_source(const clpad_program_record *program, cl_device_id device, cl_device_id root) {
    clpad_records_lock();
    const build *b = find_build(program, device, root);
    clpad_build_source *source = b ? clpad_source_retain(b->source) : NULL;
    clpad_records_unlock();
    return source;
}

clpad_build_source *clpad_program_source(const clpad_program_record *program, cl_device_id device) {
    clpad_build_source *source = retain_source(program, device, NULL);
    return source || !device ? source : retain_source(program, device, root_device(device));
}

clpad_key clpad_program_key(const clpad_program_record *program) {
    const clpad_build_source *source = program->builds ? program->builds->source : NULL;
    return !source ? (clpad_key){0} : source->record ? source->key : (clpad_key){source->serial, 0};
}

bool clpad_program_lacks_device(const clpad_program_record *program, cl_device_id device) {
    clpad_build_source *own = clpad_program_source(program, device),
                       *other = own ? NULL : clpad_program_source(program, NULL);
    bool lacks = other;
    clpad_source_release(own);
    clpad_source_release(other);
    return lacks;
}

void clpad_program_add_builds(clpad_program_record *program, cl_uint count, const cl_device_id *devices,
                              clpad_build_source *source) {
    for (cl_uint i = 0; i < (devices && count ? count : 1); i++) {
        build *b = source ? malloc(sizeof *b) : NULL;
        if (!b) {
            clpad_program_settle(program, NULL, false);
            return;
        }
        cl_device_id device = devices && count ? devices[i] : NULL, root = device ? root_device(device) : NULL;
        clpad_records_lock();
        *b = (build){program->builds, device, root, clpad_source_retain(source)};
        program->builds = b;
        clpad_records_unlock();
    }
}

void clpad_program_judge(clpad_program_record *program, cl_int error) {
    size_t count;
    cl_device_id *devices = clpad_program_devices(program->handle, &count), failed = error && count ? devices[0] : NULL;
    bool going = false;
    for (size_t i = count; i--;) {
        cl_build_status status = CL_BUILD_NONE;
        clpad_next.clGetProgramBuildInfo(program->handle, devices[i], CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                                         NULL);
        if (status == CL_BUILD_ERROR) failed = devices[i];
        going |= status == CL_BUILD_IN_PROGRESS;
    }
    free(devices);
    clpad_records_lock();
    program->unjudged = going && !failed;
    clpad_records_unlock();
    clpad_build_source *source = failed ? clpad_program_source(program, failed) : NULL;
    FOR_OBSERVERS(observer, build_failed)
    if (source && source->record)
        observer->build_failed(program, failed, source, error ? error : CL_BUILD_PROGRAM_FAILURE);
    clpad_source_release(source);
}

void clpad_program_judge_late(cl_program handle) {
    clpad_program_record *program = clpad_find(CLPAD_PROGRAM, handle);
    clpad_records_lock();
    bool unjudged = program && program->unjudged;
    if (unjudged) program->unjudged = false;
    clpad_records_unlock();
    if (unjudged) clpad_program_judge(program, CL_SUCCESS);
    clpad_drop(program);
}

/* Takes `sizes` over, and returns those that were kept before. */
static size_t *exchange_sizes(clpad_program_record *program, size_t *sizes) {
    clpad_records_lock();
    size_t *old = program->binary_sizes;
    program->binary_sizes = sizes;
    clpad_records_unlock();
    return old;
}

static void remember_sizes(clpad_program_record *program, const void *told, size_t count) {
    size_t *sizes = calloc(count, sizeof *sizes);
    if (sizes) memcpy(sizes, told, count * sizeof *sizes);
    free(exchange_sizes(program, sizes));
}

/* The very bytes that the application got, by the sizes that it was told: a driver may give others if asked again. */
static void remember_binaries(clpad_program_record *program, unsigned char *const *binaries,
                              const cl_device_id *devices, size_t count) {
    size_t *sizes = exchange_sizes(program, NULL);
    for (size_t i = 0; sizes && i < count; i++) {
        clpad_build_source *source = binaries[i] ? clpad_program_source(program, devices[i]) : NULL;
        clpad_source_remember_binary(source, binaries[i], sizes[i]);
        clpad_source_release(source);
    }
    free(exchange_sizes(program, sizes));
}

void clpad_program_note_binaries(clpad_program_record *program, cl_program_info what, const void *answer, size_t size) {
    size_t count;
    cl_device_id *devices = clpad_program_devices(program->handle, &count);
    bool whole = count && size >= count * sizeof(size_t);
    if (whole && what == CL_PROGRAM_BINARY_SIZES) remember_sizes(program, answer, count);
    if (whole && what == CL_PROGRAM_BINARIES) remember_binaries(program, answer, devices, count);
    free(devices);
}
