/* Who touches each cell of local memory in a rehearsal, and when. Time is a *clock*, which starts at 1 and is the same
 * for all work-items. Clocks with no barrier between them are joined into one interval. */
#ifndef CLPAD_CHECKS_REHEARSAL_TOUCHES_H
#define CLPAD_CHECKS_REHEARSAL_TOUCHES_H

#include "frontend/ir/program.h"

typedef struct touches touches;

enum { TOUCH_READS = 1, TOUCH_WRITES = 2, TOUCH_IS_ATOMIC = 4, TOUCH_NEEDS_VALUE = 8 };

touches *start_touches(program *p, size_t cells);

/* Work-items come one after another. False if there are too many clocks. */
bool note_touch(touches *all, unsigned item, unsigned clock, size_t cell, unsigned ways);
void join_clocks(touches *all, unsigned a, unsigned b);

/* A write vouches for later reads only while every way there leads through it. The first function marks a point on the
 * work-item's way. The second says that after this clock, the writes since that point may not have happened. */
uint64_t mark_writes(const touches *all);
void expire_writes(touches *all, uint64_t mark, unsigned clock);

/* Whether nothing races, and all that is read has been written. */
bool are_touches_sound(touches *all);

#endif
