#include "base/words.h"

#include <string.h>

#define BLANKS " \t\r\n\v\f"

static bool is_escape(const char *c, bool quoted) {
    return *c == '\\' && (c[1] == '"' || c[1] == ' ' || (quoted && c[1] == '\\'));
}

clpad_word clpad_next_word(const char **at, bool single_quotes) {
    const char *start = *at + strspn(*at, BLANKS), *c = start;
    for (bool quoted = false; *c && (quoted || !strchr(BLANKS, *c)); c++) {
        const char *closing = single_quotes && !quoted && *c == '\'' ? strchr(c + 1, '\'') : NULL;
        if (closing)
            c = closing;
        else if (is_escape(c, quoted))
            c++;
        else
            quoted ^= *c == '"';
    }
    *at = c;
    return (clpad_word){start, (size_t)(c - start)};
}

void clpad_word_unquote(clpad_word word, clpad_text *text) {
    bool quoted = false;
    for (const char *c = word.start; c < word.start + word.length; c++) {
        if (is_escape(c, quoted))
            clpad_text_append(text, ++c, 1);
        else if (*c == '"')
            quoted = !quoted;
        else
            clpad_text_append(text, c, 1);
    }
}

void clpad_word_quote(const char *value, clpad_text *text) {
    const char *quote = !*value || strpbrk(value, BLANKS "\"'\\") ? "\"" : "";
    clpad_text_puts(text, quote);
    for (const char *c = value; *c; c++) clpad_text_printf(text, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
    clpad_text_puts(text, quote);
}
