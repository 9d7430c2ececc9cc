/* Looks at a map, to note a download of unwritten bytes or to learn that a buffer is whole. One on the device is read
 * in the application's queue, and looked at whenever that is found to be over, so nothing waits. All need the lock of
 * buffers.h. */
#ifndef CLPAD_LAYER_WRITTEN_INSPECTIONS_H
#define CLPAD_LAYER_WRITTEN_INSPECTIONS_H

#include "layer/written/buffers.h"

/* Before the command that takes these bytes to the host. */
void clpad_inspect_download(clpad_buffer_state *buffer, const clpad_bytes *box, cl_context context,
                            const clpad_command *command);

/* After a command that may have written to a map on the device. Does so ever more rarely. `after` may be NULL. */
void clpad_inspect_gain(clpad_buffer_state *buffer, cl_context context, cl_command_queue queue, cl_event after);

void clpad_inspections_poll(void);
void clpad_inspections_abandon(cl_context context);

#endif
