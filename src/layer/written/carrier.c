#include "layer/written/carrier.h"

#include "base/map.h"
#include "base/text.h"
#include "layer/state/context.h"

#include <sys/types.h>

#include "layer/written/carry.cl"

enum { FEW_ITEMS = 256, MANY_ITEMS = 1 << 16 }; /* a driver may compile anew for each size */

extern const char clpad_carrier_source[];

static clpad_map kernels; /* by context */

static clpad_map_box box_of(const clpad_bytes *b) {
    return (clpad_map_box){b->start, b->width, b->rows, b->row_pitch, b->slice_pitch};
}

void clpad_carry_on_host(uint32_t *to, const uint32_t *from, const clpad_carriage *what) {
    clpad_carry_bits(to, box_of(&what->to), from, box_of(&what->from), what->is_written ? ~0U : 0, 0,
                     clpad_count_bytes(&what->to));
}

/* A kernel keeps its context alive, so only one whose end will be heard of gets one. */
static cl_kernel kernel_for(cl_context context) {
    clpad_tracked record;
    cl_kernel kernel = clpad_map_get(&kernels, clpad_key_of((uintptr_t)context));
    if (kernel || !clpad_copy_record(CLPAD_CONTEXT, context, &record, sizeof record)) return kernel;
    cl_program program =
        clpad_next.clCreateProgramWithSource(context, 1, &(const char *){clpad_carrier_source}, NULL, NULL);
    if (!program) return NULL;
    if (!clpad_next.clBuildProgram(program, 0, NULL, "-w", NULL, NULL))
        kernel = clpad_next.clCreateKernel(program, "clpad_carry", NULL);
    clpad_next.clReleaseProgram(program);
    if (!kernel || clpad_map_put(&kernels, clpad_key_of((uintptr_t)context), kernel)) return kernel;
    clpad_next.clReleaseKernel(kernel);
    return NULL;
}

cl_int clpad_carry_on_device(cl_context context, const clpad_command *c, cl_mem to, cl_mem from,
                             const clpad_carriage *what) {
    cl_kernel kernel = kernel_for(context);
    clpad_map_box to_box = box_of(&what->to), from_box = box_of(&what->from);
    cl_uint fill = what->is_written ? ~0U : 0;
    cl_ulong total = clpad_count_bytes(&what->to);
    const struct {
        size_t size;
        const void *value;
    } values[] = {{sizeof(cl_mem), &to},        {sizeof to_box, &to_box}, {sizeof(cl_mem), &from},
                  {sizeof from_box, &from_box}, {sizeof fill, &fill},     {sizeof total, &total}};
    cl_int error = kernel ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
    for (cl_uint i = 0; !error && i < CLPAD_COUNT_OF(values); i++)
        error = clpad_next.clSetKernelArg(kernel, i, values[i].size, values[i].value);
    size_t items = total > 32UL * MANY_ITEMS ? MANY_ITEMS : FEW_ITEMS;
    return error ? error
                 : clpad_next.clEnqueueNDRangeKernel(c->queue, kernel, 1, NULL, &items, NULL, c->wait_count, c->waits,
                                                     NULL);
}

void clpad_carrier_dismiss(cl_context context) {
    cl_kernel kernel = clpad_map_get(&kernels, clpad_key_of((uintptr_t)context));
    clpad_map_remove(&kernels, clpad_key_of((uintptr_t)context));
    if (kernel) clpad_next.clReleaseKernel(kernel);
}
