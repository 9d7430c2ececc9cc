#!/usr/bin/env python3
"""Writes clean cases that load a few values of one type, and send each to the output by several routes.

A checked load merges the loaded value with the zero that stands for a dropped one, and drivers have miscompiled what
happens to such a value later. A barrier that part of the group might miss adds more such merges. The plain run is the
reference.
"""

import random
from pathlib import Path

from seeds import write_seeds

ITEMS, VALUES = 8, 2
PROVED_FROM = 1 << 19  # with a buffer of this many bytes, a launch loses the checks that cannot fail
SIZES = {"long": 8, "int": 4, "double": 8, "float": 4, "short": 2, "uchar": 1}

HELPERS = """\
typedef struct { int tag; T value; } tagged;
typedef struct { T value; } boxed;
__attribute__((noinline)) void note(__global uint *seen, uint bits) { atomic_xor(seen, bits); }
__attribute__((noinline)) T by_value(T value) { return value; }
__attribute__((noinline)) T by_pointer(const T *value) { return *value; }
__attribute__((noinline)) void emit(__global T *to, const E *from, int lanes) {
    for (int i = 0; i < lanes; i++) ((__global E *)to)[i] = from[i];
}"""

# `one` is 1, which the compiler cannot know. Each work-item has its own parts of `in`, `out`, `tile` and `row`.
SOURCES = ["T {v} = in[{at}];",
           "T {v} = LOAD({at}, (__global const E *)in);",
           "T {v} = ((__global const boxed *)in)[{at}].value;",
           "boxed {v}_box = ((__global const boxed *)in)[{at}]; T {v} = {v}_box.value;",
           "T {v} = table[{at}];",
           "tile[me] = in[{at}]; T {v} = tile[me * one];",
           "T {v} = 3; {pause}{v} = in[{at}];",
           "T {v}_pair[2] = {{in[0], in[{at}]}}; T {v} = {v}_pair[one];"]
ROUTES = ["{to} = {v};",
          "{to} = one ? {v} : {w};",
          "{to} = by_value({v});",
          "T copy = {v}; {to} = by_pointer(&copy);",
          "T copy = {v}; emit(&{to}, (E *)&copy, N * one);",
          "T copy = {v}; for (int i = 0; i < N * one; i++) ((__global E *)&{to})[i] = ((E *)&copy)[i];",
          "T copy = {v}; ((E *)&copy)[one % N] += 1; {to} = copy;",
          "T copy = {v}; word *words = (word *)&copy; note(seen, words[0]); note(seen, words[sizeof copy / 8]); "
          "{to} = copy;",
          "boxed copy = box; ((E *)&copy)[one % N] += 1; {to} = copy.value;",
          "boxed copy = box; word *words = (word *)&copy; note(seen, words[sizeof copy / 8]); {to} = copy.value;",
          "T list[3] = {{{w}, {v}, {v}}}; {to} = list[one];",
          "T list[2]; list[one] = {v}; list[1 - one] = {w}; {to} = list[1];",
          "tagged pair = {{one, {v}}}; {to} = by_pointer(&pair.value);",
          "union {{ T whole; E lane[N]; }} u; u.whole = {v}; u.lane[one % N] += 1; {to} = u.whole;",
          "T a = {w}, b = {v}; for (int i = 0; i < one; i++) {{ T c = a; a = b; b = c; }} {to} = a;",
          "tile[me] = {v}; {to} = tile[me * one];",
          "tile[me] = {w}; tile[me * one] += {v}; {to} = tile[me];",
          "STORE({v}, me, row + 1); {to} = LOAD(me * one, row + 1);",
          "E lanes[N + 1]; STORE({v}, 0, lanes + one); {to} = LOAD(0, lanes + 1);",
          "STORE({v}, 0, (__global E *)&{to});"]


def routes(rng: random.Random) -> list[str]:
    """A route is often taken twice in a row, which invites the compiler to share what the two need."""
    chosen = [route for route in rng.sample(ROUTES, rng.randint(1, 3)) for _ in range(rng.randint(1, 3))]
    return [route.format(v=f"v{int(rng.random() < 0.2)}", w=f"v{rng.randrange(VALUES)}",
                         to=f"out[me * {len(chosen)} + {slot}]") for slot, route in enumerate(chosen)]


def write_case(seed: int, folder: Path) -> None:
    rng = random.Random(seed)
    element, size = rng.choice(list(SIZES.items()))
    lanes = rng.choice([1, 2, 4, 8, 16] if seed % 2 else [16 // size])  # 16 bytes are a GPU's widest load
    pause = "" if seed % 3 else "barrier(CLK_LOCAL_MEM_FENCE); "
    loads = [rng.choice(SOURCES).format(v=f"v{i}", at=f"me * {VALUES} + {i}", pause=pause) for i in range(VALUES)]
    loads.append("boxed box = ((__global const boxed *)in)[me];")
    if pause:
        loads = [f"if (me >= {ITEMS} * one) return;", *loads, pause]
    stores = routes(rng)
    moves = ([f"#define LOAD vload{lanes}", f"#define STORE vstore{lanes}"] if lanes > 1 else
             ["#define LOAD(at, from) (from)[at]", "#define STORE(value, at, to) (to)[at] = value"])
    used = ITEMS * VALUES * lanes
    inputs = [f"//! arg buffer {element} {count} iota" for count in (rng.choice([used, PROVED_FROM // size]), used)]
    (folder / f"values-{seed:04}.cl").write_text("\n".join([
        "// Generated routes for a value.", "//! kernel k", f"//! global {ITEMS}", f"//! local {ITEMS}",
        f"//! arg buffer {element} {ITEMS * len(stores) * lanes}", *inputs, "//! arg buffer uint 1",
        "//! arg value int 1", "//! expect clean", f"#define N {lanes}", *moves, f"typedef {element} E;",
        f"typedef {element}{lanes if lanes > 1 else ''} T;",
        f"typedef {'uint' if size * lanes >= 8 else 'uchar'} __attribute__((may_alias)) word;", HELPERS,
        "__kernel void k(__global T *out, __global const T *in, __constant T *table, __global uint *seen, int one) {",
        f"    __local T tile[{ITEMS}];", f"    __local E row[{ITEMS} * N + 1];", "    int me = get_local_id(0);",
        *(f"    {load}" for load in loads), *(f"    {{ {store} }}" for store in stores), "}", ""]))


if __name__ == "__main__":
    write_seeds(__doc__, write_case)
