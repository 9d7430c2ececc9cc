/* Finds or makes the checked kernel of a launch, gets its plan from the front end, and keeps its twins. */
#include "layer/launch/checked_kernel.h"

#include "base/clock.h"
#include "base/json.h"
#include "checks/rehearsal/part.h"
#include "layer/host/portrait.h"
#include "layer/launch/orders.h"
#include "layer/state/names.h"
#include "layer/tell.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Checked kernels kept beyond one for each of the application's programs and kernels. */
enum { SPARE_KERNELS = 256 };

static void free_names(char **names) {
    for (char **name = names; name && *name; name++) free(*name);
    free(names);
}

static void forget_plan(clpad_checked_kernel *checked) {
    for (clpad_twin *twin = checked->twins, *next; twin; twin = next) {
        next = twin->next;
        clpad_twin_free(twin);
    }
    clpad_portrait_release(checked->portrait);
    checked->portrait = NULL;
    checked->twins = NULL;
    free_names(atomic_exchange(&checked->file_names, NULL));
    if (checked->plan) clpad_twin_plan_free(checked->plan);
    free(checked->refusal);
    for (size_t i = 0; i < CLPAD_CHECK_COUNT; i++) free(checked->memory[i]), checked->memory[i] = NULL;
    free(checked->boxes);
    free(checked->rehearsals);
    checked->boxes = NULL;
    checked->rehearsals = NULL;
    checked->plan = NULL;
    checked->refusal = NULL;
}

static void destroy(clpad_checked_kernel *checked) {
    forget_plan(checked);
    clpad_inquiry_end(&checked->inquiry);
    clpad_source_release(checked->source);
    free(checked->verdicts);
    clpad_catalog_close(&checked->catalog);
    pthread_mutex_destroy(&checked->mutex);
    free(checked->name);
    free(checked);
}

void clpad_checked_kernels_free(clpad_device_state *state) {
    for (clpad_checked_kernel *checked = state->kernel_list, *next; checked; checked = next) {
        next = checked->next;
        destroy(checked);
    }
    clpad_map_free(&state->kernels);
}

/* From a kernel object of its own, whose answers do not depend on the arguments that happen to be set. */
static void read_limits(clpad_checked_kernel *checked, const clpad_kernel_record *kernel) {
    cl_kernel fresh = clpad_next.clCreateKernel(kernel->program->handle, kernel->name, NULL);
    if (!fresh) return;
    cl_device_id device = checked->state->device;
    __auto_type query = clpad_next.clGetKernelWorkGroupInfo;
    query(fresh, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof checked->static_local, &checked->static_local, NULL);
    query(fresh, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof checked->largest_group, &checked->largest_group, NULL);
    query(fresh, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof checked->required, checked->required, NULL);
    if (checked->state->driver.facts.group_limit_is_soft) checked->largest_group = 0;
    checked->limit_is_nominal = checked->state->driver.true_group_limit &&
                                checked->largest_group == checked->state->driver.facts.nominal_group_limit;
    clpad_next.clReleaseKernel(fresh);
}

size_t clpad_checked_kernel_true_limit(clpad_checked_kernel *checked, const clpad_kernel_record *kernel) {
    if (!checked->knows_true_limit)
        checked->true_limit =
            checked->state->driver.true_group_limit(kernel->program->handle, checked->state->device, kernel->name);
    checked->knows_true_limit = true;
    return checked->true_limit;
}

void clpad_checked_kernel_settle_limit(clpad_checked_kernel *checked, const clpad_kernel_record *kernel,
                                       size_t group_size) {
    if (!checked->limit_is_nominal || group_size <= checked->largest_group) return;
    checked->largest_group = clpad_checked_kernel_true_limit(checked, kernel);
    checked->limit_is_nominal = false;
}

/* The twin is made from the files as they are now. If one has changed, it would be another program. */
static char *find_changed_file(const clpad_checked_kernel *checked) {
    char *folder = clpad_json_read_string(json_object_get(checked->source->record, "directory")), *reason = NULL;
    for (size_t i = 0; folder && !reason && i < checked->plan->file_count; i++) {
        const char *name = checked->plan->files[i].path;
        char *path = !name ? NULL : *name == '/' ? strdup(name) : clpad_format("%s/%s", folder, name);
        struct stat status;
        int64_t changed =
            path && !stat(path, &status) ? status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec : 0;
        if (changed > checked->source->built && changed <= clpad_now())
            reason = clpad_format("'%s' has changed since the program was built", name);
        free(path);
    }
    free(folder);
    return reason;
}

static void read_reply(clpad_checked_kernel *checked) {
    const json_t *reply = checked->inquiry.reply, *error = json_object_get(reply, "error");
    forget_plan(checked);
    checked->shareable = json_is_true(json_object_get(reply, "self_contained")) || json_object_get(reply, "broken");
    if (error)
        checked->refusal = clpad_json_read_string(error);
    else if (!reply || !(checked->plan = clpad_twin_plan_read(reply)))
        checked->refusal = strdup("the front end's reply is malformed");
    else if (checked->plan->refusal)
        checked->refusal = strdup(checked->plan->refusal);
    else if ((checked->refusal = find_changed_file(checked)))
        checked->fix = "if the application caches its kernels, clear that cache";
    const clpad_rehearsal_part *part = checked->plan ? checked->plan->parts[CLPAD_CHECK_rehearsal] : NULL;
    clpad_key key = {0};
    clpad_key_add_string(&key, part && part->text ? part->text : "");
    checked->text = json_array_size(json_object_get(reply, "assumed")) ? key.low | 1 : 0;
}

static void adopt_reply(clpad_checked_kernel *checked) {
    do read_reply(checked);
    while (checked->refusal && clpad_inquiry_revise(&checked->inquiry));
    if (checked->refusal || !checked->text) clpad_inquiry_end(&checked->inquiry);
}

static void prepare(clpad_checked_kernel *checked, const clpad_kernel_record *kernel) {
    checked->prepared = true;
    read_limits(checked, kernel);
    if (!checked->source->record) {
        checked->refusal = strdup(checked->source->gap);
        checked->fix = checked->source->fix;
        return;
    }
    if (checked->state->driver.facts.miscompiles_twins) {
        checked->refusal = strdup("this driver is known to miscompile checked kernels");
        checked->fix = "use a newer version of it; 'clpad devices --self-test' tries one";
        return;
    }
    clpad_count_delay(checked->name, false, 1);
    clpad_inquiry_begin(&checked->inquiry, checked->state, checked->source, checked->name);
    clpad_order_plans(&checked->inquiry, checked->source, kernel);
    adopt_reply(checked);
    clpad_count_delay(checked->name, false, -1);
    /* PoCL 5 and 6 count no static array. */
    clpad_text table = {0};
    if (!checked->static_local && checked->plan)
        checked->static_local = clpad_twin_lay_out(checked->plan, NULL, &table);
    clpad_text_free(&table);
}

/* Unlinks the least recently used checked kernel if there are too many. */
static clpad_checked_kernel *evict(clpad_device_state *state) {
    if (state->kernels.count <= SPARE_KERNELS + clpad_count_records(CLPAD_PROGRAM) + clpad_count_records(CLPAD_KERNEL))
        return NULL;
    clpad_checked_kernel **oldest = NULL;
    for (clpad_checked_kernel **link = &state->kernel_list; *link; link = &(*link)->next)
        if (!(*link)->users && (!oldest || (*link)->last_used < (*oldest)->last_used)) oldest = link;
    if (!oldest) return NULL;
    clpad_checked_kernel *victim = *oldest;
    *oldest = victim->next;
    clpad_map_remove(&state->kernels, clpad_key_of(victim->key));
    return victim;
}

static clpad_checked_kernel *create(clpad_device_state *state, uint64_t key, clpad_build_source *source,
                                    const char *name) {
    clpad_checked_kernel *checked = calloc(1, sizeof *checked);
    if (!checked) return NULL;
    pthread_mutex_init(&checked->mutex, NULL);
    checked->key = key;
    checked->state = state;
    checked->source = clpad_source_retain(source);
    checked->name = strdup(name);
    if (!checked->name || !clpad_map_put(&state->kernels, clpad_key_of(key), checked)) {
        destroy(checked);
        return NULL;
    }
    checked->next = state->kernel_list;
    state->kernel_list = checked;
    return checked;
}

static clpad_checked_kernel *acquire(clpad_device_state *state, uint64_t key, clpad_build_source *source,
                                     const clpad_kernel_record *kernel) {
    clpad_checked_kernel *victim = NULL;
    pthread_mutex_lock(&state->mutex);
    clpad_checked_kernel *checked = clpad_map_get(&state->kernels, clpad_key_of(key | 1));
    if (!checked) {
        victim = evict(state);
        checked = create(state, key | 1, source, kernel->name);
    }
    if (checked) {
        checked->users++;
        checked->last_used = ++state->clock;
    }
    pthread_mutex_unlock(&state->mutex);
    if (victim) destroy(victim);
    if (!checked) return NULL;
    pthread_mutex_lock(&checked->mutex);
    if (!checked->prepared) prepare(checked, kernel);
    return checked;
}

clpad_checked_kernel *clpad_checked_kernel_acquire(clpad_device_state *state, const clpad_kernel_record *kernel) {
    clpad_build_source *source = clpad_program_source(kernel->program, state->device);
    if (!source) return NULL;
    uint64_t key = clpad_digest(source->key.low, kernel->name, strlen(kernel->name));
    clpad_checked_kernel *checked = acquire(state, key, source, kernel);
    if (checked && checked->source != source && !checked->shareable) {
        clpad_checked_kernel_unlock(checked);
        clpad_checked_kernel_release(checked);
        checked = acquire(state, clpad_digest(key, &source->serial, sizeof source->serial), source, kernel);
    }
    clpad_source_release(source);
    return checked;
}

void clpad_checked_kernel_unlock(clpad_checked_kernel *checked) { pthread_mutex_unlock(&checked->mutex); }

void clpad_checked_kernel_retain(clpad_checked_kernel *checked) { checked->users++; }

void clpad_checked_kernel_release(clpad_checked_kernel *checked) { checked->users--; }

bool clpad_checked_kernel_build(clpad_checked_kernel *checked, clpad_twin *twin) {
    clpad_count_delay(checked->name, false, 1);
    clpad_twin_build(twin, checked->state, checked->source, checked->plan);
    clpad_count_delay(checked->name, false, -1);
    if (twin->kernel) clpad_inquiry_end(&checked->inquiry);
    if (twin->kernel) checked->source->confirmed = checked->text;
    if (twin->kernel || !clpad_inquiry_revise(&checked->inquiry)) return true;
    adopt_reply(checked);
    return false;
}

bool clpad_checked_kernel_is_confirmed(const clpad_checked_kernel *checked) {
    return !checked->text || checked->source->confirmed == checked->text;
}

const char *const *clpad_checked_kernel_file_names(clpad_checked_kernel *checked) {
    char **names = checked->file_names, **others = NULL;
    if (names || !checked->plan) return (const char *const *)names;
    names = calloc(checked->plan->file_count + 1, sizeof *names);
    for (size_t i = 0; names && i < checked->plan->file_count; i++) {
        if ((names[i] = clpad_source_name(checked->source, checked->plan->files[i]))) continue;
        free_names(names);
        return NULL;
    }
    if (atomic_compare_exchange_strong(&checked->file_names, &others, names)) return (const char *const *)names;
    free_names(names);
    return (const char *const *)others;
}

clpad_location clpad_checked_kernel_place(clpad_checked_kernel *checked, const clpad_object *object) {
    const char *const *names = clpad_checked_kernel_file_names(checked);
    if (!names) return (clpad_location){0};
    size_t file = object ? object->file : checked->plan->file;
    if (file >= checked->plan->file_count) return (clpad_location){0};
    return (clpad_location){names[file], object ? object->line : checked->plan->line};
}

const clpad_object *clpad_checked_kernel_argument(const clpad_checked_kernel *checked, size_t index) {
    return checked->plan && index < checked->plan->argument_count ? &checked->plan->objects[index] : NULL;
}
