#include "layer/state/memory.h"

#include <stdlib.h>

#define QUERY(handle, what, place) clpad_next.clGetMemObjectInfo(handle, what, sizeof(place), &(place), NULL)

static void destroy(void *record) {
    clpad_drop(((clpad_memory_record *)record)->parent);
    free(record);
}

#define QUERY_IMAGE(handle, what, place) clpad_next.clGetImageInfo(handle, what, sizeof(place), &(place), NULL)

static void describe_image(cl_mem handle, clpad_memory_record *m) {
    static const cl_image_info extents[] = {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH};
    cl_image_format format = {0};
    QUERY_IMAGE(handle, CL_IMAGE_FORMAT, format);
    QUERY_IMAGE(handle, CL_IMAGE_ELEMENT_SIZE, m->pixel);
    m->channels = format.image_channel_data_type;
    size_t layers = m->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : m->type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? 2 : 0;
    for (size_t d = 0; d < 3; d++) {
        QUERY_IMAGE(handle, d && d == layers ? CL_IMAGE_ARRAY_SIZE : extents[d], m->sizes[d]);
        m->sizes[d] += !m->sizes[d];
    }
    if (m->parent && m->parent->pixel)
        m->row = m->parent->row;
    else if (m->parent)
        QUERY_IMAGE(handle, CL_IMAGE_ROW_PITCH, m->row);
    if (m->row < m->pixel * m->sizes[0]) m->row = m->pixel * m->sizes[0];
    m->slice = m->row * m->sizes[1];
}

void clpad_memory_track(cl_mem handle) {
    clpad_memory_record *m = calloc(1, sizeof *m + sizeof *m->edition);
    cl_mem parent = NULL;
    if (!m || QUERY(handle, CL_MEM_CONTEXT, m->context) || QUERY(handle, CL_MEM_TYPE, m->type) ||
        QUERY(handle, CL_MEM_FLAGS, m->flags) || QUERY(handle, CL_MEM_SIZE, m->size) ||
        QUERY(handle, CL_MEM_HOST_PTR, m->host) || QUERY(handle, CL_MEM_OFFSET, m->offset) ||
        QUERY(handle, CL_MEM_ASSOCIATED_MEMOBJECT, parent)) {
        free(m);
        return;
    }
    m->tracked = (clpad_tracked){.kind = CLPAD_MEMORY, .handle = handle, .destroy = destroy};
    m->creation = clpad_stack_of_creation();
    m->parent = clpad_find(CLPAD_MEMORY, parent);
    if (m->type != CL_MEM_OBJECT_BUFFER && m->type != CL_MEM_OBJECT_PIPE) describe_image(handle, m);
    m->root = m->parent ? clpad_memory_root(m->parent) : 0;
    m->edition = m->parent ? m->parent->edition : parent ? NULL : (void *)(m + 1);
    m->root_offset = m->parent ? m->parent->root_offset + m->offset : 0;
    /* NVIDIA's driver makes a sub-buffer that leaves its parent. */
    if (m->parent && m->type == CL_MEM_OBJECT_BUFFER && m->size > m->parent->size - m->offset)
        m->size = m->parent->size - m->offset;
    m->root_size = m->parent ? m->parent->root_size : m->size;
    clpad_own(clpad_track(&m->tracked));
}

cl_int clpad_memory_set_used_size(cl_mem handle, size_t size) {
    clpad_memory_record *m = clpad_find(CLPAD_MEMORY, handle);
    cl_int error = !m || m->type != CL_MEM_OBJECT_BUFFER ? CL_INVALID_MEM_OBJECT
                   : size > m->size                      ? CL_INVALID_BUFFER_SIZE
                                                         : CL_SUCCESS;
    clpad_records_lock();
    if (!error) m->spare = m->size - size, clpad_records_change(CLPAD_MEMORY);
    clpad_records_unlock();
    clpad_drop(m);
    return error;
}

bool clpad_memory_measure(cl_mem handle, clpad_memory_record *m) {
    if (clpad_copy_record(CLPAD_MEMORY, handle, m, sizeof *m)) return true;
    *m = (clpad_memory_record){.root = (uintptr_t)handle};
    if (QUERY(handle, CL_MEM_HOST_PTR, m->host)) m->host = (void *)1;
    return !QUERY(handle, CL_MEM_SIZE, m->size);
}
