#!/usr/bin/env python3
"""Writes clean cases with tangled control flow around their barriers, each with the result that it must print.

Checks add branches, and drivers have miscompiled branches near barriers, so the driver's own plain run is no
reference here. Each statement is made twice instead: as OpenCL C, and as Python, in which a work-item is a generator
that yields at each barrier.
"""

import random
from pathlib import Path

from seeds import write_seeds

ITEMS, GROUPS = 16, 6
BARRIER = ("barrier(CLK_LOCAL_MEM_FENCE);", "yield")

Lines = list[tuple[str, str]]  # the same statement in C and in Python


def block(opening: tuple[str, str], body: Lines) -> Lines:
    return [(opening[0] + " {", opening[1] + ":"), *((f"    {c}", f"    {p}") for c, p in body), ("}", "")]


def both(statement: str) -> Lines:
    return [(statement + ";", statement)]


class Flow:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.loops = 0

    def branch(self, subject: str, body: Lines) -> Lines:
        condition = f"{subject} % {self.random.randint(2, 4)} {self.random.choice(['==', '!='])} 1"
        return block((f"if ({condition})", f"if {condition}"), body)

    def loop(self, count: str, body: Lines) -> Lines:
        self.loops += 1
        turn = f"t{self.loops}"
        return block((f"for (int {turn} = 0; {turn} < {count}; {turn}++)", f"for {turn} in range({count})"), body)

    def alone(self, statement: str) -> Lines:
        """A statement for some of the work-items, or several times for each."""
        form = self.random.randrange(6)
        if form == 4:
            return self.loop("40 + group", both(statement))
        if form == 5:
            return block(("if (me == 0 && turn)", "if me == 0 and turn"), both(statement))
        if form == 0:
            return both(statement)
        if form == 1:
            return self.loop("me % 3", both(statement))
        return self.branch(["me", "x"][form % 2], both(statement))

    def together(self, depth: int, in_loop: bool) -> Lines:
        """Statements that the whole group comes to. Ring `a` is written before a barrier, and read after it."""
        rng, lines = self.random, []
        for _ in range(rng.randint(1, 2 if depth else 3)):
            form = rng.randrange(7 if depth < 2 else 4)
            if form < 2:
                lines += [BARRIER, *self.alone("a[me] = x"),
                          BARRIER, *self.alone(f"x = (x + a[(me + 3) % {ITEMS}]) % 97")]
            elif form == 2:
                lines += self.alone("out[id] += x")
            elif form == 3:
                jump = rng.choice(["return", "break", "continue"] if in_loop else ["return"])
                lines += self.branch("group", both(jump))
            elif form == 4:
                lines += self.branch("group", self.together(depth + 1, in_loop))
            else:
                lines += both("turn = 0") + self.loop(rng.choice(["group % 3", "2"]),
                                                      self.together(depth + 1, True) + both("turn += 1"))
        return lines

    def body(self) -> Lines:
        first = [("int turn = 0;", "turn = 0"), *both("a[me] = me")]
        last = self.branch("me", both("return")) if self.random.random() < 0.5 else []
        return first + self.together(0, False) + last + self.alone("out[id] += x + 1")


def simulate(body: Lines) -> list[int]:
    scope: dict = {}
    exec("def item(out, a, me, group, id, x):\n    yield\n" + "".join(f"    {p}\n" for _, p in body), scope)
    out = [0] * (ITEMS * GROUPS)
    for group in range(GROUPS):
        ring = [0] * ITEMS
        items = [scope["item"](out, ring, me, group, group * ITEMS + me, me + group) for me in range(ITEMS)]
        while [item for item in items if next(item, "done") != "done"]:
            pass
    return out


def write_case(seed: int, folder: Path) -> None:
    body = Flow(seed).body()
    path = folder / f"flow-{seed:04}.cl"
    path.write_text("\n".join([
        "// Generated control flow.", "//! kernel k", f"//! global {ITEMS * GROUPS}", f"//! local {ITEMS}",
        f"//! arg buffer int {ITEMS * GROUPS}", f"//! arg local int {ITEMS}",
        "__kernel void k(__global int *out, __local int *a) {",
        "    int me = get_local_id(0), group = get_group_id(0), id = get_global_id(0), x = me + group;",
        *(f"    {c}" for c, _ in body), "}", ""]))
    out = simulate(body)
    weighted = sum(value * (i % 251 + 1) for i, value in enumerate(out))
    path.with_suffix(".out").write_text(f"arg 0: sum {sum(out)} weighted {weighted}\n")


if __name__ == "__main__":
    write_seeds(__doc__, write_case)
