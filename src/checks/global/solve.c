/* A search from the longest step down. Offsets mostly nest, as rows do in planes, and then a step has one or two
 * multiples to try. */
#include "checks/global/solve.h"

#include "checks/memory/evaluate.h"

#include <string.h>

typedef __int128 wide;

enum { MOST_TRIES = 64 };

void clpad_sum_add(clpad_sum *sum, wide factor, wide low, wide high) {
    sum->is_empty |= low > high;
    sum->constant += factor * (factor < 0 ? high : low);
    if (!factor || low >= high) return;
    wide step = factor < 0 ? -factor : factor;
    size_t at = 0;
    while (at < sum->count && sum->parts[at].step > step) at++;
    if (at == sum->count || sum->parts[at].step != step) {
        memmove(sum->parts + at + 1, sum->parts + at, (sum->count++ - at) * sizeof *sum->parts);
        sum->parts[at] = (struct clpad_summand){step, 0};
    }
    sum->parts[at].count += high - low;
}

static bool search(const struct clpad_summand *parts, size_t count, wide low, wide high, long *budget) {
    wide most = 0, divisor = 0;
    for (size_t i = 0; i < count; i++)
        most += parts[i].step * parts[i].count, divisor = clpad_gcd(divisor, parts[i].step);
    if (high < 0 || low > most) return false;
    if (low <= 0 || --*budget < 0) return true;
    if (high / divisor * divisor < low) return false;
    wide step = parts->step, rest = most - step * parts->count;
    wide first = low > rest ? (low - rest + step - 1) / step : 0,
         last = high / step < parts->count ? high / step : parts->count;
    if (last - first >= MOST_TRIES) return true;
    for (wide k = first; k <= last; k++)
        if (search(parts + 1, count - 1, low - k * step, high - k * step, budget)) return true;
    return false;
}

bool clpad_sum_may_reach(const clpad_sum *sum, wide low, wide high, long *budget) {
    return !sum->is_empty && search(sum->parts, sum->count, low - sum->constant, high - sum->constant, budget);
}
