#include "base/json.h"

#include <string.h>

static size_t ascii_prefix(const char *bytes, size_t length) {
    size_t count = 0;
    while (count < length && !(bytes[count] & 0x80)) count++;
    return count;
}

json_t *clpad_json_bytes(const char *bytes, size_t length) {
    clpad_text text = {0};
    for (size_t at = 0; at < length; at++) {
        size_t plain = ascii_prefix(bytes + at, length - at);
        clpad_text_append(&text, bytes + at, plain);
        at += plain;
        if (at == length) break;
        unsigned char byte = (unsigned char)bytes[at];
        clpad_text_append(&text, (char[]){(char)(0xC0 | byte >> 6), (char)(0x80 | (byte & 0x3F))}, 2);
    }
    json_t *value = text.failed ? NULL : json_stringn_nocheck(clpad_text_string(&text), text.length);
    clpad_text_free(&text);
    return value;
}

json_t *clpad_json_string(const char *string) { return clpad_json_bytes(string, strlen(string)); }

void clpad_json_read_bytes(const json_t *value, clpad_text *text) {
    const char *bytes = json_string_value(value);
    size_t length = json_string_length(value);
    for (size_t at = 0; at < length; at += 2) {
        size_t plain = ascii_prefix(bytes + at, length - at);
        clpad_text_append(text, bytes + at, plain);
        at += plain;
        if (at + 1 >= length) break;
        clpad_text_append(text, (char[]){(char)((bytes[at] & 3) << 6 | (bytes[at + 1] & 0x3F))}, 1);
    }
}

char *clpad_json_read_string(const json_t *value) {
    clpad_text text = {0};
    clpad_json_read_bytes(value, &text);
    return clpad_text_take(&text);
}

static int append(const char *bytes, size_t length, void *text) {
    clpad_text_append(text, bytes, length);
    return 0;
}

void clpad_json_write(clpad_text *text, json_t *root, size_t flags) {
    if (!root || json_dump_callback(root, append, text, flags)) text->failed = true;
    clpad_text_puts(text, "\n");
    json_decref(root);
}
