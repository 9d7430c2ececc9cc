#!/usr/bin/env python3
"""Writes cases that share global memory in a few legal ways. Two in three have one of those broken, for `score.py`."""

import random
from collections.abc import Callable
from pathlib import Path

from seeds import write_seeds

TYPES = ["uchar", "ushort", "uint", "ulong", "uint2", "uint4"]
MARK = " // <-"

# NVIDIA's compiler has no atomics of device scope, and its mem_fence reaches only the group.
PRELUDE = """#ifdef __NV_CL_C_VERSION
#define FENCE asm volatile("membar.gl;" ::: "memory")
#else
#define FENCE atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device)
#endif
#define WEAK_FENCE mem_fence(CLK_GLOBAL_MEM_FENCE)
#define NO_FENCE (void)0"""


class Kernel:
    """Each pattern has buffers of its own. `id` counts all work-items, and `mixed` is a permutation of it."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.local = [self.random.choice([2, 3, 8, 16, 40]), self.random.choice([1, 1, 2, 3])]
        self.groups = [self.random.choice([2, 3, 5, 12]), self.random.choice([1, 1, 2])]
        self.items, self.group_count = self.local[0] * self.local[1], self.groups[0] * self.groups[1]
        self.count = self.items * self.group_count
        self.buffers: list[tuple[str, str, int]] = []
        self.helpers: list[str] = []
        self.severity = "error"

    def buffer(self, element: str, count: int) -> str:
        self.buffers.append((f"b{len(self.buffers)}", element, count))
        return self.buffers[-1][0]

    def element(self) -> str:
        return self.random.choice(TYPES)

    def index(self) -> str:
        return self.random.choice(["id", "mixed", f"{self.count - 1} - id"])

    def two_items(self) -> list[int]:
        """Their values differ in a byte too."""
        while True:
            pair = self.random.sample(range(self.count), 2)
            if (pair[0] - pair[1]) % 256:
                return pair

    def store(self, element: str, buffer: str, index: str, value: str, mark: str) -> str:
        """In one of the ways that people write a store."""
        way = self.random.randrange(4)
        if way == 0:
            name = f"put{len(self.helpers)}"
            self.helpers.append(f"void {name}(__global {element} *p, {element} v) {{ *p = v; }}{mark}")
            return f"{name}({buffer} + ({index}), {value});"
        if way == 1 and element[-1].isdigit():
            return f"vstore{element[-1]}(({element})({value}), {index}, (__global uint *){buffer});{mark}"
        return f"{buffer}[{index}] = {value};{mark}"

    def own_elements(self, mark: str) -> list[str]:
        element, (thief, victim) = self.element(), self.two_items()
        b, index = self.buffer(element, self.count), self.index()
        at = f"id == {thief} ? {victim} : id" if mark else index
        return [f"uint at = {at};", self.store(element, b, "at", "id", mark), f"{b}[at] += 3;{mark}",
                f"sum += {b}[at]{'.x' * element[-1].isdigit()};{mark}"]

    def equal_stores(self, mark: str) -> list[str]:
        element, share = self.element(), self.random.choice([2, 7, self.count])
        b, index = self.buffer(element, self.count), self.index()
        odd = f" + (({index}) == {self.random.randrange(self.count // share * share or 1)})" if mark else ""
        return [self.store(element, b, f"({index}) / {share}", f"({index}) / {share} + 9{odd}", mark)]

    def atomics(self, mark: str) -> list[str]:
        bins = self.random.choice([1, 2])
        b, lone = self.buffer("uint", 2 * bins), self.random.randrange(self.count)
        lines = [f"atomic_{self.random.choice(['add', 'max', 'or'])}({b} + id % {bins}, id + 1);{mark}",
                 f"sum += {b}[{bins} + mixed % {bins}];"]
        plain = self.random.choice([f"{b}[0] = 5", f"sum += {b}[0]", f"{b}[0]++"])
        return lines + [f"if (id == {lone}) {plain};{mark}"] * bool(mark)

    def neighbouring_bytes(self, mark: str) -> list[str]:
        pairs = [("uchar", "ushort"), ("ushort", "uint"), ("uchar", "uint"), ("uint", "ulong")]
        narrow, wide = self.random.choice(pairs)
        b = self.buffer(narrow, self.count + 8)
        spill = f"if (id == {self.random.randrange(self.count)}) *(__global {wide} *){b} = ~0;{mark}"
        return [self.store(narrow, b, self.index(), "id % 100", mark)] + [spill] * bool(mark)

    def members(self, mark: str) -> list[str]:
        b = self.buffer("uint", 2 * self.count)
        member = f"(id == {self.random.randrange(self.count)} ? &all[id].x : &all[id].y)" if mark else "&all[id].y"
        return [f"__global pair *all = (__global pair *){b};", f"sum += all[(id + 1) % {self.count}].x;{mark}",
                f"*{member} = id + 1;{mark}"]

    def exchange(self, mark: str) -> list[str]:
        element = self.element()
        b, fences = self.buffer(element, self.count), ["barrier(CLK_GLOBAL_MEM_FENCE);"] * 2
        other = f"id - me + (me + 1) % {self.items}"
        fault = self.random.choice(["missing", "local", "groups"]) if mark else ""
        if fault == "groups":
            other = f"(id + {self.items}) % {self.count}"
        elif fault:
            fences[self.random.randrange(2)] = "barrier(CLK_LOCAL_MEM_FENCE);" if fault == "local" else ""
            self.severity = "warning" if fault == "local" else "error"
        return [f"for (uint turn = 0; turn < {self.random.choice([2, 5])}; turn++) {{",
                "    " + self.store(element, b, "id", "id + turn", mark), "    " + fences[0],
                f"    sum += {b}[{other}]{'.x' * element[-1].isdigit()};{mark}", "    " + fences[1], "}"]

    def rows(self, mark: str) -> list[str]:
        element, width = self.element(), self.items * self.random.choice([1, 2]) + self.random.choice([0, 1, 3])
        b = self.buffer(element, self.group_count * width + 1)
        return [f"for (uint i = me; i {'<=' if mark else '<'} {width}; i += {self.items})",
                "    " + self.store(element, b, f"group * {width} + i", "group + 1", mark)]

    def fence(self, is_broken: bool) -> str:
        fence = self.random.choice(["WEAK_FENCE", "NO_FENCE"]) if is_broken else "FENCE"
        self.severity = "warning" if fence == "WEAK_FENCE" else self.severity
        return fence

    def last_group(self, mark: str) -> list[str]:
        """All of a group write, and all of the last one read, but only one of each comes to the counter."""
        element = self.random.choice(["uint", "ulong", "ushort"])
        parts, done, total = self.buffer(element, self.count), self.buffer("uint", 1), self.buffer("uint", 1)
        is_late = bool(mark) and self.random.random() < 0.3
        fence, write = self.fence(bool(mark) and not is_late), self.store(element, parts, self.index(), "id", mark)
        return [write * (not is_late), "barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);", "if (me == 0) {",
                f"    {fence};", f"    is_last = atomic_inc({done}) == {self.group_count - 1};", f"    {fence};", "}",
                "barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);", write * is_late,
                f"for (uint i = me; is_last && i < {self.count}; i += {self.items})",
                f"    atomic_add({total}, (uint){parts}[i]);{mark}"]

    def lock(self, mark: str) -> list[str]:
        lock, total = self.buffer("uint", 1), self.buffer(self.random.choice(["uint", "ulong"]), 1)
        is_skipped = bool(mark) and self.random.random() < 0.4
        fence = self.fence(bool(mark) and not is_skipped)
        return [f"if (id == 1) {total}[0] += 1;{mark}" * is_skipped, "for (bool done = me != 0; !done;)",
                f"    if (!atomic_xchg({lock}, 1)) {{", f"        {fence};", f"        {total}[0] += group;{mark}",
                f"        {fence};", f"        atomic_xchg({lock}, 0);", "        done = true;", "    }"]

    def text(self) -> str:
        patterns: list[Callable[[str], list[str]]] = [self.own_elements, self.equal_stores, self.atomics, self.members,
                                                      self.neighbouring_bytes, self.exchange, self.rows]
        chosen = self.random.sample([*patterns, self.last_group, self.lock], self.random.randint(2, 4))
        broken = self.random.choice(chosen) if self.random.random() < 2 / 3 else None
        body = []
        for pattern in chosen:
            lines = pattern(MARK if pattern == broken else "")
            body += [f"{{ // {pattern.__name__}", *(f"    {line}" for line in lines if line.strip()), "}"]
        out = self.buffer("uint", self.count)
        arguments = [f"//! arg buffer {element.rstrip('24')} {count * int(element[-1] if element[-1].isdigit() else 1)}"
                     for _, element, count in self.buffers]
        return "\n".join([
            "// Generated sharing of global memory.", "//! kernel k", "//! options -cl-std=CL3.0",
            f"//! global {self.local[0] * self.groups[0]} {self.local[1] * self.groups[1]}",
            f"//! local {self.local[0]} {self.local[1]}", f"//! arg buffer uint {self.count} iota", *arguments,
            f"//! expect race {self.severity}" if broken else "//! expect clean", PRELUDE,
            "typedef struct { uint x, y; } pair;", *self.helpers,
            "__kernel void k(__global const uint *order, "
            + ", ".join(f"__global {element} *{name}" for name, element, _ in self.buffers) + ") {",
            "    __local bool is_last;", "    uint me = get_local_id(1) * get_local_size(0) + get_local_id(0);",
            "    uint group = get_group_id(1) * get_num_groups(0) + get_group_id(0);",
            f"    uint id = group * {self.items} + me, mixed = (order[id] * 7 + 1) % {self.count}, sum = 0;",
            *(f"    {line}" for line in body), f"    {out}[id] = sum;", "}", ""])


def write_case(seed: int, folder: Path) -> None:
    (folder / f"races-{seed:04}.cl").write_text(Kernel(seed).text())


if __name__ == "__main__":
    write_seeds(__doc__, write_case)
