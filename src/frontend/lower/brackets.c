/* Clang drops a declaration whose size is not constant. So each `[e]` that it complains of becomes `[sizeof(e)]`, which
 * is constant and keeps `e` in the tree, and the text is parsed again. */
#include "frontend/lower/model.h"
#include "frontend/source/units.h"

#include <stdlib.h>
#include <string.h>

/* An error hides what depends on the dropped declaration, so each round can uncover more. */
enum { MOST_ROUNDS = 64 };

static size_t first_of_size(const unit *u, size_t open) {
    static const char *const qualifiers[] = {"static", "const", "volatile", "restrict", "__restrict"};
    size_t at = open + 1;
    for (size_t i = 0; i < CLPAD_COUNT_OF(qualifiers); i++)
        if (token_is(u, at, qualifiers[i])) at++, i = (size_t)-1;
    return at;
}

token hidden_size(const lowering *l, size_t open) {
    const token *tokens = l->u->tokens.at;
    return (token){tokens[first_of_size(l->u, open) + 1].end, tokens[closing_token(l->u, open) - 1].begin};
}

bool has_bracket(const lowering *l, unsigned begin, unsigned end) {
    size_t low = 0, high = l->brackets.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (l->brackets.at[middle] < begin)
            low = middle + 1;
        else
            high = middle;
    }
    return low < l->brackets.count && l->brackets.at[low] < end;
}

static size_t enclosing_bracket(const unit *u, size_t at) {
    for (int depth = 0; at; at--) {
        if (token_is(u, at, "[") && !depth--) break;
        depth += token_is(u, at, "]");
    }
    return at;
}

/* The tokens that open the sizes that clang refused. */
static set refused_brackets(lowering *l, const error_list *errors) {
    const unit *u = l->u;
    set found = {0};
    for (size_t i = 0; i < errors->count; i++) {
        parse_error error = errors->at[i];
        size_t open = clpad_starts_with(error.message, "variable length arrays")
                          ? enclosing_bracket(u, token_from(u, error.offset))
                          : 0;
        unsigned offset = u->tokens.at[open].begin;
        if (open && !has_bracket(l, offset, offset + 1)) set_add(l->p, &found, open);
    }
    return found;
}

static int by_value(const void *a, const void *b) { return *(const unsigned *)a > *(const unsigned *)b ? 1 : -1; }

static void shift_offsets(unsigned *offsets, size_t count, const unsigned *shifts) {
    for (size_t i = 0; i < count; i++) offsets[i] += shifts[offsets[i]];
}

static void hide_sizes(lowering *l, const set *brackets) {
    unit *u = l->u;
    const char **insertions = allocate(l->p, u->length + 1, sizeof *insertions);
    FOR_MEMBERS(open, brackets) {
        size_t first = first_of_size(u, open), close = closing_token(u, open);
        bool unspecified = token_is(u, first, "*") && first + 1 == close;
        insertions[u->tokens.at[first].begin] = unspecified ? "sizeof(1" : "sizeof(";
        insertions[u->tokens.at[close].begin] = unspecified ? "1)" : ")";
        PUSH(l->p, l->brackets, u->tokens.at[open].begin);
    }
    unsigned *shifts = allocate(l->p, u->length + 1, sizeof *shifts);
    clpad_text text = {0};
    for (size_t at = 0; at < u->length; at++) {
        shifts[at] = (unsigned)(text.length - at);
        if (insertions[at]) clpad_text_puts(&text, insertions[at]);
        clpad_text_append(&text, u->text + at, 1);
    }
    shift_offsets(u->line_starts.at, u->line_starts.count, shifts);
    shift_offsets(l->brackets.at, l->brackets.count, shifts);
    qsort(l->brackets.at, l->brackets.count, sizeof *l->brackets.at, by_value);
    u->length = text.length;
    u->text = keep_text(l->p, &text);
}

bool parse_with_sizes(lowering *l) {
    error_list errors;
    for (int round = 0; (errors = parse(l->p, l->u, 0)).count && round < MOST_ROUNDS; round++) {
        set brackets = refused_brackets(l, &errors);
        if (set_next(&brackets, 0) == SIZE_MAX) break;
        hide_sizes(l, &brackets);
    }
    finish_parse(l->p, l->u, &errors);
    return !errors.count;
}
