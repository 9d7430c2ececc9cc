#include "layer/state/memory.h"

#include <stdlib.h>

#define QUERY(handle, what, place) clpad_next.clGetMemObjectInfo(handle, what, sizeof(place), &(place), NULL)

static void destroy(void *record) {
    clpad_drop(((clpad_memory_record *)record)->parent);
    free(record);
}

void clpad_memory_track(cl_mem handle) {
    clpad_memory_record *m = calloc(1, sizeof *m);
    cl_mem parent = NULL;
    if (!m || QUERY(handle, CL_MEM_CONTEXT, m->context) || QUERY(handle, CL_MEM_TYPE, m->type) ||
        QUERY(handle, CL_MEM_FLAGS, m->flags) || QUERY(handle, CL_MEM_SIZE, m->size) ||
        QUERY(handle, CL_MEM_HOST_PTR, m->host) || QUERY(handle, CL_MEM_OFFSET, m->offset) ||
        QUERY(handle, CL_MEM_ASSOCIATED_MEMOBJECT, parent)) {
        free(m);
        return;
    }
    m->tracked = (clpad_tracked){.kind = CLPAD_MEMORY, .handle = handle, .destroy = destroy};
    m->parent = clpad_find(CLPAD_MEMORY, parent);
    clpad_own(clpad_track(&m->tracked));
}

bool clpad_memory_measure(cl_mem handle, uint64_t *size, uint64_t *host) {
    clpad_memory_record m;
    bool has_record = clpad_copy_record(CLPAD_MEMORY, handle, &m, sizeof m);
    if (!has_record && QUERY(handle, CL_MEM_SIZE, m.size)) return false;
    *size = m.size;
    *host = !has_record && QUERY(handle, CL_MEM_HOST_PTR, m.host) ? 1 : (uintptr_t)m.host;
    return true;
}
