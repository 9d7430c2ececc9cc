/* Writes the switches that configure the device code, and then that code. */
#include "frontend/emit/prelude.h"

#include "frontend/analysis/lockstep.h"
#include "frontend/analysis/moves.h"
#include "frontend/analysis/workarounds.h"
#include "frontend/emit/hooks.h"
#include "protocol/device_code.h"
#include "protocol/questions.h"

/* Lets the layer see that the device defines a macro which was taken for undefined. */
static void put_assumptions(emitter *e) {
    if (!json_object_size(e->p->assumed)) return;
    const char *name;
    json_t *value;
    put(e, "#if 0");
    json_object_foreach(e->p->assumed, name, value) {
        put(e, " \\\n || ");
        if (!clpad_write_question(&e->p->output, name)) PUT(e, "defined($name)", WITH(name, name));
    }
    put(e, "\n__kernel void clpad_stale(void) {}\n#endif\n");
}

static void put_switches(emitter *e, const unit *u) {
    const program *p = e->p;
    for (const clpad_fact *fact = clpad_fact_list; fact->name; fact++)
        put_switch(e, fact->name, clpad_fact_get(&p->facts, fact));
    put_switch(e, "HAS_GENERIC", u->generic);
    put_switch(e, "ARGUMENTS", p->kernel->parameters.count);
    put_switch(e, "WORDS", count_words(p));
    put_switch(e, "KNOWN", p->lookup_capacity);
    put_switch(e, "HOME_BYTES", p->moves->home_bytes);
    put_switch(e, "LENT_BYTES", p->moves->lent_bytes);
    put_switch(e, "KEEPS_GLOBAL", p->keeps_global);
    put_switch(e, "STEPS", p->lockstep != NULL);
    put_switch(e, "LOCAL_STEPS", p->lockstep && steps_only_for_local_memory(e->p));
    put_switch(e, "RANGE", keeps_range(p));
    FOR_CHECKS(check, p, define) check->define(e);
}

void put_prelude(emitter *e, const unit *u) {
    if (u == e->p->kernel->unit) put_assumptions(e);
    put_switches(e, u);
    if (json_is_true(json_object_get(e->p->request, "no_device_code")))
        put(e, CLPAD_DEVICE_CODE_MARK);
    else
        clpad_put_device_code(&e->p->output);
    put(e, "/* The program. */\n");
}
