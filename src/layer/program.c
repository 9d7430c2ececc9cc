/* Follows the application's programs, to know for each device what its code was made from. */
#include "layer/objects.h"

#include "layer/faults.h"
#include "layer/inquiry.h"
#include "layer/lowered.h"
#include "layer/settings.h"

#include <stdlib.h>
#include <string.h>

typedef struct clpad_build {
    struct clpad_build *next;
    cl_device_id device, root; /* NULL for all; and the device that it is a part of, or itself */
    clpad_build_source *source;
} build;

typedef void (*build_callback)(cl_program, void *);

static clpad_map programs;

clpad_program_record *clpad_program_find(cl_program handle) {
    clpad_objects_lock();
    clpad_program_record *program = clpad_map_get(&programs, clpad_key_of((uintptr_t)handle));
    if (program) program->references++;
    clpad_objects_unlock();
    return program;
}

/* Makes the record if need be, as for a program that an extension has made. */
clpad_program_record *clpad_program_hold(cl_program handle) {
    clpad_program_record *program = clpad_program_find(handle);
    cl_context owner;
    if (program || clpad_next.clGetProgramInfo(handle, CL_PROGRAM_CONTEXT, sizeof owner, &owner, NULL)) return program;
    clpad_program_record *fresh = calloc(1, sizeof *fresh);
    clpad_context_record *context = fresh ? clpad_context_hold(owner) : NULL;
    clpad_objects_lock();
    program = clpad_map_get(&programs, clpad_key_of((uintptr_t)handle));
    if (!program && context && clpad_map_put(&programs, clpad_key_of((uintptr_t)handle), fresh)) {
        *fresh = (clpad_program_record){.handle = handle, .context = context};
        program = fresh;
        clpad_live_objects++;
    }
    if (program) program->references++;
    clpad_objects_unlock();
    if (program == fresh) return program;
    if (context) clpad_context_drop(context);
    free(fresh);
    return program;
}

/* Removes the builds from `source` if `keep` is false, and the builds that those replace if it is true. */
static void settle(clpad_program_record *program, const clpad_build_source *source, bool keep) {
    clpad_objects_lock();
    for (build **link = &program->builds, *b; (b = *link);) {
        bool doomed = !keep && (!source || b->source == source);
        for (const build *newer = program->builds; keep && newer != b; newer = newer->next)
            doomed |= newer->source == source && (!newer->device || newer->device == b->device);
        if (!doomed) {
            link = &b->next;
            continue;
        }
        *link = b->next;
        clpad_source_release(b->source);
        free(b);
    }
    clpad_objects_unlock();
}

void clpad_program_drop(clpad_program_record *program) {
    clpad_objects_lock();
    bool last = !--program->references;
    if (last) clpad_map_remove(&programs, clpad_key_of((uintptr_t)program->handle));
    clpad_objects_unlock();
    if (!last) return;
    clpad_live_objects--;
    settle(program, NULL, false);
    clpad_lowered_release(program->lowered);
    clpad_context_drop(program->context);
    free(program->binary_sizes);
    free(program);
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
    clpad_objects_lock();
    const build *b = find_build(program, device, root);
    clpad_build_source *source = b ? clpad_source_retain(b->source) : NULL;
    clpad_objects_unlock();
    return source;
}

clpad_build_source *clpad_program_source(const clpad_program_record *program, cl_device_id device) {
    clpad_build_source *source = retain_source(program, device, NULL);
    return source || !device ? source : retain_source(program, device, root_device(device));
}

bool clpad_program_lacks_device(const clpad_program_record *program, cl_device_id device) {
    clpad_build_source *own = clpad_program_source(program, device),
                       *other = own ? NULL : clpad_program_source(program, NULL);
    bool lacks = other;
    clpad_source_release(own);
    clpad_source_release(other);
    return lacks;
}

/* If this fails, all is forgotten: an older source must never pass for the new code. */
static void add_builds(clpad_program_record *program, cl_uint count, const cl_device_id *devices,
                       clpad_build_source *source) {
    for (cl_uint i = 0; i < (devices && count ? count : 1); i++) {
        build *b = source ? malloc(sizeof *b) : NULL;
        if (!b) {
            settle(program, NULL, false);
            return;
        }
        cl_device_id device = devices && count ? devices[i] : NULL, root = device ? root_device(device) : NULL;
        clpad_objects_lock();
        *b = (build){program->builds, device, root, clpad_source_retain(source)};
        program->builds = b;
        clpad_objects_unlock();
    }
}

/* Counts a reference of the application's. One that an extension gave it was never seen, so its release must not
 * count either. */
static clpad_program_record *own(cl_program handle) {
    clpad_program_record *program = handle ? clpad_program_hold(handle) : NULL;
    clpad_objects_lock();
    if (program) program->owned++;
    clpad_objects_unlock();
    return program;
}

/* Takes `source` over. */
static cl_program track(cl_program handle, clpad_build_source *source) {
    clpad_program_record *program = own(handle);
    if (program) add_builds(program, 0, NULL, source);
    clpad_source_release(source);
    return handle;
}

static cl_program on_create_with_source(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                        cl_int *error) {
    cl_program handle = clpad_next.clCreateProgramWithSource(context, count, strings, lengths, error);
    clpad_program_record *program = own(handle);
    if (program) program->has_text = true;
    return handle;
}

static cl_program on_create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                        const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                                        cl_int *error) {
    cl_program handle = clpad_next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, error);
    clpad_program_record *program = own(handle);
    for (cl_uint i = 0; program && i < count; i++) {
        clpad_build_source *source = clpad_source_of_binary(binaries[i], binaries[i] ? sizes[i] : 0);
        add_builds(program, 1, devices + i, source);
        clpad_source_release(source);
        if (!source) break;
    }
    return handle;
}

static cl_program on_create_with_il(cl_context context, const void *il, size_t length, cl_int *error) {
    return track(clpad_next.clCreateProgramWithIL(context, il, length, error),
                 clpad_source_unknown("its program was loaded as SPIR-V, and clpad needs OpenCL C", NULL));
}

static cl_program on_create_with_built_ins(cl_context context, cl_uint count, const cl_device_id *devices,
                                           const char *names, cl_int *error) {
    return track(clpad_next.clCreateProgramWithBuiltInKernels(context, count, devices, names, error),
                 clpad_source_unknown("it is built into the device, and has no source", NULL));
}

static cl_int on_retain(cl_program handle) {
    cl_int error = clpad_next.clRetainProgram(handle);
    if (!error) own(handle);
    return error;
}

static cl_int on_release(cl_program handle) {
    clpad_program_judge_late(handle);
    clpad_objects_lock();
    clpad_program_record *program = clpad_map_get(&programs, clpad_key_of((uintptr_t)handle));
    bool owned = program && program->owned;
    if (owned) program->owned--;
    clpad_objects_unlock();
    if (owned) clpad_program_drop(program);
    return clpad_next.clReleaseProgram(handle);
}

static bool is_failed_build(cl_int error) {
    return error == CL_BUILD_PROGRAM_FAILURE || error == CL_COMPILE_PROGRAM_FAILURE ||
           error == CL_LINK_PROGRAM_FAILURE || error == CL_INVALID_BUILD_OPTIONS ||
           error == CL_INVALID_COMPILER_OPTIONS || error == CL_INVALID_LINKER_OPTIONS;
}

/* With a callback, a build may fail after its call has returned success. */
static void judge(clpad_program_record *program, cl_int error) {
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
    clpad_objects_lock();
    program->unjudged = going && !failed;
    clpad_objects_unlock();
    clpad_build_source *source = failed ? clpad_program_source(program, failed) : NULL;
    if (source && source->record)
        clpad_report_build(program->context, program->handle, failed, source, error ? error : CL_BUILD_PROGRAM_FAILURE);
    clpad_source_release(source);
}

void clpad_program_judge_late(cl_program handle) {
    clpad_objects_lock();
    clpad_program_record *program = clpad_map_get(&programs, clpad_key_of((uintptr_t)handle));
    bool unjudged = program && program->unjudged;
    if (unjudged) program->unjudged = false;
    clpad_objects_unlock();
    if (unjudged) judge(program, CL_SUCCESS);
}

/* The source is put in place before the driver is called, since its callback may already launch. */
static clpad_program_record *begin_build(cl_program handle, cl_uint count, const cl_device_id *devices,
                                         const char *options, cl_uint header_count, const cl_program *headers,
                                         const char **header_names, clpad_build_source **source) {
    clpad_program_record *program = clpad_program_find(handle);
    if (program && !program->has_text) {
        clpad_program_drop(program);
        return NULL;
    }
    if (!program) return NULL;
    *source = clpad_source_compiled(handle, options, header_count, headers, header_names);
    add_builds(program, count, devices, *source);
    return program;
}

static cl_int end_build(clpad_program_record *program, clpad_build_source *source, bool in_background, cl_int error) {
    if (!program) return error;
    if (is_failed_build(error) || (!error && in_background)) judge(program, error);
    if (source) settle(program, source, !error);
    clpad_source_release(source);
    clpad_program_drop(program);
    return error;
}

/* Only after a build that has succeeded, since a probe with bad options would print its errors. */
static void foresee(cl_program handle) {
    clpad_program_record *program = clpad_settings.checks_kernels ? clpad_program_find(handle) : NULL;
    if (!program) return;
    size_t count;
    cl_device_id *devices = clpad_program_devices(handle, &count);
    for (size_t i = 0; i < count; i++) {
        clpad_build_source *source = clpad_program_source(program, devices[i]);
        clpad_station *station = source && source->record ? clpad_context_enter(program->context, devices[i]) : NULL;
        if (station) clpad_inquiry_foresee(station, source), clpad_context_leave(program->context);
        clpad_source_release(source);
    }
    free(devices);
    clpad_program_drop(program);
}

static cl_int on_build(cl_program handle, cl_uint count, const cl_device_id *devices, const char *options,
                       build_callback notify, void *user) {
    clpad_build_source *source = NULL;
    clpad_program_record *program = begin_build(handle, count, devices, options, 0, NULL, NULL, &source);
    /* The callback may release the application's last reference. */
    bool held = program && notify && !clpad_next.clRetainProgram(handle);
    cl_int error = clpad_next.clBuildProgram(handle, count, devices, options, notify, user);
    end_build(program, source, held, error);
    if (!error && (held || !notify)) foresee(handle);
    if (held) clpad_next.clReleaseProgram(handle);
    return error;
}

static cl_int on_compile(cl_program handle, cl_uint count, const cl_device_id *devices, const char *options,
                         cl_uint header_count, const cl_program *headers, const char **header_names,
                         build_callback notify, void *user) {
    clpad_build_source *source = NULL;
    clpad_program_record *program =
        begin_build(handle, count, devices, options, header_count, headers, header_names, &source);
    bool held = program && notify && !clpad_next.clRetainProgram(handle);
    cl_int error =
        clpad_next.clCompileProgram(handle, count, devices, options, header_count, headers, header_names, notify, user);
    end_build(program, source, held, error);
    if (held) clpad_next.clReleaseProgram(handle);
    return error;
}

static clpad_build_source *link_sources(cl_uint count, const cl_program *inputs, cl_device_id device,
                                        const char *options) {
    clpad_build_source **parts = calloc(count + 1, sizeof *parts);
    if (!parts) return NULL;
    for (cl_uint i = 0; i < count; i++) {
        clpad_program_record *input = clpad_program_find(inputs[i]);
        if (!input) continue;
        parts[i] = clpad_program_source(input, device);
        clpad_program_drop(input);
    }
    clpad_build_source *source = clpad_source_linked(parts, count, options);
    for (cl_uint i = 0; i < count; i++) clpad_source_release(parts[i]);
    free(parts);
    return source;
}

static void track_link(clpad_program_record *program, cl_uint input_count, const cl_program *inputs,
                       const char *options) {
    size_t count;
    cl_device_id *devices = clpad_program_devices(program->handle, &count);
    for (size_t i = 0; i < count; i++) {
        clpad_build_source *source = link_sources(input_count, inputs, devices[i], options);
        add_builds(program, 1, devices + i, source);
        clpad_source_release(source);
        if (!source) break;
    }
    free(devices);
}

static cl_program on_link(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                          cl_uint input_count, const cl_program *inputs, build_callback notify, void *user,
                          cl_int *result) {
    cl_int error = CL_SUCCESS;
    cl_program handle =
        clpad_next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, user, &error);
    if (result) *result = error;
    clpad_program_record *program = own(handle);
    if (program) track_link(program, input_count, inputs, options);
    if (program && (is_failed_build(error) || (!error && notify))) judge(program, error);
    if (!error) foresee(handle);
    if (!handle && is_failed_build(error)) {
        clpad_build_source *source = link_sources(input_count, inputs, NULL, options);
        if (source && source->record) clpad_report_build(NULL, NULL, NULL, source, error);
        clpad_source_release(source);
    }
    return handle;
}

/* Takes `sizes` over, and returns those that were kept before. */
static size_t *exchange_sizes(clpad_program_record *program, size_t *sizes) {
    clpad_objects_lock();
    size_t *old = program->binary_sizes;
    program->binary_sizes = sizes;
    clpad_objects_unlock();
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

static cl_int on_get_info(cl_program handle, cl_program_info what, size_t size, void *value, size_t *needed) {
    cl_int error = clpad_next.clGetProgramInfo(handle, what, size, value, needed);
    bool of_binaries = what == CL_PROGRAM_BINARY_SIZES || what == CL_PROGRAM_BINARIES;
    clpad_program_record *program = !error && of_binaries && value ? clpad_program_find(handle) : NULL;
    if (!program) return error;
    size_t count;
    cl_device_id *devices = clpad_program_devices(handle, &count);
    bool whole = count && size >= count * sizeof(size_t);
    if (whole && what == CL_PROGRAM_BINARY_SIZES) remember_sizes(program, value, count);
    if (whole && what == CL_PROGRAM_BINARIES) remember_binaries(program, value, devices, count);
    free(devices);
    clpad_program_drop(program);
    return CL_SUCCESS;
}

static cl_int on_get_build_info(cl_program handle, cl_device_id device, cl_program_build_info what, size_t size,
                                void *value, size_t *needed) {
    cl_int error = clpad_next.clGetProgramBuildInfo(handle, device, what, size, value, needed);
    clpad_program_judge_late(handle);
    return error;
}

void clpad_hook_programs(cl_icd_dispatch *table) {
    table->clCreateProgramWithSource = on_create_with_source;
    table->clCreateProgramWithBinary = on_create_with_binary;
    table->clCreateProgramWithIL = on_create_with_il;
    table->clCreateProgramWithBuiltInKernels = on_create_with_built_ins;
    table->clRetainProgram = on_retain;
    table->clReleaseProgram = on_release;
    table->clBuildProgram = on_build;
    table->clCompileProgram = on_compile;
    table->clLinkProgram = on_link;
    table->clGetProgramInfo = on_get_info;
    table->clGetProgramBuildInfo = on_get_build_info;
}
