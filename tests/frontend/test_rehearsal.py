"""A rehearsal must never clear a group that can have a fault. CLPAD_BUILD names the build folder, and REHEARSAL_SEEDS
says how many random kernels are held against a model that runs them on much data."""

import itertools
import os
import random
import unittest
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from audit import ask

FRONTEND = Path(os.environ["CLPAD_BUILD"], "lib/clpad/clpad-frontend")
CHECKS = ["memory", "race", "uninit", "barrier", "undefined", "global-uninit"]
ITEMS, CELLS, N = 4, 8, 2
BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
KERNEL = f"""
typedef struct {{{{ char flag; int count; }}}} entry;
void swap(__local int *a, __local int *b) {{{{ int x = *a, y = *b; if (x > y) *a = y, *b = x; }}}}
__kernel void k(__global int *data, __local int *given, int n) {{{{
    __local int tile[{CELLS}];
    int me = get_local_id(0), g = get_group_id(0), d = data[get_global_id(0)], a = 0, sum = 0;
    {{body}}
    data[get_global_id(0)] = sum;
}}}}"""
FILLED = f"tile[me] = tile[me + 4] = d; {BARRIER} "

CLEARED = [
    FILLED + "sum = tile[7 - me];",
    FILLED + "swap(tile + 2 * me, &tile[2 * me + 1]);",
    FILLED + "atomic_add(&tile[0], d);",
    FILLED + "sum = vload2(me, tile).y;",
    FILLED + "switch (d) { case 1: tile[me] = 1; case 2: sum = tile[me]; break; default: sum = tile[me + 4]; }",
    "if (g > 5) return; " + FILLED + "sum = tile[0];",
    f"for (int t = 0; t < g; t++) {{ tile[me] = d; {BARRIER} sum += tile[me ^ 1]; {BARRIER} }}",
    f"for (__local int *p = given + me; p < given + 8; p += 4) *p = d; {BARRIER} sum = given[7];",
    f"__local entry e[4]; e[me].flag = 1, e[me].count = d; {BARRIER} entry own = e[0]; sum = own.count;",
    f"int later; if (d) later = 1; else later = 2; tile[me] = later; {BARRIER} sum = tile[0];",
]

DOUBTED = [
    "tile[0] = d;",
    "tile[me] = d; sum = tile[me ^ 1];",
    "tile[me] = d; barrier(CLK_GLOBAL_MEM_FENCE); sum = tile[me ^ 1];",
    f"if (d) tile[me] = d; {BARRIER} sum = tile[me ^ 1];",
    f"for (int t = 0; t < g; t++) {{ tile[me] = d; {BARRIER} sum += tile[me ^ 1]; }}",
    f"for (int t = 0; t < g; t++) {{ tile[me] = d; {BARRIER} }} sum = tile[me ^ 1];",
    f"if (me < 2) {BARRIER} tile[me] = 1;",
    f"if (d) return; {BARRIER} tile[me] = 1;",
    FILLED + "sum = tile[me + 5];",
    FILLED + "sum = tile[d];",
    FILLED + "sum = tile[g & 7];",
    FILLED + "if (g == 77) tile[0] = me;",
    FILLED + "sum = tile[0]; atomic_inc(tile);",
    FILLED + "sum = *(__local int *)((__local char *)tile + 2);",
    FILLED + "swap(tile + me, tile + me + 1);",
    FILLED + "int *p = &a; *p = 9; sum = tile[a];",
    "given[me + 5] = 1;",
    "char bytes = 0; vstore2((int2)(bytes), 0, tile + me);",
    f"int unset; if (d) unset = 1; tile[me] = unset; {BARRIER} sum = tile[0];",
]

SET = [
    "int own[4]; for (int i = 0; i < 4; i++) own[i] = d; sum = own[d];",
    "int2 v; v.y = 1; if (me < 64) v.x = 2; int2 w = v; sum = w.x;",
    "int own[2]; vstore2((int2)(d), 0, own); sum = *(own + 1);",
    "entry e; e.count = 1; sum = e.count;",
    "int x; if (n > 1) x = 1; sum = x;",
]

UNSET = [
    "int own[4]; for (int i = 0; i < 3; i++) own[i] = d; sum = own[d];",
    "int own[4]; for (int i = 0; i < g; i++) own[0] = d; sum = own[0];",
    "int own[4]; own[d] = 1; sum = own[0];",
    "int own[4]; own[me] = 1; sum = own[0];",
    "int own[2], other[2] = {0}, *p = d ? own : other; sum = *p;",
    "int4 v; v.xy = 1; sum = v.hi.x;",
    "int own[2]; own[0] = 1; sum = vload2(0, own).x;",
    "for (int i = 0; i < 2; i++) { int x; if (!i) x = 1; sum += x; }",
    "int x; x++;",
    "int x; if (d) x = 1; sum = x;",
]

# Each in C and in Python.
INDICES = ["me"] * 6 + ["me + 4"] * 2 + ["3 - me", "me ^ 1", "0", "(me + a) & 7", "me + a", "me + n", "2 * me"]
CONDITIONS = ["g & 1", "g > 1", "g & 1", "n > 1", "a > 0", "d", "me < 2", "me + g > 3"]
COUNTS = ["g", "g", "2", "n", "d", "me"]


def rehearse(body, **more):
    group = {"size": [ITEMS, 1, 1], "values": [0, 4 * CELLS, N], **more}
    return ask(FRONTEND, "instrument", KERNEL.format(body=body), "", False, "k",
               request={"group": group, "checks": CHECKS})


def indented(lines):
    return ["    " + line for line in lines]


class Writer:
    def __init__(self, seed):
        self.random, self.names = random.Random(seed), itertools.count()

    def block(self, depth, in_loop, most=3):
        parts = [self.statement(depth, in_loop) for _ in range(self.random.randint(1, most))]
        return " ".join(c for c, _ in parts), [line for _, lines in parts for line in lines]

    def statement(self, depth, in_loop):
        choose, name = self.random.choice, next(self.names)
        kind = choose(["write"] * 3 + ["read"] * 3 + ["barrier"] * 4 + ["count", "jump"] + ["if", "loop"] * depth)
        index, condition = choose(INDICES), choose(CONDITIONS)
        if kind in ("write", "read"):
            return f"tile[{index}] = d;" if kind == "write" else f"sum += tile[{index}];", [f"yield '{kind}', {index}"]
        if kind == "barrier":
            return BARRIER, [f"yield 'barrier', {name}"]
        if kind == "count":
            return "a++;", ["a += 1"]
        if kind == "jump":
            jump = choose(["break", "continue"] * 2 * in_loop + ["return"])
            return f"if ({condition}) {jump};", [f"if {condition}: {jump}"]
        c, lines = self.block(depth - 1, in_loop or kind == "loop")
        if kind == "if":
            other, other_lines = self.block(depth - 1, in_loop) if choose([0, 1]) else ("", ["pass"])
            return (f"if ({condition}) {{ {c} }} else {{ {other} }}",
                    [f"if {condition}:", *indented(lines), "else:", *indented(other_lines)])
        count = choose(COUNTS)
        if choose([0, 0, 1]):
            return (f"int i{name} = 0; do {{ {c} }} while (++i{name} < {count});",
                    [f"for _ in range(max(1, {count})):", *indented(lines)])
        return f"for (int i = 0; i < {count}; i++) {{ {c} }}", [f"for _ in range({count}):", *indented(lines)]

    def kernel(self):
        c, lines = self.block(2, False, 4)
        start = self.random.choice([[], ["me"], ["me", "me + 4"]])
        c = "".join(f"tile[{index}] = d; " for index in start) + BARRIER + c
        lines = [*(f"yield 'write', {index}" for index in start), "yield 'barrier', -1", *lines]
        scope = {}
        exec("\n".join(["def item(me, g, d, n, a=0):", *indented(lines)]), scope)
        return c, scope["item"]


def has_fault(items):
    written = set()
    while True:
        touchers, fresh, stops = defaultdict(set), set(), set()
        for me, item in enumerate(items):
            own, stop = set(), None
            for kind, cell in item:
                if kind == "barrier":
                    stop = cell
                    break
                if cell >= CELLS or (kind == "read" and cell not in written | own):
                    return True
                own |= {cell} if kind == "write" else set()
                touchers[cell].add(me)
            fresh |= own
            stops.add(stop)
        if len(stops) > 1 or any(len(touchers[cell]) > 1 for cell in fresh):
            return True
        if stops == {None}:
            return False
        written |= fresh


def can_have_fault(item, values):
    return any(has_fault([item(me, g, data[me], n) for me in range(ITEMS)])
               for n in values for g in range(4) for data in [(0,) * 4, (1,) * 4, (2,) * 4, (0, 1, 2, 0), (2, 0, 0, 1)])


class Rehearsal(unittest.TestCase):
    def answers(self, bodies):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(rehearse, bodies))

    def test_what_is_cleared(self):
        for body, answer in zip(CLEARED + DOUBTED, self.answers(CLEARED + DOUBTED)):
            with self.subTest(body):
                self.assertEqual(answer.get("is_clean", False), body in CLEARED)

    def test_private_variables_are_set_on_every_way(self):
        for body, answer in zip(SET + UNSET, self.answers(SET + UNSET)):
            with self.subTest(body):
                self.assertEqual((answer["is_clean"], answer.get("variables_hold", False)), (True, body in SET))

    def test_an_answer_names_the_arguments_that_it_needs(self):
        answers = self.answers([FILLED + body for body in (
            "sum = tile[me + n];", "while (n--) sum += tile[me];", "sum = d / n;", "sum = d / (n - 2);",
            "sum = n / d;")])
        self.assertEqual([(a["is_clean"], a.get("operands_hold", False), a.get("arguments", 0)) for a in answers],
                         [(True, True, 4), (True, True, 0), (True, True, 4), (True, False, 0), (True, False, 0)])

    def test_another_source_is_not_rehearsed(self):
        self.assertNotIn("is_clean", rehearse(CLEARED[0], text="other"))

    def test_arithmetic_is_the_compilers(self):
        """The right side of each comparison is a constant, which clang works out."""
        values = [("char", -100), ("uchar", 200), ("short", -3), ("int", 77), ("int", -9), ("uint", 4000000000),
                  ("long", -5000), ("ulong", 3)]
        tests = []
        for (left, x), (right, y) in itertools.product(values, values):
            tests += [f"{{ {left} x = {x}; {right} y = {y}; if ((x {op} y) != (({left}){x} {op} ({right}){y})) a = 99; "
                      f"if ((x {assign}= y) != ({left})(({left}){x} {assign} ({right}){y})) a = 99; }}"
                      for op, assign in (("<", "/"), ("-", "%"), ("*", "^"), (">=", "+"), ("&", "|"))]
            tests.append(f"{{ {left} x = {x}; if ((x >> (a + 2)) != (({left}){x} >> 2) || ~x != ~({left}){x} || "
                         f"-x != -({left}){x} || !x || min(x, ({left})5) != ({x} < 5 ? {x} : 5)) a = 99; }}")
        self.assertTrue(rehearse(" ".join(tests) + "tile[me + a] = 1;").get("is_clean"))

    def test_random_kernels_against_a_model(self):
        count = int(os.environ.get("REHEARSAL_SEEDS", 40))
        kernels = [Writer(seed).kernel() for seed in range(count)]
        cleared = sound = 0
        for (body, item), answer in zip(kernels, self.answers([body for body, _ in kernels])):
            sound += not can_have_fault(item, [N])
            if answer.get("is_clean"):
                cleared += 1
                self.assertFalse(can_have_fault(item, [N] if answer.get("arguments") else range(4)), body)
        print(f"of {count} kernels, {sound} have no fault, and {cleared} were cleared")
        self.assertGreater(cleared, sound / 2)


if __name__ == "__main__":
    unittest.main()
