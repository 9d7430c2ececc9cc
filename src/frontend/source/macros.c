/* A macro that the device defines as a number keeps that value. Any other is defined as itself, so that #ifdef
 * sees it and the driver expands it later: PoCL's `min` is `_cl_min`, which means nothing to our parser. */
#include "frontend/source/macros.h"

#include "protocol/questions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* What every device defines alike, and conditions or array sizes may need the value of. */
static const char *const fixed_macros[][2] = {
    {"CHAR_BIT", "8"},
    {"SCHAR_MAX", "127"},
    {"SCHAR_MIN", "(-127-1)"},
    {"CHAR_MAX", "127"},
    {"CHAR_MIN", "(-127-1)"},
    {"UCHAR_MAX", "255"},
    {"SHRT_MAX", "32767"},
    {"SHRT_MIN", "(-32767-1)"},
    {"USHRT_MAX", "65535"},
    {"INT_MAX", "2147483647"},
    {"INT_MIN", "(-2147483647-1)"},
    {"UINT_MAX", "0xffffffff"},
    {"LONG_MAX", "0x7fffffffffffffffL"},
    {"LONG_MIN", "(-0x7fffffffffffffffL-1)"},
    {"ULONG_MAX", "0xffffffffffffffffUL"},
    {"__kernel_exec(X, T)",
     "__kernel __attribute__((work_group_size_hint(X, 1, 1))) __attribute__((vec_type_hint(T)))"},
    {"kernel_exec(X, T)", "__kernel_exec(X, T)"},
    {"__CLPAD_CHECKED__", "2"},
};

/* What clang defines even with -undef. */
static const char *const clang_macros[] = {
    "CL_VERSION_1_0", "CL_VERSION_1_1",    "CL_VERSION_1_2",       "CL_VERSION_2_0",
    "CL_VERSION_3_0", "__ENDIAN_LITTLE__", "__OPENCL_C_VERSION__",
};

static bool is_name_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

static bool is_integer_expression(const char *text) {
    bool has_number = false;
    while (*text) {
        if (isdigit((unsigned char)*text)) {
            char *end;
            strtoull(text, &end, 0);
            text = end + strspn(end, "uUlL");
            has_number = true;
        } else if (!strchr(" ()+-*/<>|&~", *text++)) {
            return false;
        }
    }
    return has_number;
}

static bool is_fixed(const char *name) {
    for (size_t i = 0; i < CLPAD_COUNT_OF(fixed_macros); i++)
        if (strcspn(fixed_macros[i][0], "(") == strlen(name) && clpad_starts_with(fixed_macros[i][0], name))
            return true;
    return false;
}

/* With no device to ask, clang answers for itself. */
static bool asks_device(const unit *u) { return json_is_true(json_object_get(u->request, "probed")); }

void write_device_macros(program *p, const unit *u, clpad_text *out) {
    const json_t *macros = json_object_get(u->request, "macros");
    for (size_t i = 0; i < CLPAD_COUNT_OF(clang_macros); i++)
        if (macros) clpad_text_printf(out, "#undef %s\n", clang_macros[i]);
    for (size_t i = 0; asks_device(u) && i < CLPAD_COUNT_OF(clpad_questions); i++)
        clpad_text_printf(out, "#undef %s\n#define %s(x) " CLPAD_QUESTION_PREFIX "%s_##x\n", clpad_questions[i],
                          clpad_questions[i], clpad_questions[i]);
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)macros, name, value) {
        if (is_fixed(name)) continue;
        clpad_text_printf(out, "#undef %s\n", name);
        if (!json_is_string(value)) continue;
        const char *text = keep_json_string(p, value);
        clpad_text_printf(out, "#define %s %s\n", name, is_integer_expression(text) ? text : name);
    }
    for (size_t i = 0; i < CLPAD_COUNT_OF(fixed_macros); i++)
        clpad_text_printf(out, "#define %s %s\n", fixed_macros[i][0], fixed_macros[i][1]);
}

typedef struct {
    const char *at, *end;
} scanner;

static bool looking_at(const scanner *s, const char *text) {
    return (size_t)(s->end - s->at) >= strlen(text) && !memcmp(s->at, text, strlen(text));
}

static void advance(scanner *s, size_t count) { s->at = count < (size_t)(s->end - s->at) ? s->at + count : s->end; }

static bool skip_continuation(scanner *s) {
    size_t length = looking_at(s, "\\\n") ? 2 : looking_at(s, "\\\r\n") ? 3 : 0;
    advance(s, length);
    return length;
}

/* The next word or character of this logical line; empty at its end. */
static size_t next_word(scanner *s, const char **word) {
    while (s->at < s->end && *s->at != '\n') {
        if (skip_continuation(s)) continue;
        if (looking_at(s, "/*")) {
            const char *close = memmem(s->at + 2, (size_t)(s->end - s->at - 2), "*/", 2);
            advance(s, (size_t)((close ? close + 2 : s->end) - s->at));
        } else if (looking_at(s, "//")) {
            while (s->at < s->end && *s->at != '\n')
                if (!skip_continuation(s)) s->at++;
        } else if (isspace((unsigned char)*s->at) || *s->at & 0x80) {
            s->at++;
        } else {
            char first = *(*word = s->at++);
            if (first == '"' || first == '\'') {
                while (s->at < s->end && *s->at != first && *s->at != '\n') advance(s, *s->at == '\\' ? 2 : 1);
                if (s->at < s->end && *s->at == first) s->at++;
            }
            while (is_name_character(first) && s->at < s->end && is_name_character(*s->at)) s->at++;
            return (size_t)(s->at - *word);
        }
    }
    return 0;
}

static void read_names(program *p, scanner *s, string_list *names) {
    const char *word;
    for (size_t length; (length = next_word(s, &word));)
        if (names && is_name_character(*word) && !isdigit((unsigned char)*word))
            PUSH(p, *names, copy_text(p, word, length));
}

/* True if it is a #line. */
static bool read_directive(program *p, scanner *s, macro_uses *uses) {
    const char *word = "";
    size_t length = next_word(s, &word);
    const char *name = copy_text(p, word, length);
    if (clpad_starts_with(name, "if") || clpad_starts_with(name, "elif")) {
        read_names(p, s, &uses->tested);
    } else if (is(name, "define") && (length = next_word(s, &word))) {
        void **body = map_slot(p, &uses->bodies, word, length);
        if (!*body) *body = NEW(p, string_list);
        read_names(p, s, *body);
    }
    return isdigit((unsigned char)*name) || is(name, "line");
}

line_directives scan_directives(program *p, const char *text, size_t length, macro_uses *uses) {
    line_directives lines = {0};
    for (scanner s = {text, text + length}; s.at < s.end; advance(&s, 1)) {
        const char *word;
        bool renumbers = next_word(&s, &word) == 1 && *word == '#' && read_directive(p, &s, uses);
        read_names(p, &s, NULL);
        if (renumbers) PUSH(p, lines, (token){(unsigned)(word - text), (unsigned)(s.at - text)});
    }
    return lines;
}

void assume_name_undefined(program *p, const unit *u, const char *name) {
    static const char *const not_macros[] = {"defined",  "__VA_ARGS__", "__VA_OPT__",  "__LINE__",      "__FILE__",
                                             "__DATE__", "__TIME__",    "__COUNTER__", "__TIMESTAMP__", "_Pragma"};
    for (size_t i = 0; i < CLPAD_COUNT_OF(not_macros); i++)
        if (is(name, not_macros[i])) return;
    if (clpad_starts_with(name, "__has_") || clpad_starts_with(name, "__is_") || is_fixed(name)) return;
    if (!json_object_get(json_object_get(u->request, "macros"), name))
        json_object_set_new(p->assumed, name, json_true());
}

void assume_answers(program *p, const unit *u, const char *warnings) {
    for (const char *at = warnings; (at = strstr(at, "'" CLPAD_QUESTION_PREFIX));) {
        const char *name = ++at;
        while (is_name_character(*at)) at++;
        assume_name_undefined(p, u, copy_text(p, name, (size_t)(at - name)));
    }
}

void assume_undefined(program *p, const unit *u, macro_uses *uses) {
    map seen = {0};
    for (size_t i = 0; i < uses->tested.count; i++) {
        const char *name = uses->tested.at[i];
        void **mark = map_slot(p, &seen, name, strlen(name));
        if (*mark) continue;
        *mark = p;
        assume_name_undefined(p, u, name);
        const string_list *body = map_get(&uses->bodies, name, strlen(name));
        for (size_t k = 0; body && k < body->count; k++) PUSH(p, uses->tested, body->at[k]);
    }
}
