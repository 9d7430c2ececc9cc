#ifndef CLPAD_CL_DRIVER_H
#define CLPAD_CL_DRIVER_H

#include "cl/drivers/driver.h"

/* Takes several queries, so keep the answer. The user's CLPAD_FACTS_VARIABLE has been applied to it. */
clpad_driver clpad_driver_of(cl_device_id device);

#endif
