/* The frames of CPython 3.10 or later, if the process has it. */
#ifndef CLPAD_LAYER_STACK_PYTHON_H
#define CLPAD_LAYER_STACK_PYTHON_H

#include "report/trail.h"

/* Returns how many it has filled in; none unless this thread holds the interpreter's lock. Their strings last until
 * the call returns to Python. */
size_t clpad_python_frames(clpad_frame *frames, size_t most);

#endif
