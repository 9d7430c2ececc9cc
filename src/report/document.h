/* Builds a JSON document without a test at each step: what could not be allocated fails the text at the end. */
#ifndef CLPAD_REPORT_DOCUMENT_H
#define CLPAD_REPORT_DOCUMENT_H

#include "base/json.h"
#include "base/text.h"

#include <jansson.h>
#include <stdint.h>

/* These take `value` over and return it, borrowed; NULL, with `text` failed, if it or its parent is missing. */
json_t *clpad_document_set(clpad_text *text, json_t *object, const char *name, json_t *value);
json_t *clpad_document_push(clpad_text *text, json_t *array, json_t *value);

/* Sets a string as valid Unicode, or nothing if `string` is NULL. */
void clpad_document_text(clpad_text *text, json_t *object, const char *name, const char *string);
void clpad_document_count(clpad_text *text, json_t *object, const char *name, uint64_t count);

#endif
