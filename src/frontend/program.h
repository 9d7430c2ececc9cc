/* What the front end knows of one program and one of its kernels. Each stage reads what the earlier ones filled in:
 * preprocess, parse, tree, sites, pointers, uniformity, phases, shadow, emit. All memory belongs to the program. */
#ifndef CLPAD_FRONTEND_PROGRAM_H
#define CLPAD_FRONTEND_PROGRAM_H

#include "base/arena.h"
#include "base/text.h"

#include <clang-c/Index.h>
#include <jansson.h>
#include <setjmp.h>
#include <stdint.h>

typedef uint64_t __ck_u64;
#include "base/map.h"
#include "protocol/facts.h"
#include "protocol/log.h"

typedef struct program program;
typedef struct unit unit;
typedef struct node node;
typedef struct function function;
typedef struct variable variable;
typedef struct object object;
typedef struct site site;

#define LIST(T)                                                                                                        \
    struct {                                                                                                           \
        T *at;                                                                                                         \
        size_t count, capacity;                                                                                        \
    }
#define PUSH(p, list, ...)                                                                                             \
    ((list).at = make_room(p, (list).at, (list).count, &(list).capacity, sizeof *(list).at),                           \
     (list).at[(list).count++] = (__VA_ARGS__))
#define NEW(p, T) ((T *)allocate(p, 1, sizeof(T)))

typedef LIST(const char *) string_list;

/* From byte strings to pointers. All zeros is empty. */
typedef clpad_map map;

/* A set of small numbers. All zeros is empty. */
typedef struct {
    uint64_t *words; /* from the one with members 64 * first and up */
    size_t first, word_count;
} set;

typedef struct {
    size_t file; /* in program.files */
    unsigned line;
} place;

typedef struct {
    const char *path; /* on disk; NULL for text that came with the request */
    size_t unit;
    int header;
    size_t start, length; /* if the file is only a part of that text */
} source_file;

typedef struct {
    unsigned begin, end;
} token;

struct unit {
    size_t index;
    const json_t *request;
    const char *options;  /* those that still matter once the source is preprocessed */
    const char *standard; /* -cl-std=... */
    bool generic;
    const char *text; /* preprocessed */
    size_t length;
    LIST(unsigned) line_starts;
    LIST(place) places; /* of each line of the text */
    CXTranslationUnit parsed;
    LIST(token) tokens;
    LIST(struct declaration) declarations; /* of functions, in order */
    LIST(CXCursor) globals;
    LIST(object *) raised; /* those with a `raised_align`, in order */
};

typedef enum { T_VOID, T_INTEGER, T_FLOAT, T_VECTOR, T_POINTER, T_ARRAY, T_RECORD, T_OPAQUE, T_UNKNOWN } type_kind;

typedef struct type {
    type_kind kind;
    CXType clang;
    uint64_t size, count; /* 0 where incomplete; count is of an array's elements or a vector's lanes */
    unsigned align, space;
    bool is_const, is_volatile, is_signed;
    const struct type *element; /* also what a pointer points to */
} type;

typedef enum {
    N_UNKNOWN,  /* forms.c refuses these */
    N_CONSTANT, /* a literal, an enumerator, sizeof and its kin */
    N_STRING,
    N_VARIABLE,
    N_PAREN,
    N_IMPLICIT,
    N_CAST,
    N_PREFIX,
    N_POSTFIX,
    N_BINARY,
    N_ASSIGN,
    N_CONDITIONAL, /* two operands for a ?: b */
    N_INDEX,       /* operands are the base, then the index, however they were written */
    N_MEMBER,
    N_LANES,
    N_CALL,
    N_REARRANGE, /* a value made of its operands' bits or lanes, by one of clang's keywords */
    N_SELECTION, /* a _Generic that is one of its evaluated children, and is no lvalue; any other is an N_PAREN */
    N_INITIALIZERS,
    N_DESIGNATED, /* its operand is the value */
    N_COMPOUND_LITERAL,
    N_STATEMENT_VALUE,
    N_EMPTY,
    N_BLOCK,
    N_DECLARATIONS,
    N_DEFINE,  /* declares no variable: a type, a member, a function, an assertion */
    N_DECLARE, /* its operand is the initializer */
    N_IF,      /* operands: condition, then, else */
    N_WHILE,   /* for all loops: condition, body, start, step, each NULL if absent */
    N_DO,
    N_FOR,
    N_SWITCH, /* condition, body */
    N_CASE,   /* also default; its operand is the statement */
    N_LABEL,
    N_GOTO,
    N_BREAK,
    N_CONTINUE,
    N_RETURN,
    N_ATTRIBUTED, /* a loop with its #pragma */
    N_ASM,
} node_kind;

typedef LIST(node *) node_list;

struct node {
    node_kind kind;
    unsigned begin, end; /* in the unit's text */
    unsigned id;
    CXCursor cursor;
    const type *type; /* NULL for a statement */
    function *owner;
    node *parent;
    unsigned rank;      /* among its parent's children */
    node_list children; /* in the order of the text; a call's are its arguments */
    node *operands[4];
    const char *name; /* an operator, member, label or callee */
    variable *variable;
    function *callee;
    const struct builtin *builtin;
    node *target;         /* of a jump */
    node *last_jump_back; /* to a label */
    node_list cases;      /* of a switch */
    object *object;       /* of a string literal or a carved array */
    site *site;           /* of the access that this node makes, or a builtin makes through this argument */
    site *control;        /* of a barrier or work-group function, or of a branch that may keep work-items from one */
    uint64_t offset;      /* of a member */
    set regions;          /* the barriers that can be the last before this node */
    set exits, repeats;   /* likewise before a loop's `break` and `continue` statements; after a barrier */
    const char *emitted, *emitted_ref; /* its new text and reference, where those were made out of turn */
    bool arrow, unevaluated, foldable, being_kept;
    bool pure;                               /* has no side effects */
    bool has_label;                          /* or a case: a jump may enter it */
    bool syncs;                              /* may come to a barrier or work-group function */
    bool varying;                            /* a loop or switch that work-items may leave at different times */
    bool steps, has_steps, may_wait, yields; /* see lockstep.c */
    unsigned position;
    bool forks;   /* lies in a fork, or is one */
    bool checked; /* has a checked access or a call to a function in it */
};

struct variable {
    const char *name;
    const type *type;
    unsigned id;
    place place;
    CXCursor cursor;
    unit *unit;
    function *owner; /* NULL at program scope */
    node *initializer;
    object *object; /* its own memory, once something needs that */
    set targets;    /* of a traced pointer */
    bool is_parameter, is_static;
    bool addressed; /* its address is taken, other than to index it */
    bool assigned;  /* after its declaration */
    bool varying;   /* may differ between the work-items of a group */
};

struct function {
    const char *name;
    unit *unit;
    CXCursor cursor; /* of the definition */
    const type *result;
    LIST(variable *) parameters;
    LIST(variable *) variables; /* parameters too */
    node *body;                 /* NULL unless the kernel can reach it */
    node_list nodes;            /* the evaluated ones, children first */
    set returned_targets, entry_regions, exit_regions;
    bool is_kernel, is_static, visiting;
    bool takes_context;         /* and a reference for each pointer parameter */
    bool predicated, may_split; /* a predicated function that the group cannot split in needs no votes */
    bool syncs, returns_varying, has_varying_goto;
    bool flags_vary;     /* those of one of its barriers */
    bool stays_apart;    /* see serial.c */
    uint64_t call_paths; /* from the kernel, up to some large number */
    uint64_t positions;  /* see lockstep.c */
};

/* A function's definition or prototype, as text. */
typedef struct declaration {
    CXCursor cursor;
    unsigned begin, name_at, body_begin, end; /* body_begin is 0 in a prototype */
} declaration;

struct object {
    unsigned id;
    const char *name, *spelling;
    unsigned space, align;
    uint64_t size;
    const type *element; /* as declared; NULL if unknown */
    place place;
    variable *variable; /* the variable itself, or the kernel parameter that points to it */
    set parents;        /* that it may be carved from */
    int size_argument;  /* for a group's slot of the pool, the kernel parameter that has its size; else -1 */
    bool is_argument, carved;
    bool per_item, interleaved; /* of a carved array: it is one work-item's; its elements alternate with the others' */
    bool by_address;
    bool escapes;   /* a pointer to it, or to an array carved from it, is put into memory or an integer */
    bool published; /* and may come back from there at another work-item, or changed */
    unsigned raised_align, raised_at; /* in the twin, unless 0; and where its declarator ends */
    unsigned granule;                 /* 0 without shadow */
    uint64_t cell;                    /* its first, if it is a variable */
};

typedef enum { A_READ, A_WRITE, A_UPDATE, A_ATOMIC_READ, A_ATOMIC_WRITE, A_ATOMIC_UPDATE, A_CONTROL } access_kind;

/* Bytes of an access. Loose ones need not have been written before they are read. */
typedef struct {
    enum { RUN_DATA, RUN_LOOSE, RUN_PADDING } kind;
    uint64_t offset, value_offset, length;
} run;

typedef LIST(run) run_list;

struct site {
    unsigned id;
    access_kind access;
    node *node;     /* the lvalue, a builtin's pointer argument, or the branch or barrier */
    node *call;     /* of a builtin */
    node *pointer;  /* that the access goes through, or else */
    variable *root; /* the variable that it names */
    const type *type;
    unsigned space, align;
    uint64_t start, bytes; /* the lanes that are touched may start after the aligned address */
    bool proved;           /* in bounds */
    bool unprovable;
    unsigned proof;       /* from 1, if a launch may prove it safe */
    set targets, aliases; /* the objects that it may touch; those and what they are carved from */
    run_list runs;
    bool shadowed, stamped, deferred, seeds_exchange, is_copy, traced;
    bool stamped_on_failure; /* of a compare-and-swap, which is then an atomic load */
    bool contended;          /* between two barriers, another access may touch its bytes, and one of them writes */
    unsigned shadow_id, copy_id, trace_id;
    bool ends_stamped_epoch; /* of a barrier */
};

/* In a set of targets, objects count from 1, and this stands for those that pointers in memory can reach. */
enum { TARGET_UNKNOWN = 0 };

struct program {
    clpad_arena arena;
    jmp_buf escape;
    const char *refusal;
    const json_t *request;
    const char *folder; /* for temporary files */
    CXIndex index;
    struct {
        bool memory, race, uninit, barrier;
    } checks;
    bool drops;            /* a faulty access is not made */
    const json_t *profile; /* NULL unless one is asked for */
    unsigned address_bits, max_group_size;
    unsigned event_bytes;   /* 0 where the parser's own size of event_t will do */
    unsigned warp;          /* work-items */
    unsigned lockstep_bits; /* the user vouches that runs of 2^n work-items are in lockstep */
    clpad_facts facts;      /* of the driver */
    bool only_reads;        /* there will be no twin, so what a twin cannot do is no obstacle */

    LIST(source_file) files;
    LIST(unit *) units;
    json_t *assumed, *diagnostics;
    bool self_contained;

    map types, variables, functions, builtins;
    string_list folded; /* see fold.h */
    unsigned node_count, variable_count;
    function *kernel;
    LIST(function *) reachable; /* callees first */
    LIST(object *) objects;     /* the kernel's arguments first */
    LIST(site *) sites;
    bool recalls, keeps_global; /* takes pointers from memory or integers; puts global ones there */

    LIST(site *) shadow_sites, traced_sites;
    LIST(object *) shadowed; /* variables first, then those that the launch sizes */
    uint64_t fixed_cells;
    unsigned copy_count;
    unsigned value_words; /* that the widest cell's value takes */
    bool stamps_reads, stamps_atomics, stamps_atomic_loads, ends_stamped, uses_sub_groups, votes;
    bool keeps_range; /* the context has the work-item's ids and sizes; see serial.c */
    bool keeps_step;  /* see lockstep.c */
};

/* Ends the work on this kernel, for a reason that the user will see. `at` may be NULL. */
_Noreturn void refuse(program *p, const node *at, const char *format, ...) CLPAD_PRINTF(3, 4);

/* These refuse when memory runs out. */
void *allocate(program *p, size_t count, size_t size);
void *make_room(program *p, void *items, size_t count, size_t *capacity, size_t size);
char *copy_text(program *p, const char *bytes, size_t length);
char *keep_text(program *p, clpad_text *text); /* and frees it */
char *keep_clang_string(program *p, CXString string);
char *keep_json_string(program *p, const json_t *value);
char *format(program *p, const char *format, ...) CLPAD_PRINTF(2, 3);

/* The value's slot, made and set to NULL if the key is new. It moves at the next call. */
void **map_slot(program *p, map *m, const void *key, size_t length);
void *map_get(const map *m, const void *key, size_t length);

bool set_has(const set *s, size_t member);
bool set_add(program *p, set *s, size_t member);       /* true if that changed it */
bool set_unite(program *p, set *s, const set *others); /* likewise */
bool set_includes(const set *s, const set *part);
bool set_meets(const set *a, const set *b);
size_t set_next(const set *s, size_t from); /* SIZE_MAX after the last */
#define FOR_MEMBERS(member, s)                                                                                         \
    for (size_t member = set_next(s, 0); (member) != SIZE_MAX; (member) = set_next(s, (member) + 1))

size_t line_index(const unit *u, unsigned offset);
place place_at(const unit *u, unsigned offset);
place place_of(const node *n);
bool is(const char *string, const char *other); /* false if `string` is NULL */

#endif
