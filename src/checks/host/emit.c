/* The part of the host check that only a kernel can see. src/layer/host/ has the rest. */
#include "checks/host/copies.h"
#include "checks/host/images.h"
#include "checks/host/uses.h"
#include "frontend/analysis/objects.h"
#include "frontend/ir/builtins.h"

typedef struct {
    clpad_host_part part;
    imaging images;
    copying copies;
} state;

static const state *state_of(const program *p) { return p->check_state[CLPAD_CHECK_host]; }

static void request(program *p) { p->needs.images |= is_on(p, CLPAD_CHECK_host); }

static void plan(program *p) {
    state *all = p->check_state[CLPAD_CHECK_host] = NEW(p, state);
    if (!is_on(p, CLPAD_CHECK_host)) return;
    if (p->sites.count >> __CK_WHICH_SHIFT) refuse(p, NULL, "the kernel has too many accesses");
    *all = (state){{find_uses(p), p->kernel->parameters.count}, plan_images(p), plan_copies(p)};
    p->needs.always_runs |= all->images.has_accesses || all->copies.copies.count || all->copies.compares;
}

static json_t *describe(program *p) { return clpad_schema_write(&clpad_host_schema, &state_of(p)->part); }

static bool watches(const program *p, const site *s) { return state_of(p)->part.use_count && may_touch_argument(p, s); }

static void define(emitter *e) {
    const state *all = state_of(e->p);
    put_switch(e, "IMAGES", all->images.has_accesses);
    put_switch(e, "GIVEN", all->images.slot_count);
    put_switch(e, "COPY_WORDS", count_copy_words(&all->copies));
    put_switch(e, "COMPARES", all->copies.compares);
}

static void begin_item(emitter *e) {
    PUT(e, "__CK_BEGIN_WATCH($at);\n", WITH(at, named_word(e, CLPAD_WORD_WATCH_AT)));
    put_copies_begin(e, &state_of(e->p)->copies);
}

static void end_kernel(emitter *e) { put_copies_end(e, &state_of(e->p)->copies); }

static void put_watch(emitter *e, const site *s, const char *condition, const char *count, const char *stride) {
    PUT(e,
        "__CK_WATCH(__ck_ok$id$condition, $id, __ck_r$id, $ways, __ck_o$id + $start, $bytes, $count, (ulong)$stride * "
        "$bytes); ",
        WITH(id, s->id), WITH(condition, condition), WITH(ways, clpad_ways_of(s->access)), WITH(start, s->start),
        WITH(bytes, s->bytes), WITH(count, count), WITH(stride, stride));
}

static void after_access(emitter *e, const site *s, const char *value) {
    (void)value;
    if (watches(e->p, s)) put_watch(e, s, "", "1", "0");
}

static void before_group_call(emitter *e, const node *call, const char *const *arguments) {
    if (!is_on(e->p, CLPAD_CHECK_host)) return;
    put_copy_checks(e, &state_of(e->p)->copies, call, arguments);
    for (size_t i = 0; i < 2 && builtin_is(call, B_COPY); i++) {
        const site *s = call->children.at[i]->site;
        if (watches(e->p, s))
            put_watch(e, s, " && __CK_IS_FIRST(__ck)", arguments[2], call->children.count == 5 ? arguments[3] : "1");
    }
}

static void before_image(emitter *e, const node *call, const char *coordinates) {
    put_image_checks(e, &state_of(e->p)->images, call, coordinates);
}

static const char *at_call(emitter *e, const node *call) { return pass_images(e, &state_of(e->p)->images, call); }

const check_hooks host_hooks = {.request = request,
                                .plan = plan,
                                .describe = describe,
                                .watches = watches,
                                .define = define,
                                .begin_item = begin_item,
                                .end_kernel = end_kernel,
                                .after_access = after_access,
                                .before_group_call = before_group_call,
                                .before_image = before_image,
                                .at_call = at_call};
