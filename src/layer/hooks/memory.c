/* The making and releasing of buffers, images and pipes. */
#include "layer/hooks/groups.h"

#include "layer/state/memory.h"
#include "layer/state/observer.h"

static cl_mem track(cl_mem handle) {
    if (handle) clpad_memory_track(handle);
    return handle;
}

#define UNPACK(...) __VA_ARGS__
#define MAKING_HOOK(name, parameters, ...)                                                                             \
    static cl_mem on_Create##name(cl_context context, UNPACK parameters, cl_int *error) {                              \
        cl_int status;                                                                                                 \
        cl_mem made = clpad_next.clCreate##name(context, __VA_ARGS__, &status);                                        \
        if (!made && clpad_made_room_after(status)) made = clpad_next.clCreate##name(context, __VA_ARGS__, &status);   \
        if (error) *error = status;                                                                                    \
        return track(made);                                                                                            \
    }

MAKING_HOOK(Buffer, (cl_mem_flags flags, size_t size, void *host), flags, size, host)
MAKING_HOOK(BufferWithProperties, (const cl_mem_properties *properties, cl_mem_flags flags, size_t size, void *host),
            properties, flags, size, host)
MAKING_HOOK(Image, (cl_mem_flags flags, const cl_image_format *format, const cl_image_desc *shape, void *host), flags,
            format, shape, host)
MAKING_HOOK(ImageWithProperties,
            (const cl_mem_properties *properties, cl_mem_flags flags, const cl_image_format *format,
             const cl_image_desc *shape, void *host),
            properties, flags, format, shape, host)
MAKING_HOOK(Image2D,
            (cl_mem_flags flags, const cl_image_format *format, size_t width, size_t height, size_t row, void *host),
            flags, format, width, height, row, host)
MAKING_HOOK(Image3D,
            (cl_mem_flags flags, const cl_image_format *format, size_t width, size_t height, size_t depth, size_t row,
             size_t slice, void *host),
            flags, format, width, height, depth, row, slice, host)
MAKING_HOOK(Pipe, (cl_mem_flags flags, cl_uint packet, cl_uint count, const cl_pipe_properties *properties), flags,
            packet, count, properties)
MAKING_HOOK(FromGLBuffer, (cl_mem_flags flags, cl_GLuint name), flags, name)
MAKING_HOOK(FromGLRenderbuffer, (cl_mem_flags flags, cl_GLuint name), flags, name)
MAKING_HOOK(FromGLTexture, (cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name), flags, target, level,
            name)
MAKING_HOOK(FromGLTexture2D, (cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name), flags, target,
            level, name)
MAKING_HOOK(FromGLTexture3D, (cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name), flags, target,
            level, name)
MAKING_HOOK(FromEGLImageKHR,
            (CLeglDisplayKHR display, CLeglImageKHR image, cl_mem_flags flags,
             const cl_egl_image_properties_khr *properties),
            display, image, flags, properties)

static cl_mem on_CreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *info,
                                 cl_int *error) {
    return track(clpad_next.clCreateSubBuffer(parent, flags, type, info, error));
}

COUNTING_HOOKS(MemObject, cl_mem, CLPAD_MEMORY, clpad_find(CLPAD_MEMORY, handle))

void clpad_hook_memory(void) {
    HOOK(clCreateBuffer, on_CreateBuffer);
    HOOK(clCreateBufferWithProperties, on_CreateBufferWithProperties);
    HOOK(clCreateImage, on_CreateImage);
    HOOK(clCreateImageWithProperties, on_CreateImageWithProperties);
    HOOK(clCreateImage2D, on_CreateImage2D);
    HOOK(clCreateImage3D, on_CreateImage3D);
    HOOK(clCreatePipe, on_CreatePipe);
    HOOK(clCreateFromGLBuffer, on_CreateFromGLBuffer);
    HOOK(clCreateFromGLRenderbuffer, on_CreateFromGLRenderbuffer);
    HOOK(clCreateFromGLTexture, on_CreateFromGLTexture);
    HOOK(clCreateFromGLTexture2D, on_CreateFromGLTexture2D);
    HOOK(clCreateFromGLTexture3D, on_CreateFromGLTexture3D);
    HOOK(clCreateFromEGLImageKHR, on_CreateFromEGLImageKHR);
    HOOK(clCreateSubBuffer, on_CreateSubBuffer);
    HOOK(clRetainMemObject, on_retain);
    HOOK(clReleaseMemObject, on_release);
}
