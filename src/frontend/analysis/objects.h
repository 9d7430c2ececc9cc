/* The pieces of memory that accesses are judged against. */
#ifndef CLPAD_FRONTEND_ANALYSIS_OBJECTS_H
#define CLPAD_FRONTEND_ANALYSIS_OBJECTS_H

#include "frontend/ir/program.h"

/* Starts the list afresh with the kernel's arguments and its local variables. */
void list_kernel_objects(program *p);

object *object_of(program *p, variable *v);

/* Of a string literal, a compound literal, or one of libclpad's marks. */
object *object_of_node(program *p, node *n);

object *target_object(const program *p, size_t target);

/* Whether an access may go to this argument's global or constant memory; and whether to any argument's. */
bool may_touch_buffer(const site *s, const object *o);
bool may_touch_argument(const program *p, const site *s);

/* Whether an access may go to local memory; and whether it can go nowhere else. */
bool may_touch_local(const program *p, const site *s);
bool touches_only_local(const program *p, const site *s);

#endif
