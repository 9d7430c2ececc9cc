/* What all stages of lowering ask about the program's text, and how they give up on it. */
#include "frontend/lower/model.h"
#include "frontend/source/preprocess.h"

#include <string.h>

void reject(lowering *l, unsigned offset, const char *pattern, ...) {
    clpad_text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    clpad_text_vprintf(&text, pattern, arguments);
    va_end(arguments);
    const char *message = keep_text(l->p, &text);
    add_diagnostic(l->p, place_at(l->u, offset), message);
    refuse(l->p, NULL, "%s", message);
}

const declaration *definition_of(const lowering *l, const function *f) {
    const declaration *const *d = ((const declaration_list *)map_get(&l->functions, f->name, strlen(f->name)))->at;
    while ((*d)->name_at != f->name_at) d++;
    return *d;
}

const char *name_of_declaration(lowering *l, const declaration *d) {
    return token_text(l->p, l->u, token_from(l->u, d->name_at));
}

const char *file_name(lowering *l, size_t file) {
    clpad_origin f = l->p->files.at[file];
    const json_t *names = json_object_get(l->p->request, "names");
    if (!f.path) return keep_json_string(l->p, json_array_get(names, (size_t)f.header + 1));
    const char *base = keep_json_string(l->p, json_object_get(l->p->request, "relative_to"));
    bool is_below = *base && clpad_starts_with(f.path, base) && f.path[strlen(base)] == '/';
    return is_below ? f.path + strlen(base) + 1 : f.path;
}

static const declaration_list *declarations_named(const lowering *l, size_t index) {
    token t = l->u->tokens.at[index];
    return map_get(&l->functions, l->u->text + t.begin, t.end - t.begin);
}

/* By name and not by tree, as the other kernels may use what the tree builder refuses. */
void collect_callees(lowering *l, unsigned begin, unsigned end, map *names, string_list *added) {
    for (size_t at = token_from(l->u, begin); l->u->tokens.at[at].begin < end; at++) {
        const declaration_list *found = declarations_named(l, at);
        const char *name = found ? token_text(l->p, l->u, at) : NULL;
        if (!found || has_name(names, name)) continue;
        *map_slot(l->p, names, name, strlen(name)) = l;
        PUSH(l->p, *added, name);
        for (size_t i = 0; i < found->count; i++)
            if (found->at[i]->body_begin) collect_callees(l, found->at[i]->body_begin, found->at[i]->end, names, added);
    }
}

const char *line_mark(lowering *l, unsigned offset) { return format(l->p, LINE_MARK "%zu:", line_index(l->u, offset)); }

const char *excerpt(lowering *l, unsigned begin, unsigned end) {
    clpad_text text = {0};
    while (begin < end) {
        const char *newline = memchr(l->u->text + begin, '\n', end - begin);
        edit next = {.range.begin = newline ? (unsigned)(newline - l->u->text) : end};
        for (size_t i = 0; i < l->v->edits.count; i++)
            if (l->v->edits.at[i].range.begin >= begin && l->v->edits.at[i].range.begin < next.range.begin)
                next = l->v->edits.at[i];
        clpad_text_append(&text, l->u->text + begin, next.range.begin - begin);
        begin = next.text ? next.range.end : next.range.begin + 1;
        if (next.text)
            clpad_text_puts(&text, next.text);
        else if (newline)
            clpad_text_printf(&text, LINE_MARK "%zu:", line_index(l->u, begin));
    }
    return keep_text(l->p, &text);
}
