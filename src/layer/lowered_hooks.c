/* The hooks of --dynamic-arrays, which lie above the checker's. They make a program with run-time-sized arrays look as
 * if the driver had built it, and pass every other program on as it is.
 *
 * Its binary is the compiled file, in a wrapper that no driver takes. A stand-in's own binary would, once cached by the
 * application, run empty kernels without clpad. */
#include "layer/lowered.h"

#include "base/json.h"
#include "layer/runner.h"

#include <stdlib.h>
#include <string.h>

#define BINARY_MARK "This program has run-time-sized arrays, and needs clpad run --dynamic-arrays.\n"

typedef void (*build_callback)(cl_program, void *);

typedef struct {
    cl_program program;
    cl_uint device_count;
    const cl_device_id *devices;
    const char *options;
    bool is_whole;
    cl_uint header_count;
    const cl_program *headers;
    const char **header_names;
} build_call;

static cl_device_id first_device(const build_call *call) {
    return call->devices && call->device_count ? call->devices[0] : clpad_program_first_device(call->program);
}

static clpad_lowered *lower_program(const clpad_program_record *program, const build_call *call) {
    clpad_lowered *previous = clpad_lowered_of(program->handle), *lowered = NULL;
    if (previous && previous->from_binary) {
        lowered = clpad_lowered_new(json_incref(previous->units));
        if (lowered) lowered->from_binary = true;
    } else if (program->has_text) {
        clpad_build_source *source =
            clpad_source_compiled(call->program, call->options, call->header_count, call->headers, call->header_names);
        cl_device_id device = first_device(call);
        if (source && device) lowered = clpad_lower(program->context, device, source);
        clpad_source_release(source);
    }
    clpad_lowered_release(previous);
    return lowered;
}

static cl_int build_stand_in(clpad_lowered *lowered, cl_context context, const build_call *call) {
    const json_t *unit = json_array_get(lowered->units, 0);
    char *text = clpad_json_read_string(json_object_get(unit, "source"));
    char *kept = clpad_json_read_string(json_object_get(unit, "options"));
    char *options = kept ? clpad_format("%s -DCLPAD_KERNEL=0", kept) : NULL;
    cl_int error = CL_OUT_OF_HOST_MEMORY;
    if (text && options)
        lowered->stand_in = clpad_checked.clCreateProgramWithSource(context, 1, (const char **)&text, NULL, &error);
    if (lowered->stand_in)
        error = call->is_whole ? clpad_checked.clBuildProgram(lowered->stand_in, call->device_count, call->devices,
                                                              options, NULL, NULL)
                               : clpad_checked.clCompileProgram(lowered->stand_in, call->device_count, call->devices,
                                                                options, 0, NULL, NULL, NULL, NULL);
    free(options);
    free(kept);
    free(text);
    return error;
}

static bool has_kernels(const clpad_program_record *program) {
    clpad_objects_lock();
    bool found = program->kernel_count;
    clpad_objects_unlock();
    return found;
}

/* False if the program is one for the driver. */
static bool build(const build_call *call, build_callback notify, void *user, cl_int *error) {
    clpad_program_record *program =
        !call->devices == !call->device_count && (notify || !user) ? clpad_program_find(call->program) : NULL;
    if (!program) return false;
    bool in_use = has_kernels(program);
    clpad_lowered *lowered = in_use ? NULL : lower_program(program, call);
    *error = CL_INVALID_OPERATION;
    if (lowered) {
        lowered->is_whole = call->is_whole;
        lowered->options = strdup(call->options ? call->options : "");
        *error = !lowered->log    ? build_stand_in(lowered, program->context->handle, call)
                 : call->is_whole ? CL_BUILD_PROGRAM_FAILURE
                                  : CL_COMPILE_PROGRAM_FAILURE;
    }
    if (!in_use) clpad_lowered_attach(call->program, lowered);
    clpad_program_drop(program);
    if (lowered && notify) notify(call->program, user);
    return lowered || in_use;
}

static cl_int on_build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                       build_callback notify, void *user) {
    cl_int error;
    if (build(&(build_call){program, count, devices, options, .is_whole = true}, notify, user, &error)) return error;
    return clpad_checked.clBuildProgram(program, count, devices, options, notify, user);
}

static cl_int on_compile(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                         cl_uint header_count, const cl_program *headers, const char **header_names,
                         build_callback notify, void *user) {
    cl_int error;
    build_call call = {program, count, devices, options, false, header_count, headers, header_names};
    if (build(&call, notify, user, &error)) return error;
    return clpad_checked.clCompileProgram(program, count, devices, options, header_count, headers, header_names, notify,
                                          user);
}

/* The program that answers for this one. */
static cl_program stand_in_for(const clpad_lowered *lowered, cl_program program) {
    return lowered && lowered->stand_in ? lowered->stand_in : program;
}

static cl_program on_link(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                          cl_uint input_count, const cl_program *inputs, build_callback notify, void *user,
                          cl_int *error) {
    cl_program *stand_ins = calloc(input_count + 1, sizeof *stand_ins), linked = NULL;
    clpad_lowered *whole = clpad_lowered_new(json_array());
    bool complete = stand_ins && whole;
    for (cl_uint i = 0; complete && inputs && i < input_count; i++) {
        clpad_lowered *part = clpad_lowered_of(inputs[i]);
        stand_ins[i] = stand_in_for(part, inputs[i]);
        complete = !part || !json_array_extend(whole->units, part->units);
        clpad_lowered_release(part);
    }
    if (!complete) {
        if (error) *error = CL_OUT_OF_HOST_MEMORY;
    } else if (!json_array_size(whole->units)) {
        linked =
            clpad_checked.clLinkProgram(context, count, devices, options, input_count, inputs, notify, user, error);
    } else {
        /* The callback may launch, so it comes last. */
        linked =
            clpad_checked.clLinkProgram(context, count, devices, options, input_count, stand_ins, NULL, NULL, error);
        clpad_lowered_attach(linked, whole);
        whole = NULL;
        if (linked && notify) notify(linked, user);
    }
    clpad_lowered_release(whole);
    free(stand_ins);
    return linked;
}

static json_t *read_binary(const unsigned char *binary, size_t size) {
    size_t mark = strlen(BINARY_MARK);
    if (!binary || size < mark || memcmp(binary, BINARY_MARK, mark) != 0) return NULL;
    return clpad_json_load((const char *)binary + mark, size - mark, JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK);
}

static cl_program on_create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                        const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                                        cl_int *error) {
    clpad_lowered *lowered = clpad_lowered_new(count && sizes && binaries ? read_binary(binaries[0], sizes[0]) : NULL);
    if (!lowered)
        return clpad_checked.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, error);
    lowered->from_binary = lowered->is_whole = true;
    cl_program program = clpad_checked.clCreateProgramWithSource(context, 1, &(const char *){"\n"}, NULL, error);
    clpad_lowered_attach(program, lowered);
    for (cl_uint i = 0; statuses && i < count; i++) statuses[i] = CL_SUCCESS;
    return program;
}

/* A program that was compiled and linked in steps has none. */
static cl_int answer_with_binaries(const clpad_lowered *lowered, cl_program program, cl_program_info what, size_t size,
                                   void *value, size_t *needed) {
    cl_uint count = 0;
    cl_int error = clpad_next.clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL);
    if (error || (value && size < count * sizeof(size_t))) return error ? error : CL_INVALID_VALUE;
    clpad_text binary = {0};
    if (lowered->is_whole && !lowered->log) {
        clpad_text_puts(&binary, BINARY_MARK);
        clpad_json_write(&binary, json_incref(lowered->units), JSON_COMPACT | JSON_SORT_KEYS);
    }
    for (cl_uint i = 0; value && !binary.failed && i < count; i++) {
        if (what == CL_PROGRAM_BINARY_SIZES)
            ((size_t *)value)[i] = binary.length;
        else if (((unsigned char **)value)[i] && binary.length)
            memcpy(((unsigned char **)value)[i], binary.data, binary.length);
    }
    if (needed) *needed = count * sizeof(size_t);
    error = binary.failed ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
    clpad_text_free(&binary);
    return error;
}

static cl_int on_program_info(cl_program program, cl_program_info what, size_t size, void *value, size_t *needed) {
    clpad_lowered *lowered = clpad_lowered_of(program);
    bool is_own = what == CL_PROGRAM_SOURCE || what == CL_PROGRAM_REFERENCE_COUNT;
    cl_int error = lowered && (what == CL_PROGRAM_BINARY_SIZES || what == CL_PROGRAM_BINARIES)
                       ? answer_with_binaries(lowered, program, what, size, value, needed)
                       : clpad_checked.clGetProgramInfo(is_own ? program : stand_in_for(lowered, program), what, size,
                                                        value, needed);
    clpad_lowered_release(lowered);
    return error;
}

static cl_int on_build_info(cl_program program, cl_device_id device, cl_program_build_info what, size_t size,
                            void *value, size_t *needed) {
    clpad_lowered *lowered = clpad_lowered_of(program);
    const char *text = !lowered                           ? NULL
                       : what == CL_PROGRAM_BUILD_OPTIONS ? lowered->options
                       : what == CL_PROGRAM_BUILD_LOG     ? lowered->log
                                                          : NULL;
    cl_int error;
    if (text)
        error = clpad_answer(text, strlen(text) + 1, size, value, needed);
    else if (lowered && lowered->log && what == CL_PROGRAM_BUILD_STATUS)
        error = clpad_answer(&(cl_build_status){CL_BUILD_ERROR}, sizeof(cl_build_status), size, value, needed);
    else
        error = clpad_checked.clGetProgramBuildInfo(stand_in_for(lowered, program), device, what, size, value, needed);
    clpad_lowered_release(lowered);
    return error;
}

/* A kernel that cannot be given its face is released, as it would run empty. */
static bool give_face(cl_kernel handle, cl_program program) {
    clpad_kernel_record *kernel = clpad_kernel_hold(handle);
    if (!kernel) return clpad_checked.clReleaseKernel(handle), false;
    clpad_kernel_set_face(kernel, program);
    clpad_kernel_drop(kernel);
    return true;
}

static cl_kernel finish_kernel(cl_kernel handle, cl_program face, cl_int *error) {
    if (!handle || !face || give_face(handle, face)) return handle;
    if (error) *error = CL_OUT_OF_HOST_MEMORY;
    return NULL;
}

static cl_kernel on_create_kernel(cl_program program, const char *name, cl_int *error) {
    clpad_lowered *lowered = clpad_lowered_of(program);
    cl_kernel handle = clpad_checked.clCreateKernel(stand_in_for(lowered, program), name, error);
    handle = finish_kernel(handle, lowered ? program : NULL, error);
    clpad_lowered_release(lowered);
    return handle;
}

static cl_int on_create_kernels(cl_program program, cl_uint room, cl_kernel *handles, cl_uint *result) {
    clpad_lowered *lowered = clpad_lowered_of(program);
    cl_uint count = 0;
    cl_int error = clpad_checked.clCreateKernelsInProgram(stand_in_for(lowered, program), room, handles, &count);
    if (!error && result) *result = count;
    for (cl_uint i = 0, made = lowered && handles && !error ? count : 0; i < made; i++)
        handles[i] = finish_kernel(handles[i], program, &error);
    clpad_lowered_release(lowered);
    return error;
}

static cl_program face_of(cl_kernel handle) {
    clpad_kernel_record *kernel = clpad_kernel_hold(handle);
    cl_program face = kernel && kernel->face ? kernel->face->handle : NULL;
    if (kernel) clpad_kernel_drop(kernel);
    return face;
}

static cl_kernel on_clone(cl_kernel handle, cl_int *error) {
    return finish_kernel(clpad_checked.clCloneKernel(handle, error), face_of(handle), error);
}

static cl_int on_kernel_info(cl_kernel handle, cl_kernel_info what, size_t size, void *value, size_t *needed) {
    cl_program face = what == CL_KERNEL_PROGRAM ? face_of(handle) : NULL;
    return face ? clpad_answer(&face, sizeof face, size, value, needed)
                : clpad_checked.clGetKernelInfo(handle, what, size, value, needed);
}

static bool launch(const clpad_launch *l, cl_int *error) {
    clpad_kernel_record *kernel = clpad_kernel_hold(l->handle);
    clpad_lowered *lowered = kernel && kernel->face ? clpad_lowered_of(kernel->face->handle) : NULL;
    bool handled = lowered && l->global && clpad_lowered_launch(lowered, kernel, l, error);
    clpad_lowered_release(lowered);
    if (kernel) clpad_kernel_drop(kernel);
    return handled;
}

static cl_int on_ndrange(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                         const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits,
                         cl_event *event) {
    cl_int error;
    if (launch(
            &(clpad_launch){queue, kernel, dimensions, offset, global, local, wait_count, waits, event, .task = false},
            &error))
        return error;
    return clpad_checked.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count, waits,
                                                event);
}

static cl_int on_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count, const cl_event *waits,
                      cl_event *event) {
    static const size_t one = 1;
    cl_int error;
    if (launch(&(clpad_launch){queue, kernel, 1, NULL, &one, &one, wait_count, waits, event, .task = true}, &error))
        return error;
    return clpad_checked.clEnqueueTask(queue, kernel, wait_count, waits, event);
}

void clpad_hook_dynamic_arrays(cl_icd_dispatch *table) {
    clpad_runners_start(table);
    table->clBuildProgram = on_build;
    table->clCompileProgram = on_compile;
    table->clLinkProgram = on_link;
    table->clCreateProgramWithBinary = on_create_with_binary;
    table->clGetProgramInfo = on_program_info;
    table->clGetProgramBuildInfo = on_build_info;
    table->clCreateKernel = on_create_kernel;
    table->clCreateKernelsInProgram = on_create_kernels;
    table->clCloneKernel = on_clone;
    table->clGetKernelInfo = on_kernel_info;
    table->clEnqueueNDRangeKernel = on_ndrange;
    table->clEnqueueTask = on_task;
}
