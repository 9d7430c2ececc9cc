/* One lock guards all that the check of the host's calls keeps. It is taken after those of kernels and before that of
 * the records, and is never held across a call to the driver, nor while a record is dropped. */
#ifndef CLPAD_LAYER_HOST_LOCK_H
#define CLPAD_LAYER_HOST_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

void clpad_host_lock(void);
void clpad_host_unlock(void);

/* Zeros, or NULL. Once memory has run out the run is marked incomplete, and nothing that rests on order is reported. */
void *clpad_host_allocate(size_t count, size_t size);
void clpad_host_give_up(void);
extern atomic_bool clpad_host_has_given_up;

#endif
