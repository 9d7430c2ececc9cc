#include "frontend/emit/template.h"

#include <inttypes.h>
#include <string.h>

void put(emitter *e, const char *text) { clpad_text_puts(&e->p->output, text); }

static void put_hole(emitter *e, const hole *h) {
    if (h->text)
        put(e, h->text);
    else if (h->write)
        h->write(e, h->node);
    else
        clpad_text_printf(&e->p->output, h->is_hex ? "%#" PRIx64 : "%" PRIu64, h->number);
}

void put_template(emitter *e, const char *template, const hole *holes) {
    for (const char *mark; (mark = strchr(template, '$'));) {
        clpad_text_append(&e->p->output, template, (size_t)(mark - template));
        bool braced = mark[1] == '{';
        const char *name = mark + 1 + braced;
        size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
        const hole *h = holes;
        while (h->name && (strncmp(h->name, name, length) != 0 || h->name[length])) h++;
        if (!h->name) refuse(e->p, NULL, "clpad has a template with no value for '%.*s'", (int)length, name);
        put_hole(e, h);
        template = name + length + braced;
    }
    put(e, template);
}

void put_additions(emitter *e, unsigned at) {
    for (size_t i = 0; i < e->raisings.count; i++)
        if (e->raisings.at[i].at == at)
            PUT(e, " __attribute__((aligned($bytes))) ", WITH(bytes, e->raisings.at[i].object->raised_align));
}

void put_source(emitter *e, const unit *u, unsigned from, unsigned to) {
    for (size_t i = 0; i < e->raisings.count; i++) {
        raising r = e->raisings.at[i];
        if (r.at < from || r.at >= to) continue;
        clpad_text_append(&e->p->output, u->text + from, r.at - from);
        put_additions(e, r.at);
        from = r.at;
    }
    clpad_text_append(&e->p->output, u->text + from, to - from);
}

const char *take_back(emitter *e, size_t length) {
    clpad_text *out = &e->p->output;
    if (out->failed) run_out_of_memory(e->p);
    if (out->length == length) return "";
    const char *text = copy_text(e->p, out->data + length, out->length - length);
    out->data[out->length = length] = '\0';
    return text;
}

const char *fill_template(emitter *e, const char *template, const hole *holes) {
    size_t start = written(e);
    put_template(e, template, holes);
    return take_back(e, start);
}
