/* A conversation with the front end about one source on one device. */
#ifndef CLPAD_LAYER_LAUNCH_INQUIRY_H
#define CLPAD_LAYER_LAUNCH_INQUIRY_H

#include "layer/launch/device_state.h"
#include "layer/state/source.h"

typedef struct {
    clpad_device_state *state;
    json_t *request;
    json_t *reply; /* the latest; it has "error" if there is nothing better, or is NULL if memory ran out */
    unsigned rounds;
    bool was_cached;
} clpad_inquiry;

/* Runs the probes that an inquiry will need, and leaves their answers in the cache. They block, which a build may do
 * and a launch in an event callback may not. */
void clpad_inquiry_foresee(clpad_device_state *state, const clpad_build_source *source);

/* Asks to instrument `kernel`, or to describe the source if that is NULL. */
void clpad_inquiry_begin(clpad_inquiry *inquiry, clpad_device_state *state, const clpad_build_source *source,
                         const char *kernel);

/* The request that instruments `kernel`, for someone else to send. NULL if there can be none. */
json_t *clpad_inquiry_request(clpad_device_state *state, const clpad_build_source *source, const char *kernel);

/* The fields in which that request differs from one kernel of a source to the next. */
json_t *clpad_inquiry_kernel_fields(const char *kernel);

/* Asks for a rehearsal of this group, as checks/rehearsal/part.h has it. */
void clpad_inquiry_rehearse(clpad_inquiry *inquiry, clpad_device_state *state, const clpad_build_source *source,
                            const char *kernel, json_t *group);

/* The same for any action. `fields`, which are taken over, name it and are added to the request. */
void clpad_inquiry_begin_with(clpad_inquiry *inquiry, clpad_device_state *state, const clpad_build_source *source,
                              json_t *fields);

/* Probes the names that the reply assumed. If the device defines one, asks again and returns true. */
bool clpad_inquiry_revise(clpad_inquiry *inquiry);
void clpad_inquiry_end(clpad_inquiry *inquiry);

#endif
