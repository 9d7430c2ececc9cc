/* What a checked kernel and the host agree on. This file is both C and OpenCL C.
 * Everything that is added to an application's kernel starts with __ck_ or __CK_, which no program may use. */
#ifndef __CK_LOG_H
#define __CK_LOG_H

/* The log is a header, then a hash table of records. All are counted in 32-bit words. */
enum {
    __CK_LOG_USED = 0,   /* nonzero once there is a record, or another reason to read it */
    __CK_LOG_FULL = 1,   /* a fault found no room */
    __CK_LOG_WEIGHT = 2, /* the launches that a trace stands for; 0 if there is none */
    __CK_LOG_LOSES = 3,  /* unwritten bytes were moved into a buffer */
    __CK_LOG_SIZE = 4,   /* the local size, in three dimensions */
    __CK_LOG_GROUPS = 7, /* the number of groups, in three dimensions */
    __CK_LOG_RANGE = 10, /* the low words of the global size, which may leave the last groups smaller */
    __CK_LOG_LEANS = 13, /* stores were excused for being equal */
    __CK_LOG_BELL = 14,  /* two words: 0, or the address of a word of the host's that is set along with USED */
    __CK_LOG_CELLS = 16, /* the first shadow cell of each object that is sized by the launch */
    __CK_LOG_HEADER = 256,
    __CK_LOG_RECORDS = 1008,
    __CK_LOG_WORDS = 1 << 14,
};

/* One fault site: how often it fired, and the example with the lowest work-item, so that runs agree. */
typedef struct {
    unsigned key, count, lock;
    unsigned tag;    /* of the object; the cause's site in a divergence; the other work-item in a race */
    unsigned align;  /* what the object promises; in races, the bits in which the two work-items have differed */
    unsigned filled; /* the example is there */
    __ck_u64 who;    /* group << __CK_WHO_BITS | work-item, both linear */
    __ck_u64 offset; /* from the start of the object; the cell in a race or an unwritten read */
    __ck_u64 bytes, size, address;
} __ck_record;

/* A key is kind << __CK_KIND_SHIFT | site. Kinds that use shadow memory count sites among those that touch it,
 * and a race has two: writer << __CK_PAIR_SHIFT | other. */
enum {
    __CK_UNTRACED = 6, /* not a fault: an access that could not be judged. checks.def has the other kinds */
    __CK_KIND_SHIFT = 28,
    __CK_PAIR_SHIFT = 14,
    __CK_WHO_BITS = 16,
};

/* In place of its site, a record of __CK_UNTRACED may have one of these. */
enum { __CK_OTHER_LANES = (1 << __CK_KIND_SHIFT) - 3, __CK_SCATTERED_LANES, __CK_TOO_MANY_BARRIERS };

/* In place of the cause of a divergence: all have come, but with different pointers. */
enum { __CK_UNEQUAL_POINTERS = 1 << __CK_KIND_SHIFT };

/* A tag is an object's index, with what the checks need to know of it. */
enum {
    __CK_OBJECT_MASK = 0xFFFFF,
    __CK_NO_OBJECT = __CK_OBJECT_MASK,   /* a pointer that was never set, or is null */
    __CK_UNKNOWN = __CK_OBJECT_MASK - 1, /* a pointer whose object is to be found by its address */
    __CK_SVM = __CK_OBJECT_MASK - 2,
    __CK_SPACE_SHIFT = 20,
    __CK_BY_ADDRESS = 1 << 23, /* alignment is judged by the real address, not by a promise */
    __CK_SHADOWED = 1 << 24,
    __CK_GRANULE_SHIFT = 25, /* log2 of the bytes for each shadow cell */
    __CK_AT_HOME = 1 << 28,  /* a variable that outlasts the launch; it has no such cells */
};

enum { __CK_GLOBAL = 1, __CK_LOCAL, __CK_CONSTANT, __CK_PRIVATE, __CK_GENERIC };

#endif
