#!/usr/bin/env python3
"""Writes clean cases in the way that people write kernels, for compare.py.

Every kernel is free of races and of undefined behaviour by construction. All local arrays are written at the start, and
after that only between two barriers, by work-items that each store their own elements. Arithmetic is unsigned, and an
expression has side effects only where C orders them.
"""

import random
from contextlib import contextmanager
from pathlib import Path

from seeds import write_seeds

SLOTS, TABLE, PRIVATE = 8, 64, 5
BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"

PRELUDE = """\
typedef struct { uchar tag; uint weight; uint2 at; } item;
typedef struct { __global const uint *from; uint count; } view;
enum mode { FIRST, SECOND, THIRD };
__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
__constant uint primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
#define ME (get_local_id(1) * get_local_size(0) + get_local_id(0))
uint total(__local const uint *from, uint count) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint sum = 0;
    for (uint i = 0; i < count; i++) sum += from[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum;
}
uint put(__local uint *to, uint value) { return to[ME] = value; }
uint later(uint value) { barrier(CLK_LOCAL_MEM_FENCE); return value; }
item make(uint a, uint b) { item made = {a, a ^ b, (uint2)(b, a)}; return made; }"""

# A parameter, how a helper uses it, and what the kernel passes.
PARAMETERS = [("__global const uint *from", "from[i % ALL]", ["in"]),
              ("__global const uint *near", "near[-(int)(i & 3)]", ["in + 3", "&in[ALL - 1]"]),
              ("__local const uint *shared", "shared[i % GROUP]", None),
              ("__constant uint *fixed", "fixed[i & 7]", ["table", "primes", "table + 8"]),
              ("const uint *own", f"own[i % {PRIVATE}]", ["row"]),
              ("item thing", "thing.tag + thing.at.y", ["it", "make(a, b)"]),
              ("const item *pointed", "pointed->weight", ["&it"]),
              ("view seen", "seen.from[i % seen.count]", ["all"]),
              ("uint4 lanes", "lanes.y - lanes.w", ["v", "v.wzyx"]),
              ("sampler_t how", "1u", ["nearest"]),
              ("uchar small", "small", ["a", "(uchar)me"]),
              ("enum mode mode", "(mode == SECOND ? 7u : 9u)", ["SECOND", "(enum mode)(me % 3)"])]


class Kernel:
    def __init__(self, seed: int) -> None:
        self.rng, self.lines, self.depth = random.Random(seed), [], 1
        self.width = self.rng.choice([8, 16, 16, 32, 48, 64])
        self.height = self.rng.choice([1, 1, 1, 2])
        self.group, self.groups = self.width * self.height, self.rng.randint(1, 3)
        self.arrays = self.rng.sample(["north", "east", "south", "west", "scratch"], self.rng.randint(0, 4))
        self.readable = list(self.arrays)
        self.values, self.names, self.helpers = ["a", "b", "c"], 0, []
        self.meetings = self.rng.randint(1, 4) if self.arrays else self.rng.randint(0, 1)
        self.calls = [self.helper(number) for number in range(self.rng.randint(0, 3))]

    def helper(self, number: int) -> tuple[str, list]:
        chosen = self.rng.sample(PARAMETERS, self.rng.randint(1, 4))
        uses = [use for _, use, _ in chosen]
        body = self.rng.choice([
            "return {all};", "if (i & 1) return {one}; return {all};",
            "uint sum = 0; for (uint k = i % 3; k--; i++) sum = sum * 3 + {all}; return sum;",
            "switch (i % 3) {{ case 0: return {one}; case 1: i += ME; default: return {all}; }}"])
        self.helpers.append(f"{self.rng.choice(['', 'static ', 'static inline '])}uint help{number}"
                            f"({', '.join(p for p, _, _ in chosen)}, uint i) {{\n    "
                            f"{body.format(all=' + '.join(uses), one=self.rng.choice(uses))}\n}}")
        return f"help{number}", [passed for _, _, passed in chosen]

    def add(self, *lines: str) -> None:
        self.lines += [line if line.startswith("#") else "    " * self.depth + line for line in lines]

    @contextmanager
    def block(self, head: str, tail: str = "}"):
        self.add(f"{head} {{".strip())
        known, self.depth = len(self.values), self.depth + 1
        yield
        self.values, self.depth = self.values[:known], self.depth - 1
        self.add(tail)

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def identity(self) -> str:
        return self.rng.choice(["me", "me", "id", "(me / 2)", "(int)get_local_id(0)"])

    def value(self, depth: int = 2) -> str:
        pick, inner = self.rng.choice, lambda: self.value(depth - 1)
        if depth <= 0:
            return pick([*self.values, "(uint)me", "(uint)id", f"{self.rng.randint(1, 99)}u", "v.x", "it.weight"])
        forms = [lambda: f"({inner()} {pick('+-*^|&')} {inner()})", lambda: f"({inner()} >> {pick([1, 3, 7])})",
                 lambda: f"({self.condition()} ? {inner()} : {inner()})", lambda: f"min({inner()}, {inner()})",
                 lambda: f"in[{inner()} % ALL]", lambda: "in[id]", lambda: f"table[{inner()} % {TABLE}]",
                 lambda: f"row[{inner()} % {PRIVATE}]", lambda: f"vload2({inner()} % 4, in + 1).{pick('xy')}",
                 lambda: f"((__global const uchar4 *)in)[id].s{pick('0123')} * 1u", inner]
        if self.readable:
            forms += 3 * [lambda: f"{pick(self.readable)}[{pick(['me', 'GROUP - 1 - me', inner() + ' % GROUP'])}]"]
        for name, parameters in self.calls:
            if self.readable or None not in parameters:
                forms.append(lambda n=name, ps=parameters:
                             f"{n}({', '.join(pick(p or self.readable) for p in ps)}, {inner()})")
        return pick(forms)()

    def condition(self) -> str:
        pick = self.rng.choice
        return pick([f"{self.identity()} % {pick([2, 3, 4])} == {pick([0, 1])}", f"me < {pick([1, 5, 8, 32])}",
                     f"{pick(self.values)} & {pick([1, 4])}", f"me > 0 && in[id - 1] < {pick(self.values)}",
                     "id + 1 >= ALL || in[id + 1] % 3 == 0", f"!({self.identity()} & 3)"])

    def common(self) -> str:
        """A condition that a whole group agrees on."""
        return self.rng.choice(["n > 1", "n > 9", "get_group_id(0) % 2 == 0", "in[0] < 5", "table[n] & 1",
                                *(f"{array}[1] & 1" for array in self.readable[:1])])

    def assignment(self) -> None:
        pick = self.rng.choice
        place = pick([*self.values[:3], "it.weight", "it.at.y", f"v.{pick('xyzw')}", f"row[me % {PRIVATE}]",
                      f"out[id * {SLOTS} + {self.rng.randrange(4)}]", "*mine"])
        self.add(pick([*3 * [f"{place} {pick(['=', '+=', '^=', '*=', '-='])} {self.value()};"], f"{place}++;",
                       f"v = v.yzwx + (uint4)({self.value(1)}, {self.value(1)}, it.at);", "v.hi += vload2(me % 4, in);",
                       f"it = make({self.value(1)}, {self.value(1)});", f"atomic_add(sums + me % 4, {self.value(1)});",
                       f"mine = out + id * {SLOTS} + {self.value(0)} % 4;", f"x += {self.value(1)} % 16;"]))

    def contraction(self) -> None:
        with self.block(""):
            self.add(f"#pragma OPENCL FP_CONTRACT {self.rng.choice(['OFF', 'ON'])}",
                     f"x = x * 0.37f + ({self.value(1)} % 1024) * 0.11f;")
            if self.together and self.meetings > 0:
                self.meetings -= 1
                self.add(BARRIER)

    def chain(self, body=None, count: int = 0, subject: str = "") -> None:
        """One arm for each remainder."""
        count, subject = count or self.rng.choice([2, 3, 4, 4, 8]), subject or self.identity()
        body, style = body or (lambda _: self.statements(1)), self.rng.choice(["if", "if", "else if", "switch"])
        with self.apart():
            if style != "switch":
                for arm in range(count):
                    with self.block(f"{style if arm else 'if'} ({subject} % {count} == {arm})"):
                        body(arm)
                return
            with self.block(f"switch ({subject} % {count})"):
                for arm in range(count):
                    with self.block("default:" if arm == count - 1 and self.rng.random() < 0.3 else f"case {arm}:"):
                        body(arm)
                        self.add("break;")

    def branch(self) -> None:
        with self.apart():
            with self.block(f"if ({self.condition()})"):
                self.statements(2)
            if self.rng.random() < 0.5:
                with self.block("else"):
                    self.statements(1)

    def loop(self) -> None:
        i = self.name("i")
        with self.apart(), self.block(f"for (uint {i} = {self.rng.choice(['0', 'me % 3'])}; {i} < "
                                      f"{self.rng.choice(['4', 'n', '(uint)me % 5'])}; {i}++)"):
            self.values.append(i)
            if self.rng.random() < 0.4:
                self.add(f"if ({self.condition()}) {self.rng.choice(['break', 'continue'])};")
            self.statements(2)

    def declarators(self) -> None:
        first, second, pointer = self.name("t"), self.name("t"), self.name("p")
        self.add(f"uint {first} = {self.rng.choice(['a++', self.value(1)])}, *{pointer} = row + me % 3, "
                 f"{second} = {first} + {pointer}[1] + {self.value(1)};")
        self.values += [first, second]

    @contextmanager
    def apart(self):
        """Where only part of the group may be."""
        before, self.together = self.together, False
        yield
        self.together = before

    @contextmanager
    def writing(self, *arrays: str):
        self.add(BARRIER)
        self.readable = [array for array in self.arrays if array not in arrays]
        yield
        self.readable = list(self.arrays)
        self.add(self.rng.choice([BARRIER, "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"]))

    def exchange(self) -> None:
        array = self.rng.choice(self.arrays)
        with self.writing(array):
            self.add(self.rng.choice([
                f"{array}[me] = {self.value()};", f"{array}[GROUP - 1 - me] += {self.value()};",
                f"if ({self.condition()}) {array}[me] = {self.value()};",
                f"atomic_max(&{array}[me % 3], {self.value()});",
                f"for (int k = me; k < GROUP; k += GROUP) {array}[k] = in[k] + a;",
                f"{array}[0] = n + get_group_id(0);",
                f"if (me < GROUP / 4) vstore4(v, me, {array});"]))

    def roles(self) -> None:
        """Each of some neighbours has its own job."""
        count = self.rng.choice([2, 4, 4])
        targets = [self.arrays[arm % len(self.arrays)] for arm in range(count)]
        with self.writing(*targets):
            self.chain(lambda arm: self.add(f"{targets[arm]}[me] = {self.value(1)};"), count, "me")

    def reduction(self) -> None:
        array, step = self.rng.choice(self.arrays), self.name("s")
        self.add(BARRIER)
        with self.block(f"for (int {step} = {1 << self.group.bit_length() - 2}; {step} > 0; {step} >>= 1)"):
            self.add(f"if (me < {step}) {array}[me] += {array}[me + {step}];", BARRIER)

    def barrier_call(self) -> None:
        first, second = self.name("t"), self.name("t")
        forms = [f"uint {first} = a++, {second} = later(a);", f"uint {first} = b += 3, {second} = {first} ^ later(b);",
                 f"uint {first} = n > 1 ? later(c) : 0, {second} = {self.value(1)};"]
        for array in self.arrays:
            forms += [f"{BARRIER} uint {first} = put({array}, {self.value(0)}), {second} = total({array}, GROUP);",
                      f"uint {first} = {array}[0], {second} = 3 * a + total({array}, 4);"]
        self.add(self.rng.choice(forms), f"c += {first} + 10 * {second};")
        self.values += [first, second]

    def barrier_loop(self) -> None:
        turn = self.name("turn")
        head, tail = self.rng.choice([(f"for (uint {turn} = 0; {turn} < n; {turn}++)", "}"),
                                      (f"uint {turn} = 0; while ({turn}++ < 3)", "}"),
                                      (f"uint {turn} = n; do", f"}} while (--{turn});")])
        with self.block(head, tail):
            self.values.append(turn)
            (self.exchange if self.arrays else self.barrier_call)()
            self.statements(1)
            if self.rng.random() < 0.25:
                self.add(f"if ({turn} == 2) {self.rng.choice(['break', 'continue'])};")
                self.assignment()

    def barrier_branch(self) -> None:
        with self.block(f"if ({self.common()})"):
            (self.exchange if self.arrays else self.barrier_call)()
            self.statements(1)

    def group_returns(self) -> None:
        self.add("if (get_group_id(0) == 2) { *mine = a; return; }")

    def statements(self, most: int) -> None:
        for _ in range(self.rng.randint(1, most)):
            kinds = [self.assignment] * (2 + 2 * self.depth) + [self.declarators, self.contraction]
            kinds += [self.chain, self.branch, self.loop] * (self.depth < 3)
            meetings = [self.barrier_call, self.barrier_loop, self.barrier_branch, self.group_returns]
            meetings += [self.exchange, self.roles, self.roles, self.reduction] * bool(self.arrays)
            if self.together and self.meetings > 0 and self.rng.random() < 0.5:
                self.meetings -= 1
                kinds = meetings
            self.rng.choice(kinds)()

    def body(self) -> None:
        self.together = True
        self.add(*(f"__local uint {array}[GROUP];" for array in self.arrays if array != "scratch"),
                 f"int me = {'ME' if self.height > 1 else 'get_local_id(0)'}, id = get_group_id(0) * GROUP + me;")
        if self.rng.random() < 0.3:
            self.add("if (id >= ALL + n) return;")
        self.add(f"uint a = in[id], b = me, c = 1, row[{PRIVATE}] = {{1, a, b}};", "uint4 v = (uint4)(a, b, 3, 4);",
                 "item it = make(a, 5);", "view all = {in, ALL};" if any("all" in (p or []) for _, ps in self.calls
                                                                         for p in ps) else "",
                 f"__global uint *mine = out + id * {SLOTS};", "float x = me;",
                 *(f"{array}[me] = a * {3 + i};" for i, array in enumerate(self.arrays)),
                 BARRIER if self.arrays else "")
        for _ in range(self.rng.randint(2, 4)):
            self.statements(2)
        if self.rng.random() < 0.3:
            self.add(f"if ({self.condition()}) return;")
        shared = "".join(f" + 7 * {array}[GROUP - 1 - me]" for array in self.arrays)
        self.add(f"vstore4((uint4)(a + 3 * b + 5 * c{shared}, v.x ^ v.y ^ v.z ^ v.w, it.weight + it.at.y + it.tag + "
                 f"row[me % {PRIVATE}], as_uint(x)), 2 * id + 1, out);")

    def text(self, name: str) -> str:
        self.body()
        everyone = self.group * self.groups
        return "\n".join(line for line in [
            "// A generated kernel of an ordinary kind.", f"//! kernel {name}",
            f"//! global {self.width * self.groups} {self.height}", f"//! local {self.width} {self.height}",
            f"//! arg buffer uint {everyone * SLOTS}", f"//! arg buffer uint {everyone + 8} iota",
            f"//! arg buffer uint {TABLE} iota", f"//! arg buffer uint {self.rng.choice([4, 4, 4, 1 << 17])}",
            f"//! arg local uint {self.group}", f"//! arg value uint {self.rng.randint(2, 4)}", "//! expect clean",
            f"#define GROUP {self.group}", f"#define ALL {everyone}", PRELUDE, *self.helpers,
            f"__kernel void {name}(__global uint *out, __global const uint *restrict in, __constant uint *table,",
            "        __global uint *sums, __local uint *scratch, uint n) {", *self.lines, "}"] if line.strip()) + "\n"


def write_case(seed: int, folder: Path) -> None:
    (folder / f"ordinary-{seed:04}.cl").write_text(Kernel(seed).text(f"k{seed}"))


if __name__ == "__main__":
    write_seeds(__doc__, write_case)
