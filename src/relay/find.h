#ifndef CLPAD_RELAY_FIND_H
#define CLPAD_RELAY_FIND_H

/* A handle from dlopen, or NULL if there is no loader. */
void *clpad_relay_open_loader(void);

#endif
