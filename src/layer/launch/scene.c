#include "layer/launch/scene.h"

#include "layer/launch/values.h"
#include "report/kinds.h"

#include <stdlib.h>
#include <string.h>

enum { EARLY_LAUNCHES = 16 }; /* of each kernel, which get whole stacks */

typedef struct {
    clpad_witness witness;
    const clpad_checked_kernel *checked;
    uint64_t number;
    const clpad_stack *stack;
    clpad_axis axes[3];
    size_t axis_count, count;
    clpad_kept_argument values[];
} scene;

static void testify(const clpad_witness *witness, const clpad_finding *finding, clpad_trail *trail,
                    clpad_arena *arena) {
    const scene *s = (const scene *)witness;
    clpad_axis *axes = clpad_arena_alloc(arena, 1, sizeof s->axes);
    clpad_given *given = clpad_arena_alloc(arena, s->count + 1, sizeof *given);
    trail->stack = clpad_stack_frames(s->stack, &trail->stack_count);
    if (!axes || !given) return;
    const clpad_field *object = clpad_finding_field(finding, "object");
    for (size_t i = 0; i < s->count; i++) {
        if (!clpad_value_describe(&s->values[i], clpad_checked_kernel_argument(s->checked, i), i, arena, &given[i]))
            return;
        if (object && object->text && !strcmp(object->text, given[i].name))
            trail->creation = clpad_stack_frames(s->values[i].creation, &trail->creation_count);
    }
    trail->launch = s->number;
    trail->axes = memcpy(axes, s->axes, sizeof s->axes), trail->axis_count = s->axis_count;
    trail->arguments = given, trail->argument_count = s->count;
}

static clpad_witness *take(const clpad_launch *l, bool is_whole) {
    scene *s = calloc(1, sizeof *s + l->kernel->argument_count * sizeof *s->values);
    if (!s) return NULL;
    *s = (scene){
        {testify, true}, l->checked, l->checked->calls, clpad_stack_take(is_whole), .count = l->kernel->argument_count};
    for (size_t d = 0; l->global && d < l->dimensions && l->dimensions <= 3; d++)
        s->axes[s->axis_count++] =
            (clpad_axis){l->global[d], l->local && !l->lacks_local ? l->local[d] : 0, l->offset ? l->offset[d] : 0};
    for (size_t i = 0; i < s->count; i++)
        clpad_value_take(&s->values[i], l, clpad_checked_kernel_argument(l->checked, i), i);
    return &s->witness;
}

clpad_witness *clpad_scene_take(const clpad_launch *l) {
    return take(l, l->checked->calls <= EARLY_LAUNCHES || l->checked->has_faults);
}

static void testify_live(const clpad_witness *witness, const clpad_finding *finding, clpad_trail *trail,
                         clpad_arena *arena) {
    clpad_witness *now = take(((const clpad_live_scene *)witness)->launch, true);
    if (now) testify(now, finding, trail, arena);
    free(now);
}

clpad_live_scene clpad_scene_live(const clpad_launch *launch) {
    return (clpad_live_scene){{testify_live, false}, launch};
}
