#include "cli/trace/directives.h"

#include "base/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SOURCE = 1 << 28 };

static const char *past_blanks(const char *at) { return at + strspn(at, " \t"); }

/* Takes `#line 7 "name"`, and a preprocessor's `# 7 "name"`. Without a name, the file stays. */
static bool read_directive(const char *line, clpad_location *claimed, clpad_arena *arena) {
    const char *at = past_blanks(line);
    if (*at != '#') return false;
    at = past_blanks(at + 1);
    if (clpad_starts_with(at, "line")) at = past_blanks(at + strlen("line"));
    if (!isdigit((unsigned char)*at)) return false;
    char *rest;
    claimed->line = (unsigned)strtoul(at, &rest, 10);
    at = past_blanks(rest);
    if (*at == '"') claimed->file = clpad_arena_copy(arena, at + 1, strcspn(at + 1, "\"\r\n"));
    return true;
}

clpad_location clpad_follow_line_directive(clpad_location place, clpad_arena *arena) {
    clpad_text file = {0};
    clpad_location claimed = {place.file, 0};
    bool is_readable = clpad_read_plain_file(place.file, LARGEST_SOURCE, &file), is_claimed = false;
    const char *at = is_readable ? clpad_text_string(&file) : "";
    for (unsigned line = 1; line < place.line && *at; line++) {
        claimed.line++;
        is_claimed |= read_directive(at, &claimed, arena);
        at += strcspn(at, "\r\n");
        at += at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0';
    }
    clpad_text_free(&file);
    return is_claimed ? claimed : (clpad_location){0};
}
