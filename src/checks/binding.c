#include "checks/binding.h"

#include <stdio.h>
#include <string.h>

void clpad_binding_set(clpad_binding *binding, clpad_named_word word, uint64_t value) {
    binding->words[clpad_named_word_at(binding->pointer_count, word)] = value;
}

bool clpad_binding_define(clpad_binding *binding, const char *format, ...) {
    char text[CLPAD_VARIANT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(text, sizeof text, format, arguments), used = strlen(binding->variant);
    va_end(arguments);
    if (used + strlen(" -D") + length >= sizeof binding->variant) return false;
    stpcpy(stpcpy(binding->variant + used, " -D"), text);
    return true;
}

static uint64_t room_beside(uint64_t used, uint64_t limit) {
    enum { MARGIN = 128 }; /* for what the driver keeps unsaid, and the alignment of one more argument */
    return used < limit && limit - used > MARGIN ? (limit - used - MARGIN) & ~15ull : 0;
}

void clpad_leave_room(clpad_launch_facts *facts, uint64_t static_bytes, uint64_t all_bytes, uint64_t local_size,
                      uint64_t static_limit) {
    facts->local_room = room_beside(all_bytes, local_size);
    facts->static_room = all_bytes == static_bytes ? room_beside(all_bytes, static_limit) : 0;
}

bool clpad_launch_is_large(const clpad_twin_plan *plan, const clpad_launch_facts *facts) {
    enum { LARGE_RANGE = 1 << 14, LARGE_BUFFER = 1 << 19 };
    bool large =
        (double)facts->global_size[0] * (double)facts->global_size[1] * (double)facts->global_size[2] >= LARGE_RANGE;
    for (size_t i = 0; i < plan->argument_count; i++)
        large |= plan->objects[i].space == CLPAD_SPACE_GLOBAL && facts->arguments[i].size >= LARGE_BUFFER;
    return large;
}

bool clpad_has_equal_groups(const clpad_launch_facts *facts) {
    bool equal = true;
    for (size_t d = 0; d < 3; d++) equal &= facts->local_size[d] && facts->global_size[d] % facts->local_size[d] == 0;
    return equal;
}
