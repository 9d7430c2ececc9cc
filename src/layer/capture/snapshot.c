/* Arguments that are parts of one buffer or allocation become one memory, so that a replay has the same overlaps. */
#include "layer/capture/snapshot.h"

#include "layer/state/memory.h"
#include "layer/state/sampler.h"
#include "layer/state/svm.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096 }; /* a memory starts at a multiple, so that its parts keep their alignment */

#define NO_MEMORY "there was no memory for it"

static const char *keep_hex(clpad_arena *arena, const clpad_argument_record *argument) {
    char *hex = clpad_arena_alloc(arena, argument->size + 1, 2);
    for (size_t i = 0; hex && i < argument->size; i++)
        snprintf(hex + 2 * i, 3, "%02x", ((unsigned char *)argument->bytes)[i]);
    return hex;
}

static const char *dtype_of(const clpad_object *o) {
    static const char *const names[][9] = {[CLPAD_AN_INT] = {[1] = "<i1", [2] = "<i2", [4] = "<i4", [8] = "<i8"},
                                           [CLPAD_A_UINT] = {[1] = "<u1", [2] = "<u2", [4] = "<u4", [8] = "<u8"},
                                           [CLPAD_A_FLOAT] = {[2] = "<f2", [4] = "<f4", [8] = "<f8"}};
    return names[o->number][o->lane_bytes] ? names[o->number][o->lane_bytes] : "<u1";
}

/* Finds or adds the memory that a part lies in, and widens it. Until all are known, offsets count in the whole. */
static void add_part(clpad_snapshot *s, clpad_captured_argument *a, clpad_kept_memory part,
                     clpad_captured_memory like) {
    size_t i = 0;
    while (i < s->capture.memory_count && s->kept[i].whole != part.whole) i++;
    uint64_t start = part.start / PAGE * PAGE, end = part.start + like.bytes;
    if (i == s->capture.memory_count) {
        s->capture.memory_count++;
        if (part.handle) clpad_next.clRetainMemObject(part.handle);
    } else {
        if (s->kept[i].start + s->memories[i].bytes > end) end = s->kept[i].start + s->memories[i].bytes;
        if (s->kept[i].start < start) start = s->kept[i].start;
    }
    a->form = "memory", a->memory = i, a->offset += part.start, a->bytes = like.bytes;
    s->kept[i] = part, s->kept[i].start = start;
    s->memories[i] = like, s->memories[i].bytes = end - start;
}

static void add_object(clpad_snapshot *s, clpad_captured_argument *a, const clpad_memory_record *m, const char *dtype) {
    const clpad_memory_record *root = m;
    while (root->parent && !m->pixel) root = root->parent;
    clpad_kept_memory part = {root->tracked.serial, (cl_mem)root->tracked.handle,
                              .start = m->pixel ? 0 : m->root_offset};
    clpad_captured_memory like = {m->size, dtype, .is_svm = false};
    if (m->pixel) {
        cl_image_format format = {0};
        clpad_next.clGetImageInfo(part.handle, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
        like = (clpad_captured_memory){.bytes = m->pixel * m->sizes[0] * m->sizes[1] * m->sizes[2],
                                       .dtype = m->channels == CL_FLOAT ? "<f4" : "<u1",
                                       .image_type = m->type,
                                       .channel_order = format.image_channel_order,
                                       .channel_type = m->channels,
                                       .width = m->sizes[0],
                                       .height = m->sizes[1],
                                       .depth = m->sizes[2]};
    }
    a->flags = m->flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    add_part(s, a, part, like);
}

static bool add_handle(clpad_snapshot *s, clpad_captured_argument *a, const clpad_kernel_record *kernel,
                       const clpad_argument_record *given, const clpad_object *o) {
    char *pointer = clpad_argument_pointer(given);
    clpad_allocation_record svm;
    clpad_sampler_record sampler;
    clpad_memory_record m;
    if (given->form == CLPAD_SVM) {
        if (!clpad_svm_record(kernel->program->context->handle, pointer, &svm)) return false;
        a->offset = (uint64_t)(pointer - (const char *)svm.tracked.handle);
        add_part(s, a, (clpad_kept_memory){svm.tracked.serial, .address = pointer - a->offset},
                 (clpad_captured_memory){svm.size, dtype_of(o), .is_svm = true});
        a->bytes -= a->offset;
    } else if (clpad_copy_record(CLPAD_SAMPLER, pointer, &sampler, sizeof sampler)) {
        a->form = "sampler", a->normalizes = sampler.normalizes, a->addressing = sampler.addressing,
        a->filter = sampler.filter;
    } else {
        if (!clpad_copy_record(CLPAD_MEMORY, pointer, &m, sizeof m) || m.type == CL_MEM_OBJECT_PIPE) return false;
        add_object(s, a, &m, dtype_of(o));
    }
    return true;
}

static const char *list_arguments(clpad_snapshot *s, const clpad_kernel_record *kernel, const clpad_twin_plan *plan) {
    size_t count = s->capture.argument_count = kernel->argument_count;
    clpad_captured_argument *all = clpad_arena_alloc(&s->arena, count + 1, sizeof *all);
    s->capture.arguments = all;
    s->capture.memories = s->memories = clpad_arena_alloc(&s->arena, count + 1, sizeof *s->memories);
    s->kept = clpad_arena_alloc(&s->arena, count + 1, sizeof *s->kept);
    if (!all || !s->memories || !s->kept) return NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const clpad_object *o = &plan->objects[i];
        const clpad_argument_record *given = &kernel->arguments[i];
        clpad_captured_argument *a = &all[i];
        *a = (clpad_captured_argument){o->name, o->type, .form = "null"};
        if (o->space == CLPAD_SPACE_LOCAL) {
            a->form = "local", a->bytes = given->size;
        } else if (!o->space && !o->opaque && given->form == CLPAD_BYTES) {
            a->form = "value";
            if (!(a->hex = keep_hex(&s->arena, given))) return NO_MEMORY;
        } else if (clpad_argument_pointer(given) && !add_handle(s, a, kernel, given, o)) {
            return "one of its arguments is no value, buffer, image or sampler";
        }
    }
    for (clpad_captured_argument *a = all; a < all + count; a++)
        if (!strcmp(a->form, "memory")) a->offset -= s->kept[a->memory].start;
    return NULL;
}

/* Into a buffer of the layer's own, since the application's may forbid the host to read it. */
static cl_mem copy_out(const clpad_snapshot *s, size_t index) {
    const clpad_captured_memory *m = &s->memories[index];
    const clpad_kept_memory *kept = &s->kept[index];
    cl_context context = NULL;
    clpad_next.clGetCommandQueueInfo(s->queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_mem copy = clpad_next.clCreateBuffer(context, 0, m->bytes, NULL, NULL);
    if (!copy) return NULL;
    cl_int error =
        m->image_type
            ? clpad_next.clEnqueueCopyImageToBuffer(s->queue, kept->handle, copy, (size_t[3]){0},
                                                    (size_t[]){m->width, m->height, m->depth}, 0, 0, NULL, NULL)
            : clpad_next.clEnqueueCopyBuffer(s->queue, kept->handle, copy, kept->start, 0, m->bytes, 0, NULL, NULL);
    if (!error) return copy;
    clpad_next.clReleaseMemObject(copy);
    return NULL;
}

static void *read_now(const clpad_snapshot *s, size_t index, cl_mem copy) {
    size_t size = s->memories[index].bytes;
    void *bytes = malloc(size);
    if (bytes &&
        !(copy ? clpad_next.clEnqueueReadBuffer(s->queue, copy, CL_TRUE, 0, size, bytes, 0, NULL, NULL)
               : clpad_next.clEnqueueSVMMemcpy(s->queue, CL_TRUE, bytes, s->kept[index].address, size, 0, NULL, NULL)))
        return bytes;
    free(bytes);
    return NULL;
}

void *clpad_snapshot_read(const clpad_snapshot *s, size_t index, bool now) {
    const clpad_kept_memory *kept = &s->kept[index];
    if (!kept->handle && !now) {
        void *bytes = malloc(s->memories[index].bytes);
        return bytes ? memcpy(bytes, kept->host_copy, s->memories[index].bytes) : NULL;
    }
    if (!kept->handle || !now) return read_now(s, index, kept->copy);
    cl_mem copy = copy_out(s, index);
    void *bytes = copy ? read_now(s, index, copy) : NULL;
    if (copy) clpad_next.clReleaseMemObject(copy);
    return bytes;
}

const char *clpad_snapshot_take(clpad_snapshot *s, const clpad_kernel_record *kernel, const clpad_twin_plan *plan,
                                cl_command_queue own_queue) {
    s->queue = own_queue;
    if (plan->home_bytes) return "it uses program-scope variables, which a capture does not hold";
    const char *trouble = list_arguments(s, kernel, plan);
    uint64_t total = 0;
    for (size_t i = 0; i < s->capture.memory_count; i++) total += s->memories[i].bytes;
    if (!trouble && total > CLPAD_LARGEST_CAPTURE) return "its memory is over the limit of 1 GiB";
    for (size_t i = 0; !trouble && i < s->capture.memory_count; i++) {
        clpad_kept_memory *kept = &s->kept[i];
        if (s->memories[i].bytes % clpad_dtype_bytes(s->memories[i].dtype)) s->memories[i].dtype = "<u1";
        if (kept->handle ? !(kept->copy = copy_out(s, i)) : !(kept->host_copy = read_now(s, i, NULL)))
            trouble = NO_MEMORY;
    }
    return clpad_next.clFinish(own_queue) ? NO_MEMORY : trouble;
}

void clpad_snapshot_free(clpad_snapshot *s) {
    for (size_t i = 0; i < s->capture.memory_count; i++) {
        if (s->kept[i].handle) clpad_next.clReleaseMemObject(s->kept[i].handle);
        if (s->kept[i].copy) clpad_next.clReleaseMemObject(s->kept[i].copy);
        free(s->kept[i].host_copy);
    }
    clpad_arena_free(&s->arena);
    *s = (clpad_snapshot){0};
}
