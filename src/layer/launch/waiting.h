/* For --stop-on-error and --capture, under which a call waits for its own launch. */
#ifndef CLPAD_LAYER_LAUNCH_WAITING_H
#define CLPAD_LAYER_LAUNCH_WAITING_H

#include "layer/launch/launch.h"

/* False if the event has failed, or may be waiting for this very thread. */
bool clpad_await(cl_command_queue queue, cl_event event);

/* The same for all that must be over before the launch can start. */
bool clpad_await_turn(const clpad_launch *launch);

#endif
