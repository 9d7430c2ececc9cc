/* Reads a manifest line by line. Each formula is evaluated once on dummy values, so that one that is malformed is
 * refused here, and not at some later launch. */
#include "library/plan/manifest.h"

#include "library/plan/layout.h"

#include <inttypes.h>
#include <string.h>

const char *const clpad_storage_names[3] = {"shared", "interleaved", "contiguous"};

enum { LARGEST_ALIGNMENT = 1 << 28, MOST_SHOWN = 8, MOST_DOUBTS = 8 };

typedef struct {
    const char *at;
    clpad_arena *arena;
    clpad_manifest *m;
    clpad_value *dummies;
    bool bad, exhausted;
} reader;

bool clpad_is_name(const char *text) { return *text && !text[clpad_name_length(text)]; }

void clpad_write_quoted(clpad_text *out, const char *string) {
    clpad_text_puts(out, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c; c++) {
        bool plain = *c >= ' ' && *c <= '~' && !strchr("\"\\?", *c);
        clpad_text_printf(out, plain ? "%c" : "\\%03o", *c);
    }
    clpad_text_puts(out, "\"");
}

char *clpad_read_quoted(clpad_arena *arena, const char **at) {
    if (**at != '"') return NULL;
    const char *c = *at + 1, *end = c + strcspn(c, "\"\n");
    char *string = *end == '"' ? clpad_arena_alloc(arena, (size_t)(end - c) + 1, 1) : NULL;
    for (char *out = string; out && c < end; out++) {
        bool escaped = *c == '\\';
        if (escaped && strspn(c + 1, "01234567") < 3) return NULL;
        *out = (char)(escaped ? (c[1] - '0') << 6 | (c[2] - '0') << 3 | (c[3] - '0') : *c);
        c += escaped ? 4 : 1;
    }
    if (string) *at = end + 1;
    return string;
}

static const char *past_byte_order_mark(const char *source) {
    return clpad_starts_with(source, "\xEF\xBB\xBF") ? source + 3 : source;
}

bool clpad_is_compiled(const char *source) {
    return clpad_starts_with(past_byte_order_mark(source), CLPAD_MANIFEST_MARK);
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

static bool accept(reader *r, const char *word) {
    r->at += strspn(r->at, " ");
    bool found = clpad_starts_with(r->at, word) && (!clpad_is_name(word) || clpad_name_length(r->at) == strlen(word));
    if (found) r->at += strlen(word);
    return found;
}

static void expect(reader *r, const char *word) { r->bad |= !accept(r, word); }

static const char *keep(reader *r, const char *from) {
    const char *copy = clpad_arena_copy(r->arena, from, (size_t)(r->at - from));
    r->exhausted |= !copy;
    return copy ? copy : "";
}

static const char *read_word(reader *r) {
    const char *from = r->at += strspn(r->at, " ");
    r->at += strcspn(from, " [\r\n");
    r->bad |= r->at == from;
    return keep(r, from);
}

static const char *read_name(reader *r) {
    const char *name = read_word(r);
    r->bad |= !clpad_is_name(name);
    return name;
}

static uint64_t read_number(reader *r, uint64_t least, uint64_t most) {
    r->at += strspn(r->at, " ");
    size_t digits = strspn(r->at, "0123456789");
    uint64_t n = 0;
    for (size_t i = 0; i < digits && n <= most; i++) n = 10 * n + (uint64_t)(r->at[i] - '0');
    r->at += digits;
    r->bad |= !digits || n < least || n > most;
    return r->bad ? least : n;
}

static size_t read_choice(reader *r, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (accept(r, words[i])) return i;
    r->bad = true;
    return 0;
}

static const char *read_string(reader *r, const char *keyword) {
    expect(r, keyword);
    r->at += strspn(r->at, " ");
    const char *string = clpad_read_quoted(r->arena, &r->at);
    r->bad |= !string;
    return string;
}

static clpad_scalar skip_formula(reader *r) {
    clpad_scope scope = {
        .names = r->m->names, .values = r->dummies, .count = r->m->definition_count, .range = &(clpad_ndrange){0}};
    clpad_value value;
    r->bad |= !clpad_formula_evaluate(&r->at, &scope, &value);
    r->m->uses_local_size |= scope.used_local_size;
    r->m->uses_outside |= scope.used_outside;
    return value.type;
}

static void read_parameter(reader *r) {
    static const char *const kinds[] = {"value", "buffer", "local", "opaque", "moved"};
    clpad_parameter *p = &r->m->parameters[r->m->parameter_count++];
    p->kind = (clpad_parameter_kind)read_choice(r, kinds, CLPAD_COUNT_OF(kinds));
    p->name = read_word(r);
    if (!clpad_is_name(p->name)) p->name = "?";
}

static void read_definition(reader *r, bool is_input) {
    clpad_manifest *m = r->m;
    clpad_definition *d = &m->definitions[m->definition_count];
    m->names[m->definition_count] = read_name(r);
    if (is_input) {
        const char *type = read_name(r);
        r->bad |= !clpad_scalar_named(type, strlen(type), &d->type) || !m->parameter_count;
        d->parameter = read_number(r, 0, m->parameter_count ? m->parameter_count - 1 : 0);
        d->offset = read_number(r, 0, INT32_MAX);
    } else {
        expect(r, "=");
        const char *from = r->at;
        d->type = skip_formula(r);
        d->formula = keep(r, from);
    }
    r->dummies[m->definition_count++] = clpad_value_of(r->bad ? (clpad_scalar){.size = 4} : d->type, 1);
}

static size_t find_array(const clpad_manifest *m, const char *name) {
    size_t index = 0;
    while (index < m->array_count && strcmp(m->arrays[index].name, name) != 0) index++;
    return index;
}

static void read_array(reader *r) {
    clpad_manifest *m = r->m;
    clpad_sized_array *a = &m->arrays[m->array_count];
    a->name = read_name(r);
    a->beside = m->array_count;
    r->bad |= m->array_count == CLPAD_MOST_ARRAYS || find_array(m, a->name) != m->array_count || *r->at != '[';
    const char *from = r->at;
    while (!r->bad && *r->at == '[') {
        r->at++;
        r->bad |= skip_formula(r).is_real;
        expect(r, "]");
    }
    a->lengths = keep(r, from);
    a->storage = (clpad_storage)read_choice(r, clpad_storage_names, CLPAD_COUNT_OF(clpad_storage_names));
    expect(r, "size");
    a->element_size = read_number(r, 1, CLPAD_MOST_SLOT_BYTES);
    expect(r, "align");
    a->alignment = read_number(r, 1, LARGEST_ALIGNMENT);
    r->bad |= (a->alignment & (a->alignment - 1)) != 0;
    if (accept(r, "beside")) r->bad |= (a->beside = find_array(m, read_name(r))) == m->array_count;
    a->pinned = accept(r, "pinned");
    a->type = read_string(r, "type");
    expect(r, "at");
    a->line = read_number(r, 0, INT32_MAX);
    a->file = read_string(r, "");
    m->array_count++;
}

static void make_room(reader *r) {
    size_t lines = 1;
    for (const char *at = next_line(r->at); clpad_starts_with(at, "//  "); at = next_line(at)) lines++;
    clpad_manifest *m = r->m;
    m->parameters = clpad_arena_alloc(r->arena, lines, sizeof *m->parameters);
    m->names = clpad_arena_alloc(r->arena, lines, sizeof *m->names);
    m->definitions = clpad_arena_alloc(r->arena, lines, sizeof *m->definitions);
    m->arrays = clpad_arena_alloc(r->arena, lines, sizeof *m->arrays);
    r->dummies = clpad_arena_alloc(r->arena, lines, sizeof *r->dummies);
    r->exhausted |= !m->parameters || !m->names || !m->definitions || !m->arrays || !r->dummies;
}

static void read_entry(reader *r) {
    static const char *const keywords[] = {"parameter", "array", "input", "let", "local"};
    size_t keyword = read_choice(r, keywords, CLPAD_COUNT_OF(keywords));
    if (r->bad) return;
    if (keyword == 0)
        read_parameter(r);
    else if (keyword == 1)
        read_array(r);
    else if (keyword == 4)
        r->m->own_local_bytes = read_number(r, 0, INT32_MAX);
    else
        read_definition(r, keyword == 2);
}

/* Lists the kernels' names in `others`. Returns the number of the line that it stopped at. */
static size_t read_kernels(reader *r, const char *kernel, clpad_text *others) {
    bool wanted = false;
    for (size_t line = 2;; line++) {
        r->at = next_line(r->at);
        bool is_entry = clpad_starts_with(r->at, "//  ");
        expect(r, "//");
        if (is_entry && !wanted) continue;
        if (is_entry) {
            read_entry(r);
        } else if (accept(r, "end")) {
            return line;
        } else {
            expect(r, "kernel");
            const char *name = read_word(r);
            uint64_t version = read_number(r, 0, INT32_MAX);
            clpad_text_printf(others, "%s'%s'", others->length ? ", " : "", name);
            if ((wanted = !r->m->name && !strcmp(name, kernel))) {
                *r->m = (clpad_manifest){.name = name, .version = version};
                make_room(r);
            }
        }
        r->bad |= *r->at != '\r' && *r->at != '\n';
        if (r->bad || r->exhausted) return line;
    }
}

clpad_manifest_status clpad_manifest_read(const char *source, const char *kernel, clpad_arena *arena,
                                          clpad_manifest *manifest, clpad_text *trouble) {
    *manifest = (clpad_manifest){0};
    reader r = {.at = past_byte_order_mark(source), .arena = arena, .m = manifest};
    expect(&r, CLPAD_MANIFEST_MARK);
    uint64_t format = read_number(&r, 1, INT32_MAX);
    if (format > CLPAD_MANIFEST_VERSION) {
        clpad_text_printf(trouble, "the compiled file has format %" PRIu64 ", and this libclpad reads up to %d", format,
                          CLPAD_MANIFEST_VERSION);
        return CLPAD_MANIFEST_BAD;
    }
    clpad_text others = {0};
    size_t line = r.bad ? 1 : read_kernels(&r, kernel, &others);
    if (r.exhausted)
        clpad_text_puts(trouble, "out of host memory");
    else if (r.bad)
        clpad_text_printf(trouble, "line %zu of the compiled file is damaged; run clpad compile again", line);
    else if (!manifest->name)
        clpad_text_printf(trouble, "the source has no kernel '%s'; it has %s", kernel,
                          others.length ? others.data : "none");
    clpad_text_free(&others);
    manifest->allows_empty = format > 1;
    if (r.exhausted) return CLPAD_MANIFEST_NO_MEMORY;
    return r.bad ? CLPAD_MANIFEST_BAD : manifest->name ? CLPAD_MANIFEST_READ : CLPAD_MANIFEST_NO_KERNEL;
}

static bool is_negative(clpad_value v) { return v.type.is_signed && (int64_t)v.bits < 0; }

static void write_value(clpad_text *out, clpad_value v) {
    if (v.fault)
        clpad_text_puts(out, "?");
    else if (v.type.is_real)
        clpad_text_printf(out, "%Lg", v.span.low);
    else
        clpad_text_printf(out, "%s%" PRIu64, is_negative(v) ? "-" : "", is_negative(v) ? -v.bits : v.bits);
}

static bool next_length(const char **at, clpad_scope *scope, clpad_value *length) {
    if (**at != '[') return false;
    ++*at;
    clpad_formula_evaluate(at, scope, length);
    ++*at;
    return true;
}

static void explain(const clpad_manifest *m, const clpad_sized_array *a, clpad_scope *scope, const char *reason,
                    clpad_text *out) {
    clpad_text_printf(out, "%s%s comes out as %s", a->name, a->lengths, a->name);
    clpad_value length;
    for (const char *at = a->lengths; next_length(&at, scope, &length);) {
        clpad_text_puts(out, "[");
        write_value(out, length);
        clpad_text_puts(out, "]");
    }
    clpad_text_printf(out, ", which %s", reason);
    for (size_t i = 0; i < m->definition_count && i < MOST_SHOWN; i++) {
        clpad_text_printf(out, "%s%s = ", i ? ", " : "; ", m->names[i]);
        write_value(out, scope->values[i]);
    }
}

static bool count_array(const clpad_manifest *m, const clpad_sized_array *a, clpad_scope *scope, uint64_t *count,
                        clpad_text *trouble) {
    uint64_t product = 1, most = CLPAD_MOST_SLOT_BYTES / a->element_size;
    const char *reason = NULL;
    bool is_empty = false;
    clpad_value length;
    for (const char *at = a->lengths; !reason && next_length(&at, scope, &length);) {
        if (length.fault)
            reason = length.fault;
        else if (is_negative(length) || (!length.bits && !m->allows_empty))
            reason = length.bits ? "is negative" : "is empty";
        else if (length.bits > most / product)
            reason = "is too large, at 2 GiB or more";
        is_empty |= !length.bits;
        product *= length.bits ? length.bits : 1;
    }
    if (!reason && scope->outside->doubts > MOST_DOUBTS) reason = "depends too much on how a device rounds";
    if (reason) explain(m, a, scope, reason, trouble);
    if (!is_empty && product > *count) *count = product;
    return !reason;
}

const clpad_sized_array *clpad_manifest_size(const clpad_manifest *m, const clpad_ndrange *range,
                                             clpad_outside *outside, clpad_value *values, uint64_t *counts,
                                             clpad_text *trouble) {
    memset(counts, 0, m->array_count * sizeof *counts);
    unsigned doubts = 0;
    for (outside->choices = 0; m->array_count && !(outside->choices >> doubts); outside->choices++) {
        clpad_scope scope = {.names = m->names, .values = values, .range = range, .outside = outside};
        for (outside->doubts = 0; scope.count < m->definition_count; scope.count++) {
            const char *formula = m->definitions[scope.count].formula;
            if (formula) clpad_formula_evaluate(&formula, &scope, &values[scope.count]);
        }
        for (size_t i = 0; i < m->array_count; i++)
            if (!count_array(m, &m->arrays[i], &scope, &counts[i], trouble)) return &m->arrays[i];
        if (outside->doubts > doubts) doubts = outside->doubts;
    }
    return NULL;
}
