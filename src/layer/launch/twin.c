/* Builds a plan's units with the device's own compiler. */
#include "layer/launch/twin.h"

#include "base/json.h"
#include "layer/launch/twin_cache.h"
#include "protocol/device_code.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fail(clpad_twin *twin, cl_program program, cl_device_id device, cl_int error) {
    char *log = program ? clpad_program_log(program, device) : NULL;
    const char *line = log ? strcasestr(log, "error") : NULL;
    /* What follows the last "N: " of the first error; the place before it is in a file that nobody has. */
    const char *end = line ? line + strcspn(line, "\r\n") : NULL;
    for (const char *at = line; at && at + 2 < end; at++)
        if (*at >= '0' && *at <= '9' && at[1] == ':' && at[2] == ' ') line = at + 3;
    if (!line) end = (line = clpad_opencl_error_name(error)) + strlen(clpad_opencl_error_name(error));
    twin->failure = clpad_format("the driver did not build its checked form (%.*s)", (int)(end - line), line);
    free(log);
    return false;
}

static bool compile(clpad_twin *twin, const clpad_device_state *state, clpad_twin_unit unit, bool whole,
                    cl_program *program) {
    char *source = clpad_with_device_code(unit.source);
    char *options = source ? clpad_twin_options(unit, twin->variant, twin->room) : NULL;
    cl_int error = options ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    if (options && !(whole && (*program = clpad_twin_cache_load(state, source, options)))) {
        *program = clpad_next.clCreateProgramWithSource(state->context, 1, (const char **)&source, NULL, &error);
        if (*program)
            error = whole
                        ? clpad_next.clBuildProgram(*program, 1, &state->device, options, NULL, NULL)
                        : clpad_next.clCompileProgram(*program, 1, &state->device, options, 0, NULL, NULL, NULL, NULL);
        if (!error && whole) clpad_twin_cache_note(state, source, options, *program);
    }
    free(options);
    free(source);
    return !error || fail(twin, *program, state->device, error);
}

static bool compile_and_link(clpad_twin *twin, const clpad_device_state *state, const clpad_build_source *source,
                             const clpad_twin_plan *plan) {
    cl_program *parts = calloc(plan->unit_count + 1, sizeof *parts);
    char *options = clpad_json_read_string(json_object_get(source->record, "link_options"));
    bool good = parts && options;
    for (size_t i = 0; good && i < plan->unit_count; i++) good = compile(twin, state, plan->units[i], false, &parts[i]);
    if (good) {
        cl_int error;
        twin->program = clpad_next.clLinkProgram(state->context, 1, &state->device, *options ? options : NULL,
                                                 (cl_uint)plan->unit_count, parts, NULL, NULL, &error);
        good = !error || fail(twin, twin->program, state->device, error);
    }
    for (cl_program *part = parts; part && *part; part++) clpad_next.clReleaseProgram(*part);
    free(options);
    free(parts);
    return good;
}

/* By name, because asking for a kernel that is not there can reach the application's error callback. */
static bool is_stale(cl_program program) {
    char *names = clpad_program_kernel_names(program), *rest = names;
    bool stale = !names;
    for (const char *name; !stale && (name = strsep(&rest, ";"));) stale = clpad_starts_with(name, "clpad_stale");
    free(names);
    return stale;
}

clpad_twin *clpad_twin_make(const char *variant, const char *room, clpad_twin_traits traits) {
    clpad_twin *twin = calloc(1, sizeof *twin);
    if (!twin) return NULL;
    snprintf(twin->variant, sizeof twin->variant, "%s", variant);
    snprintf(twin->room, sizeof twin->room, "%s", room);
    twin->traits = traits;
    return twin;
}

void clpad_twin_build(clpad_twin *twin, const clpad_device_state *state, const clpad_build_source *source,
                      const clpad_twin_plan *plan) {
    twin->is_built = true;
    if (!(plan->unit_count == 1 ? compile(twin, state, plan->units[0], true, &twin->program)
                                : compile_and_link(twin, state, source, plan)))
        return;
    if (is_stale(twin->program)) {
        twin->failure = strdup("its source depends on a macro of the device's that could not be learnt");
        return;
    }
    cl_int error;
    twin->kernel = clpad_next.clCreateKernel(twin->program, plan->kernel, &error);
    if (!twin->kernel) {
        fail(twin, NULL, NULL, error);
        return;
    }
    clpad_next.clGetKernelWorkGroupInfo(twin->kernel, state->device, CL_KERNEL_LOCAL_MEM_SIZE,
                                        sizeof twin->static_local, &twin->static_local, NULL);
}

void clpad_twin_free(clpad_twin *twin) {
    if (twin->kernel) clpad_next.clReleaseKernel(twin->kernel);
    if (twin->program) clpad_next.clReleaseProgram(twin->program);
    free(twin->failure);
    free(twin);
}
