/* The commands that read, write, map or move buffers and images. */
#include "layer/hooks/groups.h"

#include "layer/hooks/commands.h"

#include <stdlib.h>

#define BOX(how, object, origin, region, row, slice)                                                                   \
    clpad_box((clpad_range){.use = (how), .memory = (object)}, origin, region, row, slice)
#define HOST_BOX(how, image, origin, row, slice)                                                                       \
    clpad_box((clpad_range){.use = (how), .address = host, .format_of = (image)}, origin, region, row, slice)
#define PIXELS(how, buffer, offset, image)                                                                             \
    clpad_box((clpad_range){.use = (how), .memory = (buffer), .format_of = (image), .origin = {offset}}, NULL, region, \
              0, 0)

ENQUEUE_HOOK(ReadBuffer, CL_COMMAND_READ_BUFFER,
             (cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void *host),
             (buffer, blocking, offset, size, host), .blocking = blocking,
             RANGES(clpad_buffer_range(CLPAD_READS, buffer, offset, size), clpad_host_range(CLPAD_WRITES, host, size)))

ENQUEUE_HOOK(ReadBufferRect, CL_COMMAND_READ_BUFFER_RECT,
             (cl_mem buffer, cl_bool blocking, const size_t *origin, const size_t *host_origin, const size_t *region,
              size_t row, size_t slice, size_t host_row, size_t host_slice, void *host),
             (buffer, blocking, origin, host_origin, region, row, slice, host_row, host_slice, host),
             .blocking = blocking,
             RANGES(BOX(CLPAD_READS, buffer, origin, region, row, slice),
                    HOST_BOX(CLPAD_WRITES, NULL, host_origin, host_row, host_slice)))

ENQUEUE_HOOK(ReadImage, CL_COMMAND_READ_IMAGE,
             (cl_mem image, cl_bool blocking, const size_t *origin, const size_t *region, size_t row, size_t slice,
              void *host),
             (image, blocking, origin, region, row, slice, host), .blocking = blocking,
             RANGES(BOX(CLPAD_READS, image, origin, region, 0, 0), HOST_BOX(CLPAD_WRITES, image, NULL, row, slice)))

ENQUEUE_HOOK(WriteBuffer, CL_COMMAND_WRITE_BUFFER,
             (cl_mem buffer, cl_bool blocking, size_t offset, size_t size, const void *host),
             (buffer, blocking, offset, size, host), .blocking = blocking,
             RANGES(clpad_buffer_range(CLPAD_WRITES, buffer, offset, size), clpad_host_range(CLPAD_READS, host, size)))

ENQUEUE_HOOK(WriteBufferRect, CL_COMMAND_WRITE_BUFFER_RECT,
             (cl_mem buffer, cl_bool blocking, const size_t *origin, const size_t *host_origin, const size_t *region,
              size_t row, size_t slice, size_t host_row, size_t host_slice, const void *host),
             (buffer, blocking, origin, host_origin, region, row, slice, host_row, host_slice, host),
             .blocking = blocking,
             RANGES(BOX(CLPAD_WRITES, buffer, origin, region, row, slice),
                    HOST_BOX(CLPAD_READS, NULL, host_origin, host_row, host_slice)))

ENQUEUE_HOOK(WriteImage, CL_COMMAND_WRITE_IMAGE,
             (cl_mem image, cl_bool blocking, const size_t *origin, const size_t *region, size_t row, size_t slice,
              const void *host),
             (image, blocking, origin, region, row, slice, host), .blocking = blocking,
             RANGES(BOX(CLPAD_WRITES, image, origin, region, 0, 0), HOST_BOX(CLPAD_READS, image, NULL, row, slice)))

ENQUEUE_HOOK(CopyBuffer, CL_COMMAND_COPY_BUFFER,
             (cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size),
             (from, to, from_offset, to_offset, size),
             RANGES(clpad_buffer_range(CLPAD_READS, from, from_offset, size),
                    clpad_buffer_range(CLPAD_WRITES, to, to_offset, size)))

ENQUEUE_HOOK(CopyBufferRect, CL_COMMAND_COPY_BUFFER_RECT,
             (cl_mem from, cl_mem to, const size_t *from_origin, const size_t *to_origin, const size_t *region,
              size_t from_row, size_t from_slice, size_t to_row, size_t to_slice),
             (from, to, from_origin, to_origin, region, from_row, from_slice, to_row, to_slice),
             RANGES(BOX(CLPAD_READS, from, from_origin, region, from_row, from_slice),
                    BOX(CLPAD_WRITES, to, to_origin, region, to_row, to_slice)))

ENQUEUE_HOOK(CopyImage, CL_COMMAND_COPY_IMAGE,
             (cl_mem from, cl_mem to, const size_t *from_origin, const size_t *to_origin, const size_t *region),
             (from, to, from_origin, to_origin, region),
             RANGES(BOX(CLPAD_READS, from, from_origin, region, 0, 0), BOX(CLPAD_WRITES, to, to_origin, region, 0, 0)))

ENQUEUE_HOOK(CopyImageToBuffer, CL_COMMAND_COPY_IMAGE_TO_BUFFER,
             (cl_mem image, cl_mem buffer, const size_t *origin, const size_t *region, size_t offset),
             (image, buffer, origin, region, offset),
             RANGES(BOX(CLPAD_READS, image, origin, region, 0, 0), PIXELS(CLPAD_WRITES, buffer, offset, image)))

ENQUEUE_HOOK(CopyBufferToImage, CL_COMMAND_COPY_BUFFER_TO_IMAGE,
             (cl_mem buffer, cl_mem image, size_t offset, const size_t *origin, const size_t *region),
             (buffer, image, offset, origin, region),
             RANGES(PIXELS(CLPAD_READS, buffer, offset, image), BOX(CLPAD_WRITES, image, origin, region, 0, 0)))

ENQUEUE_HOOK(FillBuffer, CL_COMMAND_FILL_BUFFER,
             (cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset, size_t size),
             (buffer, pattern, pattern_size, offset, size),
             RANGES(clpad_buffer_range(CLPAD_WRITES, buffer, offset, size)))

ENQUEUE_HOOK(FillImage, CL_COMMAND_FILL_IMAGE,
             (cl_mem image, const void *colour, const size_t *origin, const size_t *region),
             (image, colour, origin, region), RANGES(BOX(CLPAD_WRITES, image, origin, region, 0, 0)))

ENQUEUE_HOOK(UnmapMemObject, CL_COMMAND_UNMAP_MEM_OBJECT, (cl_mem memory, void *mapped), (memory, mapped),
             RANGES({.use = CLPAD_UNMAPS, .memory = memory, .address = mapped}))

static void *on_MapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                          size_t size, WAIT_LIST, cl_int *result) {
    clpad_command c = COMMAND(CL_COMMAND_MAP_BUFFER, .blocking = blocking,
                              RANGES(clpad_buffer_range(clpad_use_of_map(flags), buffer, offset, size)));
    cl_int error = CARRY_OUT(
        &c, (c.mapped = clpad_next.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, WAITS, &c.error),
             c.error));
    if (result) *result = error;
    return c.mapped;
}

static void *on_MapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                         const size_t *origin, const size_t *region, size_t *row, size_t *slice, WAIT_LIST,
                         cl_int *result) {
    clpad_command c = COMMAND(CL_COMMAND_MAP_IMAGE, .blocking = blocking,
                              RANGES(BOX(clpad_use_of_map(flags), image, origin, region, 0, 0)));
    cl_int error = CARRY_OUT(&c, (c.mapped = clpad_next.clEnqueueMapImage(queue, image, blocking, flags, origin, region,
                                                                          row, slice, WAITS, &c.error),
                                  c.error));
    if (result) *result = error;
    return c.mapped;
}

#define MOVING_HOOK(name, command_type, parameters, arguments)                                                         \
    static cl_int on_##name(cl_command_queue queue, UNPACK parameters, WAIT_LIST) {                                    \
        clpad_command command = COMMAND(command_type);                                                                 \
        clpad_range *ranges = clpad_command_list_memory(&command, CLPAD_MOVES, count, objects);                        \
        cl_int error = CARRY_OUT(&command, clpad_next.clEnqueue##name(queue, UNPACK arguments, WAITS));                \
        free(ranges);                                                                                                  \
        return error;                                                                                                  \
    }

MOVING_HOOK(MigrateMemObjects, CL_COMMAND_MIGRATE_MEM_OBJECTS,
            (cl_uint count, const cl_mem *objects, cl_mem_migration_flags flags), (count, objects, flags))
MOVING_HOOK(AcquireGLObjects, CL_COMMAND_ACQUIRE_GL_OBJECTS, (cl_uint count, const cl_mem *objects), (count, objects))
MOVING_HOOK(ReleaseGLObjects, CL_COMMAND_RELEASE_GL_OBJECTS, (cl_uint count, const cl_mem *objects), (count, objects))
MOVING_HOOK(AcquireEGLObjectsKHR, CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR, (cl_uint count, const cl_mem *objects),
            (count, objects))
MOVING_HOOK(ReleaseEGLObjectsKHR, CL_COMMAND_RELEASE_EGL_OBJECTS_KHR, (cl_uint count, const cl_mem *objects),
            (count, objects))

void clpad_hook_transfers(void) {
    HOOK(clEnqueueReadBuffer, on_ReadBuffer);
    HOOK(clEnqueueReadBufferRect, on_ReadBufferRect);
    HOOK(clEnqueueReadImage, on_ReadImage);
    HOOK(clEnqueueWriteBuffer, on_WriteBuffer);
    HOOK(clEnqueueWriteBufferRect, on_WriteBufferRect);
    HOOK(clEnqueueWriteImage, on_WriteImage);
    HOOK(clEnqueueCopyBuffer, on_CopyBuffer);
    HOOK(clEnqueueCopyBufferRect, on_CopyBufferRect);
    HOOK(clEnqueueCopyImage, on_CopyImage);
    HOOK(clEnqueueCopyImageToBuffer, on_CopyImageToBuffer);
    HOOK(clEnqueueCopyBufferToImage, on_CopyBufferToImage);
    HOOK(clEnqueueFillBuffer, on_FillBuffer);
    HOOK(clEnqueueFillImage, on_FillImage);
    HOOK(clEnqueueUnmapMemObject, on_UnmapMemObject);
    HOOK(clEnqueueMapBuffer, on_MapBuffer);
    HOOK(clEnqueueMapImage, on_MapImage);
    HOOK(clEnqueueMigrateMemObjects, on_MigrateMemObjects);
    HOOK(clEnqueueAcquireGLObjects, on_AcquireGLObjects);
    HOOK(clEnqueueReleaseGLObjects, on_ReleaseGLObjects);
    HOOK(clEnqueueAcquireEGLObjectsKHR, on_AcquireEGLObjectsKHR);
    HOOK(clEnqueueReleaseEGLObjectsKHR, on_ReleaseEGLObjectsKHR);
}
