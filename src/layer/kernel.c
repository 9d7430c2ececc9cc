/* Follows the application's kernels and keeps a copy of their arguments, to give to the twin at each launch. */
#include "layer/objects.h"

#include "cl/probe.h"
#include "layer/faults.h"
#include "layer/settings.h"

#include <stdlib.h>
#include <string.h>

static clpad_map kernels;

clpad_kernel_record *clpad_kernel_hold(cl_kernel handle) {
    clpad_objects_lock();
    clpad_kernel_record *kernel = clpad_map_get(&kernels, clpad_key_of((uintptr_t)handle));
    if (kernel) kernel->references++;
    clpad_objects_unlock();
    return kernel;
}

void clpad_kernel_set_face(clpad_kernel_record *kernel, cl_program face) {
    clpad_next.clRetainProgram(face);
    kernel->face = clpad_program_find(face);
    clpad_objects_lock();
    kernel->face->kernel_count++;
    clpad_objects_unlock();
}

static void drop_face(clpad_program_record *face) {
    cl_program handle = face->handle;
    clpad_objects_lock();
    face->kernel_count--;
    clpad_objects_unlock();
    clpad_program_drop(face);
    clpad_next.clReleaseProgram(handle);
}

static void destroy(clpad_kernel_record *kernel) {
    for (cl_uint i = 0; i < kernel->argument_count; i++) free(kernel->arguments[i].bytes);
    for (clpad_exec_info *info = kernel->exec_infos, *next; info; info = next) {
        next = info->next;
        free(info);
    }
    if (kernel->program) clpad_program_drop(kernel->program);
    if (kernel->face) drop_face(kernel->face);
    pthread_mutex_destroy(&kernel->mutex);
    free(kernel->name);
    free(kernel);
    clpad_live_objects--;
}

void clpad_kernel_drop(clpad_kernel_record *kernel) {
    clpad_objects_lock();
    bool last = !--kernel->references;
    if (last) clpad_map_remove(&kernels, clpad_key_of((uintptr_t)kernel->handle));
    clpad_objects_unlock();
    if (last) destroy(kernel);
}

static char *query_name(cl_kernel handle) {
    size_t size = 0;
    char *name =
        clpad_next.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size) ? NULL : calloc(size + 1, 1);
    if (!name || !clpad_next.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, size, name, NULL)) return name;
    free(name);
    return NULL;
}

/* A kernel that gets no record runs unchecked. */
static clpad_kernel_record *track(cl_kernel handle, cl_program program) {
    cl_uint count;
    if (!handle || clpad_next.clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL)) return NULL;
    clpad_kernel_record *kernel = calloc(1, sizeof *kernel + count * sizeof *kernel->arguments);
    if (!kernel) return NULL;
    clpad_live_objects++;
    pthread_mutex_init(&kernel->mutex, NULL);
    kernel->handle = handle;
    kernel->references = 1;
    kernel->argument_count = count;
    kernel->name = query_name(handle);
    kernel->program = clpad_program_hold(program);
    bool listed = kernel->name && kernel->program;
    if (listed) {
        kernel->probe = clpad_starts_with(kernel->name, CLPAD_PROBE_PREFIX);
        kernel->wanted = !kernel->probe && clpad_kernel_is_wanted(kernel->name);
        kernel->drops_faults = clpad_kernel_drops_faults(kernel->name);
        clpad_objects_lock();
        listed = clpad_map_put(&kernels, clpad_key_of((uintptr_t)handle), kernel);
        clpad_objects_unlock();
    }
    if (!listed) destroy(kernel);
    return listed ? kernel : NULL;
}

static cl_kernel on_create(cl_program program, const char *name, cl_int *error) {
    cl_kernel handle = clpad_next.clCreateKernel(program, name, error);
    if (!handle) clpad_program_judge_late(program);
    track(handle, program);
    return handle;
}

static cl_int on_create_all(cl_program program, cl_uint room, cl_kernel *handles, cl_uint *result) {
    cl_uint count = 0;
    cl_int error = clpad_next.clCreateKernelsInProgram(program, room, handles, result ? result : &count);
    if (error) clpad_program_judge_late(program);
    if (!error && result) count = *result;
    for (cl_uint i = 0; !error && handles && i < count && i < room; i++) track(handles[i], program);
    return error;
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
    argument->size = value.size;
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

static cl_kernel on_clone(cl_kernel handle, cl_int *error) {
    cl_kernel copy = clpad_next.clCloneKernel(handle, error);
    clpad_kernel_record *original = copy ? clpad_kernel_hold(handle) : NULL;
    if (!original) return copy;
    clpad_kernel_record *clone = track(copy, original->program->handle);
    pthread_mutex_lock(&original->mutex);
    if (clone) {
        clone->forgotten = original->forgotten;
        for (cl_uint i = 0; i < original->argument_count; i++) {
            clpad_argument_record value = original->arguments[i];
            if (value.form != CLPAD_BYTES && value.form != CLPAD_SVM) value.bytes = NULL;
            store_argument(clone, i, value);
        }
        for (const clpad_exec_info *info = original->exec_infos; info; info = info->next)
            store_exec_info(clone, info->name, info->size, info->value);
    }
    pthread_mutex_unlock(&original->mutex);
    clpad_kernel_drop(original);
    return copy;
}

static cl_int on_retain(cl_kernel handle) {
    cl_int error = clpad_next.clRetainKernel(handle);
    if (!error) clpad_kernel_hold(handle);
    return error;
}

static cl_int on_release(cl_kernel handle) {
    clpad_objects_lock();
    clpad_kernel_record *kernel = clpad_map_get(&kernels, clpad_key_of((uintptr_t)handle));
    clpad_objects_unlock();
    if (kernel) clpad_kernel_drop(kernel);
    return clpad_next.clReleaseKernel(handle);
}

static cl_int note_argument(cl_kernel handle, cl_uint index, clpad_argument_record value, cl_int error) {
    clpad_kernel_record *kernel = clpad_kernel_hold(handle);
    if (!kernel) return error;
    if (!error) {
        pthread_mutex_lock(&kernel->mutex);
        store_argument(kernel, index, value);
        pthread_mutex_unlock(&kernel->mutex);
    }
    if (kernel->wanted && (error || (value.form == CLPAD_NO_BYTES && !value.size)))
        clpad_report_argument(kernel, index, &value, error);
    clpad_kernel_drop(kernel);
    return error;
}

static cl_int on_set_argument(cl_kernel handle, cl_uint index, size_t size, const void *bytes) {
    clpad_argument_record value = {.form = bytes ? CLPAD_BYTES : CLPAD_NO_BYTES, .size = size, .bytes = (void *)bytes};
    return note_argument(handle, index, value, clpad_next.clSetKernelArg(handle, index, size, bytes));
}

static cl_int on_set_svm_argument(cl_kernel handle, cl_uint index, const void *pointer) {
    clpad_argument_record value = {.form = CLPAD_SVM, .size = sizeof pointer, .bytes = (void *)&pointer};
    return note_argument(handle, index, value, clpad_next.clSetKernelArgSVMPointer(handle, index, pointer));
}

void clpad_kernel_set_foreign(cl_kernel handle, cl_uint index) {
    note_argument(handle, index, (clpad_argument_record){.form = CLPAD_FOREIGN}, CL_SUCCESS);
}

static cl_int on_set_exec_info(cl_kernel handle, cl_kernel_exec_info name, size_t size, const void *value) {
    cl_int error = clpad_next.clSetKernelExecInfo(handle, name, size, value);
    clpad_kernel_record *kernel = error ? NULL : clpad_kernel_hold(handle);
    if (!kernel) return error;
    pthread_mutex_lock(&kernel->mutex);
    store_exec_info(kernel, name, size, value);
    pthread_mutex_unlock(&kernel->mutex);
    clpad_kernel_drop(kernel);
    return CL_SUCCESS;
}

void clpad_hook_kernels(cl_icd_dispatch *table) {
    table->clCreateKernel = on_create;
    table->clCreateKernelsInProgram = on_create_all;
    table->clCloneKernel = on_clone;
    table->clRetainKernel = on_retain;
    table->clReleaseKernel = on_release;
    table->clSetKernelArg = on_set_argument;
    table->clSetKernelArgSVMPointer = on_set_svm_argument;
    table->clSetKernelExecInfo = on_set_exec_info;
}
