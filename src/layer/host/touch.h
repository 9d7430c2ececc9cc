/* What one command does to one piece of memory. */
#ifndef CLPAD_LAYER_HOST_TOUCH_H
#define CLPAD_LAYER_HOST_TOUCH_H

#include "layer/host/bytes.h"
#include "layer/host/clock.h"
#include "layer/host/portrait.h"
#include "layer/state/command.h"

/* Memory as a command names it: a part of a whole, which is a memory object, an SVM allocation or all of the host's. */
typedef struct {
    uint64_t whole; /* the serial of its record; 0 for the host's memory, where a byte's number is its address */
    uint64_t whole_size, start, size;
    const char *noun; /* of the whole, with its article */
    cl_mem_flags flags;
    size_t pixel, row, slice; /* zeros unless it is an image */
    bool is_array_of_rows, is_allocation;
    bool is_hidden_from_host; /* the whole is a buffer or an allocation that the host can write only by commands */
} clpad_area;

/* False if the memory has no record. */
bool clpad_area_of_memory(cl_mem memory, clpad_area *area);

/* The whole allocation, if the pointer lies in one, and how far in; else the host's memory, and the address. */
uint64_t clpad_area_of_pointer(cl_context context, const void *pointer, clpad_area *area);

/* Where a range of a command lies. False if that is not known. */
bool clpad_locate_range(cl_context context, const clpad_range *range, clpad_area *area, clpad_bytes *bytes);

typedef enum {
    CLPAD_EXACT,
    CLPAD_BOUNDED, /* the kernel's subscripts can reach these bytes, and no others */
    CLPAD_GUESSED, /* the kernel may do this, but where is not known */
    CLPAD_BLIND,   /* it may not even do this */
} clpad_certainty;

typedef struct clpad_touch {
    unsigned references;
    struct clpad_touch *next; /* of the same command */
    clpad_area area;
    clpad_bytes bytes[2]; /* read and written */
    clpad_certainty certainty[2];
    enum { CLPAD_NO_ATOMICS, CLPAD_SOME_ATOMICS, CLPAD_ONLY_ATOMICS } atomics[2];
    cl_device_id device;            /* of a launch */
    bool is_awaited;                /* its launch is watched, and will make it exact */
    struct clpad_suspect *suspects; /* verdict.c */

    cl_command_type type;
    clpad_portrait *kernel; /* NULL unless it is a launch */
    size_t argument;
    uint64_t queue, number;
    clpad_stamp stamp;
} clpad_touch;

/* These need the lock, once a touch is shared. The first may return NULL. */
clpad_touch *clpad_touch_make(const clpad_area *area);
clpad_touch *clpad_touch_retain(clpad_touch *touch);
void clpad_touch_release(clpad_touch *touch);

/* The bytes that both touch in these ways. Atomics on one device are not in each other's way. */
clpad_span clpad_touches_share(const clpad_touch *a, bool a_writes, const clpad_touch *b, bool b_writes);

/* Whether one writes bytes that the other reads or writes. */
bool clpad_touches_collide(const clpad_touch *a, const clpad_touch *b);

/* Appends such as "clEnqueueReadBuffer" or "kernel 'add' (through 'values')". */
void clpad_touch_name(clpad_text *text, const clpad_touch *touch);

/* Appends such as "bytes 0 to 63 of a buffer of 256 bytes". */
void clpad_area_name(clpad_text *text, const clpad_area *area, clpad_span span);

#endif
