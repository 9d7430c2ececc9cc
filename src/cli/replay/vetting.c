/* With no directive but #pragma there is no macro, so what the compiler sees is what is written. */
#include "cli/replay/vetting.h"

#include "base/words.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* These would make a comment or a literal end elsewhere for the compiler than here. */
static bool hides_line_ends(const char *text) {
    for (const char *at = text; (at = strchr(at, '\\')); at++)
        if (strchr("\r\n", at[1 + strspn(at + 1, " \t\f\v")])) return true;
    return strstr(text, "?\?/") || strstr(text, "?\?'") || strstr(text, "R\"");
}

static const char *past_token(const char *at) {
    if (clpad_starts_with(at, "//")) return at + strcspn(at, "\r\n");
    if (clpad_starts_with(at, "/*")) return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
    if (*at != '"' && *at != '\'') return at + (strspn(at, LETTERS) ? strspn(at, LETTERS) : 1);
    const char *end = at + 1;
    while (*end && *end != *at && !strchr("\r\n", *end)) end += *end == '\\' ? 2 : 1;
    return end + (*end == *at);
}

static bool is_word(const char *at, const char *word) {
    return clpad_starts_with(at, word) && strspn(at, LETTERS) == strlen(word);
}

const char *clpad_vet_source(const clpad_text *source, bool is_for_cpu) {
    const char *text = clpad_text_string(source);
    if (strlen(text) != source->length) return "a NUL byte";
    if (hides_line_ends(text)) return "a continued line, a trigraph or a raw string";
    for (const char *at = text; *at; at = past_token(at)) {
        if ((*at == '#' && !is_word(at + 1 + strspn(at + 1, " \t"), "pragma")) || clpad_starts_with(at, "%:") ||
            clpad_starts_with(at, "?\?=") || is_word(at, "_Pragma") || is_word(at, "__has_include"))
            return "a directive other than #pragma";
        if (is_word(at, "GCC") || is_word(at, "clang")) {
            const char *next = past_token(at);
            if (is_word(next + strspn(next, " \t"), "dependency") || is_word(next + strspn(next, " \t"), "module"))
                return "a pragma that names a file";
        }
        if (is_for_cpu && (is_word(at, "asm") || is_word(at, "__asm") || is_word(at, "__asm__")))
            return "assembly, which a replay on a CPU does not allow";
    }
    return NULL;
}

void clpad_vet_options(clpad_text *kept, const char *options, bool is_for_own_source) {
    bool is_value = false;
    for (clpad_word word; (word = clpad_next_word(&options, false)).length;) {
        char *text = strndup(word.start, word.length);
        kept->failed |= !text;
        bool names = text && !fnmatch("-[DUI]*", text, 0);
        bool tunes =
            text && !is_value && !fnmatch("-cl-!(nv-*)", text, FNM_EXTMATCH) && !text[strspn(text, LETTERS "-=.")];
        if (tunes || (is_for_own_source && (names || is_value))) clpad_text_printf(kept, " %s", text);
        is_value = !is_value && names && word.length == 2;
        free(text);
    }
}
