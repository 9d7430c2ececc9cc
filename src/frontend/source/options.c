/* The layer has rewritten each definition with quotes in it, so that it reads here as it does for the driver. */
#include "frontend/source/options.h"

#include "base/words.h"

#include <string.h>

typedef struct {
    const char *text, *raw; /* without and with its quotes */
} word;

static bool next_word(program *p, const char **at, word *found) {
    clpad_word next = clpad_next_word(at, false);
    clpad_text text = {0};
    clpad_word_unquote(next, &text);
    *found = (word){keep_text(p, &text), copy_text(p, next.start, next.length)};
    return next.length;
}

/* The value of an option that may stand apart from it. */
static word value_of(program *p, word option, const char *name, const char **at) {
    if (is(option.text, name)) {
        next_word(p, at, &option);
        return option;
    }
    return (word){option.text + strlen(name), option.raw + strlen(name)};
}

static const char *definition(program *p, const char *text) {
    int name = (int)strcspn(text, "=");
    const char *body = text[name] ? text + name + 1 : "1";
    return format(p, "#define %.*s %.*s", name, text, (int)strcspn(body, "\r\n"), body);
}

build_options read_options(program *p, const char *text) {
    build_options options = {0};
    clpad_text rest = {0};
    clpad_text_puts(&rest, "-w");
    for (word option; next_word(p, &text, &option);) {
        if (clpad_starts_with(option.text, "-D")) {
            PUSH(p, options.directives, definition(p, value_of(p, option, "-D", &text).text));
        } else if (clpad_starts_with(option.text, "-U")) {
            PUSH(p, options.directives, format(p, "#undef %s", value_of(p, option, "-U", &text).text));
        } else if (clpad_starts_with(option.text, "-I")) {
            PUSH(p, options.include_folders, value_of(p, option, "-I", &text).text);
        } else if (is(option.text, "-iquote")) {
            options.own_folder = value_of(p, option, "-iquote", &text).text;
        } else if (is(option.text, "-include")) {
            PUSH(p, options.forced_includes, value_of(p, option, "-include", &text).text);
        } else if (!is(option.text, "-Werror") && !is(option.text, "-w")) {
            if (clpad_starts_with(option.text, "-cl-std=")) options.standard = option.text + strlen("-cl-std=");
            clpad_text_printf(&rest, " %s", option.raw);
        }
    }
    options.rest = keep_text(p, &rest);
    return options;
}
