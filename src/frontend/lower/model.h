/* What the stages of lowering share. In order: brackets finds the sizes that clang refuses, shapes gives expressions
 * their C99 types, sizes makes formulas for the host, flow follows pointers into arrays, arrays settles each one's
 * storage, and rewrite, spell and output write the text. */
#ifndef CLPAD_FRONTEND_LOWER_MODEL_H
#define CLPAD_FRONTEND_LOWER_MODEL_H

#include "frontend/clang/constants.h"
#include "frontend/clang/declarations.h"
#include "frontend/clang/types.h"
#include "library/plan/manifest.h"

/* A length that is known only at run time. */
typedef struct {
    token text;       /* of its expression */
    node *size;       /* the same, except in a parameter */
    const char *name; /* of the constant that holds it; NULL in a type name */
} dimension;

/* The pointer and array levels of a type, down to its last run-time length. Other types have none. */
typedef struct shape {
    const type *type;
    bool is_array;
    const dimension *dimension; /* NULL if the length is the type's own */
    const struct shape *inner;
} shape;

typedef struct array array;

/* Memory that some pointer cannot tell apart, and that must therefore lie in one address space. */
typedef struct cell {
    struct cell *parent;
    struct cell *pointee; /* of the pointers that it holds */
    array *leader;        /* one of the run-time-sized arrays in it */
    bool foreign;         /* has memory that cannot be moved */
    bool loose;           /* and so is left to generic pointers */
} cell;

struct array {
    variable *variable;
    const char *name; /* unique in its kernel */
    clpad_storage storage;
    const type *element;
    unsigned align;
    const char *lengths; /* as the manifest has them */
    const char *product; /* of those, as a formula */
    bool moved;          /* a fixed variable or a local argument that shares a pointer with a run-time-sized array */
    bool pinned;
    cell *cell;
};

/* A function as one call sees it. */
typedef struct instance {
    function *function;
    map cells;   /* by node or variable */
    map callees; /* by call */
    node_list calls;
    cell *result;
    const char *name; /* once it is written */
} instance;

typedef struct {
    token range;
    const char *text;
} edit;

typedef struct {
    member member;
    cell *cell;
} field;

/* A copy of a function for arrays that its declared types do not fit. */
typedef struct {
    const function *function;
    const char *name, *header, *body;
} clone;

/* One kernel's view of the program. */
typedef struct {
    function *kernel;
    unsigned number;
    LIST(array *) arrays;
    LIST(instance *) instances; /* the kernel's first */
    LIST(field *) fields;       /* that hold pointers */
    map field_index;
    LIST(edit) edits; /* of those fields */
    LIST(clone) clones;
    string_list definitions; /* of inputs and values, for the manifest */
    string_list copiers;     /* functions that stand for asynchronous copies */
    const char *text;        /* of the kernel */
} version;

typedef struct {
    program *p;
    unit *u;
    LIST(unsigned) brackets; /* offsets of the `[` whose size is now within a sizeof, ascending */
    map shapes;              /* by node or variable */
    map functions;           /* by name: a list of their declarations */
    map affected;            /* by name: the functions that have such brackets, or call one that does */
    set addressed;           /* the variables whose address is taken, */
    size_t surveyed;         /* in this many of the reachable functions */
    LIST(version *) versions;
    map version_index; /* by kernel */
    version *v;        /* in progress */
} lowering;

/* source.c: ends the work with a compile error. */
_Noreturn void reject(lowering *l, unsigned offset, const char *format, ...) CLPAD_PRINTF(3, 4);

/* brackets.c */

/* Parses the unit, with each run-time size hidden from clang. False if errors remain. */
bool parse_with_sizes(lowering *l);
bool has_bracket(const lowering *l, unsigned begin, unsigned end);

/* The expression of the hidden size whose `[` is this token. */
token hidden_size(const lowering *l, size_t open);

/* shapes.c */
const shape *variable_shape(lowering *l, variable *v);
const shape *shape_of(lowering *l, const node *n);
const shape *pointee_shape(lowering *l, const node *n);

/* The type that sizeof or its kin measure, if it has a run-time size. */
const shape *measured_shape(lowering *l, const node *n);

/* True of an array with a run-time size, which becomes a pointer to its `flat_element`. */
bool has_run_time_length(const shape *s);
static inline bool is_flat(const shape *s) { return s && has_run_time_length(s); }
const type *flat_element(const shape *s);
node *declaration_of(const variable *v);

/* The index of the token after the declarator whose name is this token. */
size_t declarator_end(const unit *u, size_t name);

/* sizes.c: lists the kernel's run-time-sized arrays, with their lengths. */
void find_sizes(lowering *l);

/* flow.c */
void follow_pointers(lowering *l);
cell *root_of(cell *c);
cell *variable_cell(lowering *l, instance *in, const variable *v);

/* What a pointer expression points into; NULL if it is not known. */
cell *value_cell(const instance *in, const node *n);
instance *callee_of(const instance *in, const node *call);

/* The array whose address space this memory has, or NULL if it has its declared one. Takes NULL. */
const array *governor(cell *c);
bool leads_to_array(cell *c);

/* arrays.c */
array *add_array(lowering *l, variable *v, const type *element, const char *lengths);
array *array_of(const lowering *l, const variable *v);

/* Whether a call of it may come to the declaration of this array; and of any. */
bool comes_to(lowering *l, const function *f, const array *a);
bool declares_arrays(lowering *l, const function *f);
void settle_arrays(lowering *l);

/* spell.c */

/* A declaration of `declarator` with this type, for an object in `where`, whose own address space is left out. */
const char *spell(lowering *l, const type *t, const shape *s, cell *where, const char *declarator);

/* The same for a pointer to that type, into `target`. */
const char *spell_pointer(lowering *l, const type *t, const shape *s, cell *target, const char *declarator);
const char *spell_element(lowering *l, const array *a, const char *declarator);
const char *invented_tag(lowering *l, unsigned keyword_offset);

/* rewrite.c */
const char *rewritten(lowering *l, instance *in, node *n);
const char *converted(lowering *l, instance *in, node *value, const type *to, const shape *to_shape);

/* A range of the text with the children of `n` that lie in it rewritten. */
const char *rewritten_range(lowering *l, instance *in, const node *n, unsigned begin, unsigned end);
const char *count_of_shape(lowering *l, instance *in, const shape *s);
const char *size_of_shape(lowering *l, instance *in, const shape *s);

/* rewrite_declarations.c */
bool needs_splitting(lowering *l, instance *in, const node *declarations);
const char *split_declarations(lowering *l, instance *in, const node *declarations);
const char *name_of_instance(lowering *l, instance *in);

/* The parameters, or the arguments, through which a helper gets its arrays and those of its callees. Each follows a
 * comma. */
const char *list_starts(lowering *l, const function *f, bool with_types);
void rewrite_kernel(lowering *l);

/* output.c */
const char *write_output(lowering *l, bool stand_ins);

/* source.c */

#define LINE_MARK "\n\1" /* output.c says what for */

/* A range of the text with the current version's edits, and with a mark of its place at the start of each line. */
const char *excerpt(lowering *l, unsigned begin, unsigned end);
const char *line_mark(lowering *l, unsigned offset);

typedef LIST(const declaration *) declaration_list;
const declaration *definition_of(const lowering *l, const function *f);
const char *name_of_declaration(lowering *l, const declaration *d);

/* Adds the name of each function that a range of the text mentions, and of those that they mention. The new ones go to
 * `added` too. */
void collect_callees(lowering *l, unsigned begin, unsigned end, map *names, string_list *added);
const char *file_name(lowering *l, size_t file);

static inline bool has_name(const map *m, const char *name) { return map_get(m, name, __builtin_strlen(name)); }

#endif
