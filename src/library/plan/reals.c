#include "library/plan/reals.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* At least what OpenCL allows, in units of the last place. */
enum { DIVISION_ERROR = 4, FUNCTION_ERROR = 32 };

static const clpad_interval no_number = {NAN, NAN};

static long double toward(long double x, unsigned size, int sign) {
    long double near = size == sizeof(float) ? (float)x : (double)x;
    if (sign * (near - x) >= 0) return near;
    return size == sizeof(float) ? nextafterf((float)near, (float)sign * INFINITY)
                                 : nextafter((double)near, sign * (double)INFINITY);
}

clpad_interval clpad_interval_rounded(clpad_interval exact, unsigned size) {
    long double largest = size == sizeof(float) ? FLT_MAX : DBL_MAX;
    if (!(exact.low >= -largest && exact.high <= largest)) return no_number;
    return (clpad_interval){toward(exact.low, size, -1), toward(exact.high, size, 1)};
}

static clpad_interval blurred(clpad_interval s, unsigned size, unsigned error) {
    long double share = error * (size == sizeof(float) ? FLT_EPSILON : DBL_EPSILON);
    return clpad_interval_rounded((clpad_interval){s.low - fabsl(s.low) * share, s.high + fabsl(s.high) * share}, size);
}

/* For a function that rises or falls all along each argument. */
static clpad_interval of_corners(long double (*f)(long double, long double), clpad_interval a, clpad_interval b) {
    const long double all[] = {f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)};
    clpad_interval s = {all[0], all[0]};
    for (size_t i = 0; i < CLPAD_COUNT_OF(all); i++) {
        if (isnan(all[i])) return no_number;
        s = (clpad_interval){fminl(s.low, all[i]), fmaxl(s.high, all[i])};
    }
    return s;
}

static long double product(long double a, long double b) { return a * b; }
static long double quotient(long double a, long double b) { return a / b; }
static long double reciprocal_root(long double x) { return 1 / sqrtl(x); }
static long double power_of_ten(long double x) { return powl(10, x); }

clpad_interval clpad_interval_apply(char op, clpad_interval a, clpad_interval b, unsigned size) {
    if (op == '+') return clpad_interval_rounded((clpad_interval){a.low + b.low, a.high + b.high}, size);
    if (op == '-') return clpad_interval_rounded((clpad_interval){a.low - b.high, a.high - b.low}, size);
    if (op == '*') return clpad_interval_rounded(of_corners(product, a, b), size);
    if (!(b.low > 0 || b.high < 0)) return no_number;
    bool is_exact = b.low == b.high && fabsl(frexpl(b.low, &(int){0})) == 0.5L;
    return blurred(of_corners(quotient, a, b), size, is_exact ? 0 : DIVISION_ERROR);
}

static const struct builtin {
    const char *name;
    int arity;
    bool is_exact;
    long double (*of_one)(long double), (*of_two)(long double, long double);
} builtins[] = {
    {"ceil", 1, true, ceill, NULL},   {"floor", 1, true, floorl, NULL}, {"trunc", 1, true, truncl, NULL},
    {"round", 1, true, roundl, NULL}, {"rint", 1, true, rintl, NULL},   {"fabs", 1, true, fabsl, NULL},
    {"sqrt", 1, false, sqrtl, NULL},  {"cbrt", 1, false, cbrtl, NULL},  {"rsqrt", 1, false, reciprocal_root, NULL},
    {"exp", 1, false, expl, NULL},    {"exp2", 1, false, exp2l, NULL},  {"exp10", 1, false, power_of_ten, NULL},
    {"log", 1, false, logl, NULL},    {"log2", 1, false, log2l, NULL},  {"log10", 1, false, log10l, NULL},
    {"pow", 2, false, NULL, powl},    {"powr", 2, false, NULL, powl},   {"pown", 2, false, NULL, powl},
    {"fmin", 2, true, NULL, fminl},   {"fmax", 2, true, NULL, fmaxl},
};

static const struct builtin *find(const char *name, size_t length) {
    for (size_t i = 0; i < CLPAD_COUNT_OF(builtins); i++)
        if (strlen(builtins[i].name) == length && !memcmp(builtins[i].name, name, length)) return &builtins[i];
    return NULL;
}

int clpad_interval_arity(const char *name, size_t length) {
    return find(name, length) ? find(name, length)->arity : -1;
}

clpad_interval clpad_interval_call(const char *name, size_t length, const clpad_interval *arguments, unsigned size) {
    const struct builtin *f = find(name, length);
    clpad_interval a = arguments[0], s;
    if (f->of_one) {
        long double first = f->of_one(a.low), last = f->of_one(a.high);
        s = first <= last ? (clpad_interval){first, last} : (clpad_interval){last, first};
    } else {
        s = of_corners(f->of_two, a, arguments[1]);
    }
    if (a.low < 0 && a.high > 0 && (f->of_one == fabsl || f->of_two == powl) && s.low > 0) s.low = 0;
    return blurred(s, size, f->is_exact ? 0 : FUNCTION_ERROR);
}
