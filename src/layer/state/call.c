#include "layer/state/call.h"

#include <string.h>

const char *clpad_call_parameter(const clpad_call *call, size_t index, int *length) {
    const char *name = call->signature->names;
    while (index--) name += strcspn(name, " ") + 1;
    *length = (int)strcspn(name, " ");
    return name;
}

clpad_call_value clpad_call_word(const clpad_call *call, const char *name) {
    for (size_t i = 0; call->signature->types[i]; i++) {
        int length;
        const char *own = clpad_call_parameter(call, i, &length);
        if (!strncmp(own, name, (size_t)length) && !name[length]) return call->words[i];
    }
    return (clpad_call_value){0};
}
