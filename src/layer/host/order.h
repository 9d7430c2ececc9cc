/* Which commands must be over before which others begin. All of this needs the lock. */
#ifndef CLPAD_LAYER_HOST_ORDER_H
#define CLPAD_LAYER_HOST_ORDER_H

#include "layer/host/clock.h"
#include "layer/state/command.h"
#include "layer/state/queue.h"

/* The end of a command, or of several, or the setting of a user event. What lies before a command that waits for a user
 * event is known only once that is set: until then it is not settled. */
typedef struct clpad_moment {
    unsigned references;
    bool is_settled, is_command;
    clpad_clock clock; /* which includes its own stamp */
    clpad_stamp stamp;

    /* Called once, with the lock held. `runs` is false if the user event was given an error. */
    void (*on_settling)(const struct clpad_moment *moment, void *user, bool runs);
    void *user;

    struct clpad_moment *next_held, **waits;
    size_t wait_count;
} clpad_moment;

/* For a call that is about to enqueue a command: it lies after all that the host knows now. May be NULL. */
clpad_moment *clpad_moment_begin(void);

/* Both take NULL. */
clpad_moment *clpad_moment_retain(clpad_moment *moment);
void clpad_moment_release(clpad_moment *moment);

/* Before the driver has a launch: adds to its clock what is already certain to lie before it. */
void clpad_order_foresee(clpad_moment *moment, const clpad_command *command, const clpad_queue_record *queue);

/* The driver has taken the command. */
void clpad_order_enqueue(clpad_moment *moment, const clpad_command *command, bool is_in_order);

/* What any thread has learnt, all are taken to know, since the application's own locks cannot be seen. */
void clpad_order_learn(const clpad_completion *list, size_t count, clpad_tidings how);
const clpad_clock *clpad_order_known(void);

void clpad_order_made(const clpad_tracked *record);
void clpad_order_released(const clpad_tracked *record);
void clpad_order_signalled(const clpad_tracked *event, cl_int status);

/* Set once the application may order commands in ways that the layer does not see. */
extern _Atomic bool clpad_order_is_in_doubt;

#endif
