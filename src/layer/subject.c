/* Finds or makes the subject of a launch, gets its plan from the front end, and keeps its twins. */
#include "layer/subject.h"

#include "base/clock.h"
#include "base/json.h"
#include "layer/names.h"
#include "layer/settings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Subjects kept beyond one for each of the application's programs and kernels. */
enum { SPARE_SUBJECTS = 256 };

static void free_names(char **names) {
    for (char **name = names; name && *name; name++) free(*name);
    free(names);
}

static void forget_plan(clpad_subject *subject) {
    for (clpad_twin *twin = subject->twins, *next; twin; twin = next) {
        next = twin->next;
        clpad_twin_free(twin);
    }
    subject->twins = NULL;
    subject->twin_count = 0;
    free_names(atomic_exchange(&subject->file_names, NULL));
    if (subject->plan) clpad_twin_plan_free(subject->plan);
    free(subject->refusal);
    subject->plan = NULL;
    subject->refusal = NULL;
}

static void destroy(clpad_subject *subject) {
    forget_plan(subject);
    clpad_inquiry_end(&subject->inquiry);
    clpad_source_release(subject->source);
    pthread_mutex_destroy(&subject->mutex);
    free(subject->name);
    free(subject);
}

void clpad_subjects_free(clpad_station *station) {
    for (clpad_subject *subject = station->subject_list, *next; subject; subject = next) {
        next = subject->next;
        destroy(subject);
    }
    clpad_map_free(&station->subjects);
}

/* From a kernel object of its own, whose answers do not depend on the arguments that happen to be set. */
static void read_limits(clpad_subject *subject, const clpad_kernel_record *kernel) {
    cl_kernel fresh = clpad_next.clCreateKernel(kernel->program->handle, kernel->name, NULL);
    if (!fresh) return;
    cl_device_id device = subject->station->device;
    __auto_type query = clpad_next.clGetKernelWorkGroupInfo;
    query(fresh, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof subject->static_local, &subject->static_local, NULL);
    query(fresh, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof subject->largest_group, &subject->largest_group, NULL);
    query(fresh, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof subject->required, subject->required, NULL);
    subject->limit_is_nominal = subject->station->driver.true_group_limit &&
                                subject->largest_group == subject->station->driver.facts.nominal_group_limit;
    clpad_next.clReleaseKernel(fresh);
}

void clpad_subject_settle_limit(clpad_subject *subject, const clpad_kernel_record *kernel, size_t group_size) {
    if (!subject->limit_is_nominal || group_size <= subject->largest_group) return;
    subject->largest_group =
        subject->station->driver.true_group_limit(kernel->program->handle, subject->station->device, kernel->name);
    subject->limit_is_nominal = false;
}

/* The twin is made from the files as they are now. If one has changed, it would be another program. */
static char *find_changed_file(const clpad_subject *subject) {
    char *folder = clpad_json_read_string(json_object_get(subject->source->record, "directory")), *reason = NULL;
    for (size_t i = 0; folder && !reason && i < subject->plan->file_count; i++) {
        const char *name = subject->plan->files[i].path;
        char *path = !name ? NULL : *name == '/' ? strdup(name) : clpad_format("%s/%s", folder, name);
        struct stat status;
        int64_t changed =
            path && !stat(path, &status) ? status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec : 0;
        if (changed > subject->source->built && changed <= clpad_now())
            reason = clpad_format("'%s' has changed since the program was built", name);
        free(path);
    }
    free(folder);
    return reason;
}

static void read_reply(clpad_subject *subject) {
    const json_t *reply = subject->inquiry.reply, *error = json_object_get(reply, "error");
    forget_plan(subject);
    subject->shareable = json_is_true(json_object_get(reply, "self_contained")) || json_object_get(reply, "broken");
    if (error)
        subject->refusal = clpad_json_read_string(error);
    else if (!reply || !(subject->plan = clpad_twin_plan_read(reply)))
        subject->refusal = strdup("the front end's reply is malformed");
    else if (subject->plan->refusal)
        subject->refusal = strdup(subject->plan->refusal);
    else if ((subject->refusal = find_changed_file(subject)))
        subject->fix = "if the application caches its kernels, clear that cache";
}

static void adopt_reply(clpad_subject *subject) {
    do read_reply(subject);
    while (subject->refusal && clpad_inquiry_revise(&subject->inquiry));
    if (subject->refusal) clpad_inquiry_end(&subject->inquiry);
}

static void prepare(clpad_subject *subject, const clpad_kernel_record *kernel) {
    subject->prepared = true;
    read_limits(subject, kernel);
    if (!subject->source->record) {
        subject->refusal = strdup(subject->source->gap);
        subject->fix = subject->source->fix;
        return;
    }
    clpad_count_delay(subject->name, false, 1);
    clpad_inquiry_begin(&subject->inquiry, subject->station, subject->source, subject->name);
    adopt_reply(subject);
    clpad_count_delay(subject->name, false, -1);
    /* PoCL 5 counts no static array. */
    clpad_text table = {0};
    if (!subject->static_local && subject->plan)
        subject->static_local = clpad_twin_lay_out(subject->plan, NULL, &table);
    clpad_text_free(&table);
}

/* Unlinks the least recently used subject if there are too many. */
static clpad_subject *evict(clpad_station *station) {
    if (station->subjects.count <= SPARE_SUBJECTS + clpad_live_objects) return NULL;
    clpad_subject **oldest = NULL;
    for (clpad_subject **link = &station->subject_list; *link; link = &(*link)->next)
        if (!(*link)->users && (!oldest || (*link)->last_used < (*oldest)->last_used)) oldest = link;
    if (!oldest) return NULL;
    clpad_subject *victim = *oldest;
    *oldest = victim->next;
    clpad_map_remove(&station->subjects, clpad_key_of(victim->key));
    return victim;
}

static clpad_subject *create(clpad_station *station, uint64_t key, clpad_build_source *source, const char *name) {
    clpad_subject *subject = calloc(1, sizeof *subject);
    if (!subject) return NULL;
    pthread_mutex_init(&subject->mutex, NULL);
    subject->key = key;
    subject->station = station;
    subject->source = clpad_source_retain(source);
    subject->name = strdup(name);
    if (!subject->name || !clpad_map_put(&station->subjects, clpad_key_of(key), subject)) {
        destroy(subject);
        return NULL;
    }
    subject->next = station->subject_list;
    station->subject_list = subject;
    return subject;
}

static clpad_subject *acquire(clpad_station *station, clpad_key key, clpad_build_source *source,
                              const clpad_kernel_record *kernel) {
    clpad_subject *victim = NULL;
    pthread_mutex_lock(&station->mutex);
    clpad_subject *subject = clpad_map_get(&station->subjects, clpad_key_of(key.low | 1));
    if (!subject) {
        victim = evict(station);
        subject = create(station, key.low | 1, source, kernel->name);
    }
    if (subject) {
        subject->users++;
        subject->last_used = ++station->clock;
    }
    pthread_mutex_unlock(&station->mutex);
    if (victim) destroy(victim);
    if (!subject) return NULL;
    pthread_mutex_lock(&subject->mutex);
    if (!subject->prepared) prepare(subject, kernel);
    return subject;
}

clpad_subject *clpad_subject_acquire(clpad_station *station, const clpad_kernel_record *kernel) {
    clpad_build_source *source = clpad_program_source(kernel->program, station->device);
    if (!source) return NULL;
    clpad_key key = source->key;
    clpad_key_add_string(&key, kernel->name);
    clpad_subject *subject = acquire(station, key, source, kernel);
    if (subject && subject->source != source && !subject->shareable) {
        clpad_subject_unlock(subject);
        clpad_subject_release(subject);
        clpad_key_add(&key, &source->serial, sizeof source->serial);
        subject = acquire(station, key, source, kernel);
    }
    clpad_source_release(source);
    return subject;
}

void clpad_subject_unlock(clpad_subject *subject) { pthread_mutex_unlock(&subject->mutex); }

void clpad_subject_retain(clpad_subject *subject) {
    pthread_mutex_lock(&subject->station->mutex);
    subject->users++;
    pthread_mutex_unlock(&subject->station->mutex);
}

void clpad_subject_release(clpad_subject *subject) {
    pthread_mutex_t *mutex = &subject->station->mutex;
    pthread_mutex_lock(mutex);
    subject->users--;
    pthread_mutex_unlock(mutex);
}

clpad_twin *clpad_subject_twin(clpad_subject *subject, const char *variant, const char *room, bool *revised) {
    for (clpad_twin *twin = subject->twins; twin; twin = twin->next)
        if (!strcmp(twin->room, room) && !strcmp(twin->variant, variant)) return twin;
    clpad_count_delay(subject->name, false, 1);
    clpad_twin *twin = clpad_twin_build(subject->station, subject->source, subject->plan, variant, room);
    clpad_count_delay(subject->name, false, -1);
    if (!twin) return NULL;
    twin->next = subject->twins;
    subject->twins = twin;
    subject->twin_count++;
    if (twin->kernel) clpad_inquiry_end(&subject->inquiry);
    *revised = !twin->kernel && clpad_inquiry_revise(&subject->inquiry);
    if (!*revised) return twin;
    adopt_reply(subject);
    return NULL;
}

const char *const *clpad_subject_file_names(clpad_subject *subject) {
    char **names = subject->file_names, **others = NULL;
    if (names || !subject->plan) return (const char *const *)names;
    names = calloc(subject->plan->file_count + 1, sizeof *names);
    for (size_t i = 0; names && i < subject->plan->file_count; i++) {
        if ((names[i] = clpad_source_name(subject->source, subject->plan->files[i]))) continue;
        free_names(names);
        return NULL;
    }
    if (atomic_compare_exchange_strong(&subject->file_names, &others, names)) return (const char *const *)names;
    free_names(names);
    return (const char *const *)others;
}

clpad_location clpad_subject_place(clpad_subject *subject, const clpad_object *object) {
    const char *const *names = clpad_subject_file_names(subject);
    if (!names) return (clpad_location){0};
    size_t file = object ? object->file : subject->plan->file;
    if (file >= subject->plan->file_count) return (clpad_location){0};
    return (clpad_location){names[file], object ? object->line : subject->plan->line};
}

const clpad_object *clpad_subject_argument(const clpad_subject *subject, size_t index) {
    return subject->plan && index < subject->plan->argument_count ? &subject->plan->objects[index] : NULL;
}
