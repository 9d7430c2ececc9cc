/* An observer is told what the application does, and decides what follows. hooks/entry.c has the list of them.
 * Any member may be NULL. None is called with the records' lock held, and all must be thread-safe. */
#ifndef CLPAD_LAYER_STATE_OBSERVER_H
#define CLPAD_LAYER_STATE_OBSERVER_H

#include "layer/state/call.h"
#include "layer/state/command.h"
#include "layer/state/source.h"

struct clpad_tracked;
struct clpad_program_record;
struct clpad_argument_record;

/* clBuildProgram if `is_whole`, else clCompileProgram. */
typedef struct {
    struct clpad_program_record *program;
    cl_uint device_count;
    const cl_device_id *devices;
    const char *options;
    bool is_whole;
    cl_uint header_count;
    const cl_program *headers;
    const char **header_names;
    void (*notify)(cl_program, void *);
    void *user;
} clpad_build_call;

/* clGetProgramBuildInfo if `is_of_build`, else clGetProgramInfo. */
typedef struct {
    cl_program program;
    bool is_of_build;
    cl_device_id device;
    cl_uint what;
    size_t size;
    void *value;
    size_t *needed;
} clpad_program_query;

typedef struct {
    /* A record has been made, or is about to be freed. */
    void (*made)(struct clpad_tracked *record);
    void (*released)(struct clpad_tracked *record);

    /* Around each of the application's calls, if an observer has these. */
    void (*calling)(const clpad_call *call);
    void (*called)(const clpad_call *call);

    /* True if it has carried the command out itself, and set its `error`. Later observers then hear nothing of it. */
    bool (*before)(clpad_command *command);
    void (*after)(const clpad_command *command);

    /* The application may have learnt that commands are over. The list has those that are known, and may be empty. */
    void (*completed)(const clpad_completion *list, size_t count, clpad_tidings how);

    /* A user event is about to get its status. */
    void (*signalled)(const struct clpad_tracked *event, cl_int status);

    /* The application has got an extension function, whose calls the layer does not see. */
    void (*bypassed)(const char *function);

    void (*argument_set)(struct clpad_kernel_record *kernel, cl_uint index, const struct clpad_argument_record *value,
                         cl_int error);

    /* `program` and `device` are NULL if a link left no program. */
    void (*built)(struct clpad_program_record *program);
    void (*build_failed)(struct clpad_program_record *program, cl_device_id device, const clpad_build_source *source,
                         cl_int error);

    /* For one that builds programs itself, and so makes faces of them (program.h). The first three say whether it has
     * taken the call over. The last is told of a link that had faces among its inputs, and fails if memory runs out. */
    bool (*build)(const clpad_build_call *call, cl_int *error);
    bool (*load)(cl_context context, const unsigned char *binary, size_t size, cl_program *program, cl_int *error);
    bool (*answer)(const clpad_program_query *query, cl_int *error);
    bool (*linked)(cl_program program, cl_uint count, const cl_program *inputs);

    /* For one that keeps OpenCL objects. The application is about to read a reference count: of an event or queue of
     * this context, or of the context itself. */
    void (*hide)(cl_context context, bool is_of_context);
    bool (*holds)(cl_event event);

    /* One of the application's calls has failed for want of the device's memory. True if it has given some up. */
    bool (*yield)(void);
} clpad_observer;

/* Up to a NULL. Set once, before the first hook is called. */
extern const clpad_observer *const *clpad_observers;

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its argument */
#define FOR_OBSERVERS(observer, member)                                                                                \
    for (const clpad_observer *const *next = clpad_observers, *observer; ((observer) = *next); next++)                 \
        if ((observer)->member)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool clpad_is_shortage(cl_int error) {
    return error == CL_MEM_OBJECT_ALLOCATION_FAILURE || error == CL_OUT_OF_RESOURCES || error == CL_OUT_OF_HOST_MEMORY;
}

/* Whether a call that has failed like this is worth another try, as an observer has made room for it. */
bool clpad_made_room_after(cl_int error);

/* Not 0 inside an event callback of the application's, where OpenCL forbids blocking. */
extern _Thread_local unsigned clpad_callback_depth;

#endif
