/* A suppression file is a header line, then one rule a line: a kind and any of kernel=, file= and line=.
 * Whatever is not understood is an error, because a rule that is misread hides faults. */
#include "report/suppress.h"

#include "report/escape.h"
#include "report/kinds.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    clpad_suppressions *set;
    clpad_location place;
    const char *at, *end; /* what is left of the line */
    clpad_text *error;
} reader;

CLPAD_PRINTF(2, 3) static bool fail(reader *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    clpad_text_printf(r->error, "%s:%u: ", r->place.file, r->place.line);
    clpad_text_vprintf(r->error, format, arguments);
    va_end(arguments);
    return false;
}

/* The length of the blank at the cursor, or 0. Pasted text brings no-break and zero-width spaces, and joined
 * files bring byte order marks. */
static size_t blank(const reader *r) {
    static const char *const blanks[] = {" ", "\t", "\f", "\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
    for (size_t i = 0; i < CLPAD_COUNT_OF(blanks); i++) {
        size_t length = strlen(blanks[i]);
        if ((size_t)(r->end - r->at) >= length && !memcmp(r->at, blanks[i], length)) return length;
    }
    return 0;
}

/* Skips blanks, and says whether more than a comment is left. */
static bool more(reader *r) {
    while (blank(r)) r->at += blank(r);
    return r->at < r->end && *r->at != '#';
}

/* Reads up to a blank or `stop` outside quotes. Backslashes stay, since globs read them the same way. */
static char *read_word(reader *r, char stop) {
    char *word = clpad_arena_alloc(&r->set->arena, (size_t)(r->end - r->at) + 1, 1), *out = word;
    if (!word) return fail(r, "out of memory"), NULL;
    bool quoted = false;
    for (; r->at < r->end && (quoted || (!blank(r) && *r->at != stop)); r->at++) {
        if (*r->at == '"') {
            quoted = !quoted;
            continue;
        }
        if (*r->at == '\\') *out++ = *r->at++;
        if (r->at == r->end) return fail(r, "the line ends with a backslash"), NULL;
        *out++ = *r->at;
    }
    return quoted ? (fail(r, "a quotation mark is not closed"), NULL) : word;
}

static bool read_line_number(const char **at, unsigned *line) {
    if (**at < '0' || **at > '9') return false;
    char *end;
    unsigned long long number = strtoull(*at, &end, 10);
    *at = end;
    *line = (unsigned)number;
    return number && number <= UINT_MAX;
}

static bool read_lines(reader *r, const char *value, clpad_rule *rule) {
    const char *at = value;
    bool good = read_line_number(&at, &rule->first_line);
    rule->last_line = rule->first_line;
    if (good && *at == '-') {
        at++;
        good = read_line_number(&at, &rule->last_line);
    }
    if (good && !*at && rule->first_line <= rule->last_line) return true;
    return fail(r, "'%s' is not a line such as 12 or a range such as 12-20", value);
}

static bool read_condition(reader *r, clpad_rule *rule) {
    const char *name = read_word(r, '=');
    if (!name) return false;
    const char **glob = !strcmp(name, "kernel") ? &rule->kernel : !strcmp(name, "file") ? &rule->file : NULL;
    if ((!glob && strcmp(name, "line") != 0) || !more(r) || *r->at++ != '=')
        return fail(r, "expected kernel=GLOB, file=GLOB or line=N, but found '%s'", name);
    if (glob ? *glob != NULL : rule->first_line != 0) return fail(r, "'%s' is given twice; use two rules", name);
    const char *value = more(r) ? read_word(r, '\0') : "";
    if (!value) return false;
    if (!*value) return fail(r, "'%s=' has no value", name);
    if (!glob) return read_lines(r, value, rule);
    /* "kernel= file=a.cl" lacks a value; it does not name a kernel. */
    if (glob == &rule->kernel && strchr(value, '=')) return fail(r, "'%s' cannot be a kernel's name", value);
    *glob = value;
    return true;
}

static bool check_kind(reader *r, const char *glob) {
    for (const clpad_kind *kind = clpad_kinds; kind->name; kind++)
        if (!fnmatch(glob, kind->name, 0)) return true;
    fail(r, "'%s' is no kind of finding; use one of", glob);
    for (const clpad_kind *kind = clpad_kinds; kind->name; kind++) clpad_text_printf(r->error, " %s,", kind->name);
    clpad_text_puts(r->error, " or *");
    return false;
}

static bool read_rule(reader *r, const char *kind) {
    clpad_rule *rule = clpad_arena_alloc(&r->set->arena, 1, sizeof *rule);
    if (!rule) return fail(r, "out of memory");
    *rule = (clpad_rule){.origin = r->place, .kind = kind};
    if (!check_kind(r, kind)) return false;
    while (more(r))
        if (!read_condition(r, rule)) return false;
    *(r->set->last ? &r->set->last->next : &r->set->first) = rule;
    r->set->last = rule;
    return true;
}

static bool read_version(reader *r) {
    const char *version = more(r) ? read_word(r, '\0') : "";
    if (!version) return false;
    if (!*version || more(r)) return fail(r, "expected '" CLPAD_SUPPRESSIONS_HEADER "'");
    return !strcmp(version, "1") || fail(r, "this clpad reads version 1 of the format, not '%s'", version);
}

bool clpad_suppressions_parse(clpad_suppressions *set, const char *name, const char *bytes, size_t length,
                              clpad_text *error) {
    reader r = {.set = set, .place = {name, 1}, .error = error};
    if (memchr(bytes, '\0', length)) return fail(&r, "this is UTF-16 or not text at all; save it as UTF-8");
    const char *own_name = clpad_arena_copy(&set->arena, name, strlen(name));
    if (!own_name) return fail(&r, "out of memory");
    r.place.file = own_name;
    bool versioned = false;
    for (const char *next = bytes, *end = bytes + length; next < end; r.place.line++) {
        r.at = r.end = next;
        while (r.end < end && *r.end != '\n' && *r.end != '\r') r.end++;
        next = r.end + (r.end < end) + (end - r.end > 1 && r.end[0] == '\r' && r.end[1] == '\n');
        if (!more(&r)) continue;
        const char *word = read_word(&r, '\0');
        if (!word) return false;
        /* The header may come again, so that files can be joined. */
        bool header = !strcmp(word, "clpad-suppressions");
        if (!header && !versioned)
            return fail(&r, "expected '" CLPAD_SUPPRESSIONS_HEADER "' before the first rule, but found '%s'", word);
        if (!(header ? read_version(&r) : read_rule(&r, word))) return false;
        versioned = true;
    }
    return true;
}

void clpad_suppressions_free(clpad_suppressions *set) {
    clpad_arena_free(&set->arena);
    *set = (clpad_suppressions){0};
}

/* A glob may leave out leading folders, so that a rule holds in every checkout. */
static bool file_matches(const char *glob, const char *file) {
    while (clpad_starts_with(glob, "./")) glob += 2;
    for (const char *tail = file; tail; tail = (tail = strchr(tail, '/')) ? tail + 1 : NULL)
        if (!fnmatch(glob, tail, 0)) return true;
    return false;
}

static bool place_matches(const clpad_rule *rule, clpad_location place) {
    if (rule->file && (!place.file || !file_matches(rule->file, place.file))) return false;
    return !rule->first_line || (place.line >= rule->first_line && place.line <= rule->last_line);
}

static bool covers(const clpad_rule *rule, const clpad_finding *finding) {
    if (fnmatch(rule->kind, finding->kind, 0)) return false;
    if (rule->kernel && (!finding->kernel || fnmatch(rule->kernel, finding->kernel, 0))) return false;
    if (place_matches(rule, finding->place)) return true;
    /* Neither access of a race comes first, so either line names it. */
    return !strcmp(finding->kind, "race") && finding->remark_count && place_matches(rule, finding->remarks[0].place);
}

const clpad_rule *clpad_suppressions_match(const clpad_suppressions *set, const clpad_finding *finding) {
    const clpad_rule *rule = set->first;
    while (rule && !covers(rule, finding)) rule = rule->next;
    return rule;
}

/* A glob that matches `name`. Bytes that cannot be shown become wildcards. */
static void write_glob(clpad_text *text, const char *condition, const char *name) {
    clpad_text visible = {0};
    clpad_puts_visible(&visible, name);
    bool showable = visible.length == strlen(name);
    clpad_text_free(&visible);
    const char *quote = "";
    for (const char *at = name; *at; at++)
        if (*at == ' ' || *at == '#' || *at & 0x80) quote = "\"";
    clpad_text_printf(text, " %s=%s", condition, quote);
    for (const char *at = name; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (strchr("*?[\\\"", byte)) clpad_text_puts(text, "\\");
        clpad_text_append(text, byte < ' ' || (byte >= 0x7F && !showable) ? "?" : at, 1);
    }
    clpad_text_puts(text, quote);
}

void clpad_write_rule(clpad_text *text, const clpad_finding *finding) {
    const char *file = finding->place.file;
    clpad_puts_visible(text, finding->kind);
    if (finding->kernel) write_glob(text, "kernel", finding->kernel);
    if (file) write_glob(text, "file", *file == '/' ? strrchr(file, '/') + 1 : file);
    if (file && finding->place.line) clpad_text_printf(text, " line=%u", finding->place.line);
    clpad_text_puts(text, "\n");
}
