#include "layer/state/kernel.h"

#include "cl/probe.h"
#include "layer/settings.h"
#include "layer/state/observer.h"
#include "layer/state/svm.h"

#include <stdlib.h>
#include <string.h>

static void count_with_face(clpad_program_record *face, int change) {
    clpad_records_lock();
    face->kernel_count += (unsigned)change;
    clpad_records_unlock();
}

static void drop_face(clpad_program_record *face) {
    cl_program handle = face->handle;
    count_with_face(face, -1);
    clpad_drop(face);
    clpad_next.clReleaseProgram(handle);
}

static void destroy(void *record) {
    clpad_kernel_record *kernel = record;
    for (cl_uint i = 0; i < kernel->argument_count; i++) free(kernel->arguments[i].bytes);
    for (clpad_exec_info *info = kernel->exec_infos, *next; info; info = next) {
        next = info->next;
        free(info);
    }
    clpad_drop(kernel->program);
    if (kernel->face) drop_face(kernel->face);
    pthread_mutex_destroy(&kernel->mutex);
    free(kernel->name);
    free(kernel);
}

static char *query_name(cl_kernel handle) {
    size_t size = 0;
    char *name =
        clpad_next.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size) ? NULL : calloc(size + 1, 1);
    if (!name || !clpad_next.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, size, name, NULL)) return name;
    free(name);
    return NULL;
}

static clpad_kernel_record *make(cl_kernel handle, cl_program program, cl_program face) {
    cl_uint count;
    if (clpad_next.clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL)) return NULL;
    clpad_kernel_record *kernel = calloc(1, sizeof *kernel + count * sizeof *kernel->arguments);
    if (!kernel) return NULL;
    pthread_mutex_init(&kernel->mutex, NULL);
    kernel->tracked = (clpad_tracked){.kind = CLPAD_KERNEL, .handle = handle, .destroy = destroy};
    kernel->handle = handle;
    kernel->argument_count = count;
    kernel->name = query_name(handle);
    kernel->program = clpad_program_hold(program);
    if (!kernel->name || !kernel->program) return destroy(kernel), NULL;
    kernel->probe = clpad_starts_with(kernel->name, CLPAD_PROBE_PREFIX);
    kernel->wanted = !kernel->probe && clpad_kernel_is_wanted(kernel->name);
    kernel->drops_faults = clpad_kernel_drops_faults(kernel->name);
    if (face && (kernel->face = clpad_find(CLPAD_PROGRAM, face))) {
        clpad_next.clRetainProgram(face);
        count_with_face(kernel->face, 1);
    }
    return kernel;
}

bool clpad_kernel_track(cl_kernel handle, cl_program program, cl_program face) {
    clpad_kernel_record *kernel = make(handle, program, face);
    return kernel && clpad_own(clpad_track(&kernel->tracked));
}

static void store_argument(clpad_kernel_record *kernel, cl_uint index, clpad_argument_record value) {
    if (index >= kernel->argument_count) return;
    clpad_argument_record *argument = &kernel->arguments[index];
    if (value.bytes && value.size > argument->capacity) {
        free(argument->bytes);
        argument->bytes = malloc(value.size);
        argument->capacity = argument->bytes ? value.size : 0;
        kernel->forgotten |= !argument->bytes;
    }
    if (value.bytes && argument->bytes) memcpy(argument->bytes, value.bytes, value.size);
    argument->form = value.form;
    argument->setter = value.setter;
    argument->size = value.size;
    argument->referent = value.referent;
}

static void store_exec_info(clpad_kernel_record *kernel, cl_kernel_exec_info name, size_t size, const void *value) {
    clpad_exec_info **link = &kernel->exec_infos;
    while (*link && (*link)->name != name) link = &(*link)->next;
    clpad_exec_info *info = malloc(sizeof *info + size);
    kernel->forgotten |= !info;
    if (!info) return;
    *info = (clpad_exec_info){.next = *link ? (*link)->next : NULL, .name = name, .size = value ? size : 0};
    if (value) memcpy(info->value, value, size);
    free(*link);
    *link = info;
}

bool clpad_kernel_track_clone(cl_kernel handle, clpad_kernel_record *original) {
    clpad_kernel_record *clone =
        make(handle, original->program->handle, original->face ? original->face->handle : NULL);
    if (!clone) return false;
    pthread_mutex_lock(&original->mutex);
    clone->forgotten = original->forgotten;
    for (cl_uint i = 0; i < original->argument_count; i++) {
        clpad_argument_record value = original->arguments[i];
        if (value.form != CLPAD_BYTES && value.form != CLPAD_SVM) value.bytes = NULL;
        store_argument(clone, i, value);
    }
    for (const clpad_exec_info *info = original->exec_infos; info; info = info->next)
        store_exec_info(clone, info->name, info->size, info->value);
    pthread_mutex_unlock(&original->mutex);
    return clpad_own(clpad_track(&clone->tracked));
}

void *clpad_argument_pointer(const clpad_argument_record *argument) {
    void *pointer = NULL;
    if ((argument->form == CLPAD_BYTES || argument->form == CLPAD_SVM) && argument->size == sizeof pointer &&
        argument->bytes)
        memcpy(&pointer, argument->bytes, sizeof pointer);
    return pointer;
}

static struct clpad_referent find_referent(const clpad_kernel_record *kernel, const clpad_argument_record *value) {
    void *pointer = clpad_argument_pointer(value);
    clpad_allocation_record found = {0};
    if (pointer && value->form == CLPAD_SVM)
        clpad_svm_record(kernel->program->context->handle, pointer, &found);
    else if (pointer && !clpad_copy_record(CLPAD_MEMORY, pointer, &found.tracked, sizeof found.tracked))
        clpad_copy_record(CLPAD_SAMPLER, pointer, &found.tracked, sizeof found.tracked);
    return (struct clpad_referent){found.tracked.kind, found.tracked.handle, found.tracked.serial};
}

bool clpad_referent_is_gone(const struct clpad_referent *then) {
    clpad_tracked now;
    return then->handle &&
           (!clpad_copy_record(then->kind, then->handle, &now, sizeof now) || now.serial != then->serial);
}

cl_int clpad_kernel_set_argument(cl_kernel handle, cl_uint index, clpad_argument_record value, cl_int error) {
    clpad_kernel_record *kernel = clpad_find(CLPAD_KERNEL, handle);
    if (!kernel) return error;
    if (!error) {
        value.referent = find_referent(kernel, &value);
        pthread_mutex_lock(&kernel->mutex);
        store_argument(kernel, index, value);
        pthread_mutex_unlock(&kernel->mutex);
    }
    FOR_OBSERVERS(observer, argument_set) observer->argument_set(kernel, index, &value, error);
    clpad_drop(kernel);
    return error;
}

void clpad_kernel_set_exec_info(cl_kernel handle, cl_kernel_exec_info name, size_t size, const void *value) {
    clpad_kernel_record *kernel = clpad_find(CLPAD_KERNEL, handle);
    if (!kernel) return;
    pthread_mutex_lock(&kernel->mutex);
    store_exec_info(kernel, name, size, value);
    pthread_mutex_unlock(&kernel->mutex);
    clpad_drop(kernel);
}

size_t clpad_kernel_ranges(clpad_kernel_record *kernel, clpad_range *ranges) {
    size_t count = 0;
    pthread_mutex_lock(&kernel->mutex);
    for (const clpad_argument_record *a = kernel->arguments; a < kernel->arguments + kernel->argument_count; a++) {
        void *pointer = clpad_argument_pointer(a);
        clpad_tracked memory;
        if (!pointer || (a->form == CLPAD_BYTES && !clpad_copy_record(CLPAD_MEMORY, pointer, &memory, sizeof memory)))
            continue;
        ranges[count++] = (clpad_range){.use = CLPAD_READS | CLPAD_WRITES | CLPAD_AT_MOST,
                                        .memory = a->form == CLPAD_BYTES ? pointer : NULL,
                                        .address = a->form == CLPAD_SVM ? pointer : NULL};
    }
    pthread_mutex_unlock(&kernel->mutex);
    return count;
}
