#ifndef CLPAD_LAYER_HOOKS_USM_H
#define CLPAD_LAYER_HOOKS_USM_H

#include "layer/hooks/lookup.h"

extern const clpad_wrapper clpad_usm_wrappers[];

#endif
