/* The maps that one launch of a twin is given. */
#ifndef CLPAD_LAYER_WRITTEN_LOANS_H
#define CLPAD_LAYER_WRITTEN_LOANS_H

#include "layer/state/kernel.h"
#include "protocol/twin_plan.h"

typedef struct clpad_loan clpad_loan;

/* The kernel is locked. NULL if memory runs out. */
clpad_loan *clpad_loan_take(const clpad_kernel_record *kernel, const clpad_twin_plan *plan, cl_device_id device);

/* These three take NULL. */
bool clpad_loan_has_maps(const clpad_loan *loan);
bool clpad_loan_reads_maps(const clpad_loan *loan);
void clpad_loan_free(clpad_loan *loan);

/* Sets the arguments for maps, from `index` on, of a twin that takes them. */
cl_int clpad_loan_set(const clpad_loan *loan, cl_kernel twin, cl_uint index);

/* Once the twin is enqueued. */
void clpad_loan_settle(const clpad_loan *loan, cl_command_queue queue, cl_event launch);

#endif
