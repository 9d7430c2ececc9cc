/* This process's side of the session: the user's choices, and the journal. */
#ifndef CLPAD_LAYER_SETTINGS_H
#define CLPAD_LAYER_SETTINGS_H

#include "report/journal.h"

#include <jansson.h>

typedef struct {
    char *folder, *frontend, *directory, *sources; /* see protocol/session.h */
    char *capture;                                 /* NULL for none */
    json_t *checks, *profile;
    bool describes_kernels, dynamic_arrays, reuses_verdicts, trusts_proofs, stops_on_error, full_stacks, is_replay;
    bool checks_kernels;              /* there is a check or a profile at all */
    bool checks_launches;             /* "memory" is one of the checks */
    bool checks_host, checks_buffers; /* the latter is "global-uninit" */
    uint64_t local_mem_size, lockstep, warp;
    clpad_journal *journal;
} clpad_layer_settings;

/* Constant once loaded. */
extern clpad_layer_settings clpad_settings;

/* False if this process is in no session. */
bool clpad_settings_load(void);
bool clpad_kernel_is_wanted(const char *name);
bool clpad_kernel_drops_faults(const char *name);

#endif
