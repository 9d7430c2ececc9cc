#include "layer/launch/waiting.h"

#include "layer/state/event.h"
#include "layer/state/observer.h"

#include <unistd.h>

enum { PATIENCE_MS = 100 };

bool clpad_await(cl_command_queue queue, cl_event event) {
    if (clpad_callback_depth || clpad_next.clFlush(queue)) return false;
    if (!clpad_open_gates) return !clpad_next.clWaitForEvents(1, &event);
    cl_int status = CL_QUEUED;
    for (unsigned waited = 0; waited < PATIENCE_MS; waited += status != CL_RUNNING) {
        if (clpad_next.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL) ||
            status <= CL_COMPLETE)
            break;
        usleep(1000);
    }
    return status == CL_COMPLETE;
}

bool clpad_await_turn(const clpad_launch *l) {
    cl_event marker;
    if (clpad_next.clEnqueueMarkerWithWaitList(l->queue, l->wait_count, l->waits, &marker)) return false;
    bool is_over = clpad_await(l->queue, marker);
    clpad_next.clReleaseEvent(marker);
    return is_over;
}
