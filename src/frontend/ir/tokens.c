/* Finds one's way among the tokens of a unit. */
#include "frontend/ir/unit.h"

#include <string.h>

size_t token_from(const unit *u, unsigned offset) {
    size_t low = 0, high = u->tokens.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (u->tokens.at[middle].begin < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool token_is(const unit *u, size_t index, const char *text) {
    if (index >= u->tokens.count) return false;
    token t = u->tokens.at[index];
    return t.end - t.begin == strlen(text) && !memcmp(u->text + t.begin, text, t.end - t.begin);
}

const char *token_text(program *p, const unit *u, size_t index) {
    token t = u->tokens.at[index];
    return copy_text(p, u->text + t.begin, t.end - t.begin);
}

size_t closing_token(const unit *u, size_t index) {
    for (int depth = 0; index + 1 < u->tokens.count; index++) {
        char c = u->text[u->tokens.at[index].begin];
        depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
        if (depth <= 0) break;
    }
    return index;
}

size_t end_of_item(const unit *u, size_t index) {
    while (index + 1 < u->tokens.count && !strchr(",;)]}", u->text[u->tokens.at[index].begin]))
        index = closing_token(u, index) + 1;
    return index < u->tokens.count ? index : u->tokens.count - 1;
}

static bool takes_parentheses(const unit *u, size_t at) {
    return token_is(u, at, "__attribute__") || token_is(u, at, "__typeof__") || token_is(u, at, "__typeof") ||
           token_is(u, at, "_Alignas") || token_is(u, at, "_Atomic");
}

size_t end_of_specifiers(const unit *u, unsigned begin, unsigned name_at) {
    size_t at = token_from(u, begin);
    for (; u->tokens.at[at].begin < name_at && !token_is(u, at, "*") && !token_is(u, at, "("); at++)
        at = closing_token(u, at + takes_parentheses(u, at));
    return at;
}
