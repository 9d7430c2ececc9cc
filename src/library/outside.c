/* What a compiled file's formulas read besides plain arguments: constant memory, and the sizes of images. */
#include "library/kernel.h"

#include <string.h>

static cl_mem object_of(const clpad_argument *a) {
    cl_mem object = NULL;
    if (a->stamp && a->value && a->size == sizeof object) memcpy(&object, a->value, sizeof object);
    return object;
}

static cl_int read_buffer(const clpad_reading *r, cl_command_queue queue, cl_mem buffer, size_t start, size_t size,
                          void *bytes) {
    cl_mem_flags flags;
    cl_int error = clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    if (error) return error;
    if (!(flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)))
        return clEnqueueReadBuffer(queue, buffer, CL_TRUE, start, size, bytes, r->wait_count, r->waits, NULL);
    cl_event copied = NULL;
    cl_mem copy = clCreateBuffer(r->k->context, CL_MEM_READ_WRITE, size, NULL, &error);
    if (!error) error = clEnqueueCopyBuffer(queue, buffer, copy, start, 0, size, r->wait_count, r->waits, &copied);
    if (!error) error = clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, size, bytes, 1, &copied, NULL);
    if (copied) clReleaseEvent(copied);
    if (copy) clReleaseMemObject(copy);
    return error;
}

/* Neighbouring members come with the same read, except from SVM, whose end is not known. */
static const char *fill_window(clpad_reading *r, size_t parameter, uint64_t offset, size_t size) {
    const clpad_argument *a = &r->k->arguments[parameter];
    size_t whole = offset + size;
    r->length = 0;
    if (!a->is_svm && (!object_of(a) || clGetMemObjectInfo(object_of(a), CL_MEM_SIZE, sizeof whole, &whole, NULL)))
        return "reads an argument that is no buffer";
    if (offset > whole || size > whole - offset) return "reads outside a buffer";
    size_t start = a->is_svm ? offset : offset - offset % (sizeof r->window / 2),
           length = whole - start < sizeof r->window ? whole - start : sizeof r->window;
    cl_int error = CL_SUCCESS;
    cl_command_queue queue = r->queue ? r->queue : clCreateCommandQueue(r->k->context, r->k->device, 0, &error);
    if (!error)
        error = a->is_svm ? clpad_read_svm(queue, r->window, (const char *)object_of(a) + start, length, r->wait_count,
                                           r->waits)
                          : read_buffer(r, queue, object_of(a), start, length, r->window);
    if (queue && !r->queue) clReleaseCommandQueue(queue);
    if (error) return "needs memory that the driver would not read";
    r->parameter = parameter, r->start = start, r->length = length;
    return NULL;
}

static const char *read_memory(clpad_outside *outside, size_t parameter, uint64_t offset, void *bytes, size_t size) {
    clpad_reading *r = (clpad_reading *)outside;
    if (parameter >= r->k->source.target->parameter_count || offset > INT64_MAX) return "reads outside a buffer";
    bool is_at_hand = parameter == r->parameter && offset >= r->start && offset + size <= r->start + r->length;
    const char *fault = is_at_hand ? NULL : fill_window(r, parameter, offset, size);
    if (!fault) memcpy(bytes, r->window + (offset - r->start), size);
    return fault;
}

static const char *measure_image(clpad_outside *outside, size_t parameter, unsigned which, uint64_t *size) {
    static const cl_image_info queries[] = {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH, CL_IMAGE_ARRAY_SIZE};
    const clpad_kernel *k = ((clpad_reading *)outside)->k;
    cl_mem image = parameter < k->source.target->parameter_count ? object_of(&k->arguments[parameter]) : NULL;
    size_t answer = 0;
    if (!image || clGetImageInfo(image, queries[which], sizeof answer, &answer, NULL))
        return "measures an argument that is no image";
    *size = answer;
    return NULL;
}

void clpad_start_reading(clpad_reading *r, const clpad_kernel *k, const clpad_launch_sizes *range) {
    r->outside = (clpad_outside){.read = read_memory, .measure = measure_image};
    r->k = k, r->queue = range->queue, r->wait_count = range->wait_count, r->waits = range->waits;
    r->parameter = r->start = r->length = 0;
}
