/* Programs: making, building, linking and asking about them. */
#include "layer/hooks/groups.h"

#include "layer/state/program.h"

#include <stdlib.h>

typedef void (*build_callback)(cl_program, void *);

static clpad_program_record *own(cl_program handle) { return handle ? clpad_own(clpad_program_hold(handle)) : NULL; }

/* Takes `source` over. */
static cl_program track(cl_program handle, clpad_build_source *source) {
    clpad_program_record *program = own(handle);
    if (program) clpad_program_add_builds(program, 0, NULL, source);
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
    cl_program handle = NULL;
    FOR_OBSERVERS(observer, load) {
        if (!count || !sizes || !binaries || !observer->load(context, binaries[0], sizes[0], &handle, error)) continue;
        for (cl_uint i = 0; statuses && i < count; i++) statuses[i] = CL_SUCCESS;
        return handle;
    }
    handle = clpad_next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, error);
    clpad_program_record *program = own(handle);
    for (cl_uint i = 0; program && binaries && sizes && i < count; i++) {
        clpad_build_source *source = clpad_source_of_binary(binaries[i], binaries[i] ? sizes[i] : 0);
        clpad_program_add_builds(program, 1, devices + i, source);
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

COUNTING_HOOKS(Program, cl_program, CLPAD_PROGRAM, clpad_program_hold(handle))

static cl_int on_judge_and_release(cl_program handle) {
    clpad_program_judge_late(handle);
    return on_release(handle);
}

static bool is_failed_build(cl_int error) {
    return error == CL_BUILD_PROGRAM_FAILURE || error == CL_COMPILE_PROGRAM_FAILURE ||
           error == CL_LINK_PROGRAM_FAILURE || error == CL_INVALID_BUILD_OPTIONS ||
           error == CL_INVALID_COMPILER_OPTIONS || error == CL_INVALID_LINKER_OPTIONS;
}

static void tell_built(clpad_program_record *program) { FOR_OBSERVERS(observer, built) observer->built(program); }

static cl_int give_to_driver(cl_program handle, const clpad_build_call *c) {
    if (c->is_whole)
        return clpad_next.clBuildProgram(handle, c->device_count, c->devices, c->options, c->notify, c->user);
    return clpad_next.clCompileProgram(handle, c->device_count, c->devices, c->options, c->header_count, c->headers,
                                       c->header_names, c->notify, c->user);
}

/* The source is put in place before the driver is called, since its callback may already launch. */
static cl_int build_recorded(const clpad_build_call *c) {
    clpad_program_record *program = c->program;
    clpad_build_source *source = NULL;
    if (program->has_text) {
        source = clpad_source_compiled(program->handle, c->options, c->header_count, c->headers, c->header_names);
        clpad_program_add_builds(program, c->device_count, c->devices, source);
    }
    /* The callback may release the application's last reference. */
    bool held = program->has_text && c->notify && !clpad_next.clRetainProgram(program->handle);
    cl_int error = give_to_driver(program->handle, c);
    if (program->has_text && (is_failed_build(error) || (!error && held))) clpad_program_judge(program, error);
    if (source) clpad_program_settle(program, source, !error);
    clpad_source_release(source);
    if (!error && c->is_whole && (held || !c->notify)) tell_built(program);
    cl_program handle = program->handle;
    clpad_drop(program);
    if (held) clpad_next.clReleaseProgram(handle);
    return error;
}

static cl_int build(cl_program handle, clpad_build_call call) {
    if (!(call.program = clpad_find(CLPAD_PROGRAM, handle))) return give_to_driver(handle, &call);
    cl_int error;
    FOR_OBSERVERS(observer, build) {
        if (!observer->build(&call, &error)) continue;
        clpad_drop(call.program);
        if (call.notify && error != CL_INVALID_OPERATION) call.notify(handle, call.user);
        return error;
    }
    return build_recorded(&call);
}

static cl_int on_build(cl_program handle, cl_uint count, const cl_device_id *devices, const char *options,
                       build_callback notify, void *user) {
    return build(handle, (clpad_build_call){NULL, count, devices, options, true, 0, NULL, NULL, notify, user});
}

static cl_int on_compile(cl_program handle, cl_uint count, const cl_device_id *devices, const char *options,
                         cl_uint header_count, const cl_program *headers, const char **header_names,
                         build_callback notify, void *user) {
    return build(handle, (clpad_build_call){NULL, count, devices, options, false, header_count, headers, header_names,
                                            notify, user});
}

static clpad_build_source *link_sources(cl_uint count, const cl_program *inputs, cl_device_id device,
                                        const char *options) {
    clpad_build_source **parts = calloc(count + 1, sizeof *parts);
    if (!parts) return NULL;
    for (cl_uint i = 0; inputs && i < count; i++) {
        clpad_program_record *input = clpad_find(CLPAD_PROGRAM, inputs[i]);
        if (!input) continue;
        parts[i] = clpad_program_source(input, device);
        clpad_drop(input);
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
        clpad_program_add_builds(program, 1, devices + i, source);
        clpad_source_release(source);
        if (!source) break;
    }
    free(devices);
}

static cl_program link_recorded(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                                cl_uint input_count, const cl_program *inputs, build_callback notify, void *user,
                                cl_int *error) {
    cl_program handle =
        clpad_next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, user, error);
    clpad_program_record *program = own(handle);
    if (program) track_link(program, input_count, inputs, options);
    if (program && (is_failed_build(*error) || (!*error && notify))) clpad_program_judge(program, *error);
    if (program && !*error) tell_built(program);
    clpad_build_source *source =
        !handle && is_failed_build(*error) ? link_sources(input_count, inputs, NULL, options) : NULL;
    FOR_OBSERVERS(observer, build_failed)
    if (source && source->record) observer->build_failed(NULL, NULL, source, *error);
    clpad_source_release(source);
    return handle;
}

/* Links the stand-ins. The callback may launch, so it waits until the observers have made a face of the result. */
static cl_program link_faces(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                             cl_uint input_count, const cl_program *inputs, cl_int *error) {
    cl_program *actual = calloc(input_count, sizeof *actual), handle = NULL;
    for (cl_uint i = 0; actual && i < input_count; i++) clpad_program_is_face(inputs[i], &actual[i]);
    if (actual) handle = link_recorded(context, count, devices, options, input_count, actual, NULL, NULL, error);
    bool complete = actual;
    free(actual);
    FOR_OBSERVERS(observer, linked) complete &= !handle || observer->linked(handle, input_count, inputs);
    if (complete) return handle;
    if (handle) on_release(handle);
    *error = CL_OUT_OF_HOST_MEMORY;
    return NULL;
}

static cl_program on_link(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                          cl_uint input_count, const cl_program *inputs, build_callback notify, void *user,
                          cl_int *result) {
    cl_int error = CL_SUCCESS;
    bool has_face = false;
    for (cl_uint i = 0; inputs && i < input_count; i++)
        has_face |= clpad_program_is_face(inputs[i], &(cl_program){NULL});
    cl_program handle =
        has_face ? link_faces(context, count, devices, options, input_count, inputs, &error)
                 : link_recorded(context, count, devices, options, input_count, inputs, notify, user, &error);
    if (result) *result = error;
    if (has_face && handle && notify) notify(handle, user);
    return handle;
}

static bool is_answered(const clpad_program_query *query, cl_int *error) {
    FOR_OBSERVERS(observer, answer)
    if (observer->answer(query, error)) return true;
    return false;
}

static cl_int on_get_info(cl_program handle, cl_program_info what, size_t size, void *value, size_t *needed) {
    cl_int error;
    if (is_answered(&(clpad_program_query){handle, false, NULL, what, size, value, needed}, &error)) return error;
    error = clpad_next.clGetProgramInfo(handle, what, size, value, needed);
    bool of_binaries = what == CL_PROGRAM_BINARY_SIZES || what == CL_PROGRAM_BINARIES;
    clpad_program_record *program = !error && of_binaries && value ? clpad_find(CLPAD_PROGRAM, handle) : NULL;
    if (program) clpad_program_note_binaries(program, what, value, size);
    clpad_drop(program);
    return error;
}

static cl_int on_get_build_info(cl_program handle, cl_device_id device, cl_program_build_info what, size_t size,
                                void *value, size_t *needed) {
    cl_int error;
    if (is_answered(&(clpad_program_query){handle, true, device, what, size, value, needed}, &error)) return error;
    error = clpad_next.clGetProgramBuildInfo(handle, device, what, size, value, needed);
    clpad_program_judge_late(handle);
    return error;
}

void clpad_hook_programs(void) {
    HOOK(clCreateProgramWithSource, on_create_with_source);
    HOOK(clCreateProgramWithBinary, on_create_with_binary);
    HOOK(clCreateProgramWithIL, on_create_with_il);
    HOOK(clCreateProgramWithBuiltInKernels, on_create_with_built_ins);
    HOOK(clRetainProgram, on_retain);
    HOOK(clReleaseProgram, on_judge_and_release);
    HOOK(clBuildProgram, on_build);
    HOOK(clCompileProgram, on_compile);
    HOOK(clLinkProgram, on_link);
    HOOK(clGetProgramInfo, on_get_info);
    HOOK(clGetProgramBuildInfo, on_get_build_info);
}
