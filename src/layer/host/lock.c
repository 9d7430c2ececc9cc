#include "layer/host/lock.h"

#include "base/zeros.h"
#include "layer/settings.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
atomic_bool clpad_host_has_given_up;

void clpad_host_lock(void) { pthread_mutex_lock(&mutex); }
void clpad_host_unlock(void) { pthread_mutex_unlock(&mutex); }

void clpad_host_give_up(void) {
    clpad_host_has_given_up = true;
    clpad_journal_lose(clpad_settings.journal);
}

void *clpad_host_allocate(size_t count, size_t size) {
    void *memory = clpad_zeros(count ? count : 1, size);
    if (!memory) clpad_host_give_up();
    return memory;
}
