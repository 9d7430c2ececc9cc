/* Makes a program with run-time-sized arrays look as if the driver had built it, and leaves every other alone.
 *
 * Its binary is the compiled file, in a wrapper that no driver takes. A stand-in's own binary would, once cached by the
 * application, run empty kernels without clpad. */
#include "layer/dynamic/observer.h"

#include "base/json.h"
#include "layer/dynamic/lowered.h"

#include <stdlib.h>
#include <string.h>

#define BINARY_MARK "This program has run-time-sized arrays, and needs clpad run --dynamic-arrays.\n"

static cl_device_id first_device(const clpad_build_call *call) {
    return call->devices && call->device_count ? call->devices[0] : clpad_program_first_device(call->program->handle);
}

static clpad_lowered *lower_program(const clpad_program_record *program, const clpad_build_call *call) {
    clpad_lowered *previous = clpad_lowered_of(program->handle), *lowered = NULL;
    if (previous && previous->from_binary) {
        lowered = clpad_lowered_new(json_incref(previous->units));
        if (lowered) lowered->from_binary = true;
    } else if (program->has_text) {
        clpad_build_source *source = clpad_source_compiled(call->program->handle, call->options, call->header_count,
                                                           call->headers, call->header_names);
        cl_device_id device = first_device(call);
        if (source && device) lowered = clpad_lower(program->context, device, source);
        clpad_source_release(source);
    }
    clpad_lowered_release(previous);
    return lowered;
}

static cl_int build_stand_in(clpad_lowered *lowered, cl_context context, const clpad_build_call *call) {
    const json_t *unit = json_array_get(lowered->units, 0);
    char *text = clpad_json_read_string(json_object_get(unit, "source"));
    char *kept = clpad_json_read_string(json_object_get(unit, "options"));
    char *options = kept ? clpad_format("%s -DCLPAD_KERNEL=0", kept) : NULL;
    cl_int error = CL_OUT_OF_HOST_MEMORY;
    clpad_caller.is_guest = true;
    if (text && options) lowered->stand_in = clCreateProgramWithSource(context, 1, (const char **)&text, NULL, &error);
    clpad_caller.is_guest = false;
    if (lowered->stand_in)
        error = call->is_whole ? clpad_hooks.clBuildProgram(lowered->stand_in, call->device_count, call->devices,
                                                            options, NULL, NULL)
                               : clpad_hooks.clCompileProgram(lowered->stand_in, call->device_count, call->devices,
                                                              options, 0, NULL, NULL, NULL, NULL);
    free(options);
    free(kept);
    free(text);
    return error;
}

static bool has_kernels(const clpad_program_record *program) {
    clpad_records_lock();
    bool found = program->kernel_count;
    clpad_records_unlock();
    return found;
}

static bool build(const clpad_build_call *call, cl_int *error) {
    const clpad_program_record *program = call->program;
    if (program->is_guests || !call->devices != !call->device_count || (call->user && !call->notify)) return false;
    *error = CL_INVALID_OPERATION;
    if (has_kernels(program)) return true;
    clpad_lowered *lowered = lower_program(program, call);
    if (lowered) {
        lowered->is_whole = call->is_whole;
        lowered->options = strdup(call->options ? call->options : "");
        *error = !lowered->log    ? build_stand_in(lowered, program->context->handle, call)
                 : call->is_whole ? CL_BUILD_PROGRAM_FAILURE
                                  : CL_COMPILE_PROGRAM_FAILURE;
    }
    clpad_lowered_attach(program->handle, lowered);
    return lowered;
}

static bool linked(cl_program program, cl_uint count, const cl_program *inputs) {
    clpad_lowered *whole = clpad_lowered_new(json_array());
    bool complete = whole;
    for (cl_uint i = 0; complete && i < count; i++) {
        clpad_lowered *part = clpad_lowered_of(inputs[i]);
        complete = !part || !json_array_extend(whole->units, part->units);
        clpad_lowered_release(part);
    }
    clpad_lowered_attach(program, whole);
    return complete;
}

static json_t *read_binary(const unsigned char *binary, size_t size) {
    size_t mark = strlen(BINARY_MARK);
    if (!binary || size < mark || memcmp(binary, BINARY_MARK, mark) != 0) return NULL;
    return clpad_json_load((const char *)binary + mark, size - mark, JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK);
}

static bool load(cl_context context, const unsigned char *binary, size_t size, cl_program *program, cl_int *error) {
    clpad_lowered *lowered = clpad_lowered_new(read_binary(binary, size));
    if (!lowered) return false;
    lowered->from_binary = lowered->is_whole = true;
    *program = clpad_hooks.clCreateProgramWithSource(context, 1, &(const char *){"\n"}, NULL, error);
    clpad_lowered_attach(*program, lowered);
    return true;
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

static bool answer_of_program(const clpad_lowered *lowered, const clpad_program_query *q, cl_int *error) {
    if (q->what == CL_PROGRAM_BINARY_SIZES || q->what == CL_PROGRAM_BINARIES)
        *error = answer_with_binaries(lowered, q->program, q->what, q->size, q->value, q->needed);
    else if (lowered->stand_in && q->what != CL_PROGRAM_SOURCE && q->what != CL_PROGRAM_REFERENCE_COUNT)
        *error = clpad_hooks.clGetProgramInfo(lowered->stand_in, q->what, q->size, q->value, q->needed);
    else
        return false;
    return true;
}

static bool answer_of_build(const clpad_lowered *lowered, const clpad_program_query *q, cl_int *error) {
    const char *text = q->what == CL_PROGRAM_BUILD_OPTIONS ? lowered->options
                       : q->what == CL_PROGRAM_BUILD_LOG   ? lowered->log
                                                           : NULL;
    if (text)
        *error = clpad_answer(text, strlen(text) + 1, q->size, q->value, q->needed);
    else if (lowered->log && q->what == CL_PROGRAM_BUILD_STATUS)
        *error =
            clpad_answer(&(cl_build_status){CL_BUILD_ERROR}, sizeof(cl_build_status), q->size, q->value, q->needed);
    else if (lowered->stand_in)
        *error = clpad_hooks.clGetProgramBuildInfo(lowered->stand_in, q->device, q->what, q->size, q->value, q->needed);
    else
        return false;
    return true;
}

static bool answer(const clpad_program_query *query, cl_int *error) {
    clpad_lowered *lowered = clpad_lowered_of(query->program);
    bool answered = lowered && (query->is_of_build ? answer_of_build : answer_of_program)(lowered, query, error);
    clpad_lowered_release(lowered);
    return answered;
}

static bool before(clpad_command *command) {
    const clpad_kernel_record *kernel = command->ndrange ? command->ndrange->kernel : NULL;
    clpad_lowered *lowered = kernel && kernel->face ? clpad_lowered_of(kernel->face->handle) : NULL;
    bool is_done = lowered && command->ndrange->global && clpad_lowered_launch(lowered, command);
    clpad_lowered_release(lowered);
    return is_done;
}

static void released(clpad_tracked *record) {
    if (record->kind == CLPAD_PROGRAM) clpad_lowered_release(((clpad_program_record *)record)->lowered);
}

const clpad_observer clpad_dynamic_arrays = {
    .released = released, .before = before, .build = build, .load = load, .answer = answer, .linked = linked};
