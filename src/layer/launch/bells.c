/* All bells lie in one buffer, which stays mapped. No twin takes it as an argument, since the driver would then order
 * the launches of different queues. */
#include "layer/launch/bells.h"

#include "layer/state/observer.h"

#include <stdlib.h>

enum { BELLS = 1 << 14, FIRST_BELL = 4 /* the words before it are the trial's */ };

typedef struct clpad_bells {
    cl_mem buffer;
    volatile uint32_t *words;
    uint64_t address;
    size_t taken;
} bells;

static const char trial[] = "__kernel void clpad_ring(__global ulong *bells, ulong address) {\n"
                            "    if (bells) bells[0] = (ulong)bells;\n"
                            "    else ((__global ulong *)address)[1] = address;\n"
                            "}\n";

static bool ring(const clpad_device_state *state, cl_kernel kernel, cl_mem buffer, cl_ulong address) {
    return !clpad_next.clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer) &&
           !clpad_next.clSetKernelArg(kernel, 1, sizeof address, &address) &&
           !clpad_next.clEnqueueNDRangeKernel(state->queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL) &&
           !clpad_next.clFinish(state->queue);
}

/* Their address on the device, if a write to it shows on the host; else 0. */
static uint64_t try_out(const clpad_device_state *state, const bells *all) {
    volatile uint64_t *seen = (volatile void *)all->words;
    seen[0] = seen[1] = 0;
    cl_program program = clpad_next.clCreateProgramWithSource(state->context, 1, &(const char *){trial}, NULL, NULL);
    if (!program) return 0;
    cl_kernel kernel = clpad_next.clBuildProgram(program, 1, &state->device, "-w", NULL, NULL)
                           ? NULL
                           : clpad_next.clCreateKernel(program, "clpad_ring", NULL);
    bool rings = kernel && ring(state, kernel, all->buffer, 0) && seen[0] && ring(state, kernel, NULL, seen[0]) &&
                 seen[1] == seen[0];
    if (kernel) clpad_next.clReleaseKernel(kernel);
    clpad_next.clReleaseProgram(program);
    return rings ? seen[0] : 0;
}

static void destroy(const clpad_device_state *state, bells *all) {
    if (all->words) clpad_next.clEnqueueUnmapMemObject(state->queue, all->buffer, (void *)all->words, 0, NULL, NULL);
    if (all->buffer) clpad_next.clReleaseMemObject(all->buffer);
    free(all);
}

static bells *make(const clpad_device_state *state) {
    bells *all = calloc(1, sizeof *all);
    if (!all) return NULL;
    size_t size = BELLS * sizeof *all->words;
    all->taken = FIRST_BELL;
    all->buffer = state->driver.make_host_buffer
                      ? state->driver.make_host_buffer(state->context, state->device, size)
                      : clpad_next.clCreateBuffer(state->context, CL_MEM_ALLOC_HOST_PTR, size, NULL, NULL);
    if (all->buffer)
        all->words = clpad_next.clEnqueueMapBuffer(state->queue, all->buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                   size, 0, NULL, NULL, NULL);
    if (all->words && (all->address = try_out(state, all))) return all;
    destroy(state, all);
    return NULL;
}

clpad_bell clpad_bell_take(clpad_device_state *state) {
    if (!state->driver.facts.writes_to_host) return (clpad_bell){0};
    bells *fresh = clpad_callback_depth || atomic_exchange(&state->has_sought_bells, true) ? NULL : make(state);
    clpad_bell bell = {0};
    pthread_mutex_lock(&state->mutex);
    bells *all = fresh ? (state->bells = fresh) : state->bells;
    if (all && all->taken < BELLS) {
        bell = (clpad_bell){all->words + all->taken, all->address + all->taken * sizeof *all->words};
        *bell.word = 0;
        all->taken++;
    }
    pthread_mutex_unlock(&state->mutex);
    return bell;
}

void clpad_bells_free(clpad_device_state *state) {
    if (state->bells) destroy(state, state->bells);
}
