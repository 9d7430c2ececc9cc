/* The commands that run kernels. */
#include "layer/hooks/groups.h"

#include "layer/hooks/commands.h"
#include "layer/state/kernel.h"

#include <stdlib.h>

static cl_int give_to_driver(const clpad_command *c) {
    const clpad_kernel_call *n = c->ndrange;
    if (c->type == CL_COMMAND_TASK)
        return clpad_next.clEnqueueTask(c->queue, n->handle, c->wait_count, c->waits, c->event);
    return clpad_next.clEnqueueNDRangeKernel(c->queue, n->handle, n->dimensions, n->offset, n->global, n->local,
                                             c->wait_count, c->waits, c->event);
}

static cl_int launch(clpad_command command, clpad_kernel_call ndrange) {
    clpad_kernel_record *kernel = ndrange.kernel = clpad_find(CLPAD_KERNEL, ndrange.handle);
    clpad_range *ranges = clpad_command_make_room(&command, kernel ? kernel->argument_count : 0);
    if (ranges) command.range_count = clpad_kernel_ranges(kernel, ranges);
    command.ndrange = &ndrange;
    cl_int error = CARRY_OUT(&command, give_to_driver(&command));
    clpad_records_age();
    free(ranges);
    clpad_drop(kernel);
    return error;
}

static cl_int on_NDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                               const size_t *global, const size_t *local, WAIT_LIST) {
    return launch((clpad_command)COMMAND(CL_COMMAND_NDRANGE_KERNEL),
                  (clpad_kernel_call){kernel, NULL, dimensions, offset, global, local});
}

static cl_int on_Task(cl_command_queue queue, cl_kernel kernel, WAIT_LIST) {
    static const size_t one = 1;
    return launch((clpad_command)COMMAND(CL_COMMAND_TASK), (clpad_kernel_call){kernel, NULL, 1, NULL, &one, &one});
}

static cl_int on_NativeKernel(cl_command_queue queue, void (*function)(void *), void *arguments, size_t size,
                              cl_uint count, const cl_mem *objects, const void **places, WAIT_LIST) {
    clpad_command command = COMMAND(CL_COMMAND_NATIVE_KERNEL);
    clpad_range *ranges =
        clpad_command_list_memory(&command, CLPAD_READS | CLPAD_WRITES | CLPAD_AT_MOST, count, objects);
    cl_int error = CARRY_OUT(
        &command, clpad_next.clEnqueueNativeKernel(queue, function, arguments, size, count, objects, places, WAITS));
    free(ranges);
    return error;
}

void clpad_hook_launches(void) {
    HOOK(clEnqueueNDRangeKernel, on_NDRangeKernel);
    HOOK(clEnqueueTask, on_Task);
    HOOK(clEnqueueNativeKernel, on_NativeKernel);
}
