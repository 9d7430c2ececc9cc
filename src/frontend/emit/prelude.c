/* Writes the switches that configure the device code, and then that code: the emitter's own, and each check's. */
#include "frontend/emit/prelude.h"

#include "frontend/analysis/lockstep.h"
#include "frontend/analysis/moves.h"
#include "frontend/analysis/workarounds.h"
#include "frontend/emit/hooks.h"
#include "protocol/questions.h"

#include <string.h>

#define MEMBERS_MARK "/* The checks' members. */"

extern const char device_code[];
#define CHECK(folder, name, additions) extern const char folder##_device_code[], folder##_members[];
#include "protocol/checks.def"

static const struct {
    const char *code, *members;
} checks[] = {
#define CHECK(folder, name, additions) {folder##_device_code, folder##_members},
#include "protocol/checks.def"
};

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
    put(e, "typedef ulong __ck_u64;\n");
#define RECORD(name, number) put(e, "enum { __CK_" #name " = " #number " };\n");
#include "protocol/checks.def"
    const char *mark = strstr(device_code, MEMBERS_MARK);
    clpad_text_append(&e->p->output, device_code, (size_t)(mark - device_code));
    put(e, "\n");
    for (size_t i = 0; i < CLPAD_COUNT_OF(checks); i++) put(e, checks[i].members);
    put(e, mark);
    for (size_t i = 0; i < CLPAD_COUNT_OF(checks); i++) put(e, checks[i].code);
    put(e, "/* The program. */\n");
}
