/* OpenCL does not say what quotes in a -D option do. PoCL turns double ones into spaces and keeps single ones, and
 * NVIDIA drops both. So the driver is given the same quotes, spaces and backslashes, with a name in place of each piece
 * between them, and tells what it made of that. The names keep other macros out of the answer, and the probes few. */
#include "cl/compiler/quoting.h"

#include "base/json.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>

#define SPECIAL "\"'\\"
#define NAME "CLPAD_DEFINED"
#define PIECE "clpad_piece_"

/* The next piece from `*at` on, after what is special before it; the first `=` is special too. A backslash belongs to
 * the piece unless something special follows. */
static clpad_word next_piece(const char **at, const char *end, const char *equals, clpad_text *between) {
    const char *start = NULL;
    for (; *at < end; ++*at) {
        const char *c = *at;
        bool special = c == equals || (strchr(SPECIAL " \t\r\n", *c) && (*c != '\\' || strchr(SPECIAL " ", c[1])));
        if (special && start) break;
        if (special && between) clpad_text_append(between, c, 1);
        if (!special && !start) start = c;
    }
    return (clpad_word){start, start ? (size_t)(*at - start) : 0};
}

/* Piece 0 is the macro's name. */
static clpad_word piece_at(clpad_word value, unsigned long index) {
    const char *at = value.start, *end = at + value.length, *equals = memchr(at, '=', value.length);
    clpad_word piece;
    do piece = next_piece(&at, end, equals, NULL);
    while (piece.length && index--);
    return piece;
}

static void write_pattern(clpad_word value, clpad_text *pattern) {
    const char *at = value.start, *end = at + value.length, *equals = memchr(at, '=', value.length);
    for (unsigned index = 0; next_piece(&at, end, equals, pattern).length; index++)
        if (index)
            clpad_text_printf(pattern, PIECE "%u_", index);
        else
            clpad_text_puts(pattern, NAME);
}

static void write_definition(clpad_word value, const char *answer, clpad_text *definition) {
    clpad_word name = piece_at(value, 0);
    clpad_text_printf(definition, "%.*s=", (int)name.length, name.start);
    for (const char *mark; (mark = strstr(answer, PIECE));) {
        char *rest;
        clpad_word piece = piece_at(value, strtoul(mark + strlen(PIECE), &rest, 10));
        clpad_text_append(definition, answer, (size_t)(mark - answer));
        clpad_text_append(definition, piece.start, piece.length);
        answer = rest + (*rest == '_');
    }
    clpad_text_puts(definition, answer);
}

static bool settle(const clpad_compiler *target, clpad_word value, bool apart, clpad_text *options) {
    clpad_text pattern = {0}, definition = {0};
    clpad_text_printf(&pattern, "-w -D%s", apart ? " " : "");
    write_pattern(value, &pattern);
    json_t *macros = json_pack("{sn}", NAME);
    bool known = clpad_macros_expand(target, &pattern, macros) && json_is_string(json_object_get(macros, NAME));
    char *answer = known ? clpad_json_read_string(json_object_get(macros, NAME)) : NULL;
    if (answer) write_definition(value, answer, &definition);
    known = answer && !definition.failed;
    clpad_text_puts(options, " -D ");
    clpad_word_quote(clpad_text_string(&definition), options);
    free(answer);
    json_decref(macros);
    clpad_text_free(&pattern);
    clpad_text_free(&definition);
    return known;
}

static bool has_special(clpad_word word) { return strcspn(word.start, SPECIAL) < word.length; }

bool clpad_settle_quotes(const clpad_compiler *target, json_t *unit) {
    char *given = clpad_json_read_string(json_object_get(unit, "options"));
    if (!given) return false;
    clpad_text options = {0};
    bool known = true;
    const char *at = given;
    for (clpad_word word; known && (word = clpad_next_word(&at, false)).length;) {
        bool defines = clpad_starts_with(word.start, "-D"), apart = defines && word.length == strlen("-D");
        if (defines) at = word.start + strlen("-D");
        clpad_word value = defines ? clpad_next_word(&at, true) : word;
        if (defines && has_special(value))
            known = settle(target, value, apart, &options);
        else
            clpad_text_printf(&options, " %.*s", (int)(at - word.start), word.start);
    }
    known = known && !options.failed &&
            !json_object_set_new(unit, "options", clpad_json_string(clpad_text_string(&options)));
    clpad_text_free(&options);
    free(given);
    return known;
}
