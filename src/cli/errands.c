#include "cli/errands.h"

#include "checks/twin.h"
#include "cl/binaries.h"
#include "cli/target.h"
#include "protocol/device_code.h"

#include <stdlib.h>
#include <string.h>

static bool make_plans(const clpad_frontend *frontend, const json_t *order) {
    json_t *request = json_object_get(order, "request");
    const json_t *others = json_object_get(order, "others");
    for (size_t i = 0; i < json_array_size(others); i++) {
        if (json_object_update(request, json_array_get(others, i))) return false;
        clpad_frontend_ask_ahead(frontend, request);
    }
    return true;
}

/* NULL if this process does not see that device, or may not use it. */
static cl_context open_device(const json_t *order, cl_device_id *device) {
    static cl_context contexts[CLPAD_MOST_DEVICES];
    const char *wanted = json_string_value(json_object_get(order, "device"));
    cl_device_id devices[CLPAD_MOST_DEVICES];
    size_t count = wanted ? clpad_list_devices(devices) : 0;
    for (size_t i = 0; i < count; i++) {
        char name[CLPAD_KEY_NAME_SIZE];
        clpad_name_device(devices[i], name);
        if (strcmp(name, wanted) != 0) continue;
        if (!contexts[i]) contexts[i] = clCreateContext(NULL, 1, &devices[i], NULL, NULL, NULL);
        *device = devices[i];
        return contexts[i];
    }
    return NULL;
}

/* Frees both texts, which may be NULL. */
static bool build(const json_t *order, char *source, char *options, bool keeps_binary) {
    cl_device_id device = NULL;
    cl_context context = source && options ? open_device(order, &device) : NULL;
    cl_program program = context ? clCreateProgramWithSource(context, 1, (const char **)&source, NULL, NULL) : NULL;
    bool is_built = program && !clBuildProgram(program, 1, &device, options, NULL, NULL);
    if (is_built && keeps_binary) clpad_binary_keep(clpad_binary_key(device, source, options), program);
    if (program) clReleaseProgram(program);
    free(source);
    free(options);
    return is_built;
}

static uint64_t number_in(const json_t *order, const char *name) {
    return (uint64_t)json_integer_value(json_object_get(order, name));
}

static bool build_stand_in(const clpad_frontend *frontend, const json_t *order) {
    json_t *reply = clpad_frontend_ask(frontend, json_object_get(order, "request"));
    clpad_twin_plan *plan = reply && !json_object_get(reply, "error") ? clpad_twin_plan_read(reply) : NULL;
    clpad_binding binding;
    bool is_built = plan &&
                    clpad_twin_bind_stand_in(plan, (unsigned)number_in(order, "spares"), number_in(order, "local_size"),
                                             number_in(order, "static_limit"), &binding) &&
                    build(order, clpad_with_device_code(plan->units[0].source),
                          clpad_twin_options(plan->units[0], binding.variant, ""), false);
    clpad_twin_plan_free(plan);
    json_decref(reply);
    return is_built;
}

bool clpad_run_errand(const clpad_frontend *frontend, clpad_order_kind kind, const json_t *order) {
    if (kind == CLPAD_ORDER_PLANS) return make_plans(frontend, order);
    if (json_object_get(order, "request")) return build_stand_in(frontend, order);
    return build(order, clpad_json_read_string(json_object_get(order, "source")),
                 clpad_json_read_string(json_object_get(order, "options")), kind == CLPAD_ORDER_BINARY);
}
