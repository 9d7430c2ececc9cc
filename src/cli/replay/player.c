/* An ordinary OpenCL application, which makes one captured launch and says how its results differ from the capture's.
 * It ends soon, and leaves what it has made to the end of its process. */
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS

#include "base/files.h"
#include "cli/commands.h"
#include "cli/complain.h"
#include "cli/replay/folder.h"
#include "cli/replay/vetting.h"
#include "cli/target.h"
#include "report/escape.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SOURCE = 1 << 28 };

typedef struct {
    clpad_capture_folder folder;
    const clpad_capture *capture;
    const char *own_source; /* NULL for the capture's */
    clpad_target target;
    cl_program *units, program;
    cl_kernel kernel;
    void **memories; /* each a cl_mem, or SVM */
} player;

static bool succeeds(cl_int error, const char *what) {
    return !error || clpad_complain("cannot %s on this device: %s", what, clpad_opencl_error_name(error));
}

static bool read_source(const player *p, size_t unit, bool is_own, clpad_text *source) {
    if (is_own)
        return clpad_read_file(p->own_source, LARGEST_SOURCE, source) ||
               clpad_complain("cannot read '%s': %s", p->own_source, strerror(errno));
    if (!clpad_capture_read_source(&p->folder, unit, source)) return false;
    const char *trouble =
        clpad_vet_source(source, !(clpad_device_number(p->target.device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU));
    return !trouble ||
           clpad_complain("the source in '%s' has %s; if you trust it, give it with --source", p->folder.path, trouble);
}

static bool compile(player *p, size_t unit) {
    clpad_text source = {0}, options = {0};
    bool is_own = !unit && p->own_source, good = read_source(p, unit, is_own, &source);
    clpad_vet_options(&options, p->capture->units[unit].options, is_own);
    const char *text = clpad_text_string(&source), *words = clpad_text_string(&options);
    if (clpad_starts_with(text, "\xEF\xBB\xBF")) text += 3;
    cl_int error = options.failed ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
    if (good && !error) p->units[unit] = clCreateProgramWithSource(p->target.context, 1, &text, NULL, &error);
    if (good && !error)
        error = p->capture->unit_count == 1
                    ? clBuildProgram(p->units[unit], 0, NULL, words, NULL, NULL)
                    : clCompileProgram(p->units[unit], 0, NULL, words, 0, NULL, NULL, NULL, NULL);
    clpad_text_free(&source);
    clpad_text_free(&options);
    return good && succeeds(error, "build the source");
}

static bool build(player *p) {
    for (size_t i = 0; i < p->capture->unit_count; i++)
        if (!compile(p, i)) return false;
    cl_int error = CL_SUCCESS;
    clpad_text options = {0};
    clpad_vet_options(&options, p->capture->link_options, false);
    p->program = p->capture->unit_count == 1
                     ? p->units[0]
                     : clLinkProgram(p->target.context, 0, NULL, options.data, (cl_uint)p->capture->unit_count,
                                     p->units, NULL, NULL, &error);
    clpad_text_free(&options);
    if (!succeeds(error, "link the source")) return false;
    cl_uint count = 0;
    p->kernel = clCreateKernel(p->program, p->capture->kernel, &error);
    if (error) return clpad_complain("the source has no kernel named '%s'", p->capture->kernel);
    clGetKernelInfo(p->kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    return count == p->capture->argument_count ||
           clpad_complain("the kernel takes %u arguments, and the capture has %zu", count, p->capture->argument_count);
}

/* Those that all its arguments have. */
static cl_mem_flags flags_of(const clpad_capture *c, size_t memory) {
    cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
    for (const clpad_captured_argument *a = c->arguments; a < c->arguments + c->argument_count; a++)
        if (!strcmp(a->form, "memory") && a->memory == memory) flags &= a->flags;
    return flags == CL_MEM_READ_ONLY || flags == CL_MEM_WRITE_ONLY ? flags : 0;
}

static cl_mem make_image(const player *p, const clpad_captured_memory *m, cl_mem_flags flags, cl_int *error) {
    cl_image_desc shape = {m->image_type, m->width, m->height, m->depth,
                           .image_array_size = m->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? m->height : m->depth};
    if (m->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = clCreateBuffer(p->target.context, 0, m->bytes, NULL, error);
    cl_mem image = clCreateImage(p->target.context, flags, &(cl_image_format){m->channel_order, m->channel_type},
                                 &shape, NULL, error);
    size_t pixel = 0;
    if (image) clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, NULL);
    if (image && (!pixel || m->bytes % pixel || m->bytes / pixel != m->width * m->height * m->depth))
        *error = CL_INVALID_IMAGE_SIZE;
    return image;
}

static cl_int transfer(const player *p, size_t index, void *bytes, bool is_upload) {
    const clpad_captured_memory *m = &p->capture->memories[index];
    const size_t origin[3] = {0}, region[] = {m->width, m->height, m->depth};
    cl_command_queue queue = p->target.queue;
    void *memory = p->memories[index];
    if (m->is_svm)
        return clEnqueueSVMMemcpy(queue, CL_TRUE, is_upload ? memory : bytes, is_upload ? bytes : memory, m->bytes, 0,
                                  NULL, NULL);
    if (m->image_type && is_upload)
        return clEnqueueWriteImage(queue, memory, CL_TRUE, origin, region, 0, 0, bytes, 0, NULL, NULL);
    if (m->image_type) return clEnqueueReadImage(queue, memory, CL_TRUE, origin, region, 0, 0, bytes, 0, NULL, NULL);
    return is_upload ? clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, m->bytes, bytes, 0, NULL, NULL)
                     : clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, m->bytes, bytes, 0, NULL, NULL);
}

static bool load(player *p, size_t index) {
    const clpad_captured_memory *m = &p->capture->memories[index];
    cl_mem_flags flags = flags_of(p->capture, index);
    cl_int error = CL_SUCCESS;
    clpad_text bytes = {0};
    bool is_read = clpad_capture_read_memory(&p->folder, index, false, &bytes);
    if (is_read) {
        p->memories[index] = m->is_svm       ? clSVMAlloc(p->target.context, CL_MEM_READ_WRITE, m->bytes, 0)
                             : m->image_type ? make_image(p, m, flags, &error)
                                             : clCreateBuffer(p->target.context, flags, m->bytes, NULL, &error);
        if (!error) error = p->memories[index] ? transfer(p, index, bytes.data, true) : CL_OUT_OF_RESOURCES;
    }
    clpad_text_free(&bytes);
    return is_read && succeeds(error, m->is_svm       ? "make shared virtual memory"
                                      : m->image_type ? "make an image"
                                                      : "make a buffer");
}

static cl_int set_value(player *p, cl_uint index, const char *hex) {
    size_t size = strlen(hex) / 2;
    unsigned char *bytes = clpad_arena_alloc(&p->folder.arena, size, 1);
    for (size_t i = 0; bytes && i < size; i++)
        bytes[i] = (unsigned char)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    return bytes ? clSetKernelArg(p->kernel, index, size, bytes) : CL_OUT_OF_HOST_MEMORY;
}

static cl_int set_argument(player *p, cl_uint index) {
    const clpad_captured_argument *a = &p->capture->arguments[index];
    cl_int error = CL_SUCCESS;
    void *handle = NULL;
    if (!strcmp(a->form, "value")) return set_value(p, index, a->hex);
    if (!strcmp(a->form, "local")) return clSetKernelArg(p->kernel, index, a->bytes, NULL);
    if (!strcmp(a->form, "sampler"))
        handle = clCreateSampler(p->target.context, a->normalizes, a->addressing, a->filter, &error);
    if (!strcmp(a->form, "memory")) {
        const clpad_captured_memory *m = &p->capture->memories[a->memory];
        handle = p->memories[a->memory];
        if (m->is_svm) return clSetKernelArgSVMPointer(p->kernel, index, (char *)handle + a->offset);
        if (a->bytes < m->bytes)
            handle = clCreateSubBuffer(handle, a->flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY),
                                       CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){a->offset, a->bytes}, &error);
    }
    return error ? error : clSetKernelArg(p->kernel, index, sizeof handle, &handle);
}

static bool launch(player *p) {
    const clpad_capture *c = p->capture;
    for (cl_uint i = 0; i < c->argument_count; i++) {
        cl_int error = set_argument(p, i);
        if (error)
            return clpad_complain("cannot set argument %u on this device: %s", i, clpad_opencl_error_name(error));
    }
    size_t global[3], local[3] = {0}, offset[3];
    for (size_t d = 0; d < c->dimensions; d++)
        global[d] = c->range[d].global, local[d] = c->range[d].local, offset[d] = c->range[d].offset;
    return !clEnqueueNDRangeKernel(p->target.queue, p->kernel, (cl_uint)c->dimensions, offset, global,
                                   local[0] ? local : NULL, 0, NULL, NULL) &&
           succeeds(clFinish(p->target.queue), "finish the launch");
}

static void print_difference(const clpad_captured_argument *a, const clpad_captured_memory *m, const char *now,
                             const char *then) {
    uint64_t step = clpad_dtype_bytes(m->dtype), count = a->bytes / step, differing = 0, first = 0;
    for (uint64_t i = count; i--;)
        if (memcmp(now + a->offset + i * step, then + a->offset + i * step, step) != 0) differing++, first = i;
    if (!differing && !m->was_changed) return;
    clpad_text name = {0};
    clpad_puts_visible(&name, a->name);
    if (differing)
        printf("'%s' has changed: %" PRIu64 " of %" PRIu64 " %s from the captured result, first at %" PRIu64 "\n",
               clpad_text_string(&name), differing, count, step > 1 ? "elements differ" : "bytes differ", first);
    else
        printf("'%s' is the same as the captured result\n", clpad_text_string(&name));
    clpad_text_free(&name);
}

static bool compare(player *p, size_t index) {
    const clpad_capture *c = p->capture;
    const clpad_captured_memory *m = &c->memories[index];
    clpad_text then = {0};
    char *now = malloc(m->bytes);
    bool good = succeeds(now ? transfer(p, index, now, false) : CL_OUT_OF_HOST_MEMORY, "read the results") &&
                clpad_capture_read_memory(&p->folder, index, m->was_changed, &then);
    for (const clpad_captured_argument *a = c->arguments; good && now && a < c->arguments + c->argument_count; a++)
        if (!strcmp(a->form, "memory") && a->memory == index) print_difference(a, m, now, then.data);
    clpad_text_free(&then);
    free(now);
    return good;
}

static bool play(player *p) {
    const clpad_capture *c = p->capture = &p->folder.capture;
    p->units = clpad_arena_alloc(&p->folder.arena, c->unit_count, sizeof(cl_program));
    p->memories = clpad_arena_alloc(&p->folder.arena, c->memory_count + 1, sizeof *p->memories);
    bool good = (p->units && p->memories) ? build(p) : clpad_complain("out of memory");
    for (size_t i = 0; good && i < c->memory_count; i++) good = load(p, i);
    good = good && launch(p);
    for (size_t i = 0; good && i < c->memory_count; i++) good = compare(p, i);
    return good;
}

/* The source is among the arguments even if it is the capture's, as that is how the layer comes by its name. */
int clpad_player_command(int argc, char **argv) {
    static player p;
    if (argc != 5) return clpad_complain("this is for 'clpad replay' to run"), CLPAD_EXIT_FAILURE;
    if (!strcmp(argv[3], "own")) p.own_source = argv[4];
    return clpad_capture_open(&p.folder, argv[1]) && clpad_target_open(&p.target, strtoull(argv[2], NULL, 10)) &&
                   play(&p)
               ? 0
               : CLPAD_EXIT_FAILURE;
}
