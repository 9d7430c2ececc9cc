#include "frontend/ir/program.h"

void refuse(program *p, const node *at, const char *format, ...) {
    clpad_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    clpad_text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (at) {
        place where = place_of(at);
        const char *path = p->files.at[where.file].path;
        clpad_text_printf(&text, " (line %u%s%s)", where.line, path ? " of " : "", path ? path : "");
    }
    p->work.refusal = keep_text(p, &text);
    longjmp(p->work.escape, 1);
}
