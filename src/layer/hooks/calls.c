#include "layer/hooks/calls.h"

#include "base/arity.h"
#include "layer/state/observer.h"

#include <pthread.h>
#include <string.h>

/* An application may ask for no error, but the observers want it. */
static uintptr_t guard(clpad_call *call) {
    const clpad_prototype *signature = call->signature;
    clpad_call_value *error = signature->errors ? &call->words[__builtin_ctz(signature->errors)] : NULL;
    if (error && !error->pointer) error->pointer = &call->error;
    FOR_OBSERVERS(observer, calling) observer->calling(call);
    clpad_call_value result = signature->invoke(call->words);
    if (signature->returns == CLPAD_RETURNS_STATUS) call->error = (cl_int)result.number;
    if (signature->returns == CLPAD_RETURNS_POINTER) call->made = result.pointer;
    if (error) call->error = *(cl_int *)error->pointer;
    FOR_OBSERVERS(observer, called) observer->called(call);
    return result.number;
}

#define TYPE(n) uintptr_t
#define PARAMETER(n) uintptr_t word##n
#define OWN(n)                                                                                                         \
    { word##n }
#define GIVEN(n) words[(n)-1].number
#define CALL(name, count, returns, types, names)                                                                       \
    _Static_assert(sizeof(types) == (count) + 1, #name " has a letter for each parameter");                            \
    static clpad_call_value invoke_##name(const clpad_call_value *words) {                                             \
        void *function = (void *)(clpad_hooks.name ? clpad_hooks.name : clpad_next.name);                              \
        return (clpad_call_value){                                                                                     \
            ((uintptr_t(*)(CLPAD_WORDS_##count(TYPE, )))function)(CLPAD_WORDS_##count(GIVEN, ))};                      \
    }                                                                                                                  \
    static clpad_prototype signature_of_##name = {#name, types, names, CLPAD_RETURNS_##returns,                        \
                                                  .invoke = invoke_##name};                                            \
    static uintptr_t guard_##name(CLPAD_WORDS_##count(PARAMETER, )) {                                                  \
        return guard(&(clpad_call){.signature = &signature_of_##name, .words = {CLPAD_WORDS_##count(OWN, )}});         \
    }
#include "layer/hooks/calls.def"
#undef CALL

static cl_icd_dispatch guards;

static void mark_parameters(clpad_prototype *signature) {
    for (unsigned i = 0; signature->types[i]; i++) {
        char type = signature->types[i];
        if (strchr("CQEMPKSemg", type)) signature->objects |= 1u << i;
        if (type == 'R' && signature->returns == CLPAD_RETURNS_POINTER) signature->errors |= 1u << i;
        if (type == 'v') signature->answers |= 1u << i;
    }
}

static void fill(void) {
    guards = clpad_hooks;
#define CALL(name, ...)                                                                                                \
    mark_parameters(&signature_of_##name);                                                                             \
    if (clpad_next.name) guards.name = (void *)guard_##name;
#include "layer/hooks/calls.def"
}

const cl_icd_dispatch *clpad_guard_calls(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill);
    return &guards;
}
