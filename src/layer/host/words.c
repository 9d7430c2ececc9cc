#include "layer/host/words.h"

#include "layer/tell.h"

#include <CL/cl_ext.h>
#include <stdlib.h>

const char *clpad_command_name(cl_command_type type) {
#define NAME(constant, name)                                                                                           \
    case CL_COMMAND_##constant: return "clEnqueue" #name
    switch (type) {
        NAME(NDRANGE_KERNEL, NDRangeKernel);
        NAME(TASK, Task);
        NAME(NATIVE_KERNEL, NativeKernel);
        NAME(READ_BUFFER, ReadBuffer);
        NAME(WRITE_BUFFER, WriteBuffer);
        NAME(COPY_BUFFER, CopyBuffer);
        NAME(FILL_BUFFER, FillBuffer);
        NAME(MAP_BUFFER, MapBuffer);
        NAME(READ_BUFFER_RECT, ReadBufferRect);
        NAME(WRITE_BUFFER_RECT, WriteBufferRect);
        NAME(COPY_BUFFER_RECT, CopyBufferRect);
        NAME(READ_IMAGE, ReadImage);
        NAME(WRITE_IMAGE, WriteImage);
        NAME(COPY_IMAGE, CopyImage);
        NAME(FILL_IMAGE, FillImage);
        NAME(MAP_IMAGE, MapImage);
        NAME(COPY_IMAGE_TO_BUFFER, CopyImageToBuffer);
        NAME(COPY_BUFFER_TO_IMAGE, CopyBufferToImage);
        NAME(UNMAP_MEM_OBJECT, UnmapMemObject);
        NAME(SVM_FREE, SVMFree);
        NAME(SVM_MEMCPY, SVMMemcpy);
        NAME(SVM_MEMFILL, SVMMemFill);
        NAME(SVM_MAP, SVMMap);
        NAME(SVM_UNMAP, SVMUnmap);
        NAME(MEMCPY_INTEL, MemcpyINTEL);
        NAME(MEMFILL_INTEL, MemFillINTEL);
    default: return "a command";
    }
#undef NAME
}

const char *clpad_object_noun(clpad_object_kind kind) {
    static const char *const nouns[CLPAD_OBJECT_KINDS] = {
        [CLPAD_CONTEXT] = "context", [CLPAD_QUEUE] = "queue",
        [CLPAD_EVENT] = "event",     [CLPAD_MEMORY] = "memory object",
        [CLPAD_PROGRAM] = "program", [CLPAD_KERNEL] = "kernel",
        [CLPAD_SAMPLER] = "sampler", [CLPAD_ALLOCATION] = "SVM allocation"};
    return nouns[kind];
}

void clpad_tell_gap(const char *kind, const char *reason) {
    char *message = clpad_format("not fully checked: %s", reason);
    clpad_tell(&(clpad_finding){.kind = kind, .severity = CLPAD_NOTE, .message = message, .site = reason});
    free(message);
}
