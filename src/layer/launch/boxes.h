/* Launches of one kernel that have been proved clean. A proof takes longer than a launch, so where it can, one is made
 * for a whole *box*: all launches with the same memory whose NDRange and integers are no larger. */
#ifndef CLPAD_LAYER_LAUNCH_BOXES_H
#define CLPAD_LAYER_LAUNCH_BOXES_H

#include "checks/binding.h"

typedef struct clpad_boxes clpad_boxes;

/* `boxes` may be NULL. `layout` is clpad_layout_key's. */
bool clpad_boxes_hold(clpad_boxes *boxes, const clpad_twin_plan *plan, const clpad_launch_facts *facts,
                      uint64_t layout);

/* For a launch that has just been proved. It makes `*boxes`, to be freed, if that is NULL. */
void clpad_boxes_add(clpad_boxes **boxes, const clpad_twin_plan *plan, const clpad_launch_facts *facts,
                     uint64_t layout);

#endif
