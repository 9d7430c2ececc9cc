#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(clpad_text *text, size_t extra) {
    if (text->failed) return false;
    if (extra < text->capacity - text->length) return true;
    char *data = NULL;
    size_t capacity = 2 * (text->length + extra) + 32;
    if (extra < SIZE_MAX / 4 - text->length) data = realloc(text->data, capacity);
    if (!data) {
        text->failed = true;
        return false;
    }
    text->data = data;
    text->capacity = capacity;
    return true;
}

void clpad_text_append(clpad_text *text, const char *bytes, size_t length) {
    if (!reserve(text, length)) return;
    if (length) memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void clpad_text_puts(clpad_text *text, const char *string) { clpad_text_append(text, string, strlen(string)); }

void clpad_text_vprintf(clpad_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0) text->failed = true;
    if (!reserve(text, (size_t)length)) return;
    vsnprintf(text->data + text->length, (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void clpad_text_printf(clpad_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    clpad_text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *clpad_text_string(const clpad_text *text) { return text->data ? text->data : ""; }

char *clpad_text_take(clpad_text *text) {
    clpad_text_append(text, "", 0);
    char *data = text->failed ? NULL : text->data;
    if (data) text->data = NULL;
    clpad_text_free(text);
    return data;
}

void clpad_text_free(clpad_text *text) {
    free(text->data);
    *text = (clpad_text){0};
}

char *clpad_format(const char *format, ...) {
    clpad_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    clpad_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return clpad_text_take(&text);
}
