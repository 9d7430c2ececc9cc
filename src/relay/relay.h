/* The relay stands in for libOpenCL.so.1, and passes each call to the loader that the process would have had. Some
 * loaders, such as CUDA's, ignore OPENCL_LAYERS; over those it puts the layer itself. Replacing them will not do:
 * loaders differ in the drivers that they find, in their order, and in what a NULL platform means. */
#ifndef CLPAD_RELAY_RELAY_H
#define CLPAD_RELAY_RELAY_H

#include <stdint.h>

typedef enum {
#define FUNCTION(name, arity) CLPAD_RELAY_##name,
#include "relay/functions.def"
    CLPAD_RELAY_FUNCTIONS
} clpad_relay_function;

typedef void (*clpad_relay_target)(void);

/* Where a call goes. If the loader lacks the function, that is a stub which fails. */
clpad_relay_target clpad_relay_target_of(clpad_relay_function function);

#endif
