#include "frontend/analysis/assembly.h"

#include <string.h>

/* The string in `"=r"(operand)`. */
static const char *constraint_of(program *p, const node *operand) {
    const unit *u = operand->owner->unit;
    return token_text(p, u, token_from(u, operand->begin) - 2);
}

bool is_read_by_assembly(program *p, const node *output) { return !strchr(constraint_of(p, output), '='); }

/* An access in the template would go unchecked, and a barrier there would order what then looks like a race. */
static void vet_template(program *p, const node *statement, const char *text) {
    for (const char *at = text + 1; *at; at++) {
        if (*at == '[' && at[-1] != '%') refuse(p, statement, "inline assembly touches memory");
        if (clpad_starts_with(at, "barrier") || (clpad_starts_with(at, "bar.") && at[-1] != 'm'))
            refuse(p, statement, "inline assembly has a barrier");
    }
}

bool involves_warp(program *p, const node *statement) {
    const char *text = text_of(p, statement);
    return strstr(text, ".sync") || strstr(text, "activemask") || strstr(text, "membar") || strstr(text, "fence.");
}

void vet_assembly(program *p, const node *statement) {
    const unit *u = statement->owner->unit;
    for (size_t i = token_from(u, statement->begin); u->tokens.at[i].end < statement->end; i++) {
        const char *text = token_text(p, u, i);
        if (*text == ':') break;
        if (*text == '"') vet_template(p, statement, text);
    }
    for (size_t i = 0; i < statement->children.count; i++) {
        const node *operand = statement->children.at[i];
        if (!operand->type || operand->kind == N_STRING) continue;
        if (is_pointer(operand->type)) refuse(p, statement, "inline assembly takes a pointer");
        if (strchr(constraint_of(p, operand), 'm')) refuse(p, statement, "inline assembly touches memory");
    }
}
