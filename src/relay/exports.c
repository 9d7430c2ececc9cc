/* The exported functions. OpenCL's parameters and results are all integers or pointers, which every 64-bit Linux
 * passes in a whole word each, so only their number matters here. relay.c checks that against OpenCL's headers. */
#include "base/arity.h"
#include "relay/relay.h"

#define PARAMETER(n) uintptr_t word##n
#define ARGUMENT(n) word##n

#define FUNCTION(name, arity)                                                                                          \
    __attribute__((visibility("default"))) uintptr_t name(CLPAD_WORDS_##arity(PARAMETER, void));                       \
    uintptr_t name(CLPAD_WORDS_##arity(PARAMETER, void)) {                                                             \
        return ((__typeof__(&(name)))clpad_relay_target_of(CLPAD_RELAY_##name))(CLPAD_WORDS_##arity(ARGUMENT, ));      \
    }
#include "relay/functions.def"

/* CLPAD_RELAY_MARK */
__attribute__((visibility("default"))) const char clpad_is_relay = 1;
