#!/usr/bin/env python3
"""Writes seeded kernels that use sub-groups, with at most one planted fault. They need cl_intel_subgroups.

Each shares an array in phases, with the weakest barrier between them that a plain model of races allows. Collectives
and block accesses stand among the phases. A fault is a barrier that is weakened further, a function that only part of a
sub-group reaches, or a block that leaves its buffer or its alignment.
"""

import itertools
import random
from dataclasses import dataclass
from pathlib import Path

from seeds import write_seeds

NOTHING, SUB_GROUP, GROUP = range(3)
GROUPS = 2
FAULTS = ["race"] * 4 + ["fence", "divergence", "divergence", "block"] + [""] * 4

# A work-item's element: as OpenCL C, and from its first lane, its lane, its sub-group's size and the group's.
PLACES = [
    ("me", lambda first, lane, size, items: first + lane),
    ("first + (lane + 1) % size", lambda first, lane, size, items: first + (lane + 1) % size),
    ("first + size - 1 - lane", lambda first, lane, size, items: first + size - 1 - lane),
    ("ITEMS - 1 - me", lambda first, lane, size, items: items - 1 - first - lane),
]
FIRST_LANE = ("first", lambda first, lane, size, items: first)

COLLECTIVES = ["sum += sub_group_reduce_add(sum & 7);", "sum += sub_group_scan_inclusive_max(sum & 15);",
               "sum ^= sub_group_broadcast(sum, 0);", "sum += sub_group_any(sum & 1) ? 1 : 2;", "sum += gather(sum);",
               "sub_group_barrier(0);"]
# What stands around one. Under the first kind a sub-group stays together, though its group does not.
TOGETHER = ["{}", "if (get_sub_group_id() % 2) {}", "for (uint i = 0; i <= get_sub_group_id() % 3; i++) {}",
            "if (first > 0) {}", "if (in[first] % 2 == 0) {}", "if (in[me] < 9999) {}",
            "for (uint i = lane; i < 2 * size; i += size) {}", "switch (first / LANES) {{ case 1: {} }}"]
APART = ["if (lane % 2) {}", "if (in[me] % 2) {}", "for (uint i = 0; i < lane; i++) {}", "if (me != 1) {}",
         "for (uint i = 0; i < 3; i++) {{ if (i > lane) break; {} }}"]
HELPER = "uint gather(uint x) { return sub_group_reduce_max(x & 31); }"


@dataclass
class Phase:
    kind: str  # "read", "write", "update", "atomic", or "fill", in which all store one value
    place: tuple
    only_first: bool
    before: int = NOTHING

    def text(self, name):
        element = f"shared[{self.place[0]}]"
        statement = {"read": f"sum += {element};", "write": f"{element} = me + {name};", "fill": f"{element} = 77;",
                     "update": f"{element} += 3;", "atomic": f"atomic_inc(&{element});"}[self.kind]
        return f"if (lane == 0) {statement}" if self.only_first else statement


def conflict(a, b):
    return not (a == b and a in ("read", "atomic", "fill"))


def racing_phases(phases, turns, sub_groups):
    """`sub_groups` has each work-item's first lane and its sub-group's size. Where an element has a race, a report may
    name its equal stores too."""
    deeds, time, sub_time = [], 0, 0
    for _, (number, phase) in itertools.product(range(turns), enumerate(phases)):
        time += phase.before == GROUP
        sub_time += phase.before != NOTHING
        deeds += [(phase.place[1](first, me - first, size, len(sub_groups)), time, sub_time, first, me, number)
                  for me, (first, size) in enumerate(sub_groups) if me == first or not phase.only_first]
    racing = set()
    for _, mates in itertools.groupby(sorted(deeds), lambda deed: deed[:2]):
        mates = list(mates)
        for a, b in itertools.combinations(mates, 2):
            if a[4] != b[4] and (a[3] != b[3] or a[2] == b[2]) and conflict(phases[a[5]].kind, phases[b[5]].kind):
                racing |= {a[5], b[5]} | {deed[5] for deed in mates if phases[deed[5]].kind == "fill"}
    return racing


def make_phase(rng, has_atomics):
    kind = rng.choice(["read", "read", "read", "write", "write", "update", "fill"] + ["atomic"] * has_atomics)
    only_first = rng.random() < 0.2
    places = PLACES[:3] * 3 + PLACES[3:] + [FIRST_LANE] * 3 * (only_first or not conflict(kind, kind))
    return Phase(kind, rng.choice(places), only_first, GROUP)


def make_phases(rng, has_atomics, turns, sub_groups):
    while True:
        phases = [make_phase(rng, has_atomics) for _ in range(rng.randint(3, 6))]
        for phase in rng.sample(phases, len(phases)):
            while phase.before != NOTHING and not racing_phases(phases, turns, sub_groups):
                phase.before -= 1
            phase.before += bool(racing_phases(phases, turns, sub_groups))
        if any(phase.before == SUB_GROUP for phase in phases):
            return phases


def block_lines(rng, is_faulty):
    """The buffer `blocks` has just the room for one block of each sub-group."""
    width, writes = rng.choice([1, 2, 4, 8]), rng.random() < 0.5
    is_misaligned = is_faulty and writes and rng.random() < 0.4
    suffix = str(width) if width > 1 else ""
    start = f"blocks + (get_group_id(0) * ITEMS + first) * {width}" + " + 1" * is_misaligned
    line = (f"intel_sub_group_block_write{suffix}({start}, (uint{suffix})(sum));" if writes else
            f"sum += intel_sub_group_block_read{suffix}({start}){'.s1' if suffix else ''};")
    kind = "misaligned" if is_misaligned else "out-of-bounds"
    return line + " // <-" * is_faulty, width, kind, is_misaligned - (is_faulty and not is_misaligned)


def write_case(seed: int, folder: Path) -> None:
    rng = random.Random(seed)
    fault, lanes = rng.choice(FAULTS), rng.choice([4, 8, 16])
    has_blocks = fault == "block" or rng.random() < 0.25
    row = lanes * rng.randint(1, 3) + (0 if has_blocks else rng.choice([0, 0, 2]))
    rows = rng.choice([1, 1, 2]) if row % lanes == 0 else 1
    items = row * rows
    sub_groups = [(me - me % lanes, min(lanes, items - me + me % lanes)) for me in range(items)]
    space = "GLOBAL" if fault == "fence" else rng.choice(["LOCAL", "LOCAL", "GLOBAL"])
    element, turns = rng.choice(["uint", "uint", "uchar", "ushort", "ulong"]), rng.choice([1, 1, 2])
    phases = make_phases(rng, element == "uint", turns, sub_groups)

    expect, marked, loose = "clean", set(), None
    if fault in ("race", "fence"):
        weakened = rng.choice([p for p in phases if p.before == SUB_GROUP or (p.before and fault == "race")])
        weakened.before -= 1
        expect, marked = "race error", racing_phases(phases, turns, sub_groups)
        if fault == "fence":
            expect, loose = "race warning", weakened
    body = []
    for number, phase in enumerate(phases):
        body += ["sub_group_barrier(CLK_LOCAL_MEM_FENCE);"] if phase is loose else [
            [], [f"sub_group_barrier(CLK_{space}_MEM_FENCE);"], [f"barrier(CLK_{space}_MEM_FENCE);"]][phase.before]
        body.append(phase.text(f"{number} + 7 * turn") + " // <-" * (number in marked))
        if rng.random() < 0.35:
            body.append(rng.choice(TOGETHER).format(rng.choice(COLLECTIVES[:-1])))
    helper = HELPER
    if fault == "divergence":
        call, expect = rng.choice(COLLECTIVES), "barrier-divergence"
        helper += " // <-" * ("gather" in call)
        body.insert(rng.randint(0, len(body)), rng.choice(APART).format(call) + " // <-" * ("gather" not in call))
    ending, room = [], 1
    if has_blocks:
        line, width, kind, change = block_lines(rng, fault == "block")
        ending, room, expect = [line], GROUPS * items * width + change, kind if fault == "block" else expect
    if rng.random() < 0.3:
        ending += ["if (get_sub_group_id() == 1) return;", rng.choice(COLLECTIVES)]

    shared = (f"__local {element} shared[ITEMS];" if space == "LOCAL" else
              f"__global {element} *shared = memory + get_group_id(0) * ITEMS;")
    lines = [f"//! kernel k\n//! options -cl-std=CL3.0 -DITEMS={items} -DLANES={lanes}",
             f"//! global {GROUPS * row} {rows}\n//! local {row} {rows}\n//! arg buffer uint {items} iota",
             f"//! arg buffer {element} {GROUPS * items}\n//! arg buffer uint {room} iota",
             f"//! arg buffer uint {GROUPS * items}\n//! expect {expect}", helper,
             "__attribute__((intel_reqd_sub_group_size(LANES)))",
             f"__kernel void k(__global const uint *in, __global {element} *memory, __global uint *blocks,",
             "                __global uint *out) {",
             "    uint me = get_local_linear_id(), lane = get_sub_group_local_id(), size = get_sub_group_size();",
             "    uint first = me - lane, sum = me;", f"    {shared}", "    shared[me] = 200 + me % 50;",
             f"    barrier(CLK_{space}_MEM_FENCE);", f"    for (uint turn = 0; turn < {turns}; turn++) {{",
             *(f"        {line}" for line in body), "    }", *(f"    {line}" for line in ending),
             "    out[get_group_id(0) * ITEMS + me] = sum;", "}"]
    (folder / f"sub-groups-{seed}.cl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    write_seeds(__doc__, write_case)
