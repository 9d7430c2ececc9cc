/* The half of a check that writes into twins; checks/check.h has the host's half. A check's folder defines
 * `const check_hooks FOLDER_hooks`. Any member may be NULL. All are called whether the check is on or not, in the order
 * of protocol/checks.def.
 *
 * In the text that they write, `__ck` is the work-item's context. For the access of site N, `__ck_rN` is the reference
 * to its object, `__ck_oN` its offset there, and `__ck_okN` whether it can be made. */
#ifndef CLPAD_FRONTEND_EMIT_HOOKS_H
#define CLPAD_FRONTEND_EMIT_HOOKS_H

#include "frontend/emit/template.h"
#include "protocol/arguments.h"

typedef struct check_hooks {
    /* Before the analyses: adds to program.needs. */
    void (*request)(program *p);
    /* After them: works out what to write, and keeps that in program.check_state. */
    void (*plan)(program *p);
    /* Its part of the twin's plan, as a new reference. */
    json_t *(*describe)(program *p);
    /* What the request wants in place of a twin, as a new reference; or NULL. */
    json_t *(*reply)(program *p);
    /* Whether an access must be rewritten for its sake. */
    bool (*watches)(const program *p, const site *s);

    /* The switches that configure its device code, by put_switch. */
    void (*define)(emitter *e);

    /* Parameters of the kernel, each after a comma, which follow the extra arguments. */
    void (*add_parameters)(emitter *e);
    /* Returns an object's reference with whatever it adds to that. */
    const char *(*mark_reference)(emitter *e, const object *o, const char *ref);

    /* Statements: once the context is made; once `__ck_sizeN` has each argument's size; at the kernel's end, given
     * `needs.ending`; and at the top of each function. */
    void (*begin_item)(emitter *e);
    void (*begin_kernel)(emitter *e);
    void (*end_kernel)(emitter *e);
    void (*begin_function)(emitter *e);

    /* An expression for whether an access of that many bytes can be made. It is only if all checks agree. */
    const char *(*judge)(emitter *e, const site *s, const char *bytes);

    /* Statements around what a kernel does. `value` is what is stored, or NULL. `count` is of the elements copied.
     * `orders` is an expression for whether the barrier has ordered the whole group's local memory. */
    void (*before_access)(emitter *e, const site *s, const char *value);
    void (*after_access)(emitter *e, const site *s, const char *value);
    void (*before_copy)(emitter *e, const site *s, const char *count);
    void (*before_group_call)(emitter *e, const node *call, const char *const *arguments); /* a copy or a wait */
    void (*before_image)(emitter *e, const node *call, const char *coordinates); /* may clear its site's `__ck_okN` */
    void (*after_wait)(emitter *e, const node *call);
    void (*before_builtin)(emitter *e, const node *call); /* one with no pointers that is no barrier; or assembly */
    void (*after_barrier)(emitter *e, const node *call, const char *orders);
    void (*after_sub_group_barrier)(emitter *e, const char *flags);

    /* Whether it wants to see the value of an expression before that is used; and the statements for that, which may
     * change the variable `value`. */
    bool (*tests_value)(const program *p, const node *n);
    void (*after_value)(emitter *e, const node *n, const char *value);

    /* Statements just before a node is evaluated, and just after an expression has been, whose value they can read. If
     * they write nothing, the node stays as it is. */
    void (*before_node)(emitter *e, const node *n);
    void (*after_node)(emitter *e, const node *n, const char *value);

    /* A statement, or NULL, that follows every barrier, given an expression for its flags. */
    const char *(*count_barrier)(emitter *e, const char *flags);

    /* The flags that it adds to each barrier that may order local memory; or NULL, and then it needs no
     * `after_barrier`. */
    const char *(*fence)(const program *p);

    /* Expressions, or NULL, that are evaluated before each test of a loop, and before each call that passes the
     * context. */
    const char *(*at_turn)(emitter *e, const node *loop);
    const char *(*at_call)(emitter *e, const node *call);
} check_hooks;

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its argument */
#define FOR_CHECKS(check, p, hook)                                                                                     \
    for (const check_hooks *const *next = (p)->checks, *check; next < (p)->checks + CLPAD_CHECK_COUNT; next++)         \
        if (((check) = *next)->hook)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Whether the user has asked for it. */
bool is_on(const program *p, clpad_check_id id);

/* Defines __CK_NAME for the device code. */
void put_switch(emitter *e, const char *name, uint64_t value);

/* An expression for one of the launch's words. */
const char *named_word(emitter *e, clpad_named_word word);
const char *argument_word(emitter *e, const object *argument, clpad_pointer_word word);

/* An expression for the bytes of a variable, an argument or a group's slot of the pool, in the kernel itself. */
const char *size_text(emitter *e, const object *o);

/* The pointer arguments that come before this argument. */
size_t pointers_before(const program *p, size_t argument);
size_t count_words(const program *p);

#endif
