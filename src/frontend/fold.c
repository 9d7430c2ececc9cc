#include "frontend/fold.h"

#include <stdlib.h>
#include <string.h>

/* No source that compiles has a line that starts with this byte. The text's number and a semicolon follow. */
#define MARK "\n\2"

enum { LONGEST_UNFOLDED = 128 };

const char *fold(program *p, const char *text) {
    if (strnlen(text, LONGEST_UNFOLDED) < LONGEST_UNFOLDED) return text;
    PUSH(p, p->folded, text);
    return format(p, MARK "%zu;", p->folded.count - 1);
}

const char *join(program *p, const char *first, const char *second) {
    return !*first ? second : !*second ? first : fold(p, format(p, "%s%s", first, second));
}

void unfold(const program *p, const char *text, clpad_text *out) {
    for (const char *mark; (mark = strstr(text, MARK));) {
        char *end;
        clpad_text_append(out, text, (size_t)(mark - text));
        unfold(p, p->folded.at[strtoul(mark + strlen(MARK), &end, 10)], out);
        text = end + 1;
    }
    clpad_text_puts(out, text);
}
