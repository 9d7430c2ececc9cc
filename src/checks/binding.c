#include "checks/binding.h"

#include <stdio.h>
#include <string.h>

void clpad_binding_set(clpad_binding *binding, clpad_named_word word, uint64_t value) {
    binding->words[clpad_named_word_at(binding->pointer_count, word)] = value;
}

void clpad_binding_define(clpad_binding *binding, const char *format, ...) {
    char text[CLPAD_VARIANT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(text, sizeof text, format, arguments), used = strlen(binding->variant);
    va_end(arguments);
    if (used + strlen(" -D") + length >= sizeof binding->variant) return;
    stpcpy(stpcpy(binding->variant + used, " -D"), text);
}
