/* The devices as the commands number them, and the one that --device names. */
#ifndef CLPAD_CLI_TARGET_H
#define CLPAD_CLI_TARGET_H

#include "cl/driver.h"
#include "cli/command_line.h"

#include <jansson.h>

enum { CLPAD_MOST_DEVICES = 1024 };

/* Those of all platforms, in order. Returns how many. */
size_t clpad_list_devices(cl_device_id devices[CLPAD_MOST_DEVICES]);

/* All zeros is no device. */
typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    uint64_t local_size;
    clpad_driver driver;
} clpad_target;

/* Opens nothing if `number` is UINT64_MAX. Complains and returns false on failure. Close it either way. */
bool clpad_target_open(clpad_target *target, uint64_t number);
void clpad_target_close(clpad_target *target);

/* What static arrays can really have, which may be more than the device reports. */
uint64_t clpad_target_static_limit(const clpad_target *target);

/* Gives a unit of a request what cl/compiler/macros.h says. False if the probe fails. */
bool clpad_target_fill(const clpad_target *target, json_t *unit);

/* As clpad_request_send, with the device's macros and dialect if there is one. */
json_t *clpad_target_ask(const clpad_target *target, json_t *request, const clpad_command_line *options);

#endif
