#!/usr/bin/env python3
"""Writes seeded PyOpenCL programs that launch a kernel many times, of which at most one launch is faulty.

One thing differs in that launch. It sets a flag in the kernel, which passes through a few forms of the language, and
then causes a fault, perhaps in a single group. So a verdict that is reused where it must not be shows as a miss."""

import random
from pathlib import Path

from seeds import write_seeds

GROUP, GROUPS = 16, 8
ITEMS = GROUP * GROUPS

# Ways to make the first element of `source` 1.
CHANGES = [
    "source = buffer(1024, value=1)",
    "cl.enqueue_fill_buffer(queue, source, ONE, 0, 4)",
    "cl.enqueue_copy(queue, source, buffer(1, value=1), byte_count=4)",
    "cl.enqueue_copy(queue, source.get_sub_region(0, 4), ONE)",
    "cl.enqueue_copy(queue, source, ONE, buffer_origin=(0, 0), host_origin=(0, 0), region=(4, 1))",
    "cl.enqueue_copy(cl.CommandQueue(context), source, ONE)",
    "view = cl.enqueue_map_buffer(queue, source, cl.map_flags.WRITE, 0, 1, np.int32)[0]; "
    "view[0] = 1; view.base.release()",
    "setter('p[0] = 1;')(queue, (1,), None, source)",
    "setter('atomic_inc(p);')(queue, (1,), None, source.get_sub_region(0, 4))",
    "setter('p[p[1]] = 1;')(queue, (1,), None, source)",
    "setter('vstore2((int2)(1, 0), 0, p);')(queue, (1,), None, source)",
    "gate = cl.UserEvent(context); waits = [gate]",
]

# What differs: an expression that is 1 in the odd launch and else 0, and what the host does before that launch.
SOURCES = [
    ("flag", "flag = 1"),
    ("(int)scale", "scale = 1"),
    ("pair.second", "pair[1] = 1"),
    ("lanes.y", "lanes[1] = 1"),
    ("in[0]", "cl.enqueue_copy(queue, source, ONE)"),
    ("vload2(0, in).x", "cl.enqueue_copy(queue, source, ONE)"),
    ("table[0]", "cl.enqueue_copy(queue, table, ONE)"),
    ("*(__global const int *)(__global const char *)(flag ? other : in)", "cl.enqueue_copy(queue, source, ONE)"),
    *(("in[0]", change) for change in CHANGES),
    ("atomic_or(counter, 0)", "cl.enqueue_copy(queue, counter, ONE)"),
    (f"get_num_groups(0) != {GROUPS}", f"size = ({ITEMS - GROUP},)"),
    (f"get_local_size(0) != {GROUP}", f"group = ({GROUP // 2},)"),
    ("get_global_offset(0)", "offset = (1,)"),
    ("get_work_dim() - 1", "size, group, offset = size + (1,), group + (1,), (0, 0)"),
    ("get_image_width(picture) - 4", "picture = image(5)"),
    ("read_imagei(picture, (int2)(0)).x", "cl.enqueue_copy(queue, picture, np.ones(4, np.int32), origin=(0, 0), "
                                          "region=(1, 1))"),
    ("(__global const void *)in == (__global const void *)other", "other = source"),
]

# Ways from the flag {x} to a new flag {y}.
CARRIERS = [
    "int {y} = {x};",
    "int {y} = 0; {y} += {x};",
    "int {y} = {x} ? 1 : 0;",
    "int {y} = 0; if ({x}) {y} = 1;",
    "int {y} = 1; if ({x}) ; else {y}--;",
    "int {y} = 0; (void)({x} && {y}++);",
    "int {y} = 0; while ({y} < {x}) {y}++;",
    "int {y} = -1; do {y}++; while ({y} < {x});",
    "int {y} = 0; for (;; {y}++) if ({y} == {x}) break;",
    "int {y} = 0; for (int i = 0; i < 1; i++) {{ if (!{x}) continue; {y} = 1; }}",
    "int {y} = 0; switch ({x}) {{ case 0: break; default: {y} = 1; }}",
    "int {y} = 0, {y}n = 0; for (int i = 0; i < 2; i++) {y} = {y}n, {y}n = {x};",
    "int {y} = same({x});",
    "int {y} = sign_of({x});",
    "int {y} = jump({x});",
    "int {y} = 0; put(&{y}, {x});",
    "int {y} = 0, *{y}p = &{y}; *{y}p = {x};",
    "couple {y}c = {{0, 0}}, *{y}p = &{y}c; if ({x}) {y}p->second++; int {y} = {y}c.second;",
    "int {y}a = 0, {y}b = 1, *{y}p = {x} ? &{y}b : &{y}a; int {y} = *{y}p;",
    "int {y} = 0, {y}a = 0; *({x} ? &{y} : &{y}a) = 1;",
    "int {y}a = {x}; int {y} = get(&{y}a);",
    "int {y}s[2] = {{0, 0}}; vstore2((int2)(0, {x}), 0, {y}s); int {y} = {y}s[1];",
    "int {y}s[2] = {{0, {x}}}; int {y} = vload2(0, {y}s).y;",
    "int {y}s[2] = {{0, 0}}; {y}s[{x}] = 1; int {y} = {y}s[1];",
    "int {y}s[2] = {{0, 1}}; int {y} = {y}s[{x}];",
    "int {y} = bits[{x}];",
    "int {y} = (int[]){{0, {x}}}[1];",
    "couple {y}c = {{0, {x}}}, {y}d = {y}c; int {y} = {y}d.second;",
    "int2 {y}v = 0; {y}v.y = {x}; int {y} = {y}v.yx.x;",
    "int {y} = select(0, 1, {x});",
    "int {y} = min({x}, 1);",
    "int {y} = ({{ int t = {x}; t; }});",
    "int {y} = 0; frexp({x} ? 1.0f : 0.5f, &{y});",
    "int {y} = (out + {x}) - out;",
    "kept[me] = {x}; int {y} = kept[me];",
]

# What the flag {x} causes. The line with a mark has the fault.
FAULTS = [
    ("out-of-bounds", ["out[id + {x} * 4096] = dt; // <-"]),
    ("out-of-bounds", ["if ({x}) out[4096] = dt; // <-"]),
    ("out-of-bounds", ["if (!{x}) return;", "out[4096] = dt; // <-"]),
    ("out-of-bounds", ["for (int i = 0; i < {x}; i++) out[4096] = dt; // <-"]),
    ("out-of-bounds", ["__global float *p = out + id;", "if ({x}) p += 4096;", "*p = dt; // <-"]),
    ("out-of-bounds", ["out[id] = vload2({x} * 4096, in).y; // <-"]),
    ("out-of-bounds", ["if ({x}) overrun(out);"]),
    ("out-of-bounds", ["float own[2] = {{dt, dt}};", "out[id] = own[2 * {x}]; // <-"]),
    ("out-of-bounds", ["out[id] = read_imagei(picture, (int2)(9 * {x}, 0)).x; // <-"]),
    ("misaligned", ["out[id] = *(__global const int *)((__global const char *)in + {x}); // <-"]),
    ("race", ["tile[{x} ? 0 : me] = me; // <-"]),
    ("race", ["tile[0] = {x} * me; // <-"]),
    ("race", ["out[{x} ? 0 : id] = id; // <-"]),
    ("race", ["out[0] = {x} * id; // <-"]),
    ("uninitialized", ["if (!{x}) tile[me] = me;", "barrier(CLK_LOCAL_MEM_FENCE);", "out[id] = tile[me ^ 1]; // <-"]),
    ("barrier-divergence", ["if (!{x} || me) barrier(CLK_LOCAL_MEM_FENCE); // <-"]),
    ("arithmetic", ["out[id] = id / (1 - {x}); // <-"]),
    ("arithmetic", ["out[id] = (int)({x} * 1e30f); // <-"]),
]

# Faults that the host alone causes.
HOST_FAULTS = [
    ("out-of-bounds", "out[id] = dt; // <-", f"out = buffer({ITEMS - 1})"),
    ("out-of-bounds", "out[id] = dt; // <-", f"size = ({8 * ITEMS},)"),
    ("out-of-bounds", "out[get_global_id(0)] = dt; // <-", f"offset = ({4 * ITEMS},)"),
    ("out-of-bounds", "tile[me] = me; // <-", f"tile = cl.LocalMemory({4 * GROUP - 4})"),
    ("race", "out[id] = in[id + 1]; // <-", "source = out"),
    ("race", "out[id] = in[id + 64]; // <-", "source, out = whole.get_sub_region(0, 2048), "
                                             "whole.get_sub_region(384, 2048)"),
    ("access-violation", "out[id] = dt; // <-", f"out = buffer({4 * ITEMS}, cl.mem_flags.READ_ONLY)"),
]

PROGRAM = '''"""Generated launches."""
# expect {expect}
import numpy as np
import pyopencl as cl

SOURCE = """
typedef struct {{ int first, second; }} couple;
__constant int bits[2] = {{0, 1}};
int same(int x) {{ return x; }}
int sign_of(int x) {{ if (x) return 1; return 0; }}
int jump(int x) {{ int y = 0; if (!x) goto end; y = 1; end: return y; }}
void put(int *to, int x) {{ *to = x; }}
int get(const int *from) {{ return (*from); }}
void overrun(__global float *out) {{ out[4096] = 0; }}{mark}
__kernel void k(__global const int *in, __global const int *other, __constant int *table, __global int *counter,
                __global float *out, __local int *tile, __read_only image2d_t picture, int flag, float scale,
                couple pair, int2 lanes, float dt) {{
    __local int kept[{group}];
    int me = get_local_id(0), id = get_global_id(0) - get_global_offset(0);
    {body}
}}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
ONE, waits = np.ones(1, np.int32), None
kernel = cl.Program(context, SOURCE).build("-w", cache_dir=False).k


def buffer(count, flags=0, value=0):
    return cl.Buffer(context, flags | cl.mem_flags.COPY_HOST_PTR, hostbuf=np.full(count, value, np.int32))


def setter(statement):
    return cl.Program(context, "__kernel void set(__global int *p) {{" + statement + "}}").build(cache_dir=False).set


def image(width):
    return cl.Image(context, cl.mem_flags.COPY_HOST_PTR, cl.ImageFormat(cl.channel_order.RGBA,
                    cl.channel_type.SIGNED_INT32), (width, 1), hostbuf=np.zeros(4 * width, np.int32))


source, other, table, counter, out, whole = (buffer({room} * n) for n in (1, 1, 1, 1, 1, 2))
tile, picture, flag, scale = cl.LocalMemory(4 * {group}), image(4), 0, 0
pair, lanes, size, group, offset = np.zeros(2, np.int32), np.zeros(2, np.int32), ({items},), ({group},), (0,)
for turn in range({turns}):
    if turn == {turns} - 1:
        {change}
    done = kernel(queue, size, group, source, other, table, counter, out, tile, picture, np.int32(flag),
                  np.float32(scale), pair, lanes, np.float32(turn), global_offset=offset, wait_for=waits)
    if waits:
        cl.enqueue_copy(cl.CommandQueue(context), source, ONE)
        gate.set_status(0)
    done.wait()
print("done")
'''


def program(seed: int) -> str:
    chance = random.Random(seed)
    if chance.random() < 0.1:
        expect, line, change = chance.choice(HOST_FAULTS)
        body = [line]
    else:
        source, change = chance.choice(SOURCES)
        body, steps = [f"int f0 = {source};"], chance.randrange(4)
        body += [chance.choice(CARRIERS).format(x=f"f{i}", y=f"f{i + 1}") for i in range(steps)]
        place = chance.choice(["1", f"get_group_id(0) == {chance.randrange(1, GROUPS - 1)}"])
        expect, lines = chance.choice(FAULTS)
        body += [f"int last = f{steps} & ({place});", *(line.format(x="last") for line in lines)]
    if chance.random() < 0.1:
        expect, change = "clean", "pass"
    return PROGRAM.format(expect=expect, mark=" // <-" * ("overrun" in body[-1]), group=GROUP, items=ITEMS,
                          room=4 * ITEMS, body="\n    ".join(body), turns=chance.randrange(4, 40), change=change)


def write_case(seed: int, folder: Path) -> None:
    (folder / f"relaunch-{seed:04}.py").write_text(program(seed))


if __name__ == "__main__":
    write_seeds(__doc__, write_case)
