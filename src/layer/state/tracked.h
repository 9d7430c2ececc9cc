/* What the records of the application's objects have in common. A record holds no OpenCL reference of its own. It
 * counts the application's references and its own users, and leaves its table before the driver can reuse the handle.
 *
 * An object that an extension function made has no record, nor has one for which memory ran out. */
#ifndef CLPAD_LAYER_STATE_TRACKED_H
#define CLPAD_LAYER_STATE_TRACKED_H

#include "layer/next.h"

#include <string.h>

typedef enum {
    CLPAD_CONTEXT,
    CLPAD_QUEUE,
    CLPAD_EVENT,
    CLPAD_MEMORY,
    CLPAD_PROGRAM,
    CLPAD_KERNEL,
    CLPAD_SAMPLER,
    CLPAD_ALLOCATION, /* of SVM; its handle is its address */
    CLPAD_OBJECT_KINDS
} clpad_object_kind;

/* The first member of each record. */
typedef struct clpad_tracked {
    clpad_object_kind kind;
    const void *handle;
    void (*destroy)(void *record); /* frees what it has, and the record */
    unsigned references;
    unsigned owned;  /* those of them that are the application's */
    uint64_t serial; /* from 1, and never used again, as a handle may be */
    uint64_t born;   /* after so many launches */
} clpad_tracked;

/* One lock guards the tables, the counts, builds and SVM. It is never held across a call to the driver. */
void clpad_records_lock(void);
void clpad_records_unlock(void);

/* These two take a new record over, and return one with a reference for the caller, or NULL. The first is for an object
 * that has just been made. The second prefers a record that the object has already. */
void *clpad_track(clpad_tracked *fresh);
void *clpad_track_once(clpad_tracked *fresh);

/* With a new reference; or NULL. */
void *clpad_find(clpad_object_kind kind, const void *handle);

enum { CLPAD_LARGEST_COPY = 240 };

/* This thread's own copy of a record, or of its start, which holds until its next call. The counts in it may be stale,
 * but for an event's. NULL if there is none. */
const void *clpad_peek_record(clpad_object_kind kind, const void *handle, size_t size);

/* The same, to keep. It is inline so that only what the caller uses is copied. */
static inline bool clpad_copy_record(clpad_object_kind kind, const void *handle, void *copy, size_t size) {
    const void *record = clpad_peek_record(kind, handle, size);
    return record && memcpy(copy, record, size);
}

/* With the lock, after a change to a memory object's or a queue's record that copies must show. */
void clpad_records_change(clpad_object_kind kind);

/* Both take NULL. The second hands the caller's reference to the application, and returns the record. */
void clpad_drop(void *record);
void *clpad_own(void *record);

/* For the application's release. A reference that the layer never saw being given does not count. */
void clpad_disown(clpad_object_kind kind, const void *handle);

/* Memory ran out for a record. One that is made later for the same object counts too few of the application's
 * references, so from now on the end of a record of this kind says nothing about its object. */
void clpad_records_miss(clpad_object_kind kind);
bool clpad_records_have_missed(clpad_object_kind kind);

size_t clpad_count_records(clpad_object_kind kind);

/* Shows `visit` the records of a kind, with the lock held, until it returns true. Returns whether it did. */
bool clpad_visit_records(clpad_object_kind kind, bool (*visit)(const void *record, void *user), void *user);

/* The starts of those that `is_wanted` takes, which is called likewise: oldest first, and then one of zeros. The caller
 * frees them. NULL if memory runs out. */
clpad_tracked *clpad_list_records(clpad_object_kind kind, bool (*is_wanted)(const void *record, const void *user),
                                  const void *user);

/* Moves on the time that `born` is counted in. */
void clpad_records_age(void);

#endif
