/* Which twin a launch gets. */
#ifndef CLPAD_LAYER_LAUNCH_CHOICE_H
#define CLPAD_LAYER_LAUNCH_CHOICE_H

#include "layer/launch/launch.h"

typedef struct {
    clpad_twin *twin;    /* whose build may have failed; NULL with either of the next two, or if memory has run out */
    const char *refusal; /* why the launch can have none */
    bool is_revised;     /* the plan is new, and the launch must start again */
    bool does_more;      /* than the launch needs, so that its own variant might run where this one does not */
} clpad_chosen_twin;

/* `binding` comes as the `facts` give it, and is left as the chosen twin needs it. With `is_exact`, that does no more
 * than the launch needs. */
clpad_chosen_twin clpad_choose_twin(const clpad_launch *launch, const clpad_launch_facts *facts, bool is_exact,
                                    clpad_binding *binding);

#endif
