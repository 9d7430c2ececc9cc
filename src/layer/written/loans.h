/* The maps that one launch of a twin is given. */
#ifndef CLPAD_LAYER_WRITTEN_LOANS_H
#define CLPAD_LAYER_WRITTEN_LOANS_H

#include "layer/state/kernel.h"
#include "protocol/twin_plan.h"

typedef struct clpad_loan clpad_loan;

/* What is known of a launch's buffers before it has their maps. A launch that was clean has used no unwritten byte, and
 * has marked all that it wrote. So the same launch is clean again, and changes no map, until a byte is lost. */
typedef struct {
    uint64_t digest;  /* equal for as long as none is known to be lost; 0 if all are written */
    bool is_in_doubt; /* a launch that is not harvested yet may have lost some */
} clpad_eras;

/* The kernel is locked. NULL if memory runs out. */
clpad_loan *clpad_loan_begin(const clpad_kernel_record *kernel, const clpad_twin_plan *plan, clpad_eras *eras);

/* Puts the maps on the device. This and the next three take NULL. */
void clpad_loan_take_maps(clpad_loan *loan, cl_device_id device);
bool clpad_loan_has_maps(const clpad_loan *loan);
bool clpad_loan_reads_maps(const clpad_loan *loan);

/* `has_lost` says that the launch has moved unwritten bytes into a buffer, or may have. */
void clpad_loan_end(clpad_loan *loan, bool has_lost);

/* Sets the arguments for maps, from `index` on, of a twin that takes them. */
cl_int clpad_loan_set(const clpad_loan *loan, cl_kernel twin, cl_uint index);

/* Once the launch is enqueued. True if it leaves a buffer in doubt, and the loan must last until its harvest. */
bool clpad_loan_settle(clpad_loan *loan, cl_command_queue queue, cl_event launch);

#endif
