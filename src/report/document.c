/* Jansson's setters, with failure remembered in the text that the document is for. */
#include "report/document.h"

#include "report/escape.h"

json_t *clpad_document_set(clpad_text *text, json_t *object, const char *name, json_t *value) {
    if (!json_object_set_new(object, name, value)) return value;
    text->failed = true;
    return NULL;
}

json_t *clpad_document_push(clpad_text *text, json_t *array, json_t *value) {
    if (!json_array_append_new(array, value)) return value;
    text->failed = true;
    return NULL;
}

void clpad_document_text(clpad_text *text, json_t *object, const char *name, const char *string) {
    if (string) clpad_document_set(text, object, name, clpad_json_unicode(string));
}

void clpad_document_count(clpad_text *text, json_t *object, const char *name, uint64_t count) {
    clpad_document_set(text, object, name, json_integer(count > INT64_MAX ? INT64_MAX : (json_int_t)count));
}
