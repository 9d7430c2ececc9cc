/* Syntax trees, and the variables and functions in them. Later stages read these, and keep what they find in tables
 * of their own, by id. */
#ifndef CLPAD_FRONTEND_IR_NODE_H
#define CLPAD_FRONTEND_IR_NODE_H

#include "frontend/ir/operator.h"
#include "frontend/ir/type.h"

typedef struct function function;
typedef struct variable variable;
typedef struct object object;
typedef struct site site;

/* Each with the children that it names. Those in brackets may be NULL. */
typedef enum {
    N_UNKNOWN,  /* analysis/forms.c refuses these */
    N_CONSTANT, /* a literal, an enumerator, sizeof and its kin */
    N_STRING,
    N_VARIABLE,
    N_PAREN,       /* operand */
    N_IMPLICIT,    /* operand */
    N_CAST,        /* operand */
    N_PREFIX,      /* operand */
    N_POSTFIX,     /* operand */
    N_BINARY,      /* left, right */
    N_ASSIGN,      /* left, right */
    N_CONDITIONAL, /* condition, then, otherwise; but `a ?: b` has only left and right */
    N_INDEX,       /* base, index, however they were written */
    N_MEMBER,      /* base */
    N_LANES,       /* base */
    N_CALL,
    N_REARRANGE,    /* a value made of its children's bits or lanes, by one of clang's keywords */
    N_SELECTION,    /* a _Generic that is one of its evaluated children, and is no lvalue; any other is an N_PAREN */
    N_INITIALIZERS, /* [operand], the first of them */
    N_DESIGNATED,   /* operand */
    N_COMPOUND_LITERAL, /* operand */
    N_STATEMENT_VALUE,
    N_EMPTY,
    N_BLOCK,
    N_DECLARATIONS,
    N_DEFINE,  /* declares no variable: a type, a member, a function, an assertion */
    N_DECLARE, /* [initializer] */
    N_IF,      /* condition, then, [otherwise] */
    N_WHILE,   /* condition, body */
    N_DO,      /* body, condition */
    N_FOR,     /* [start], [condition], [step], body */
    N_SWITCH,  /* condition, body */
    N_CASE,    /* statement; also default */
    N_LABEL,   /* statement */
    N_GOTO,
    N_BREAK,
    N_CONTINUE,
    N_RETURN,     /* [operand] */
    N_ATTRIBUTED, /* statement: a loop with its #pragma */
    N_ASM,
} node_kind;

typedef LIST(node *) node_list;

struct node {
    node_kind kind;
    operator_kind op;
    unsigned begin, end; /* in the unit's text */
    unsigned id;         /* from 1 to program.node_count */
    const cursor *cursor;
    const type *type; /* NULL for a statement */
    function *owner;
    node *parent;
    unsigned rank;      /* among its parent's children */
    node_list children; /* in the order of the text; a call's are its arguments */
    union {
        node *operand, *left, *base, *condition, *initializer, *statement;
    };
    union {
        node *right, *index, *then, *body;
    };
    union {
        node *otherwise, *start;
    };
    node *step;
    const char *name; /* of a variable, member, swizzle, label or callee */
    variable *variable;
    function *callee;
    const struct builtin *builtin;
    node *target;         /* of a jump */
    node *last_jump_back; /* to a label */
    node_list cases;      /* of a switch */
    uint64_t offset;      /* of a member */
    bool arrow, unevaluated, foldable;
    bool measures;           /* it is sizeof or one of its kin */
    bool has_unknown_stride; /* it indexes an array of run-time size, in `clpad check` */
    bool pure;               /* has no side effects */
    bool has_label;          /* or a case: a jump may enter it */
    bool syncs_group;        /* may come to a barrier or work-group function */
    bool syncs_lanes;        /* or to a function that all of a sub-group must call */
    bool syncs;              /* either */

    /* The ways from here to what analysis/sites.h and objects.h list. */
    object *object; /* of a literal or a carved array */
    site *site;     /* of the access that this node makes, or a builtin makes through this argument */
    site *control; /* of a barrier or work-group function, a branch that may keep work-items from one, or an image's use
                    */
    bool checked;  /* has in it an access that is not proved, or a call that passes the context */
};

struct variable {
    const char *name;
    const type *type;
    unsigned id; /* below program.variable_count */
    unsigned name_at;
    place place;
    const cursor *cursor;
    unit *unit;
    function *owner; /* NULL at program scope */
    node *initializer;
    object *object; /* its own memory, once something needs that */
    bool is_parameter, is_static;
    bool addressed; /* its address is taken, other than to index it */
    bool assigned;  /* after its declaration */
    bool is_moved;  /* in the twin, to this offset: analysis/moves.h */
    uint64_t moved_to;
};

struct function {
    const char *name;
    size_t id; /* its place in program.reachable */
    unit *unit;
    unsigned name_at;
    const cursor *cursor; /* of the definition */
    const type *result;
    LIST(variable *) parameters;
    LIST(variable *) variables; /* parameters too */
    node *body;                 /* NULL unless the kernel can reach it */
    node_list nodes;            /* the evaluated ones, children first */
    bool is_kernel, is_static, syncs;
    bool takes_context; /* in the twin, with a reference for each pointer parameter */
};

/* The first of `n` and all in it, evaluated or not, for which `matches` holds; or NULL. */
node *find_node(const node *n, bool (*matches)(const node *n, const void *wanted), const void *wanted);

/* What an assignment, ++ or -- changes, without its parentheses; NULL for any other node. */
node *changed_lvalue(const node *n);

/* The nearest ancestor that is no parenthesis or implicit conversion. */
node *user_of(const node *n);

/* The `then` of a choice, or its `otherwise`. */
node *arm_of(const node *n, bool if_true);

node *strip_parens(const node *n);
node *strip(const node *n); /* implicit conversions too */
bool is_lvalue(const node *n);
bool is_loop(const node *n);
bool is_choice(const node *n);     /* if, ?:, && or || */
bool is_step(const node *n);       /* ++ or -- */
bool is_stray_case(const node *n); /* it lies inside another statement of its switch */
bool contains(const node *outer, const node *inner);
bool has_kind(const node *n, node_kind kind); /* `n` itself, or anything in it */
bool mentions(const node *n, const variable *v);
bool is_discarded(const node *n); /* nothing uses its value */
const node *enclosing_loop(const node *n);

/* The array lvalue that a pointer expression is, or NULL. */
node *decayed_array(const node *n);

/* The lvalue that `n` is a member, element or lane of, or NULL if it is a variable or goes through a pointer. */
node *enclosing_lvalue(const node *n);

/* The variable that an lvalue names, or names a part of; NULL if it goes through a pointer. */
variable *root_variable(const node *n);

const char *text_of(program *p, const node *n);

#endif
