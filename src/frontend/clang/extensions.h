/* The functions and constants of public extensions that clang's own header lacks. */
#ifndef CLPAD_FRONTEND_CLANG_EXTENSIONS_H
#define CLPAD_FRONTEND_CLANG_EXTENSIONS_H

#include "frontend/ir/program.h"

/* Declarations of those that a unit's tokens name, unless it has its own by that name. NULL if there are none. */
const char *declare_extensions(program *p, const unit *u);

#endif
