"""Which launches run without a twin. tests/cases/generate_relaunches.py shows that no fault is lost that way."""

import unittest

from harness import PYTHON, RUN_CASE, SANITIZED, RunTest

LAUNCHES = 6
CASE = """//! kernel k
//! global 64
//! local 16
//! repeat {launches}
//! arg buffer int 64 iota
//! arg buffer int 64
//! arg value int 3
__kernel void k(__global const int *in, __global int *out, int n) {{
    __local int tile[16];
    int me = get_local_id(0), id = get_global_id(0);
    {body}
}}
"""
MIRROR = "tile[me] = in[id]; barrier(CLK_LOCAL_MEM_FENCE); out[id] = tile[15 - me];"
UNPROVED = "out[popcount(id) / 40 + id] = in[id];"
SERIES = """
import numpy as np, pyopencl as cl
context = cl.create_some_context(False)
queue, gate = cl.CommandQueue(context), cl.UserEvent(context)
source = "__kernel void k(__global int *out, int n) {{ int id = get_global_id(0); {body} }}"
kernel = cl.Program(context, source).build().k
out = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros(64, np.int32))
for items, n in {launches}:
    kernel(queue, (items,), (16,), out, np.int32(n), wait_for=[gate])
gate.set_status(0)
queue.finish()
"""
PADDED = """
import numpy as np, pyopencl as cl
context = cl.create_some_context(False)
queue, gate = cl.CommandQueue(context), cl.UserEvent(context)
program = cl.Program(context, '''
__kernel void move(__global int *to, __global int *from) { to[get_global_id(0)] = from[get_global_id(0)]; }
__kernel void use(__global int *to, __global int *from) { to[get_global_id(0)] = from[get_global_id(0)] + 1; }
''').build()
kernels = {kernel.function_name: kernel for kernel in program.all_kernels()}
a, b, c, empty = (cl.Buffer(context, 0, 1024) for _ in range(4))
cl.enqueue_copy(queue, a, np.zeros(16, np.int32))
def move(to, source, **more): return kernels["move"](queue, (16,), (16,), to, source, **more)
def use(to, source): return kernels["use"](queue, (16,), (16,), to, source)
for _ in range(4): move(b, a).wait(), use(c, b).wait()
%s
gate.set_status(0)
queue.finish()
"""
GATHERS = """
import numpy as np, pyopencl as cl
context = cl.create_some_context(False)
queue = cl.CommandQueue(context)
program = cl.Program(context, '''
__kernel void gather(__global int *out, __global int *index) { out[get_global_id(0)] = index[index[get_global_id(0)]]; }
__kernel void put(__global int *to) { *to = 99; }
''').build()
kernels = {kernel.function_name: kernel for kernel in program.all_kernels()}
near, far = np.zeros(16, np.int32), np.full(16, 99, np.int32)
index, out = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=near) for _ in range(2))
def put(to): kernels["put"](queue, (1,), (1,), to)
def gather(): kernels["gather"](queue, (16,), (16,), out, index).wait()
%s
for _ in range(3): gather()
%s
gather()
print("done")
"""


class Reuse(RunTest):
    options = ()

    def settled(self, body: str, *options: str, findings: int = 0) -> tuple[int, int]:
        """The launches that were proved, and those that were reused."""
        path = self.folder / "case.cl"
        path.write_text(CASE.format(launches=LAUNCHES, body=body))
        outcome = self.checked(*options, RUN_CASE, path)
        self.assertEqual([finding["count"] for finding in outcome.findings], [LAUNCHES] * findings, outcome.stderr)
        self.assertEqual(outcome.launches, (LAUNCHES, 0))
        self.assertIn(f"{LAUNCHES} launches of 1 kernel checked", outcome.stderr)
        if not findings:
            self.assertEqual(outcome.stdout, self.call(RUN_CASE, path).stdout)
        return outcome.report["settled"]["proved"], outcome.report["settled"]["reused"]

    def series(self, body: str, launches: list[tuple[int, int]], **env: str) -> tuple[int, list[tuple[int, int]]]:
        """How many were proved; and each finding's first launch and count."""
        if SANITIZED:
            self.skipTest("the interpreter is not built for that")
        outcome = self.checked(PYTHON, "-c", SERIES.format(body=body, launches=launches), PYOPENCL_NO_CACHE=1, **env)
        self.assertEqual(outcome.launches, (len(launches), 0), outcome.stderr)
        return outcome.report["settled"]["proved"], [(f["launch"]["number"], f["count"]) for f in outcome.findings]

    def test_a_clean_verdict_holds_for_the_same_launch(self) -> None:
        body = UNPROVED + " int x = in[id], turns = 0; while (true) if (++turns > x) break;"
        body += " out[id] = x > n ? turns : 0;"
        self.assertEqual(self.settled(body, "--skip-checks", "global-race"), (0, LAUNCHES - 1))
        self.assertEqual(self.settled(body, "--skip-checks", "global-race", "--no-reuse"), (0, 0))

    def test_a_proof_holds_whatever_the_data(self) -> None:
        for body in (MIRROR, "if (in[id] > n) out[id] = 1;", "out[id] = in[id] / n;",
                     "int x; if (in[id]) x = 1; else x = 2; out[id] = x;"):
            with self.subTest(body):
                self.assertEqual(self.settled(body, "--no-reuse"), (LAUNCHES, 0))
        self.assertEqual(self.settled(MIRROR, "--no-shortcuts"), (0, 0))

    def test_a_proof_waits_until_the_driver_has_confirmed_the_source(self) -> None:
        self.assertEqual(self.settled("\n#ifndef UNHEARD_OF\nout[id] = 1;\n#endif\n", "--no-reuse"), (LAUNCHES - 1, 0))

    def test_a_proof_for_many_launches_stops_at_its_edges(self) -> None:
        shrinking = [(64, 64), (48, 40), (16, 2)]
        for body, odd in (("if (id < n) out[id] = n;", (80, 65)), ("if (id <= 64) out[id] = n;", (80, 1)),
                          ("if (id < n) out[n - 1 - id] = 1; if (!id && n < 1) out[n - 1] = 1;", (16, 0)),
                          ("if (id < n) out[id] = 1; if (!id && n < 0) out[n] = 1;", (16, -1))):
            with self.subTest(body):
                self.assertEqual(self.series(body, [*shrinking, odd, *shrinking]), (6, [(4, 1)]))

    def test_a_twin_without_shadow_still_checks_the_rest(self) -> None:
        body = ("__local int t[16]; t[get_local_id(0)] = out[0]; barrier(CLK_LOCAL_MEM_FENCE); "
                "if (!id) out[t[0] + n] = 0;")
        self.assertEqual(self.series(body, [(16, 1)] * 20 + [(64, 64)]), (0, [(21, 1)]))

    def test_a_bell_tells_which_launches_of_a_row_are_faulty(self) -> None:
        for odd in ({1}, {33, 34}, {2, 32, 66, 80}):
            launches = [(16, 64 if number in odd else 1) for number in range(1, 81)]
            with self.subTest(odd):
                self.assertEqual(self.series("if (!id) out[out[0] + n] = 0;", launches,
                                             CLPAD_DRIVER_FACTS="writes_to_host=1"), (0, [(min(odd), len(odd))]))

    def test_what_depends_on_the_launch_itself_is_checked_each_time(self) -> None:
        for body in ("out[id] = in[out[id] % 64];", "tile[0] = in[0];", "out[0] = in[0];",
                     MIRROR + " out[id] = in[tile[me]];", "out[id] = in[atomic_inc(&out[id]) % 64];"):
            with self.subTest(body):
                self.assertEqual(self.settled(body), (0, 0))

    def test_a_verdict_holds_while_its_inputs_stay(self) -> None:
        for body in ("out[id] = in[in[id]];", "out[id] = n / (in[id] + 1);",
                     "int at, *p = &at; *p = vload2(me, in).y; out[id] = in[at];"):
            with self.subTest(body):
                self.assertEqual(self.settled(body), (0, LAUNCHES - 1))

    def gathers(self, start: str, change: str, *options: str) -> tuple[int, list[int]]:
        """Three clean launches, the change, and a fourth: how many were reused, and which ran out of bounds."""
        if SANITIZED:
            self.skipTest("the interpreter is not built for that")
        outcome = self.checked(*options, PYTHON, "-c", GATHERS % (start, change), PYOPENCL_NO_CACHE=1)
        self.assertEqual(outcome.stdout, "done\n", outcome.stderr)
        return outcome.report["settled"]["reused"], [
            f["launch"]["number"] for f in outcome.findings if f["kind"] == "out-of-bounds" and f["kernel"] == "gather"]

    def test_it_ends_when_an_input_may_have_changed(self) -> None:
        self.assertEqual(self.gathers("", "cl.enqueue_copy(queue, out, far); put(out)"), (3, []))
        for change in "cl.enqueue_copy(queue, index, far)", "put(index)", "put(index.get_sub_region(0, 4))":
            with self.subTest(change):
                self.assertEqual(self.gathers("", change), (2, [4]))

    def test_a_launch_that_may_stray_ends_every_such_verdict(self) -> None:
        for options in ("--skip-kernel", "put"), ("--no-drop", "put"):
            with self.subTest(options):
                self.assertEqual(self.gathers("", "put(out)", *options), (2, []))

    def test_there_is_none_where_a_change_could_come_unseen(self) -> None:
        for start, options in (
                ("index = cl.Buffer(context, cl.mem_flags.USE_HOST_PTR, hostbuf=near)", ()),
                ("view = cl.enqueue_map_buffer(queue, index, cl.map_flags.READ, 0, 1, np.int32)", ()),
                ("import atexit; atexit.register(cl.UserEvent(context).set_status, 0)", ()),
                ("out = index", ("--checks", "memory")),
                ("second = cl.CommandQueue(context)", ("--checks", "memory"))):
            with self.subTest(start):
                self.assertEqual(self.gathers(start, "", *options), (0, []))

    def padded(self, steps: str) -> tuple[int, list[tuple[str, int]]]:
        """After eight launches on buffers that are written in part: how many were reused, and where the errors are."""
        if SANITIZED:
            self.skipTest("the interpreter is not built for that")
        outcome = self.checked(PYTHON, "-c", PADDED % steps, PYOPENCL_NO_CACHE=1)
        self.assertEqual(outcome.launches[1], 0, outcome.stderr)
        return outcome.report["settled"]["reused"], [(f["kernel"], f["launch"]["number"]) for f in outcome.findings]

    def test_a_verdict_holds_for_buffers_that_are_written_in_part(self) -> None:
        self.assertEqual(self.padded(""), (6, []))

    def test_it_ends_when_bytes_may_have_become_unwritten(self) -> None:
        for steps in ("cl.enqueue_copy(queue, b, empty); use(c, b)", "move(b, empty).wait(); use(c, b)",
                      "move(b, empty, wait_for=[gate]); use(c, b)", "use(c, empty)"):
            with self.subTest(steps):
                self.assertEqual(self.padded(steps), (6, [("use", 5)]))

    def test_a_launch_that_must_write_bytes_again_is_not_reused(self) -> None:
        self.assertEqual(self.padded("move(b, empty).wait(); move(b, a); use(c, b)"), (6, []))

    def test_launches_that_never_pause_are_reused_in_the_end(self) -> None:
        reused, errors = self.padded("for _ in range(2000): move(a, b), move(b, a)")
        self.assertEqual((reused > 3000, errors), (True, []))

    def test_a_read_that_is_always_thrown_away_needs_one_launch(self) -> None:
        def run(body: str) -> tuple[list[str], int]:
            (self.folder / "case.cl").write_text(CASE.format(launches=LAUNCHES, body=body))
            outcome = self.checked(RUN_CASE, "case.cl")
            return [finding["severity"] for finding in outcome.findings], outcome.report["settled"]["reused"]

        body = "if (me < 8) tile[me] = n; barrier(CLK_LOCAL_MEM_FENCE); int x = tile[me], y = 0; "
        self.assertEqual(run(body + "if (me < 8) out[id] = x;"), (["note"], LAUNCHES - 1))
        for rest in "if (in[id] < 0) y = x; out[id] = y + 1;", "out[id] = select(y, x, in[id] < 0) + 1;":
            self.assertEqual(run(body + rest), (["note"], 0), rest)

    def test_a_fault_is_counted_in_each_launch(self) -> None:
        self.assertEqual(self.settled("out[id + 1] = n;", findings=1), (0, 0))

    def test_a_profile_sees_every_launch(self) -> None:
        self.assertEqual(self.settled("out[id] = in[id];", "--profile"), (0, 0))


if __name__ == "__main__":
    unittest.main()
