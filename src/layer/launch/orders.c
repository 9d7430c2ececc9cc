#include "layer/launch/orders.h"

#include "base/clock.h"
#include "base/json.h"
#include "cl/binaries.h"
#include "layer/settings.h"
#include "protocol/device_code.h"
#include "protocol/orders.h"

#include <stdlib.h>
#include <string.h>

static atomic_bool are_dismissed;

/* Takes over the order, which may be NULL. */
static bool leave(clpad_order_kind kind, clpad_key key, json_t *order) {
    return clpad_order_leave(clpad_settings.folder, kind, key, clpad_now(), order);
}

static json_t *describe_build(const clpad_device_state *state, const char *source, const char *options) {
    char device[CLPAD_KEY_NAME_SIZE];
    clpad_name_device(state->device, device);
    return json_pack("{sssoso}", "device", device, "source", clpad_json_string(source), "options",
                     clpad_json_string(options));
}

void clpad_order_binary(const clpad_device_state *state, clpad_key key, const char *source, const char *options) {
    leave(CLPAD_ORDER_BINARY, key, describe_build(state, source, options));
}

bool clpad_has_builders(const clpad_device_state *state) {
    return state->driver.facts.builders && !clpad_settings.is_replay && !are_dismissed;
}

static bool leave_build(const clpad_device_state *state, clpad_key key, int64_t rank, json_t *order) {
    clpad_seats_offer(clpad_settings.folder, state->driver.facts.builders);
    return clpad_order_leave(clpad_settings.folder, CLPAD_ORDER_BUILD, key, rank, order);
}

bool clpad_order_twin(const clpad_device_state *state, const clpad_twin_plan *plan, const char *variant,
                      const char *room, clpad_key *key) {
    if (plan->unit_count != 1) return false;
    char *source = clpad_with_device_code(plan->units[0].source),
         *options = clpad_twin_options(plan->units[0], variant, room);
    if (source && options) *key = clpad_binary_key(state->device, source, options);
    bool is_left = source && options && leave_build(state, *key, clpad_now(), describe_build(state, source, options));
    free(source);
    free(options);
    return is_left;
}

unsigned clpad_stand_in_spares(void) {
    return CLPAD_SPARE_STAMPS | (clpad_settings.checks_buffers ? CLPAD_SPARE_MAPS : 0) |
           (clpad_settings.checks_host ? CLPAD_SPARE_WATCH : 0);
}

void clpad_order_stand_in(clpad_device_state *state, const clpad_build_source *source, const char *kernel,
                          clpad_key key, int64_t rank) {
    char device[CLPAD_KEY_NAME_SIZE];
    clpad_name_device(state->device, device);
    bool has_room = clpad_kernel_drops_faults(kernel);
    leave_build(state, key, rank,
                json_pack("{sssosisIsI}", "device", device, "request", clpad_inquiry_request(state, source, kernel),
                          "spares", (int)clpad_stand_in_spares(), "local_size",
                          (json_int_t)(has_room ? state->local_size : 0), "static_limit",
                          (json_int_t)(has_room ? state->driver.facts.likely_static_limit : 0)));
}

bool clpad_dismiss_builders(void) {
    return !atomic_exchange(&are_dismissed, true) && clpad_seats_withdraw(clpad_settings.folder);
}

static bool is_sibling(const void *record, const void *user) {
    const clpad_kernel_record *other = record, *kernel = user;
    return other->program == kernel->program && other->wanted && strcmp(other->name, kernel->name) != 0;
}

/* Kernels tend to be launched in the order in which they were made. */
static json_t *list_siblings(const clpad_kernel_record *kernel) {
    clpad_tracked *all = clpad_list_records(CLPAD_KERNEL, is_sibling, kernel);
    json_t *list = json_array();
    for (size_t i = 0; all && all[i].serial; i++) {
        clpad_kernel_record *other = clpad_find(CLPAD_KERNEL, all[i].handle);
        if (other) json_array_append_new(list, clpad_inquiry_kernel_fields(other->name));
        clpad_drop(other);
    }
    free(all);
    return list;
}

void clpad_order_plans(const clpad_inquiry *inquiry, clpad_build_source *source, const clpad_kernel_record *kernel) {
    if (inquiry->was_cached || !json_object_get(inquiry->reply, "kernel") ||
        atomic_exchange(&source->has_ordered_plans, true))
        return;
    json_t *others = list_siblings(kernel);
    if (json_array_size(others))
        leave(CLPAD_ORDER_PLANS, source->key, json_pack("{sOsO}", "request", inquiry->request, "others", others));
    json_decref(others);
}
