#!/usr/bin/env python3
"""Writes cases that leave one part of one element unwritten, read it, pass it on, and then use it or another part.

They are for `score.py --exact`."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from seeds import write_seeds


@dataclass
class Element:
    name: str
    size: int
    parts: list[str]
    scalar: str  # that any part can be compared as
    members: str = ""  # an initialiser, if it is a struct
    struct_align: int = 1


ELEMENTS = [Element("int", 4, [""], "int"), Element("uchar", 1, [""], "int"), Element("float", 4, [""], "float"),
            Element("ulong", 8, [""], "int"), Element("int4", 16, [".x", ".y", ".z", ".w"], "int"),
            Element("float3", 16, [".x", ".y", ".z"], "float"), Element("short2", 4, [".x", ".y"], "int"),
            Element("record", 24, [".tag", ".value", ".pair[0]", ".pair[1]", ".wide"], "int", "{1, 2, {3, 4}, 5}", 8),
            Element("triple", 12, [".a", ".b", ".c"], "int", "{1, 2, 3}", 4)]
STRUCTS = ["typedef struct { char tag; int value; short pair[2]; long wide; } record;",
           "typedef struct { int a, b, c; } triple;"]
SLOTS = 4


class Kernel:
    """`holders` are the work-items of each group in whose latest value, `x`, the part `part` is unwritten."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.items, self.groups = self.random.choice([4, 6, 16, 40]), self.random.choice([1, 2, 3])
        self.element = self.random.choice(ELEMENTS)
        self.type, self.space = self.element.name, ["private", "local", "global"][seed % 3]
        self.part = self.random.choice(self.element.parts)
        self.has_hole = self.random.random() < 0.9
        self.holders: set[int] = set()
        self.helpers: list[str] = []
        self.locals: list[str] = []
        self.limits: list[str] = []
        self.serial = 0
        self.x = "x"

    def name(self, stem: str) -> str:
        self.serial += 1
        return f"{stem}{self.serial}"

    def local_array(self) -> str:
        """An element, with {} for its index. Some lie in packed structs, at any distance."""
        name = self.name("tile")
        if self.random.random() < 0.6:
            self.locals.append(f"__local {self.type} {name}[{self.items}];")
            return name + "[{}]"
        gap = self.random.choice([1, 2, 4, 4, 8])
        if gap % self.element.struct_align:
            self.limits = ["//! not on NVIDIA"]  # which may copy the inner struct as if it were aligned
        members = [f"{self.type} inner;", f"char gap[{gap}];"]
        self.random.shuffle(members)
        self.locals.append(f"__local struct __attribute__((packed)) {{ {' '.join(members)} }} {name}[{self.items}];")
        return name + "[{}].inner"

    def source(self) -> list[str]:
        count = SLOTS if self.space == "private" else self.items
        hole, turn = self.random.randrange(count), self.random.randrange(count)
        array = self.local_array() if self.space == "local" else "slots[{}]"
        at = "i" if self.space == "private" else "me"
        guard = f"if ({at} != {hole}) " * self.has_hole
        stores = [guard * (part == self.part) + f"{array.format(at)}{part} = in[id] % 50;"
                  for part in self.element.parts]
        if self.has_hole:
            self.holders = {me for me in range(self.items) if (me + turn) % count == hole}
        start = {"private": [f"{self.type} slots[{SLOTS}];", f"for (int i = 0; i < {SLOTS}; i++) {{", *stores, "}"],
                 "local": [*stores, "barrier(CLK_LOCAL_MEM_FENCE);"],
                 "global": [f"__global {self.type} *slots = fresh + id - me;", *stores,
                            "barrier(CLK_GLOBAL_MEM_FENCE);"]}[self.space]
        return [*start, f"{self.type} x = {array.format(f'(me + {turn}) % {count}')};" + " // <-" * self.has_hole]

    def by_value(self, y: str) -> list[str]:
        helper = self.name("pass")
        self.helpers.append(f"{self.type} {helper}(int n, {self.type} a, {self.type} b) "
                            "{ if (n < 0) return b; return a; }")
        return [f"{self.type} {y} = {helper}(me, {self.x}, good);"]

    def by_pointer(self, y: str) -> list[str]:
        helper = self.name("copy")
        self.helpers.append(f"void {helper}({self.type} *to, const {self.type} *from) {{ *to = *from; }}")
        return [f"{self.type} {y};", f"{helper}(&{y}, &{self.x});"]

    def in_array(self, y: str) -> list[str]:
        return [f"{self.type} {y}s[2] = {{good, good}};", f"{y}s[me % 2] = {self.x};",
                f"{self.type} {y} = {y}s[me & 1];"]

    def in_struct(self, y: str) -> list[str]:
        return [f"struct {{ char before; {self.type} inner; }} {y}a = {{1, {self.x}}}, {y}b;", f"{y}b = {y}a;",
                f"{self.type} {y} = {y}b.inner;"]

    def by_neighbour(self, y: str) -> list[str]:
        tile, turn = self.local_array(), self.random.randrange(self.items)
        self.holders = {(me - turn) % self.items for me in self.holders}
        return [f"{tile.format('me')} = {self.x};", "barrier(CLK_LOCAL_MEM_FENCE);",
                f"{self.type} {y} = {tile.format(f'(me + {turn}) % {self.items}')};"]

    def chosen(self, y: str) -> list[str]:
        period = self.random.choice([3, 5, 7])
        self.holders = {me for me in self.holders if me % period}
        return self.random.choice([[f"{self.type} {y} = me % {period} ? {self.x} : good;"],
                                   [f"{self.type} {y} = {self.x};", f"if (me % {period} == 0) {y} = good;"]])

    def part_replaced(self, y: str) -> list[str]:
        part, who = self.random.choice(self.element.parts), self.random.randrange(self.items)
        if part == self.part:
            self.holders.discard(who)
        return [f"{self.type} {y} = {self.x};", f"if (me == {who}) {y}{part} = 3;"]

    def computed(self, y: str) -> list[str]:
        return self.random.choice([[f"{self.type} {y} = {self.x} + good;"], [f"{self.type} {y} = max({self.x}, good);"],
                                   [f"{self.type} {y} = good;", f"for (int i = 0; i < 3; i++) {y} -= {self.x};"]])

    def reversed(self, y: str) -> list[str]:
        parts = self.element.parts
        self.part = parts[::-1][parts.index(self.part)]
        lanes = "".join(parts[::-1]).replace(".", "")
        return self.random.choice([[f"{self.type} {y} = {self.x}.{lanes};"],
                                   [f"{self.type} {y};", f"{y}.{lanes} = {self.x};"],
                                   [f"{self.type} {y} = ({self.type})({', '.join(self.x + p for p in parts[::-1])});"]])

    def sink(self) -> tuple[list[str], bool]:
        who, part = self.random.randrange(self.items), self.part
        if self.holders and self.random.random() < 0.75:
            who = self.random.choice(sorted(self.holders))
        if self.random.random() < 0.25:
            part = self.random.choice(self.element.parts)
        value = f"{self.x}{part}"
        bits = f"as_int({value})" if self.element.scalar == "float" else f"(int){value}"
        use = self.random.choice([f"if ({value} > 7) out[id] = 1;", f"out[id] = in[{bits} & 3];",
                                  f"atomic_add(out + id, {bits});", f"out[id] = {bits} + 1;",
                                  f"switch ({bits}) {{ case 1: out[id] = 2; }}"])
        return [f"if (me == {who}) {{", f"    {use}", "}"], who in self.holders and part == self.part

    def text(self) -> str:
        ways: list[Callable[[str], list[str]]] = [self.by_value, self.by_pointer, self.in_array, self.in_struct,
                                                  self.by_neighbour, self.chosen, self.part_replaced]
        if not self.element.members:
            ways += [self.computed] + [self.reversed] * (len(self.element.parts) > 1)
        body = self.source()
        for way in self.random.choices(ways, k=self.random.randint(0, 4)):
            y = self.name("x")
            body += way(y)
            self.x = y
        use, matters = self.sink()
        count = self.items * self.groups
        expect = "uninitialized error" if matters else "uninitialized note\n//! same" if self.has_hole else "clean"
        good = self.element.members or f"({self.type})(2)"
        return "\n".join([
            f"// Generated use of {self.space} memory.", "//! kernel k", f"//! global {count}",
            f"//! local {self.items}",
            f"//! arg buffer int {count} iota", f"//! arg buffer char {count * self.element.size} unwritten",
            f"//! arg buffer int {count}", f"//! expect {expect}", *self.limits, *STRUCTS, *self.helpers,
            f"__kernel void k(__global const int *in, __global {self.type} *fresh, __global int *out) {{",
            *(f"    {line}" for line in [*self.locals, "int me = get_local_id(0), id = get_global_id(0);",
                                         f"{self.type} good = {good};", *body, *use]), "}", ""])


def write_case(seed: int, folder: Path) -> None:
    (folder / f"unwritten-{seed:04}.cl").write_text(Kernel(seed).text())


if __name__ == "__main__":
    write_seeds(__doc__, write_case)
