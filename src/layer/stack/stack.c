/* Unwinding costs for each frame, so it stops early, and is not done again for a call that has come the same way. The
 * table of stacks needs no lock, as nothing leaves it. */
#include "layer/stack/stack.h"

#include "base/hash.h"
#include "layer/settings.h"
#include "layer/stack/python.h"
#include "layer/stack/ways.h"

#include <dlfcn.h>
#include <link.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

enum { FEW_FRAMES = 3, MOST_FRAMES = 32, SLOTS = 1 << 14, LONGEST_PROBE = 32 };

struct clpad_stack {
    clpad_key key;
    clpad_arena arena;
    size_t count;
    clpad_frame frames[];
};

static _Atomic(clpad_stack *) table[SLOTS];

typedef struct {
    clpad_frame frames[MOST_FRAMES];
    size_t count, most;
    const struct link_map *own;
    clpad_way *way;
} trace;

static const struct link_map *module_at(void *address) {
    struct dl_find_object found;
    return _dl_find_object(address, &found) ? NULL : found.dlfo_link_map;
}

/* The relay goes by the loader's name too. */
static bool is_between(const trace *t, const struct link_map *module) {
    const char *name = basename(module->l_name);
    return module == t->own || clpad_starts_with(name, "libOpenCL") || clpad_starts_with(name, "libclpad");
}

static _Unwind_Reason_Code add_native(struct _Unwind_Context *context, void *data) {
    trace *t = data;
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    clpad_way_add(t->way, _Unwind_GetCFA(context), address);
    address -= !is_exact;                                       /* into the call */
    const struct link_map *module = module_at((void *)address); /* NOLINT(performance-no-int-to-ptr) */
    if (module && !is_between(t, module))
        t->frames[t->count++] = (clpad_frame){.module = module->l_name, .address = address - module->l_addr};
    return t->count < t->most ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static clpad_key key_of(const trace *t) {
    clpad_key key = {0};
    for (const clpad_frame *f = t->frames; f < t->frames + t->count; f++) {
        clpad_key_add(&key, (const uint64_t[]){f->address, f->line}, 2 * sizeof(uint64_t));
        clpad_key_add_string(&key, f->module ? f->module : f->file);
    }
    return key;
}

static const char *keep(clpad_stack *stack, const char *string) {
    return string ? clpad_arena_copy(&stack->arena, string, strlen(string)) : NULL;
}

/* The command has another working folder. The executable is the module without a name. */
static const char *keep_path(clpad_stack *stack, const char *path) {
    char *whole = path && *path != '/' ? realpath(*path ? path : "/proc/self/exe", NULL) : NULL;
    const char *kept = keep(stack, whole ? whole : path);
    free(whole);
    return kept;
}

static clpad_stack *make(const trace *t, clpad_key key) {
    clpad_stack *stack = calloc(1, sizeof *stack + t->count * sizeof *stack->frames);
    if (!stack) return NULL;
    stack->key = key;
    for (const clpad_frame *f = t->frames; f < t->frames + t->count; f++)
        stack->frames[stack->count++] = (clpad_frame){keep(stack, f->function), keep_path(stack, f->file),
                                                      keep_path(stack, f->module), f->line, f->address};
    return stack;
}

static const clpad_stack *intern(const trace *t) {
    clpad_key key = key_of(t);
    clpad_stack *fresh = NULL, *found = NULL;
    for (size_t step = 0; !found && step < LONGEST_PROBE; step++) {
        _Atomic(clpad_stack *) *slot = &table[(key.low + step) % SLOTS];
        clpad_stack *held = *slot;
        if (!held && !fresh && !(fresh = make(t, key))) return NULL;
        if (!held && atomic_compare_exchange_strong(slot, &held, fresh)) return fresh;
        if (clpad_key_equal(held->key, key)) found = held;
    }
    if (fresh) clpad_arena_free(&fresh->arena);
    free(fresh);
    return found;
}

const clpad_stack *clpad_stack_take(bool is_whole) {
    if (clpad_settings.is_replay) return NULL;
    trace t;
    t.count = clpad_python_frames(t.frames, MOST_FRAMES);
    if (t.count) return intern(&t);
    t.most = is_whole || clpad_settings.full_stacks ? MOST_FRAMES : FEW_FRAMES;
    const clpad_stack *stack = t.most == FEW_FRAMES ? clpad_way_find(__builtin_frame_address(0)) : NULL;
    if (stack) return stack;
    clpad_way way = {.start = __builtin_frame_address(0)};
    t.own = module_at(table), t.way = &way;
    _Unwind_Backtrace(add_native, &t);
    stack = t.count ? intern(&t) : NULL;
    if (t.most == FEW_FRAMES) clpad_way_keep(&way, stack);
    return stack;
}

const clpad_stack *clpad_stack_of_creation(void) {
    enum { WHOLE_ONES = 256 };
    static atomic_size_t count;
    return clpad_stack_take(count++ < WHOLE_ONES);
}

const clpad_frame *clpad_stack_frames(const clpad_stack *stack, size_t *count) {
    *count = stack ? stack->count : 0;
    return stack ? stack->frames : NULL;
}
