/* The extra arguments (protocol/arguments.h) of one launch of a twin. */
#ifndef CLPAD_LAYER_LAUNCH_EXTRAS_H
#define CLPAD_LAYER_LAUNCH_EXTRAS_H

#include "layer/launch/launch.h"
#include "layer/launch/logs.h"
#include "layer/written/loans.h"

/* The caller sets those before the log, and the rest to zeros. */
typedef struct {
    const clpad_launch *launch;
    const clpad_binding *binding;
    const clpad_loan *loan; /* may be NULL */
    cl_mem home;            /* NULL if the twin takes none */
    bool seeks_verdict;
    clpad_log *log;
    cl_mem svm_table;
    clpad_pool *pools[CLPAD_POOL_COUNT];
    clpad_lease *leases[CLPAD_POOL_COUNT];
    cl_event clearing; /* of the stamps */
} clpad_extras;

/* `watch` and `svm` may be NULL. */
cl_int clpad_extras_borrow(clpad_extras *extras, const clpad_watch *watch, const uint64_t *svm);
cl_int clpad_extras_set(const clpad_extras *extras, cl_kernel kernel);
cl_int clpad_extras_launch(clpad_extras *extras, cl_kernel kernel, cl_event *event);

/* `event` is the launch's, and the log is then the caller's; NULL if there was no launch. */
void clpad_extras_return(clpad_extras *extras, cl_event event);

#endif
