#include "layer/state/context.h"

#include <stdlib.h>

static void destroy(void *record) {
    free(((clpad_context_record *)record)->allocations);
    free(record);
}

clpad_context_record *clpad_context_hold(cl_context handle) {
    clpad_context_record *context = clpad_find(CLPAD_CONTEXT, handle);
    if (context) return context;
    if (!(context = malloc(sizeof *context))) return clpad_records_miss(CLPAD_CONTEXT), NULL;
    *context = (clpad_context_record){.tracked = {.kind = CLPAD_CONTEXT, .handle = handle, .destroy = destroy},
                                      .handle = handle};
    return clpad_track_once(&context->tracked);
}
