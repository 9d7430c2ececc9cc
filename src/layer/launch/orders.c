#include "layer/launch/orders.h"

#include "base/files.h"
#include "base/json.h"
#include "layer/settings.h"
#include "protocol/session.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Frees the order. */
static void leave(const char *kind, clpad_key key, clpad_text *order) {
    char name[CLPAD_KEY_NAME_SIZE];
    clpad_key_name(key, name);
    char *folder = clpad_format("%s/%s", clpad_settings.folder, kind),
         *path = folder ? clpad_format("%s/%s", folder, name) : NULL;
    if (path) mkdir(folder, 0700);
    if (path && !order->failed) clpad_write_file(path, order->data, order->length, 0600);
    clpad_text_free(order);
    free(path);
    free(folder);
}

void clpad_order_binary(clpad_key key, const char *source, const char *options) {
    clpad_text order = {0};
    clpad_text_append(&order, options, strlen(options) + 1);
    clpad_text_puts(&order, source);
    leave(CLPAD_SESSION_BINARY_ORDERS, key, &order);
}

typedef struct {
    uint64_t serial;
    json_t *fields;
} sibling;

typedef struct {
    const clpad_kernel_record *kernel;
    sibling *at;
    size_t count, capacity;
} siblings;

static bool add_sibling(const void *record, void *user) {
    const clpad_kernel_record *other = record;
    siblings *all = user;
    if (other->program == all->kernel->program && other->wanted && strcmp(other->name, all->kernel->name) != 0)
        all->at[all->count++] = (sibling){other->tracked.serial, clpad_inquiry_kernel_fields(other->name)};
    return all->count == all->capacity;
}

static int by_age(const void *left, const void *right) {
    const sibling *a = left, *b = right;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* Kernels tend to be launched in the order in which they were made. */
static json_t *list_siblings(const clpad_kernel_record *kernel) {
    siblings all = {kernel, .capacity = clpad_count_records(CLPAD_KERNEL)};
    if (all.capacity < 2 || !(all.at = calloc(all.capacity, sizeof *all.at))) return NULL;
    clpad_visit_records(CLPAD_KERNEL, add_sibling, &all);
    qsort(all.at, all.count, sizeof *all.at, by_age);
    json_t *list = json_array();
    for (size_t i = 0; i < all.count; i++) json_array_append_new(list, all.at[i].fields);
    free(all.at);
    return list;
}

void clpad_order_plans(const clpad_inquiry *inquiry, clpad_build_source *source, const clpad_kernel_record *kernel) {
    if (inquiry->was_cached || !json_object_get(inquiry->reply, "kernel") ||
        atomic_exchange(&source->has_ordered_plans, true))
        return;
    json_t *others = list_siblings(kernel);
    if (json_array_size(others)) {
        clpad_text order = {0};
        clpad_json_write(&order, json_pack("{sOsO}", "request", inquiry->request, "others", others), JSON_COMPACT);
        leave(CLPAD_SESSION_PLAN_ORDERS, source->key, &order);
    }
    json_decref(others);
}
