/* A recursive-descent evaluator. It works in 128 bits, where no operation on two of C's integers can overflow unseen,
 * and then fits the result to its type. Both sides of a condition are evaluated, and a fault is dropped with the side
 * that is not taken. */
#include "library/plan/formula.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 200 };

__extension__ typedef __int128 wide;

static const clpad_integer int_type = {4, true}, size_type = {8, false};
static const char *const integer_names[] = {"uchar", "char", "ushort", "short", "uint", "int", "ulong", "long"};

typedef struct {
    const char *at;
    clpad_scope *scope;
    unsigned depth;
    bool malformed;
} reader;

static bool equals(const char *text, size_t length, const char *word) {
    return strlen(word) == length && !memcmp(text, word, length);
}

const char *clpad_integer_name(clpad_integer type) {
    return integer_names[2 * __builtin_ctz(type.size) + type.is_signed];
}

bool clpad_integer_named(const char *name, size_t length, clpad_integer *type) {
    for (size_t i = 0; i < CLPAD_COUNT_OF(integer_names); i++) {
        if (!equals(name, length, integer_names[i])) continue;
        *type = (clpad_integer){(uint8_t)(1 << i / 2), i % 2};
        return true;
    }
    return false;
}

size_t clpad_name_length(const char *text) {
    return *text <= '9' ? 0 : strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

static unsigned width(clpad_integer type) { return 8U * type.size; }
static uint64_t mask(clpad_integer type) { return UINT64_MAX >> (64 - width(type)); }
static wide highest(clpad_integer type) { return mask(type) >> type.is_signed; }
static wide lowest(clpad_integer type) { return type.is_signed ? -highest(type) - 1 : 0; }
static wide number(clpad_value v) { return v.type.is_signed ? (wide)(int64_t)v.bits : (wide)v.bits; }

clpad_value clpad_value_of(clpad_integer type, uint64_t bits) {
    bits &= mask(type);
    return (clpad_value){type, bits > highest(type) ? bits | ~mask(type) : bits, NULL};
}

static clpad_value faulty(clpad_value v, const char *fault) {
    if (fault) v.fault = fault;
    return v;
}

static clpad_value convert(clpad_value v, clpad_integer type) { return faulty(clpad_value_of(type, v.bits), v.fault); }
static clpad_value wrapped(clpad_integer type, wide n) { return clpad_value_of(type, (uint64_t)n); }

static clpad_value checked(clpad_integer type, wide n) {
    return faulty(wrapped(type, n), type.is_signed && (n < lowest(type) || n > highest(type)) ? "overflows" : NULL);
}

static clpad_value saturated(clpad_integer type, wide n) {
    return wrapped(type, n < lowest(type) ? lowest(type) : n > highest(type) ? highest(type) : n);
}

static clpad_integer promoted(clpad_integer type) { return type.size < int_type.size ? int_type : type; }

static clpad_integer common(clpad_integer a, clpad_integer b) {
    a = promoted(a);
    b = promoted(b);
    return a.size > b.size || (a.size == b.size && !a.is_signed) ? a : b;
}

/* Exact, except that the top bit of a product of two ulongs lands in the sign. */
__extension__ static wide multiply(wide a, wide b) { return (wide)((unsigned __int128)a * (unsigned __int128)b); }

static clpad_value shift(char direction, clpad_value left, clpad_value right) {
    clpad_integer type = promoted(left.type);
    unsigned count = (unsigned)(right.bits % width(type)); /* OpenCL's rule */
    return direction == '<' ? wrapped(type, left.bits << count) : wrapped(type, number(left) >> count);
}

static clpad_value arithmetic(const char *op, clpad_value left, clpad_value right) {
    if (op[1] == op[0] && strchr("<>", *op)) return shift(*op, left, right);
    clpad_integer type = common(left.type, right.type);
    wide a = number(convert(left, type)), b = number(convert(right, type));
    switch (*op) {
    case '+': return checked(type, a + b);
    case '-': return checked(type, a - b);
    case '*': return checked(type, multiply(a, b));
    case '/':
    case '%': return b ? checked(type, *op == '/' ? a / b : a % b) : faulty(wrapped(type, 0), "divides by zero");
    case '&': return wrapped(type, a & b);
    case '|': return wrapped(type, a | b);
    case '^': return wrapped(type, a ^ b);
    case '<': return wrapped(int_type, op[1] ? a <= b : a < b);
    case '>': return wrapped(int_type, op[1] ? a >= b : a > b);
    default: return wrapped(int_type, (a == b) == (*op == '='));
    }
}

static clpad_value apply(const char *op, clpad_value left, clpad_value right) {
    if (op[1] != op[0] || !strchr("&|", *op))
        return faulty(faulty(arithmetic(op, left, right), right.fault), left.fault);
    clpad_value decisive = !left.bits == (*op == '&') ? left : right;
    return faulty(faulty(wrapped(int_type, decisive.bits != 0), decisive.fault), left.fault);
}

// clang-format off
#define FUNCTIONS(X) \
    X(get_work_dim, 0) X(get_local_size, 1) X(get_global_size, 1) X(get_num_groups, 1) X(get_global_offset, 1) \
    X(abs, 1) X(clz, 1) X(ctz, 1) X(popcount, 1) X(min, 2) X(max, 2) X(abs_diff, 2) X(add_sat, 2) X(sub_sat, 2) \
    X(hadd, 2) X(rhadd, 2) X(mul24, 2) X(mul_hi, 2) X(rotate, 2) X(upsample, 2) X(clamp, 3) X(mad24, 3) X(mad_hi, 3) \
    X(mad_sat, 3) X(select, 3) X(bitselect, 3) X(loop_too_long, 0)
// clang-format on
#define AS_ENUMERATOR(name, arity) F_##name,
#define AS_ENTRY(name, arity) {#name, arity},

typedef enum { FUNCTIONS(AS_ENUMERATOR) F_CONVERT, F_NONE } function;

static const struct {
    const char *name;
    int arity;
} functions[] = {FUNCTIONS(AS_ENTRY){"convert_T_sat", 1}, {"", -1}};

static function find_function(const char *name, size_t length, clpad_integer *converts_to) {
    static const char prefix[] = "convert_", suffix[] = "_sat";
    for (function f = 0; f < F_CONVERT; f++)
        if (equals(name, length, functions[f].name)) return f;
    size_t frame = strlen(prefix) + strlen(suffix);
    bool converts = length > frame && clpad_starts_with(name, prefix) &&
                    equals(name + length - strlen(suffix), strlen(suffix), suffix) &&
                    clpad_integer_named(name + strlen(prefix), length - frame, converts_to);
    return converts ? F_CONVERT : F_NONE;
}

int clpad_formula_arity(const char *name) {
    return functions[find_function(name, strlen(name), &(clpad_integer){0})].arity;
}

static clpad_value query_range(clpad_scope *scope, function f, uint64_t d) {
    const clpad_ndrange *r = scope->range;
    scope->used_local_size |= f == F_get_local_size || f == F_get_num_groups;
    if (f == F_get_work_dim) return wrapped((clpad_integer){4, false}, r->dimensions);
    if (d > 2) return wrapped(size_type, f != F_get_global_offset);
    if (f == F_get_num_groups)
        return wrapped(size_type, r->local[d] ? ((wide)r->global[d] + r->local[d] - 1) / r->local[d] : 0);
    return wrapped(size_type, (f == F_get_local_size ? r->local : f == F_get_global_size ? r->global : r->offset)[d]);
}

/* The arguments have the types that the call converted them to. */
static clpad_value compute(function f, const clpad_value arguments[3]) {
    clpad_integer type = arguments[0].type, unsigned_type = {type.size, false};
    wide a = number(arguments[0]), b = number(arguments[1]), c = number(arguments[2]), product = multiply(a, b);
    uint64_t bits = arguments[0].bits & mask(type), turn = arguments[1].bits % width(type);
    switch (f) {
    case F_abs: return wrapped(unsigned_type, a < 0 ? -a : a);
    case F_clz: return wrapped(type, bits ? __builtin_clzll(bits) - (64 - width(type)) : width(type));
    case F_ctz: return wrapped(type, bits ? (unsigned)__builtin_ctzll(bits) : width(type));
    case F_popcount: return wrapped(type, __builtin_popcountll(bits));
    case F_min: return wrapped(type, a < b ? a : b);
    case F_max: return wrapped(type, a > b ? a : b);
    case F_abs_diff: return wrapped(unsigned_type, a > b ? a - b : b - a);
    case F_add_sat: return saturated(type, a + b);
    case F_sub_sat: return saturated(type, a - b);
    case F_hadd: return wrapped(type, (a + b) >> 1);
    case F_rhadd: return wrapped(type, (a + b + 1) >> 1);
    case F_mul24:
    case F_mad24: {
        wide limit = (wide)1 << (24 - type.is_signed);
        bool fits = a < limit && b < limit && a >= -limit && b >= -limit;
        return fits ? wrapped(type, product + c) : faulty(arguments[0], "multiplies more than 24 bits");
    }
    case F_mul_hi:
    case F_mad_hi: return wrapped(type, (product >> width(type)) + c);
    case F_mad_sat:
        if (!type.is_signed && (product < 0 || product > highest(type))) return wrapped(type, highest(type));
        return saturated(type, product + c);
    case F_rotate: return wrapped(type, turn ? bits << turn | bits >> (width(type) - turn) : bits);
    case F_upsample:
        if (type.size == size_type.size) return faulty(arguments[0], "overflows");
        return wrapped((clpad_integer){(uint8_t)(2 * type.size), type.is_signed},
                       bits << width(type) | arguments[1].bits);
    case F_clamp: return faulty(wrapped(type, a < b ? b : a > c ? c : a), b > c ? "clamps to an empty range" : NULL);
    case F_loop_too_long: return faulty(arguments[0], "needs a loop of more than 64 turns");
    case F_select: return wrapped(type, c ? b : a);
    default: return wrapped(type, (a & ~c) | (b & c));
    }
}

static bool accept(reader *r, const char *token) {
    r->at += strspn(r->at, " ");
    bool found = !r->malformed && clpad_starts_with(r->at, token);
    if (found) r->at += strlen(token);
    return found;
}

static clpad_value malformed(reader *r) {
    r->malformed = true;
    return wrapped(int_type, 0);
}

static void expect(reader *r, const char *token) {
    if (!accept(r, token)) malformed(r);
}

static clpad_value read_expression(reader *r);

static clpad_value read_call(reader *r, const char *name, size_t length) {
    clpad_integer type = int_type;
    function f = find_function(name, length, &type);
    if (f == F_NONE) return malformed(r);
    clpad_value arguments[3] = {{.type = int_type}, {.type = int_type}, {.type = int_type}};
    const char *fault = NULL;
    for (int i = 0; i < functions[f].arity; i++) {
        if (i) expect(r, ",");
        arguments[i] = read_expression(r);
        if (!fault) fault = arguments[i].fault;
    }
    expect(r, ")");
    if (f <= F_get_global_offset) return faulty(query_range(r->scope, f, arguments[0].bits), fault);
    return faulty(f == F_CONVERT ? saturated(type, number(arguments[0])) : compute(f, arguments), fault);
}

static clpad_value read_number(reader *r) {
    wide n = 0;
    if (*r->at < '0' || *r->at > '9') return malformed(r);
    for (; *r->at >= '0' && *r->at <= '9'; r->at++)
        if ((n = 10 * n + (*r->at - '0')) > UINT64_MAX) return malformed(r);
    return wrapped(n <= INT32_MAX ? int_type : (clpad_integer){8, n <= INT64_MAX}, n);
}

static clpad_value read_name(reader *r) {
    const char *name = r->at;
    size_t length = clpad_name_length(name);
    r->at += length;
    if (accept(r, "(")) return read_call(r, name, length);
    for (size_t i = 0; i < r->scope->count; i++)
        if (equals(name, length, r->scope->names[i])) return r->scope->values[i];
    return malformed(r);
}

static clpad_value read_unary(reader *r);

static clpad_value read_parenthesis(reader *r) {
    size_t length = clpad_name_length(r->at);
    clpad_integer type = {1, false};
    bool is_bool = equals(r->at, length, "bool");
    if (!is_bool && !clpad_integer_named(r->at, length, &type)) {
        clpad_value v = read_expression(r);
        expect(r, ")");
        return v;
    }
    r->at += length;
    expect(r, ")");
    clpad_value v = read_unary(r);
    if (is_bool) v.bits = v.bits != 0;
    return convert(v, type);
}

static clpad_value read_operand(reader *r) {
    const clpad_value zero = {.type = int_type};
    if (accept(r, "(")) return read_parenthesis(r);
    if (accept(r, "+")) return apply("+", zero, read_unary(r));
    if (accept(r, "-")) return apply("-", zero, read_unary(r));
    if (accept(r, "!")) return apply("==", zero, read_unary(r));
    if (accept(r, "~")) return apply("^", wrapped(int_type, -1), read_unary(r));
    return clpad_name_length(r->at) ? read_name(r) : read_number(r);
}

static clpad_value read_unary(reader *r) {
    clpad_value v = ++r->depth > DEEPEST || r->malformed ? malformed(r) : read_operand(r);
    r->depth--;
    return v;
}

static clpad_value read_binary(reader *r, int weakest) {
    /* The longer come first, as the shorter are their prefixes. */
    static const struct {
        const char *text;
        int strength;
    } operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"|", 3},
                     {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    for (clpad_value left = read_unary(r);;) {
        size_t i = 0;
        while (i < CLPAD_COUNT_OF(operators) && !accept(r, operators[i].text)) i++;
        if (i == CLPAD_COUNT_OF(operators)) return left;
        if (operators[i].strength < weakest) {
            r->at -= strlen(operators[i].text);
            return left;
        }
        left = apply(operators[i].text, left, read_binary(r, operators[i].strength + 1));
    }
}

static clpad_value read_expression(reader *r) {
    clpad_value condition = read_binary(r, 1);
    if (!accept(r, "?")) return condition;
    r->depth++;
    clpad_value yes = read_expression(r);
    expect(r, ":");
    clpad_value no = read_expression(r);
    r->depth--;
    return faulty(convert(condition.bits ? yes : no, common(yes.type, no.type)), condition.fault);
}

bool clpad_formula_evaluate(const char **text, clpad_scope *scope, clpad_value *value) {
    reader r = {.at = *text, .scope = scope};
    *value = read_expression(&r);
    *text = r.at;
    return !r.malformed;
}
