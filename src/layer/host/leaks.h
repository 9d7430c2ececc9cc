/* Objects that were made again and again, and are still there at the end. */
#ifndef CLPAD_LAYER_HOST_LEAKS_H
#define CLPAD_LAYER_HOST_LEAKS_H

void clpad_report_leaks(void);

#endif
