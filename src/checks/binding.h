/* What the checks are told of one launch, and what they ask of it. */
#ifndef CLPAD_CHECKS_BINDING_H
#define CLPAD_CHECKS_BINDING_H

#include "protocol/arguments.h"
#include "protocol/twin_plan.h"

/* The memory behind a pointer argument: `before` bytes precede an SVM pointer in its allocation of `size` bytes.
 * Zeros for a NULL buffer and for an argument that is no pointer. */
typedef struct {
    uint64_t size, before;
    uint64_t address;      /* where the host knows it; 0 where the device aligns the memory itself */
    uint64_t whole, start; /* what it is a part of, and where. The whole 0 is the host's addresses */
    uint64_t value;        /* of a by-value argument of up to 8 bytes, zero-extended */
    unsigned mode;         /* of an image or a sampler, as host/layout.h has them */
} clpad_extent;

/* What a twin can have though its launch has no use for it, so that it also serves launches that have. */
enum { CLPAD_SPARE_MAPS = 1, CLPAD_SPARE_WATCH = 2, CLPAD_SPARE_STAMPS = 4 };

typedef struct {
    const clpad_extent *arguments;
    size_t local_size[3]; /* zeros if the driver chooses; 1 in unused dimensions otherwise */
    size_t global_size[3], global_offset[3];
    uint64_t group_count;  /* at most this many groups: the number of work-items if the driver chooses */
    uint64_t local_room;   /* local memory that one more argument could have, beside all that the kernel uses */
    uint64_t static_room;  /* and that one more static array could have, where that is more */
    uint64_t slots;        /* how many groups the device can run at once */
    size_t sub_group_size; /* the original's; 0 if that does not matter, or is not known */
    uint64_t number;       /* of this launch among the kernel's, from 1 */
    uint64_t inputs;       /* a digest of all that its proofs can depend on, or 0 */
    uint64_t watch_bytes;  /* of the watch (host/layout.h), which ends the log; 0 for none */
    uint64_t stamp_room;   /* the most that CLPAD_EXTRA_STAMPS can have */
    const uint64_t *svm;   /* what CLPAD_EXTRA_SVM will have */
    void **memory;         /* for each check: NULL, or a block from malloc that lasts as long as the kernel */
    bool has_long_atomics;
    bool has_maps;                           /* a buffer is not wholly written, as checks/flow/ has it */
    bool reads_maps;                         /* and the kernel may read one of those */
    const struct clpad_rehearsal *rehearsal; /* NULL unless one has cleared its groups */
    bool is_box;  /* each integer argument and global size stands for all from 1 up to it, in whole groups */
    bool general; /* ask for the variant that serves any local size */
    unsigned spares;
} clpad_launch_facts;

/* Sets the rooms, from the bytes of local memory that the kernel takes and the device's limits. */
void clpad_leave_room(clpad_launch_facts *facts, uint64_t static_bytes, uint64_t all_bytes, uint64_t local_size,
                      uint64_t static_limit);

/* Proofs take time, and each set of them is another twin to build, which a small launch does not repay. */
bool clpad_launch_is_large(const clpad_twin_plan *plan, const clpad_launch_facts *facts);

bool clpad_has_equal_groups(const clpad_launch_facts *facts);

enum { CLPAD_LOG_BYTES = __CK_LOG_WORDS * sizeof(uint32_t), CLPAD_VARIANT_SIZE = 384, CLPAD_GAP_SIZE = 256 };

/* The sizes are those of the extra arguments (protocol/arguments.h), or 0 for none. */
typedef struct {
    char variant[CLPAD_VARIANT_SIZE]; /* build options to add to each unit's; launches that agree share a twin */
    uint64_t words[CLPAD_MAX_WORDS];
    size_t word_count, pointer_count;
    uint64_t log_bytes; /* CLPAD_LOG_BYTES, and what a check has put after those */
    uint64_t ledger_bytes, scratch_bytes, shadow_bytes, stamp_bytes;
    bool has_static_shadow; /* in place of that argument */
    bool takes_maps, takes_watch;
    uint64_t cleared_bytes;   /* of the stamps */
    char gap[CLPAD_GAP_SIZE]; /* if not empty, what the twin will leave out, so that the launch counts as unchecked */
} clpad_binding;

void clpad_binding_set(clpad_binding *binding, clpad_named_word word, uint64_t value);

/* Adds "-DNAME" or "-DNAME=value" to the variant, given what follows the -D. A definition that does not fit is left
 * out, which gives false. That does no harm if it only lets the twin do less. */
bool clpad_binding_define(clpad_binding *binding, const char *format, ...) CLPAD_PRINTF(2, 3);

#endif
