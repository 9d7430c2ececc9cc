#!/usr/bin/env python3
"""Writes kernels that trust a warp and have few fences or none, each with the checksums that exact lockstep gives.

Work-items of one warp read and write each other's elements in random branches and loops. Each piece of a kernel is its
text, and a function that runs it for a set of work-items at once.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from seeds import write_seeds

ITEMS, WORD = 128, 1 << 32
Lanes = list[int]


@dataclass
class State:
    t: list[int]
    total: list[int]
    counters: dict[str, int]
    left: set[int]  # those who have broken out of the innermost loop


Expression = tuple[str, Callable[[State, int], int]]
Statement = tuple[str, Callable[[State, Lanes], None]]


def expression(rng: random.Random, counters: list[str], depth: int) -> Expression:
    flip = rng.randrange(32)
    form = rng.choice(["element"] * 3 + ["total", "counter"] + ["sum", "choice", "indirect", "logic"] * (depth > 0))
    if form == "total":
        return "total", lambda s, me: s.total[me]
    if form == "counter" and counters:
        name = rng.choice(counters)
        return f"t[me ^ {name}]", lambda s, me: s.t[me ^ s.counters[name]]
    if form in ("element", "counter"):
        return f"t[me ^ {flip}]", lambda s, me: s.t[me ^ flip]
    (a, first), (b, second), (c, third) = (expression(rng, counters, depth - 1) for _ in range(3))
    if form == "sum":
        return f"({a} * 3 + {b})", lambda s, me: (first(s, me) * 3 + second(s, me)) % WORD
    if form == "indirect":
        return f"t[me ^ {a} % 32]", lambda s, me: s.t[me ^ first(s, me) % 32]
    if form == "logic":
        return (f"(uint)(({a} % 3 && {b} % 2) || {c} % 2)",
                lambda s, me: int(bool((first(s, me) % 3 and second(s, me) % 2) or third(s, me) % 2)))
    return f"({a} % 3 ? {b} : {c})", lambda s, me: (second if first(s, me) % 3 else third)(s, me)


def assignment(rng: random.Random, value: Expression) -> Statement:
    flip, form = rng.randrange(32), rng.choice(["total", "total", "=", "+="])

    def run(s: State, lanes: Lanes) -> None:
        for me, new in [(me, value[1](s, me)) for me in lanes]:
            if form == "total":
                s.total[me] = (s.total[me] * 5 + new) % WORD
            else:
                s.t[me ^ flip] = (new + s.total[me] + s.t[me ^ flip] * (form == "+=")) % WORD

    return f"total = total * 5 + {value[0]};" if form == "total" else f"t[me ^ {flip}] {form} {value[0]} + total;", run


def branch(test: Expression, then: Statement, otherwise: Statement) -> Statement:
    def run(s: State, lanes: Lanes) -> None:
        taken = [me for me in lanes if test[1](s, me) % 3]
        then[1](s, taken)
        otherwise[1](s, [me for me in lanes if me not in taken])

    return f"if ({test[0]} % 3) {{\n{then[0]}\n}}" + (f" else {{\n{otherwise[0]}\n}}" if otherwise[0] else ""), run


def loop(name: str, bound: Expression, body: Statement) -> Statement:
    def run(s: State, lanes: Lanes) -> None:
        outer, s.left, s.counters[name] = s.left, set(), 0
        while lanes := [me for me in lanes if me not in s.left and s.counters[name] < 1 + bound[1](s, me) % 4]:
            body[1](s, lanes)
            s.counters[name] += 1
        s.left = outer

    return f"for (uint {name} = 0; {name} < 1 + {bound[0]} % 4; {name}++) {{\n{body[0]}\n}}", run


def statement(rng: random.Random, counters: list[str], depth: int) -> Statement:
    form = rng.choice(["assignment"] * 4 + ["if", "else", "else", "loop", "loop"] * (depth > 0) + ["fence", "macro"]
                      + ["break"] * (bool(counters) and rng.random() < 0.5))
    value, nothing = expression(rng, counters, rng.randrange(3)), block(rng, counters, 0, 0)
    if form == "assignment":
        return assignment(rng, value)
    if form == "fence":
        return "mem_fence(CLK_LOCAL_MEM_FENCE);", nothing[1]
    if form == "macro":
        text, run = assignment(rng, value)
        return f"do {{ {text} }} while (0);", run
    if form == "break":
        return branch(value, nothing, ("break;", lambda s, lanes: s.left.update(lanes)))
    if form == "loop":
        name = f"i{len(counters)}"
        return loop(name, value, block(rng, [*counters, name], depth - 1, rng.randint(1, 3)))
    arms = [block(rng, counters, depth - 1, rng.randint(1, 3)) for _ in range(2)]
    return branch(value, arms[0], arms[1] if form == "else" else nothing)


def block(rng: random.Random, counters: list[str], depth: int, length: int) -> Statement:
    parts = [statement(rng, counters, depth) for _ in range(length)]

    def run(s: State, lanes: Lanes) -> None:
        for _, part in parts:
            part(s, [me for me in lanes if me not in s.left])

    return "\n".join(text for text, _ in parts), run


def write_case(seed: int, folder: Path) -> None:
    rng = random.Random(seed)
    text, run = block(rng, [], 3, 6)
    start = [i * 2654435761 % WORD >> 12 for i in range(ITEMS)]
    state = State(start.copy(), start.copy(), {}, set())
    run(state, list(range(ITEMS)))
    results = [list(range(ITEMS)), [(a + b) % 65521 for a, b in zip(state.t, state.total, strict=True)]]
    sums = "".join(f"arg {i}: sum {sum(values)} weighted {sum(v * (k % 251 + 1) for k, v in enumerate(values))}\n"
                   for i, values in enumerate(results))
    (folder / f"lockstep-{seed:04}.out").write_text(sums)
    (folder / f"lockstep-{seed:04}.cl").write_text(f"""//! kernel k
//! global {ITEMS}
//! local {ITEMS}
//! arg buffer uint {ITEMS} iota
//! arg buffer uint {ITEMS}
//! clpad --assume-lockstep 32 --no-shortcuts
//! expect clean
__kernel void k(__global const uint *in, __global uint *out) {{
__local {rng.choice(["", "volatile "])}uint t[{ITEMS}];
uint me = in[get_local_id(0)], total = me * 2654435761u >> 12;
t[me] = total;
{text}
out[me] = ((ulong)t[me] + total) % 65521;
}}
""")


if __name__ == "__main__":
    write_seeds(__doc__, write_case)
