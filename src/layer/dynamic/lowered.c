/* Gets a program's compiled form from the front end, and launches its kernels. The library's kernels belong to the
 * program and are given every argument at each launch, since some hosts make a new cl_kernel for each call. */
#include "layer/dynamic/lowered.h"

#include "base/json.h"
#include "layer/dynamic/runner.h"
#include "layer/launch/hidden.h"
#include "layer/launch/refusals.h"
#include "layer/settings.h"
#include "layer/state/names.h"
#include "layer/state/queue.h"
#include "layer/tell.h"
#include "library/plan/manifest.h"

#include <stdlib.h>
#include <string.h>

typedef struct clpad_lowered_kernel {
    struct clpad_lowered_kernel *next;
    cl_device_id device;
    const json_t *unit; /* NULL if the kernel was not rewritten */
    clpad_runner *runner;
    char name[];
} lowered_kernel;

clpad_lowered *clpad_lowered_new(json_t *units) {
    clpad_lowered *lowered = units ? calloc(1, sizeof *lowered) : NULL;
    if (!lowered) return json_decref(units), NULL;
    lowered->references = 1;
    lowered->units = units;
    pthread_mutex_init(&lowered->mutex, NULL);
    return lowered;
}

void clpad_lowered_release(clpad_lowered *lowered) {
    if (!lowered || --lowered->references) return;
    for (lowered_kernel *k = lowered->kernels, *next; k; k = next) {
        next = k->next;
        clpad_runner_release(k->runner);
        free(k);
    }
    if (lowered->stand_in) clpad_hooks.clReleaseProgram(lowered->stand_in);
    json_decref(lowered->units);
    pthread_mutex_destroy(&lowered->mutex);
    free(lowered->options);
    free(lowered->log);
    free(lowered);
}

clpad_lowered *clpad_lowered_of(cl_program handle) {
    clpad_program_record *program = clpad_find(CLPAD_PROGRAM, handle);
    if (!program) return NULL;
    clpad_records_lock();
    clpad_lowered *lowered = program->lowered;
    if (lowered) lowered->references++;
    clpad_records_unlock();
    clpad_drop(program);
    return lowered;
}

void clpad_lowered_attach(cl_program handle, clpad_lowered *lowered) {
    clpad_program_record *program = clpad_find(CLPAD_PROGRAM, handle);
    clpad_records_lock();
    clpad_lowered *unwanted = program ? program->lowered : lowered;
    if (program) program->lowered = lowered, program->stand_in = lowered ? lowered->stand_in : NULL;
    clpad_records_unlock();
    clpad_lowered_release(unwanted);
    clpad_drop(program);
}

/* The text and each header, by paths that hold in any folder. */
static json_t *name_texts(const clpad_build_source *source) {
    const json_t *headers = json_object_get(json_array_get(json_object_get(source->record, "units"), 0), "headers");
    json_t *names = json_array();
    for (int header = -1; header < (int)json_array_size(headers); header++) {
        char *name = clpad_source_name(source, (clpad_origin){.header = header});
        char *path = name && *name != '/' ? clpad_format("%s/%s", clpad_settings.directory, name) : NULL;
        json_array_append_new(names, clpad_json_string(path ? path : name ? name : ""));
        free(path);
        free(name);
    }
    return names;
}

static json_t *ask(clpad_device_state *state, const clpad_build_source *source, json_t *names) {
    clpad_inquiry inquiry;
    clpad_inquiry_begin_with(&inquiry, state, source,
                             json_pack("{sssbs[]so*}", "action", "lower", "stand_ins", 1, "checks", "names", names));
    while (clpad_inquiry_revise(&inquiry)) continue;
    json_t *reply = json_incref(inquiry.reply);
    clpad_inquiry_end(&inquiry);
    return reply;
}

static void report_error(const clpad_build_source *source, const json_t *reply, const json_t *error, clpad_text *log) {
    size_t index = (size_t)json_integer_value(json_object_get(error, "file"));
    const json_t *file = json_array_get(json_object_get(reply, "files"), index),
                 *header = json_object_get(file, "header");
    char *path = clpad_json_read_string(json_object_get(file, "path"));
    char *name = clpad_source_name(source, (clpad_origin){.path = path && *path ? path : NULL,
                                                          .header = header ? (int)json_integer_value(header) : -1});
    char *message = clpad_json_read_string(error ? json_object_get(error, "message") : json_object_get(reply, "error"));
    unsigned line = (unsigned)json_integer_value(json_object_get(error, "line"));
    clpad_tell_failure(
        &(clpad_finding){.kind = "build-error", .place = {name, line}, .message = message, .site = message});
    clpad_text_printf(log, "%s:%u: error: %s\n", name ? name : "", line, message ? message : "");
    free(message);
    free(name);
    free(path);
}

static char *report_errors(const clpad_build_source *source, const json_t *reply) {
    const json_t *errors = json_object_get(reply, "diagnostics");
    clpad_text log = {0};
    for (size_t i = 0; !i || i < json_array_size(errors); i++)
        report_error(source, reply, json_array_get(errors, i), &log);
    return clpad_text_take(&log);
}

clpad_lowered *clpad_lower(clpad_context_record *context, cl_device_id device, const clpad_build_source *source) {
    clpad_device_state *state = clpad_hidden_enter(context, device);
    if (!state) return NULL;
    /* Naming a source may search the disk and save a copy, which other programs are spared. */
    json_t *reply = ask(state, source, NULL);
    bool has_sizes = json_integer_value(json_object_get(reply, "sizes"));
    if (has_sizes) {
        json_decref(reply);
        reply = ask(state, source, name_texts(source));
    }
    clpad_hidden_leave(state);
    json_t *text = json_object_get(reply, "source"), *options = json_object_get(reply, "options");
    clpad_lowered *lowered =
        !has_sizes ? NULL
                   : clpad_lowered_new(text ? json_pack("[{sOsO}]", "source", text, "options", options) : json_array());
    if (lowered && !text && !(lowered->log = report_errors(source, reply))) {
        clpad_lowered_release(lowered);
        lowered = NULL;
    }
    json_decref(reply);
    return lowered;
}

static cl_int find_unit(const clpad_lowered *lowered, lowered_kernel *k) {
    clpad_manifest_status status = CLPAD_MANIFEST_NO_KERNEL;
    for (size_t i = 0; i < json_array_size(lowered->units) && status == CLPAD_MANIFEST_NO_KERNEL; i++) {
        const json_t *unit = json_array_get(lowered->units, i);
        char *text = clpad_json_read_string(json_object_get(unit, "source"));
        clpad_arena arena = {0};
        clpad_text trouble = {0};
        clpad_manifest manifest;
        status = text ? clpad_manifest_read(text, k->name, &arena, &manifest, &trouble) : CLPAD_MANIFEST_NO_MEMORY;
        /* The library will say what is wrong with a bad one. */
        if (status == CLPAD_MANIFEST_BAD || (status == CLPAD_MANIFEST_READ && manifest.version)) k->unit = unit;
        clpad_text_free(&trouble);
        clpad_arena_free(&arena);
        free(text);
    }
    return status == CLPAD_MANIFEST_NO_MEMORY ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
}

/* NULL if memory runs out. */
static lowered_kernel *find_kernel(clpad_lowered *lowered, const char *name, cl_device_id device) {
    lowered_kernel *k = lowered->kernels;
    while (k && (k->device != device || strcmp(k->name, name) != 0)) k = k->next;
    if (k || !(k = calloc(1, sizeof *k + strlen(name) + 1))) return k;
    memcpy(k->name, name, strlen(name));
    if (find_unit(lowered, k)) return free(k), NULL;
    k->device = device;
    k->next = lowered->kernels;
    return lowered->kernels = k;
}

/* The checker warns of a launch beyond the local memory that the device reports, even if the driver takes it. */
static size_t local_limit(const clpad_kernel_record *kernel, cl_device_id device) {
    uint64_t reported = clpad_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE), asked = clpad_settings.local_mem_size;
    return asked && asked < reported ? asked : kernel->wanted || asked ? reported : 0;
}

static cl_int run(lowered_kernel *k, const clpad_kernel_record *kernel, const clpad_command *l,
                  clpad_failure *failure) {
    cl_int error = kernel->forgotten ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
    if (!error && !k->runner) {
        char *text = clpad_json_read_string(json_object_get(k->unit, "source"));
        char *options = clpad_json_read_string(json_object_get(k->unit, "options"));
        error = !text || !options ? CL_OUT_OF_HOST_MEMORY
                                  : clpad_runner_create(kernel->program->context->handle, k->device, text, options,
                                                        k->name, local_limit(kernel, k->device), &k->runner, failure);
        free(text);
        free(options);
    }
    for (cl_uint i = 0; i < kernel->argument_count && !error; i++) {
        const clpad_argument_record *a = &kernel->arguments[i];
        if (a->form == CLPAD_FOREIGN) {
            *failure = (clpad_failure){.message = "an argument was set by an extension, which clpad cannot pass on",
                                       .kernel = k->name};
            return CL_INVALID_KERNEL_ARGS;
        }
        error = clpad_runner_set(k->runner, i, a->size, a->form == CLPAD_NO_BYTES ? NULL : a->bytes,
                                 a->form == CLPAD_SVM, failure);
    }
    return error ? error
                 : clpad_runner_enqueue(k->runner, l->queue, l->ndrange->dimensions, l->ndrange->offset,
                                        l->ndrange->global, l->ndrange->local, l->wait_count, l->waits, l->event,
                                        failure);
}

static void report_failure(const clpad_kernel_record *kernel, const clpad_failure *failure) {
    clpad_build_source *source = failure->file ? clpad_program_source(kernel->program, NULL) : NULL;
    char *file = source && source->record ? clpad_source_name(source, (clpad_origin){.path = failure->file}) : NULL;
    const char *rest = failure->message + strcspn(failure->message, "\n");
    char *message = strndup(failure->message, (size_t)(rest - failure->message));
    clpad_tell_failure(&(clpad_finding){.kind = "bad-launch",
                                        .kernel = failure->kernel,
                                        .place = {file, file ? failure->line : 0},
                                        .message = message,
                                        .detail = *rest ? rest + 1 : NULL});
    clpad_count_launch(CLPAD_RECORD_REFUSED, failure->kernel);
    free(message);
    free(file);
    clpad_source_release(source);
}

bool clpad_lowered_launch(clpad_lowered *lowered, clpad_command *l) {
    clpad_kernel_record *kernel = l->ndrange->kernel;
    cl_context context;
    cl_device_id device;
    if ((l->error = clpad_queue_locate(l->queue, &context, &device, NULL))) return true;
    if ((l->error = clpad_refuse_other_device(kernel, device))) return true;
    pthread_mutex_lock(&kernel->mutex);
    pthread_mutex_lock(&lowered->mutex);
    lowered_kernel *k = find_kernel(lowered, kernel->name, device);
    bool handled = !k || k->unit;
    for (cl_uint i = 0; i < kernel->argument_count; i++) handled &= kernel->arguments[i].form != CLPAD_UNSET;
    clpad_failure failure = {0};
    if (handled) l->error = k ? run(k, kernel, l, &failure) : CL_OUT_OF_HOST_MEMORY;
    if (failure.message) report_failure(kernel, &failure);
    pthread_mutex_unlock(&lowered->mutex);
    pthread_mutex_unlock(&kernel->mutex);
    return handled;
}
