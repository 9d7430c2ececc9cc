#include "report/html.h"

#include "base/hash.h"
#include "report/escape.h"

#include <inttypes.h>

void clpad_html_put(clpad_text *text, const char *before, const char *string) {
    clpad_text_puts(text, before);
    clpad_text visible = {0};
    for (const char *line = string; line && *line; line += *line == '\n') {
        size_t length = 0;
        while (line[length] && line[length] != '\n') length++;
        clpad_put_visible(&visible, line, length);
        line += length;
        if (*line) clpad_text_puts(&visible, "\n");
    }
    for (const char *c = clpad_text_string(&visible); *c; c++) {
        if (*c == '<' || *c == '>' || *c == '&' || *c == '"' || *c == '\'')
            clpad_text_printf(text, "&#%d;", *c);
        else
            clpad_text_append(text, c, 1);
    }
    text->failed |= visible.failed;
    clpad_text_free(&visible);
}

void clpad_html_anchor(clpad_text *text, clpad_location place) {
    clpad_key key = {0};
    clpad_key_add_string(&key, place.file);
    clpad_text_printf(text, "f%08" PRIx64 "-%u", key.low >> 32, place.line);
}
