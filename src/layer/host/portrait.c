#include "layer/host/portrait.h"

#include "layer/state/names.h"

#include <stdlib.h>
#include <string.h>

static void destroy(clpad_portrait *p) {
    for (size_t i = 0; i < p->argument_count; i++) free(p->arguments[i].name);
    clpad_source_release(p->source);
    free((char *)p->origin.path);
    free(p->file);
    free(p->name);
    free(p);
}

clpad_portrait *clpad_portrait_make(const char *name, clpad_build_source *source, const clpad_twin_plan *plan) {
    const clpad_host_part *part = plan && plan->file < plan->file_count ? plan->parts[CLPAD_CHECK_host] : NULL;
    size_t count = part ? part->use_count : 0;
    clpad_portrait *p = calloc(1, sizeof *p + count * sizeof *p->arguments);
    if (!p) return NULL;
    p->references = 1;
    bool is_whole = (p->name = strdup(name));
    if (part) {
        p->source = clpad_source_retain(source);
        p->origin = plan->files[plan->file];
        p->line = plan->line;
        if (p->origin.path && !(p->origin.path = strdup(p->origin.path))) is_whole = false;
    }
    p->argument_count = count;
    for (size_t i = 0; i < count; i++) {
        if (!(p->arguments[i].name = strdup(plan->objects[i].name))) is_whole = false;
        p->arguments[i].lines[0] = part->uses[i].read_line;
        p->arguments[i].lines[1] = part->uses[i].write_line;
    }
    return is_whole ? p : (destroy(p), NULL);
}

clpad_portrait *clpad_portrait_retain(clpad_portrait *p) {
    if (p) p->references++;
    return p;
}

void clpad_portrait_release(clpad_portrait *p) {
    if (p && !--p->references) destroy(p);
}

clpad_location clpad_portrait_place(clpad_portrait *p, size_t argument, bool writes) {
    if (p && p->source && !p->file) p->file = clpad_source_name(p->source, p->origin);
    if (!p || !p->file) return (clpad_location){0};
    unsigned line = argument < p->argument_count ? p->arguments[argument].lines[writes] : 0;
    return (clpad_location){p->file, line ? line : p->line};
}
