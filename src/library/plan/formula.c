/* A recursive-descent evaluator. It works in 128 bits, where no operation on two of C's integers can overflow unseen,
 * and then fits the result to its type. Both sides of a condition are evaluated, and a fault is dropped with the side
 * that is not taken. */
#include "library/plan/formula.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 200 };

__extension__ typedef __int128 wide;

static const clpad_scalar int_type = {4, true, false}, size_type = {8, false, false};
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

const char *clpad_scalar_name(clpad_scalar type) {
    if (type.is_real) return type.size == sizeof(float) ? "float" : "double";
    return integer_names[2 * __builtin_ctz(type.size) + type.is_signed];
}

bool clpad_scalar_named(const char *name, size_t length, clpad_scalar *type) {
    if (equals(name, length, "float") || equals(name, length, "double"))
        return *type = (clpad_scalar){*name == 'f' ? sizeof(float) : sizeof(double), true, true}, true;
    for (size_t i = 0; i < CLPAD_COUNT_OF(integer_names); i++) {
        if (!equals(name, length, integer_names[i])) continue;
        *type = (clpad_scalar){(uint8_t)(1 << i / 2), i % 2, false};
        return true;
    }
    return false;
}

size_t clpad_name_length(const char *text) {
    return *text <= '9' ? 0 : strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

static unsigned width(clpad_scalar type) { return 8U * type.size; }
static uint64_t mask(clpad_scalar type) { return UINT64_MAX >> (64 - width(type)); }
static wide highest(clpad_scalar type) { return mask(type) >> type.is_signed; }
static wide lowest(clpad_scalar type) { return type.is_signed ? -highest(type) - 1 : 0; }
static wide number(clpad_value v) { return v.type.is_signed ? (wide)(int64_t)v.bits : (wide)v.bits; }

clpad_value clpad_value_of(clpad_scalar type, uint64_t bits) {
    bits &= mask(type);
    if (!type.is_real) return (clpad_value){.type = type, .bits = bits > highest(type) ? bits | ~mask(type) : bits};
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } broad = {bits};
    long double x = type.size == sizeof(float) ? narrow.value : broad.value;
    return (clpad_value){.type = type, .bits = bits, .span = {x, x}};
}

static clpad_value faulty(clpad_value v, const char *fault) {
    if (fault) v.fault = fault;
    return v;
}

static clpad_value wrapped(clpad_scalar type, wide n) { return clpad_value_of(type, (uint64_t)n); }

static clpad_value checked(clpad_scalar type, wide n) {
    return faulty(wrapped(type, n), type.is_signed && (n < lowest(type) || n > highest(type)) ? "overflows" : NULL);
}

static clpad_value saturated(clpad_scalar type, wide n) {
    return wrapped(type, n < lowest(type) ? lowest(type) : n > highest(type) ? highest(type) : n);
}

static clpad_value real(clpad_scalar type, clpad_interval span) { return (clpad_value){.type = type, .span = span}; }

static clpad_interval span_of(clpad_value v) {
    return v.type.is_real ? v.span : (clpad_interval){(long double)number(v), (long double)number(v)};
}

static bool takes_second(reader *r) {
    clpad_outside *outside = r->scope->outside;
    return outside && outside->choices >> outside->doubts++ % 64 & 1;
}

/* What a device might make an integer of. */
static clpad_value whole_part(reader *r, clpad_value v, clpad_scalar type, bool saturates) {
    long double low = truncl(v.span.low), high = truncl(v.span.high);
    if (isnan(low) || isnan(high)) return faulty(wrapped(type, 0), "is no finite number");
    long double x = low != high && takes_second(r) ? high : low;
    bool fits = x >= (long double)lowest(type) && x < (long double)(highest(type) + 1);
    return faulty(wrapped(type, fits    ? (wide)x
                                : x < 0 ? lowest(type)
                                        : highest(type)),
                  fits || saturates ? NULL : "overflows");
}

static clpad_value convert(reader *r, clpad_value v, clpad_scalar type) {
    return faulty(type.is_real     ? real(type, clpad_interval_rounded(span_of(v), type.size))
                  : v.type.is_real ? whole_part(r, v, type, false)
                                   : clpad_value_of(type, v.bits),
                  v.fault);
}

static clpad_value compare_reals(reader *r, const char *op, clpad_interval a, clpad_interval b) {
    long double low = a.low - b.high, high = a.high - b.low;
    if (isnan(low) || isnan(high)) return faulty(wrapped(int_type, 0), "is no finite number");
    bool on_less = *op == '<' || *op == '!', on_more = *op == '>' || *op == '!', on_same = op[1] && *op != '!';
    bool may[2] = {false, false};
    may[on_less] |= low < 0;
    may[on_more] |= high > 0;
    may[on_same] |= low <= 0 && high >= 0;
    return wrapped(int_type, may[false] && may[true] ? takes_second(r) : may[true]);
}

/* An integer that is 0 where the value is. */
static clpad_value truth_of(reader *r, clpad_value v) {
    return v.type.is_real ? faulty(compare_reals(r, "!=", v.span, (clpad_interval){0, 0}), v.fault) : v;
}

static clpad_scalar promoted(clpad_scalar type) { return type.size < int_type.size ? int_type : type; }

static clpad_scalar common(clpad_scalar a, clpad_scalar b) {
    if (a.is_real != b.is_real) return a.is_real ? a : b;
    a = promoted(a);
    b = promoted(b);
    return a.size > b.size || (a.size == b.size && !a.is_signed) ? a : b;
}

/* Exact, except that the top bit of a product of two ulongs lands in the sign. */
__extension__ static wide multiply(wide a, wide b) { return (wide)((unsigned __int128)a * (unsigned __int128)b); }

static clpad_value shift(char direction, clpad_value left, clpad_value right) {
    clpad_scalar type = promoted(left.type);
    unsigned count = (unsigned)(right.bits % width(type)); /* OpenCL's rule */
    return direction == '<' ? wrapped(type, left.bits << count) : wrapped(type, number(left) >> count);
}

static clpad_value arithmetic(reader *r, const char *op, clpad_value left, clpad_value right) {
    clpad_scalar type = common(left.type, right.type);
    bool shifts = op[1] == op[0] && strchr("<>", *op);
    r->malformed |= type.is_real && (shifts || strchr("%&|^", *op));
    if (shifts) return r->malformed ? left : shift(*op, left, right);
    left = convert(r, left, type), right = convert(r, right, type);
    if (type.is_real)
        return strchr("+-*/", *op) ? real(type, clpad_interval_apply(*op, left.span, right.span, type.size))
                                   : compare_reals(r, op, left.span, right.span);
    wide a = number(left), b = number(right);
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

static clpad_value apply(reader *r, const char *op, clpad_value left, clpad_value right) {
    if (op[1] != op[0] || !strchr("&|", *op))
        return faulty(faulty(arithmetic(r, op, left, right), right.fault), left.fault);
    left = truth_of(r, left), right = truth_of(r, right);
    clpad_value decisive = !left.bits == (*op == '&') ? left : right;
    return faulty(faulty(wrapped(int_type, decisive.bits != 0), decisive.fault), left.fault);
}

// clang-format off
#define FUNCTIONS(X) \
    X(get_work_dim, 0) X(get_local_size, 1) X(get_global_size, 1) X(get_num_groups, 1) X(get_global_offset, 1) \
    X(abs, 1) X(clz, 1) X(ctz, 1) X(popcount, 1) X(min, 2) X(max, 2) X(abs_diff, 2) X(add_sat, 2) X(sub_sat, 2) \
    X(hadd, 2) X(rhadd, 2) X(mul24, 2) X(mul_hi, 2) X(rotate, 2) X(upsample, 2) X(clamp, 3) X(mad24, 3) X(mad_hi, 3) \
    X(mad_sat, 3) X(select, 3) X(bitselect, 3) X(loop_too_long, 0) X(as_float, 1) X(as_double, 1) \
    X(get_image_width, 1) X(get_image_height, 1) X(get_image_depth, 1) X(get_image_array_size, 1)
// clang-format on
#define AS_ENUMERATOR(name, arity) F_##name,
#define AS_ENTRY(name, arity) {#name, arity},

typedef enum { FUNCTIONS(AS_ENUMERATOR) F_CONVERT, F_READ, F_REAL, F_NONE } function;

static const struct {
    const char *name;
    int arity;
} functions[] = {FUNCTIONS(AS_ENTRY){"convert_T_sat", 1}, {"read_T", 2}};

static function find_function(const char *name, size_t length, clpad_scalar *converts_to) {
    static const char prefix[] = "convert_", suffix[] = "_sat";
    for (function f = 0; f < F_CONVERT; f++)
        if (equals(name, length, functions[f].name)) return f;
    size_t frame = strlen(prefix) + strlen(suffix);
    bool converts = length > frame && clpad_starts_with(name, prefix) &&
                    equals(name + length - strlen(suffix), strlen(suffix), suffix) &&
                    clpad_scalar_named(name + strlen(prefix), length - frame, converts_to);
    if (converts) return converts_to->is_real ? F_NONE : F_CONVERT;
    if (clpad_starts_with(name, "read_") &&
        clpad_scalar_named(name + strlen("read_"), length - strlen("read_"), converts_to))
        return F_READ;
    return clpad_interval_arity(name, length) < 0 ? F_NONE : F_REAL;
}

static int arity_of(function f, const char *name, size_t length) {
    return f < F_REAL ? functions[f].arity : clpad_interval_arity(name, length);
}

int clpad_formula_arity(const char *name) {
    return arity_of(find_function(name, strlen(name), &(clpad_scalar){0}), name, strlen(name));
}

static clpad_value look_outside(clpad_scope *scope, function f, clpad_scalar type, const clpad_value *arguments) {
    clpad_outside *outside = scope->outside;
    uint64_t bits = 0;
    scope->used_outside = true;
    if (f != F_READ) type = f == F_get_image_array_size ? size_type : int_type;
    if (!outside || !outside->read) return faulty(clpad_value_of(type, 0), "needs a launch");
    const char *fault = f == F_READ ? outside->read(outside, arguments[0].bits, arguments[1].bits, &bits, type.size)
                                    : outside->measure(outside, arguments[0].bits, f - F_get_image_width, &bits);
    if (f == F_READ && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) bits >>= 64 - width(type);
    return faulty(clpad_value_of(type, bits), fault);
}

static clpad_value query_range(clpad_scope *scope, function f, uint64_t d) {
    const clpad_ndrange *r = scope->range;
    scope->used_local_size |= f == F_get_local_size || f == F_get_num_groups;
    if (f == F_get_work_dim) return wrapped((clpad_scalar){4, false, false}, r->dimensions);
    if (d > 2) return wrapped(size_type, f != F_get_global_offset);
    if (f == F_get_num_groups)
        return wrapped(size_type, r->local[d] ? ((wide)r->global[d] + r->local[d] - 1) / r->local[d] : 0);
    return wrapped(size_type, (f == F_get_local_size ? r->local : f == F_get_global_size ? r->global : r->offset)[d]);
}

/* The arguments have the types that the call converted them to. */
static clpad_value compute(function f, const clpad_value arguments[3]) {
    clpad_scalar type = arguments[0].type, unsigned_type = {type.size, false, false};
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
        return wrapped((clpad_scalar){(uint8_t)(2 * type.size), type.is_signed, false},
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
    clpad_scalar type = int_type;
    function f = find_function(name, length, &type);
    if (f == F_NONE) return malformed(r);
    clpad_value arguments[3] = {{.type = int_type}, {.type = int_type}, {.type = int_type}};
    const char *fault = NULL;
    bool has_reals = false;
    for (int i = 0; i < arity_of(f, name, length); i++) {
        if (i) expect(r, ",");
        arguments[i] = read_expression(r);
        if (!fault) fault = arguments[i].fault;
        has_reals |= arguments[i].type.is_real;
    }
    expect(r, ")");
    clpad_scalar first = arguments[0].type;
    if (f == F_REAL && first.is_real) {
        const clpad_interval spans[] = {arguments[0].span, span_of(arguments[1])};
        return faulty(real(first, clpad_interval_call(name, length, spans, first.size)), fault);
    }
    if (f == F_CONVERT && first.is_real) return faulty(whole_part(r, arguments[0], type, true), fault);
    if (has_reals || f == F_REAL) return malformed(r);
    if (f == F_as_float || f == F_as_double)
        return faulty(clpad_value_of((clpad_scalar){f == F_as_float ? 4 : 8, true, true}, arguments[0].bits), fault);
    if (f == F_READ || (f >= F_get_image_width && f <= F_get_image_array_size))
        return faulty(look_outside(r->scope, f, type, arguments), fault);
    if (f <= F_get_global_offset) return faulty(query_range(r->scope, f, arguments[0].bits), fault);
    return faulty(f == F_CONVERT ? saturated(type, number(arguments[0])) : compute(f, arguments), fault);
}

static clpad_value read_number(reader *r) {
    wide n = 0;
    if (*r->at < '0' || *r->at > '9') return malformed(r);
    for (; *r->at >= '0' && *r->at <= '9'; r->at++)
        if ((n = 10 * n + (*r->at - '0')) > UINT64_MAX) return malformed(r);
    return wrapped(n <= INT32_MAX ? int_type : (clpad_scalar){8, n <= INT64_MAX, false}, n);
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
    clpad_scalar type = {1, false, false};
    bool is_bool = equals(r->at, length, "bool");
    if (!is_bool && !clpad_scalar_named(r->at, length, &type)) {
        clpad_value v = read_expression(r);
        expect(r, ")");
        return v;
    }
    r->at += length;
    expect(r, ")");
    clpad_value v = read_unary(r);
    if (is_bool) v = truth_of(r, v), v.bits = v.bits != 0;
    return convert(r, v, type);
}

static clpad_value read_operand(reader *r) {
    const clpad_value zero = {.type = int_type};
    if (accept(r, "(")) return read_parenthesis(r);
    if (accept(r, "+")) return apply(r, "+", zero, read_unary(r));
    if (accept(r, "-")) return apply(r, "-", zero, read_unary(r));
    if (accept(r, "!")) return apply(r, "==", zero, read_unary(r));
    if (accept(r, "~")) return apply(r, "^", wrapped(int_type, -1), read_unary(r));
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
        left = apply(r, operators[i].text, left, read_binary(r, operators[i].strength + 1));
    }
}

static clpad_value read_expression(reader *r) {
    clpad_value condition = read_binary(r, 1);
    if (!accept(r, "?")) return condition;
    condition = truth_of(r, condition);
    r->depth++;
    clpad_value yes = read_expression(r);
    expect(r, ":");
    clpad_value no = read_expression(r);
    r->depth--;
    return faulty(convert(r, condition.bits ? yes : no, common(yes.type, no.type)), condition.fault);
}

bool clpad_formula_evaluate(const char **text, clpad_scope *scope, clpad_value *value) {
    reader r = {.at = *text, .scope = scope};
    *value = read_expression(&r);
    *text = r.at;
    return !r.malformed;
}
