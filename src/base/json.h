/* Byte strings in the JSON that clpad's own processes exchange. Sources, options and paths need not be UTF-8,
 * so each byte travels as the code point of the same number. Reports for users do not use this. */
#ifndef CLPAD_BASE_JSON_H
#define CLPAD_BASE_JSON_H

#include "base/text.h"

#include <jansson.h>

/* As json_loadb, but safe when memory runs out. NULL then, and for text that is not JSON. */
json_t *clpad_json_load(const char *text, size_t length, size_t flags);

/* New references, or NULL. Bytes that include NUL need JSON_ALLOW_NUL when they are loaded. */
json_t *clpad_json_bytes(const char *bytes, size_t length);
json_t *clpad_json_string(const char *string);

/* Appends the bytes that `value` stands for; nothing if it is no string. */
void clpad_json_read_bytes(const json_t *value, clpad_text *text);

/* The same as a string for the caller to free. NULL only when memory runs out. */
char *clpad_json_read_string(const json_t *value);

/* Appends a document and a newline, and releases it. One that is NULL fails the text. */
void clpad_json_write(clpad_text *text, json_t *root, size_t flags);

#endif
