#include "layer/written/loans.h"

#include "base/hash.h"
#include "base/zeros.h"
#include "checks/flow/part.h"
#include "layer/state/program.h"
#include "layer/written/inspections.h"

#include <stdlib.h>

struct clpad_loan {
    cl_context context;
    const clpad_flow_part *part; /* gone once the plan is revised */
    size_t count;
    bool meets_maps; /* one of the buffers is not whole */
    bool has_maps, reads_maps, has_doubts;
    struct {
        clpad_area area;
        cl_mem map;
        bool is_doubted;
    } at[]; /* for each of the part's buffers */
};

static clpad_area area_of(const clpad_loan *loan, const clpad_argument_record *argument) {
    clpad_area area = {0};
    void *pointer = clpad_argument_pointer(argument);
    if (pointer && argument->form == CLPAD_SVM) clpad_area_of_pointer(loan->context, pointer, &area);
    if (pointer && argument->form == CLPAD_BYTES) clpad_area_of_memory(pointer, &area);
    return area;
}

/* A twin does not follow what it writes through an image, through libclpad's pool, or through pointers from memory. */
static void excuse_the_rest(const clpad_loan *loan, const clpad_kernel_record *kernel, const clpad_twin_plan *plan) {
    if (plan->follows_pointers) clpad_buffers_make_whole(CLPAD_ALLOCATIONS);
    for (size_t i = 0; i < plan->argument_count; i++)
        if (plan->objects[i].opaque == CLPAD_AN_IMAGE || clpad_starts_with(plan->objects[i].name, "clpad_"))
            clpad_buffer_make_whole(clpad_buffer_find(area_of(loan, &kernel->arguments[i]).whole));
}

clpad_loan *clpad_loan_begin(const clpad_kernel_record *kernel, const clpad_twin_plan *plan, clpad_eras *eras) {
    const clpad_flow_part *part = plan->parts[CLPAD_CHECK_flow];
    clpad_loan *loan = clpad_zeros(1, sizeof *loan + part->buffer_count * sizeof *loan->at);
    if (!loan) return NULL;
    loan->context = kernel->program->context->handle, loan->part = part, loan->count = part->buffer_count;
    if (!clpad_partial_buffers) return loan;
    clpad_buffers_lock();
    excuse_the_rest(loan, kernel, plan);
    clpad_key key = {0};
    for (size_t i = 0; i < part->buffer_count; i++) {
        loan->at[i].area = area_of(loan, &kernel->arguments[part->buffers[i].argument]);
        const clpad_buffer_state *b = clpad_buffer_find(loan->at[i].area.whole);
        if (!b) continue;
        loan->meets_maps = true;
        eras->is_in_doubt |= b->doubts > 0;
        if (!b->era) continue;
        clpad_key_add(&key, (uint64_t[]){i, b->era, loan->at[i].area.start}, 3 * sizeof(uint64_t));
        eras->digest = key.low | 1;
    }
    clpad_buffers_unlock();
    return loan;
}

void clpad_loan_take_maps(clpad_loan *loan, cl_device_id device) {
    if (!loan || !loan->meets_maps) return;
    const clpad_flow_part *part = loan->part;
    clpad_buffers_lock();
    bool may_move = false;
    for (size_t i = 0; i < part->buffer_count; i++)
        may_move |= part->buffers[i].is_read && clpad_buffer_find(loan->at[i].area.whole);
    /* A buffer that is given a map for one argument must have it for all. */
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < part->buffer_count; i++) {
            const clpad_area *area = &loan->at[i].area;
            if (!pass && !(may_move && part->buffers[i].receives)) continue;
            clpad_buffer_state *b = pass ? clpad_buffer_find(area->whole) : clpad_buffer_hold(area);
            if (!b || !clpad_buffer_put_on_device(b, loan->context, device)) continue;
            b->losses += !pass;
            if (pass) clpad_next.clRetainMemObject(loan->at[i].map = b->map), loan->has_maps = true;
            loan->reads_maps |= pass && part->buffers[i].is_read;
        }
    clpad_buffers_unlock();
}

bool clpad_loan_has_maps(const clpad_loan *loan) { return loan && loan->has_maps; }

bool clpad_loan_reads_maps(const clpad_loan *loan) { return loan && loan->reads_maps; }

cl_int clpad_loan_set(const clpad_loan *loan, cl_kernel twin, cl_uint index) {
    cl_int error = CL_SUCCESS;
    for (size_t i = 0; !error && i < loan->part->buffer_count; i++) {
        error = clpad_next.clSetKernelArg(twin, index++, sizeof(cl_mem), &loan->at[i].map);
        if (!error) error = clpad_next.clSetKernelArg(twin, index++, sizeof(cl_ulong), &loan->at[i].area.start);
    }
    return error;
}

static void release_maps(clpad_loan *loan) {
    for (size_t i = 0; i < loan->count; i++)
        if (loan->at[i].map) clpad_next.clReleaseMemObject(loan->at[i].map), loan->at[i].map = NULL;
}

bool clpad_loan_settle(clpad_loan *loan, cl_command_queue queue, cl_event launch) {
    if (!loan->meets_maps) return false;
    clpad_buffers_lock();
    for (size_t i = 0; i < loan->part->buffer_count; i++) {
        clpad_buffer_state *b = loan->part->buffers[i].is_written ? clpad_buffer_find(loan->at[i].area.whole) : NULL;
        if (!b || !b->map || b->map != loan->at[i].map) {
            clpad_buffer_make_whole(b);
            continue;
        }
        if (loan->part->buffers[i].receives) b->doubts++, loan->at[i].is_doubted = loan->has_doubts = true;
        clpad_inspect_gain(b, loan->context, queue, launch);
    }
    clpad_buffers_unlock();
    release_maps(loan);
    return loan->has_doubts;
}

void clpad_loan_end(clpad_loan *loan, bool has_lost) {
    if (!loan) return;
    release_maps(loan);
    if (loan->has_doubts) {
        clpad_buffers_lock();
        for (size_t i = 0; i < loan->count; i++)
            if (loan->at[i].is_doubted) clpad_buffer_end_doubt(loan->at[i].area.whole, has_lost);
        clpad_buffers_unlock();
    }
    free(loan);
}
