#ifndef CLPAD_FRONTEND_EMIT_PRELUDE_H
#define CLPAD_FRONTEND_EMIT_PRELUDE_H

#include "frontend/emit/template.h"

/* All that stands before the program's own text in one unit of the twin. */
void put_prelude(emitter *e, const unit *u);

#endif
