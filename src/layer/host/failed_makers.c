#include "layer/host/failed_makers.h"

#include "layer/state/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SAY(...) (clpad_text_printf(cause, __VA_ARGS__), true)

/* The largest answer of the context's devices; 0 if there is none. */
static uint64_t limit_of(cl_context context, cl_device_info what) {
    cl_device_id devices[64];
    size_t bytes = 0;
    uint64_t most = 0;
    if (!context || clpad_next.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, &bytes)) return 0;
    for (size_t i = 0; i < bytes / sizeof(cl_device_id); i++) {
        uint64_t own = clpad_device_number(devices[i], what);
        if (own > most) most = own;
    }
    return most;
}

static bool explain_host_pointer(const clpad_call *call, clpad_text *cause) {
    return clpad_call_word(call, "host_ptr").pointer
               ? SAY("with a host pointer, but neither CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR")
               : SAY("with CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR, but a NULL host pointer");
}

static bool explain_buffer(const clpad_call *call, clpad_text *cause) {
    size_t size = clpad_call_word(call, "size").number;
    uint64_t most =
        call->error == CL_INVALID_CONTEXT ? 0 : limit_of(call->words[0].pointer, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    return most && size > most
               ? SAY("of %zu bytes, where the device's limit for one allocation is %" PRIu64, size, most)
               : SAY("of %zu bytes", size);
}

static bool explain_sub_buffer(const clpad_call *call, clpad_text *cause) {
    const cl_buffer_region *region = clpad_call_word(call, "region").pointer;
    clpad_memory_record m;
    if (!region || !clpad_copy_record(CLPAD_MEMORY, call->words[0].pointer, &m, sizeof m)) return false;
    if (call->error == CL_MISALIGNED_SUB_BUFFER_OFFSET)
        return SAY("at offset %zu, where the device needs a multiple of %" PRIu64, region->origin,
                   limit_of(m.context, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
    return SAY("of %zu bytes at offset %zu in a %sbuffer of %zu", region->size, region->origin, m.parent ? "sub-" : "",
               m.size);
}

static bool explain_image(const clpad_call *call, clpad_text *cause) {
    const cl_image_format *format = clpad_call_word(call, "format").pointer;
    const cl_image_desc *given = clpad_call_word(call, "description").pointer;
    cl_image_desc shape = given ? *given
                                : (cl_image_desc){.image_width = clpad_call_word(call, "width").number,
                                                  .image_height = clpad_call_word(call, "height").number,
                                                  .image_depth = clpad_call_word(call, "depth").number};
    clpad_text_printf(cause, "of %zux%zux%zu pixels", shape.image_width, shape.image_height, shape.image_depth);
    if (format)
        clpad_text_printf(cause, " with channel order 0x%X and type 0x%X", format->image_channel_order,
                          format->image_channel_data_type);
    bool is_deep = given ? shape.image_type == CL_MEM_OBJECT_IMAGE3D : shape.image_depth != 0;
    return call->error == CL_INVALID_IMAGE_SIZE &&
           SAY(", where the device's limit for the width is %" PRIu64,
               limit_of(call->words[0].pointer, is_deep ? CL_DEVICE_IMAGE3D_MAX_WIDTH : CL_DEVICE_IMAGE2D_MAX_WIDTH));
}

static bool explain_kernel(const clpad_call *call, clpad_text *cause) {
    enum { LONGEST = 300 };
    const char *name = clpad_call_word(call, "name").pointer;
    if (!name) return false;
    if (call->error == CL_INVALID_PROGRAM_EXECUTABLE)
        return SAY("of '%.*s' from a program that is not built", LONGEST, name);
    char *names = call->error == CL_INVALID_KERNEL_NAME ? clpad_program_kernel_names(call->words[0].pointer) : NULL;
    clpad_text_printf(cause, "of '%.*s'", LONGEST, name);
    if (names)
        clpad_text_printf(cause, " from a program whose kernels are '%.*s%s'", LONGEST, names,
                          strlen(names) > LONGEST ? "..." : "");
    free(names);
    return true;
}

static bool explain_build(const clpad_call *call, clpad_text *cause) {
    return call->error == CL_INVALID_OPERATION && SAY("of a program that has kernels, or is being built");
}

void clpad_explain_maker(const clpad_call *call, clpad_text *cause) {
    static const struct {
        const char *prefix;
        bool (*explain)(const clpad_call *call, clpad_text *cause);
    } makers[] = {{"clCreateBuffer", explain_buffer},        {"clSVMAlloc", explain_buffer},
                  {"clCreateSubBuffer", explain_sub_buffer}, {"clCreateImage", explain_image},
                  {"clCreateKernel", explain_kernel},        {"clBuildProgram", explain_build}};
    if (call->error == CL_INVALID_HOST_PTR && explain_host_pointer(call, cause)) return;
    for (size_t i = 0; i < CLPAD_COUNT_OF(makers); i++)
        if (clpad_starts_with(call->signature->name, makers[i].prefix)) makers[i].explain(call, cause);
}
