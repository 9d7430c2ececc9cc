#include "layer/host/bytes.h"

#include <stdlib.h>
#include <string.h>

clpad_bytes clpad_bytes_box(uint64_t start, uint64_t width, uint64_t rows, uint64_t row_pitch, uint64_t slices,
                            uint64_t slice_pitch) {
    if (!width || !rows || !slices) return (clpad_bytes){0};
    if (!row_pitch) row_pitch = width;
    if (!slice_pitch) slice_pitch = rows * row_pitch;
    if (rows == 1 || row_pitch <= width) {
        width += (rows - 1) * row_pitch;
        return slices > 1 ? clpad_bytes_box(start, width, slices, slice_pitch, 1, 0)
                          : (clpad_bytes){start, width, 1, width, 1, width, NULL, 0};
    }
    if (slices == 1 || slice_pitch < rows * row_pitch) slice_pitch = rows * row_pitch;
    return (clpad_bytes){start, width, rows, row_pitch, slices, slice_pitch, NULL, 0};
}

/* The first bit from `at` on that has this value, or the count of bits. */
static uint64_t find_bit(const uint64_t *bits, uint64_t word_count, uint64_t at, bool value) {
    for (uint64_t word = at / 64, mask = ~UINT64_C(0) << at % 64; word < word_count; word++, mask = ~UINT64_C(0)) {
        uint64_t found = (value ? bits[word] : ~bits[word]) & mask;
        if (found) return word * 64 + (unsigned)__builtin_ctzll(found);
    }
    return word_count * 64;
}

bool clpad_bytes_of_bits(uint64_t start, const uint64_t *bits, uint64_t word_count, unsigned shift,
                         clpad_bytes *bytes) {
    while (word_count && !bits[word_count - 1]) word_count--;
    uint64_t first = find_bit(bits, word_count, 0, true), gap = find_bit(bits, word_count, first, false);
    if (find_bit(bits, word_count, gap, true) == word_count * 64) {
        *bytes = clpad_bytes_row(start + (first << shift), (gap - first) << shift);
        return true;
    }
    uint64_t skipped = first / 64, kept = word_count - skipped, *copy = malloc(kept * sizeof *bits);
    *bytes = clpad_bytes_row(start + (skipped * 64 << shift), copy ? kept * 64 << shift : 0);
    bytes->bits = copy ? memcpy(copy, bits + skipped, kept * sizeof *bits) : NULL;
    bytes->shift = shift;
    return copy;
}

clpad_span clpad_bytes_hull(const clpad_bytes *b) {
    if (!b->width) return (clpad_span){0};
    return (clpad_span){b->start,
                        b->start + (b->slices - 1) * b->slice_pitch + (b->rows - 1) * b->row_pitch + b->width};
}

static clpad_span next_of_bits(const clpad_bytes *b, uint64_t at) {
    uint64_t word_count = (b->width >> b->shift) / 64, first = find_bit(b->bits, word_count, at >> b->shift, true);
    return (clpad_span){first << b->shift, find_bit(b->bits, word_count, first, false) << b->shift};
}

static clpad_span next_of_rows(const clpad_bytes *b, uint64_t at) {
    uint64_t slice = at / b->slice_pitch, within = at % b->slice_pitch;
    uint64_t row = within / b->row_pitch + (within % b->row_pitch >= b->width);
    if (row >= b->rows) row = 0, slice++;
    uint64_t begin = slice * b->slice_pitch + row * b->row_pitch;
    return (clpad_span){begin, begin + b->width};
}

clpad_span clpad_bytes_next(const clpad_bytes *b, uint64_t at) {
    if (at >= clpad_bytes_hull(b).end) return (clpad_span){0};
    uint64_t within = at > b->start ? at - b->start : 0;
    clpad_span run = b->bits ? next_of_bits(b, within) : next_of_rows(b, within);
    if (run.begin == run.end) return (clpad_span){0};
    return (clpad_span){b->start + (run.begin > within ? run.begin : within), b->start + run.end};
}

clpad_span clpad_bytes_shared(const clpad_bytes *a, const clpad_bytes *b) {
    for (uint64_t at = b->start;;) {
        clpad_span ours = clpad_bytes_next(a, at), theirs = ours.end ? clpad_bytes_next(b, ours.begin) : ours;
        if (!theirs.end) return theirs;
        if (theirs.begin < ours.end) return (clpad_span){theirs.begin, ours.end < theirs.end ? ours.end : theirs.end};
        at = theirs.begin;
    }
}

bool clpad_bytes_cover(const clpad_bytes *outer, const clpad_bytes *inner) {
    clpad_span hull = clpad_bytes_hull(inner);
    if (!inner->width || outer->bits) return !inner->width;
    if (outer->rows == 1) return outer->start <= hull.begin && hull.end <= outer->start + outer->width;
    return outer->start == inner->start && outer->width >= inner->width && outer->rows >= inner->rows &&
           outer->slices >= inner->slices && outer->row_pitch == inner->row_pitch &&
           outer->slice_pitch == inner->slice_pitch;
}
