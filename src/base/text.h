/* A growing string. A failed allocation is remembered, so callers append freely and test once at the end. */
#ifndef CLPAD_BASE_TEXT_H
#define CLPAD_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define CLPAD_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#define CLPAD_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* All zeros is the empty text. */
typedef struct {
    char *data; /* NUL-terminated, or NULL while empty */
    size_t length, capacity;
    bool failed;
} clpad_text;

void clpad_text_append(clpad_text *text, const char *bytes, size_t length);
void clpad_text_puts(clpad_text *text, const char *string);
void clpad_text_printf(clpad_text *text, const char *format, ...) CLPAD_PRINTF(2, 3);
void clpad_text_vprintf(clpad_text *text, const char *format, va_list arguments) CLPAD_PRINTF(2, 0);

/* The text so far; never NULL. */
const char *clpad_text_string(const clpad_text *text);

/* Hands the string to the caller, who frees it, and empties the text. NULL if any append failed. */
char *clpad_text_take(clpad_text *text);
void clpad_text_free(clpad_text *text);

/* A new string for the caller to free, or NULL. */
char *clpad_format(const char *format, ...) CLPAD_PRINTF(1, 2);

static inline bool clpad_starts_with(const char *string, const char *prefix) {
    return !strncmp(string, prefix, strlen(prefix));
}

#endif
