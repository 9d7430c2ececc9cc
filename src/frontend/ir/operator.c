#include "frontend/ir/operator.h"

#include <string.h>

static const char *const texts[] = {
    [OP_NONE] = "",       [OP_ADD] = "+",         [OP_SUBTRACT] = "-",     [OP_MULTIPLY] = "*",    [OP_DIVIDE] = "/",
    [OP_REMAINDER] = "%", [OP_SHIFT_LEFT] = "<<", [OP_SHIFT_RIGHT] = ">>", [OP_AND] = "&",         [OP_OR] = "|",
    [OP_XOR] = "^",       [OP_LESS] = "<",        [OP_GREATER] = ">",      [OP_AT_MOST] = "<=",    [OP_AT_LEAST] = ">=",
    [OP_EQUAL] = "==",    [OP_UNEQUAL] = "!=",    [OP_LOGICAL_AND] = "&&", [OP_LOGICAL_OR] = "||", [OP_COMMA] = ",",
    [OP_ASSIGN] = "=",    [OP_PLUS] = "+",        [OP_NEGATE] = "-",       [OP_COMPLEMENT] = "~",  [OP_NOT] = "!",
    [OP_ADDRESS] = "&",   [OP_DEREFERENCE] = "*", [OP_INCREMENT] = "++",   [OP_DECREMENT] = "--"};

const char *operator_text(operator_kind op) { return texts[op]; }

operator_kind operator_named(const char *text, bool is_unary) {
    for (operator_kind op = is_unary ? OP_PLUS : OP_ADD; op <= (is_unary ? OP_DECREMENT : OP_ASSIGN); op++) {
        size_t length = strlen(texts[op]);
        if (!strncmp(text, texts[op], length) && (!text[length] || (op <= OP_XOR && !strcmp(text + length, "="))))
            return op;
    }
    return OP_NONE;
}
