"""From a finding to its cause: the launch, the stacks, the calls, the files, and stopping there."""

import shutil
import signal
import unittest
from pathlib import Path
from typing import Any

from harness import PYTHON, RUN_CASE, SANITIZED, TRAIL_HOST, Outcome, RunTest

HOST_SOURCE = Path(__file__).with_name("trail_host.c")
KERNEL = """__kernel void k(__global int *out, int by, float2 pair) {
    int at = get_global_id(0) + by;
    out[at] = pair.x;
}
"""
PROGRAM = '''import numpy as np
import pyopencl as cl

SOURCE = """
__kernel void k(__global int *out, ulong large, double odd) {
    out[get_global_id(0) + 1] = 1;
}"""


def step(kernel, out):
    kernel(queue, (8,), None, out, np.uint64(2**64 - 1), np.float64("nan"))


context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
out = cl.Buffer(context, 0, 32)
step(cl.Program(context, SOURCE).build(cache_dir=False).k, out)
queue.finish()
'''


def line_with(mark: str) -> int:
    return next(n for n, line in enumerate(HOST_SOURCE.read_text().splitlines(), 1) if mark in line)


def places(frames: list[dict[str, Any]]) -> list[tuple[str, str, int]]:
    return [(frame["function"], Path(frame["file"]).name, frame["line"]) for frame in frames if "file" in frame]


class Trail(RunTest):
    def write(self, name: str, text: str) -> str:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)
        return name

    def case(self, body: str, *options: str) -> Outcome:
        head = "//! kernel k\n//! global 16\n//! local 16\n//! arg buffer int 16\n"
        return self.checked(*options, RUN_CASE, self.write("case.cl", head + body))

    def test_the_launch_and_the_stacks(self) -> None:
        outcome = self.checked("--source-path", HOST_SOURCE.parent, "--html", "page.html", TRAIL_HOST)
        finding = self.assert_only(outcome, "out-of-bounds", line=line_with("// kernel"), launch={
            "number": 58, "global": [64], "local": [16], "offset": [0],
            "arguments": {"out": {"bytes": 256}, "by": 1, "pair": [0.1, -2]}})
        self.assertEqual((Path(finding["file"]).name, finding["built"]["line"]), (HOST_SOURCE.name, 4))
        self.assertEqual(places(finding["host_stack"]), [("advance", HOST_SOURCE.name, line_with("/* enqueue")),
                                                         ("main", HOST_SOURCE.name, line_with("/* loop"))])
        self.assertEqual(places(finding["creation_stack"]), [("main", HOST_SOURCE.name, line_with("/* creation"))])
        for text in (outcome.stderr, (self.folder / "page.html").read_text()):
            self.assertIn("launch 58, global 64, local 16: out of 256 bytes, by = 1, pair = (0.1, -2)", text)
            self.assertIn(f"{HOST_SOURCE.name}:{line_with('/* enqueue')}", text)

    def test_a_host_without_symbols(self) -> None:
        self.call("strip", "-o", "bare", TRAIL_HOST)
        frame = self.assert_only(self.checked("./bare"), "out-of-bounds")["host_stack"][0]
        self.assertEqual((Path(frame["module"]).name, frame["address"] > 0, "line" in frame), ("bare", True, False))

    def test_an_interpreter_is_not_the_users_code(self) -> None:
        for name, has_lines in (("python3.11", False), ("python_tool", True)):
            shutil.copy(TRAIL_HOST, self.folder / name)
            frame = self.assert_only(self.checked(f"./{name}"), "out-of-bounds")["host_stack"][0]
            self.assertEqual((frame["function"], "line" in frame), ("advance", has_lines))

    @unittest.skipIf(SANITIZED, "Python is not built with the sanitizer")
    def test_python(self) -> None:
        finding = self.assert_only(self.checked(PYTHON, self.write("app.py", PROGRAM)), "out-of-bounds", file="app.py",
                                   line=6)
        self.assertEqual(places(finding["host_stack"])[-2:], [("step", "app.py", 11), ("<module>", "app.py", 17)])
        self.assertEqual(places(finding["creation_stack"])[-1], ("<module>", "app.py", 16))
        self.assertEqual(finding["launch"]["arguments"], {"out": {"bytes": 32}, "large": str(2**64 - 1), "odd": "nan"})

    def test_joined_files(self) -> None:
        prefix = self.write("prefix.txt", "".join(f"#define SETTING_{n} {n}\n" for n in range(20)))
        parts = self.temporary / "parts"
        parts.mkdir()
        (parts / "k.cl").write_text("// The kernel.\r\n\r\n" + KERNEL.replace("\n", "\r\n"))
        command = TRAIL_HOST, prefix, parts / "k.cl"
        saved = self.assert_only(self.checked(*command), "out-of-bounds", line=25)["file"]
        self.assert_only(self.checked("--source-path", parts, *command), "out-of-bounds", file=str(parts / "k.cl"),
                         line=5, built={"file": saved, "line": 25})
        for rule in (f"file={Path(saved).name} line=25", "file=k.cl line=5"):
            rules = self.write("rules", f"clpad-suppressions 1\nout-of-bounds {rule}\n")
            outcome = self.checked("--source-path", parts, "--suppress", rules, *command)
            self.assertEqual((outcome.status, len(outcome.report["suppressed"])), (0, 1), rule)
        self.assertIn("--source-path 'absent': No such", self.checked("--source-path", "absent", TRAIL_HOST).stderr)

    def test_a_few_common_lines_name_no_file(self) -> None:
        filler = "".join(f"#define SETTING_{n} {n}\n" for n in range(20))
        self.write("other.cl", KERNEL + filler.replace("SETTING", "OTHER"))
        finding = self.assert_only(self.checked(TRAIL_HOST, self.write("a.txt", filler), self.write("b.txt", KERNEL)),
                                   "out-of-bounds", line=23)
        self.assertRegex(finding["file"], r"source-\w+\.cl$")

    def test_a_line_directive_is_a_note(self) -> None:
        outcome = self.checked(TRAIL_HOST, self.write("k.cl", '\n#line 100 "template.cl"\n' + KERNEL))
        note = self.assert_only(outcome, "out-of-bounds", file="k.cl", line=5)["notes"][-1]
        self.assertEqual((note["file"], note["line"]), ("template.cl", 102))

    def test_each_wrong_call_is_a_finding(self) -> None:
        outcome = self.case("""int at(__global int *p, int i) { return p[i]; }
            int twice(__global int *p, int i) { return at(p, 0) +
                                                       at(p, at(p, 0) + i); }
            int part(int n) { return 8 / n; }
            __kernel void k(__global int *p) {
                int me = get_global_id(0), sum = twice(p, me);
                sum += twice(p, me + 1);
                sum += at(p, me) + part(me + 1);
                sum += at(p, me - 1);
                barrier(CLK_GLOBAL_MEM_FENCE);
                p[me] = sum + (me == 16);
            }""")
        found = sorted((f["line"], [call["line"] for call in f["calls"]]) for f in outcome.findings)
        self.assertEqual(found, [(5, [7, 11]), (5, [13])], outcome.stderr)
        self.assertIn("clpad: 2 errors;", outcome.stderr)

    def test_calls_of_other_kinds(self) -> None:
        outcome = self.case("""int part(int n) { return 8 / n; }
            void put(__local int *p, int n) { *p = n; }
            __kernel void k(__global int *p) {
                __local int one[1];
                int me = get_global_id(0), sum = part(me + 1);
                sum += part(me);
                put(one, me);
                p[me] = sum;
            }""")
        found = {f["kind"]: [call["line"] for call in f["calls"]] for f in outcome.findings}
        self.assertEqual(found, {"arithmetic": [10], "race": [11]}, outcome.stderr)

    def test_one_cause_is_one_finding(self) -> None:
        outcome = self.case("""__kernel void k(__global int *p) {
                __local int block[31];
                __local int *first = block, *second = block + 16;
                int me = get_local_id(0);
                second[me] = me;
                first[me + 1] = second[me] + 1;
                barrier(CLK_LOCAL_MEM_FENCE);
                p[me] = second[me];
            }""", "--html", "page.html")
        found = [(f["kind"], f["line"], f.get("cause"), f.get("held_back", False)) for f in outcome.findings]
        self.assertEqual(found[:3], [("out-of-bounds", 9, None, False), ("out-of-bounds", 10, 0, False),
                                     ("out-of-bounds", 12, 0, False)], outcome.stderr)
        self.assertEqual({(kind, cause, held) for kind, _, cause, held in found[3:]}, {("race", 0, True)})
        self.assertEqual((outcome.stderr.count(": error: "), outcome.stderr.count("also here")), (1, 2))
        self.assertNotIn("put barrier", outcome.stderr)
        self.assertIn(f"1 error, at 3 sites, {len(found) - 3} held back;", outcome.stderr)
        self.assertEqual((self.folder / "page.html").read_text().count('<article class="error">'), 1)

    def test_many_findings_end_with_a_table(self) -> None:
        lines = "".join(f"int a{n}[2] = {{0}}; p[me] += a{n}[me];\n" for n in range(13))
        outcome = self.case("__kernel void k(__global int *p) { int me = get_global_id(0);\n" + lines + "}")
        self.assertRegex(outcome.stderr, r"errors +warnings +sites +kernel\n +13 +0 +13 +k\nclpad: 13 errors")

    def test_a_stop_without_a_debugger(self) -> None:
        outcome = self.checked("--stop-on-error", TRAIL_HOST)
        self.assertEqual((outcome.report["signal"], outcome.launches), (signal.SIGTRAP.name, (58, 0)))
        rules = self.write("rules", "clpad-suppressions 1\nout-of-bounds\n")
        outcome = self.checked("--stop-on-error", "--suppress", rules, TRAIL_HOST)
        self.assertEqual((outcome.status, outcome.launches), (0, (100, 0)))

    @unittest.skipIf(SANITIZED or not shutil.which("gdb"), "it needs gdb, under which a leak checker cannot run")
    def test_gdb_stands_in_the_call(self) -> None:
        outcome = self.checked("--stop-on-error", "gdb", "-q", "-batch", "-nx", "-ex", "run", "-ex", "backtrace",
                               "-ex", "kill", TRAIL_HOST)
        self.assertRegex(outcome.stdout, rf"(?s)SIGTRAP.* in advance .*trail_host.c:{line_with('/* enqueue')}\n")
        self.assertEqual(outcome.launches, (58, 0))


if __name__ == "__main__":
    unittest.main()
