/* A released object's handle is buried. It is dug up when the driver hands it out again, for a new object or in answer
 * to a query. Only the latest are kept. */
#include "layer/host/lifetimes.h"

#include "base/map.h"
#include "layer/host/lock.h"
#include "layer/host/words.h"
#include "layer/state/memory.h"
#include "layer/state/queue.h"
#include "layer/state/sampler.h"
#include "layer/tell.h"

#include <stdlib.h>
#include <string.h>

enum { GRAVES = 4096, PLOT_BITS = 15 };

typedef struct {
    const void *handle;
    clpad_object_kind kind;
    size_t bytes; /* of a memory object */
} grave;

static grave graves[GRAVES];
static size_t next_grave;
static clpad_map buried;
static atomic_ushort plots[1 << PLOT_BITS]; /* the graves for each spread of a handle, so that most need no search */
static atomic_uint unseen_kinds;            /* a bit for each of which an extension may make objects */
static atomic_uint links;                   /* going on; their callbacks get programs that the layer has not seen yet */

static atomic_ushort *plot_of(const void *handle) { return &plots[clpad_spread(handle, PLOT_BITS)]; }

static void dig_up(const void *handle) {
    if (!*plot_of(handle)) return;
    clpad_host_lock();
    clpad_map_remove(&buried, clpad_key_of((uintptr_t)handle));
    clpad_host_unlock();
}

void clpad_lifetimes_made(const clpad_tracked *record) { dig_up(record->handle); }

void clpad_lifetimes_released(const clpad_tracked *record) {
    if (record->kind == CLPAD_ALLOCATION) return;
    clpad_host_lock();
    grave *g = &graves[next_grave++ % GRAVES];
    clpad_key old = clpad_key_of((uintptr_t)g->handle);
    if (clpad_map_get(&buried, old) == g) clpad_map_remove(&buried, old);
    if (g->handle) --*plot_of(g->handle);
    ++*plot_of(record->handle);
    *g = (grave){record->handle, record->kind,
                 record->kind == CLPAD_MEMORY ? ((const clpad_memory_record *)record)->size : 0};
    if (clpad_records_have_missed(g->kind) || !clpad_map_put(&buried, clpad_key_of((uintptr_t)g->handle), g))
        clpad_host_give_up();
    clpad_host_unlock();
}

void clpad_lifetimes_bypassed(const char *function) {
    static const struct {
        const char *word;
        clpad_object_kind kind;
    } makers[] = {{"Queue", CLPAD_QUEUE},
                  {"Program", CLPAD_PROGRAM},
                  {"Event", CLPAD_EVENT},
                  {"Sampler", CLPAD_SAMPLER},
                  {"", CLPAD_MEMORY}};
    size_t i = 0;
    while (!strstr(function, makers[i].word)) i++;
    if (clpad_starts_with(function, "clCreate") || clpad_starts_with(function, "clImport"))
        unseen_kinds |= 1u << makers[i].kind;
    if (clpad_starts_with(function, "clEnqueue")) unseen_kinds |= 1u << CLPAD_EVENT;
}

static bool belongs_to(const void *record, void *context) {
    clpad_object_kind kind = ((const clpad_tracked *)record)->kind;
    return context == (kind == CLPAD_QUEUE    ? ((const clpad_queue_record *)record)->context
                       : kind == CLPAD_MEMORY ? ((const clpad_memory_record *)record)->context
                                              : ((const clpad_sampler_record *)record)->context);
}

static bool is_kept_alive(void *context) {
    return clpad_visit_records(CLPAD_QUEUE, belongs_to, context) ||
           clpad_visit_records(CLPAD_MEMORY, belongs_to, context) ||
           clpad_visit_records(CLPAD_SAMPLER, belongs_to, context);
}

static bool find_grave(clpad_object_kind kind, void *handle, grave *found) {
    if (!handle || unseen_kinds >> kind & 1 || (kind == CLPAD_PROGRAM && links) ||
        clpad_peek_record(kind, handle, sizeof(clpad_tracked)))
        return false;
    clpad_host_lock();
    const grave *g = clpad_map_get(&buried, clpad_key_of((uintptr_t)handle));
    *found = g ? *g : (grave){0};
    clpad_host_unlock();
    return g && found->kind == kind && !clpad_host_has_given_up && (kind != CLPAD_CONTEXT || !is_kept_alive(handle));
}

__attribute__((noinline)) static bool judge(const clpad_call *call, size_t index, clpad_object_kind kind,
                                            void *handle) {
    grave g;
    if (!find_grave(kind, handle, &g)) return false;
    int length;
    const char *name = call->signature->name, *parameter = clpad_call_parameter(call, index, &length);
    clpad_text message = {0};
    clpad_text_printf(&message, "%s is given a released %s", name, clpad_object_noun(kind));
    if (g.bytes) clpad_text_printf(&message, " of %zu bytes", g.bytes);
    clpad_text_printf(&message, " in its parameter '%.*s'", length, parameter);
    char *site = clpad_format("released %s %zu", name, index);
    clpad_tell(&(clpad_finding){.kind = "api-misuse",
                                .message = message.failed ? NULL : message.data,
                                .site = site,
                                .fix = clpad_starts_with(name, "clRelease")
                                           ? "release it once for its making and once for each retain"
                                           : "release it after its last use, or retain it for this one",
                                .fields = {{"call", name, 0}},
                                .field_count = 1});
    clpad_text_free(&message);
    free(site);
    return true;
}

static bool is_link(const clpad_call *call) {
    return call->signature->returns == CLPAD_RETURNS_POINTER && !strcmp(call->signature->name, "clLinkProgram");
}

/* A long list that is as long as it says is rarer than a wrong length, which the driver may refuse unread. */
bool clpad_lifetimes_calling(const clpad_call *call) {
    enum { LONGEST_LIST = 4096 };
    static const unsigned char kinds[128] = {
        ['C'] = CLPAD_CONTEXT, ['Q'] = CLPAD_QUEUE,   ['E'] = CLPAD_EVENT, ['M'] = CLPAD_MEMORY, ['P'] = CLPAD_PROGRAM,
        ['K'] = CLPAD_KERNEL,  ['S'] = CLPAD_SAMPLER, ['e'] = CLPAD_EVENT, ['m'] = CLPAD_MEMORY, ['g'] = CLPAD_PROGRAM};
    bool found = false;
    for (unsigned rest = call->signature->objects; rest; rest &= rest - 1) {
        size_t i = (size_t)__builtin_ctz(rest);
        unsigned char letter = (unsigned char)call->signature->types[i];
        bool is_list = letter >= 'a';
        void *const *handles = is_list ? call->words[i].pointer : &call->words[i].pointer;
        cl_uint count = is_list ? (cl_uint)call->words[i - 1].number : 1;
        for (cl_uint k = 0; handles && k < count && count <= LONGEST_LIST; k++)
            found |= *plot_of(handles[k]) && judge(call, i, kinds[letter], handles[k]);
    }
    if (is_link(call)) links++;
    return found;
}

void clpad_lifetimes_called(const clpad_call *call) {
    unsigned answers = call->signature->answers;
    const clpad_call_value *answer = answers ? &call->words[__builtin_ctz(answers)] : NULL;
    void *handle = call->made;
    if (answer && !call->error && answer->pointer && answer[-1].number >= sizeof handle)
        memcpy(&handle, answer->pointer, sizeof handle);
    if (handle) dig_up(handle);
    if (is_link(call)) links--;
}
