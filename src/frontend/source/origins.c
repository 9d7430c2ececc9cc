/* Reports see through #line, as they must name a line that an editor can open. In a compiled file it is the other way
 * round: the text is generated, and its #line directives lead to what the user wrote. */
#include "frontend/source/origins.h"

#include "library/plan/manifest.h"
#include "library/plan/marks.h"

#include <stdlib.h>
#include <string.h>

static size_t file_named(program *p, const unit *u, map *files, const char *quoted) {
    const char *path = clpad_read_quoted(&p->work.arena, &quoted);
    if (!path) return SIZE_MAX;
    size_t **index = (size_t **)map_slot(p, files, path, strlen(path));
    if (!*index) {
        *index = NEW(p, size_t);
        **index = p->files.count;
        PUSH(p, p->files, (clpad_origin){.path = path, .unit = u->index, .header = -1});
    }
    return **index;
}

/* libclpad puts its macros before the text that it was given. That text becomes a file of its own. */
static void split_off_user_source(program *p, unit *u, const char *source) {
    const char *mark = strstr(source, CLPAD_USER_SOURCE_BEGIN), *start = mark ? strchr(mark + 1, '\n') : NULL;
    const char *end = start ? strstr(start, CLPAD_USER_SOURCE_END) : NULL;
    if (!end || end == start++) return;
    unsigned before = 0;
    for (const char *c = source; c < start; c++) before += *c == '\n';
    for (place *at = u->places.at; at < u->places.at + u->places.count; at++) {
        clpad_origin file = p->files.at[at->file];
        if (!file.path && file.header < 0 && at->line > before) *at = (place){p->files.count, at->line - before};
    }
    PUSH(p, p->files, (clpad_origin){NULL, u->index, -1, (size_t)(start - source), (size_t)(end - start)});
}

void restore_origins(program *p, unit *u) {
    const char *source = keep_json_string(p, json_object_get(u->request, "source"));
    const char *start = strstr(source, CLPAD_MANIFEST_MARK);
    if (!start || (start != source && start[-1] != '\n')) {
        split_off_user_source(p, u, source);
        return;
    }

    LIST(place) origins = {0};
    map files = {0};
    place next = {SIZE_MAX, 0};
    for (const char *line = source; *line; line += *line == '\n') {
        PUSH(p, origins, next);
        next.line++;
        if (line > start && clpad_starts_with(line, "#line ")) {
            char *rest;
            next.line = (unsigned)strtoul(line + strlen("#line "), &rest, 10);
            if (*rest == ' ') next.file = file_named(p, u, &files, rest + 1);
        }
        line += strcspn(line, "\n");
    }
    for (place *at = u->places.at; at < u->places.at + u->places.count; at++) {
        clpad_origin file = p->files.at[at->file];
        bool in_source = !file.path && file.header < 0 && at->line && at->line <= origins.count;
        if (in_source && origins.at[at->line - 1].file != SIZE_MAX) *at = origins.at[at->line - 1];
    }
}
