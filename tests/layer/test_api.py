"""However an application uses OpenCL, it behaves as it does alone, and its faults are found."""

import os
import signal
import unittest
from pathlib import Path

from harness import HOST, PUT, SANITIZED, RunTest

NO_HOST = ("--skip-checks", "host")  # for scenarios that break its rules on purpose


class Api(RunTest):
    def test_an_svm_pointer_and_then_a_buffer(self) -> None:
        self.assert_invisible("svm-then-buffer", 0, launches=2)

    def test_each_way_to_launch(self) -> None:
        for scenario in ("plain", "all-kernels", "cloned", "task", "no-local-size", "null-buffer", "image",
                         "sub-buffer", "svm-interior", "svm-indirect", "linked", "built-with-callback", "forked"):
            with self.subTest(scenario):
                self.assert_invisible(scenario, 0)
                outcome = self.checked(HOST, scenario, 1)
                finding = self.assert_only(outcome, "out-of-bounds", kernel="put", count=1, severity="error")
                line = Path(self.folder, finding["file"]).read_text().splitlines()[finding["line"] - 1]
                self.assertRegex(line, r"shift\] =|to\[at\] =")
                self.assertEqual((outcome.status, outcome.launches), (1, (1, 0)))

    def test_order_and_threads(self) -> None:
        for scenario, launches in ("gated", 400), ("out-of-order", 2), ("threads", 400):
            with self.subTest(scenario):
                self.assert_invisible(scenario, 0, launches=launches)
                self.assert_only(self.checked(HOST, scenario, 2), "out-of-bounds", count=2 * launches)

    def test_unordered_launches_that_share_a_shadow(self) -> None:
        self.assert_invisible("crowded", 0, launches=40, options=NO_HOST)
        self.assert_only(self.checked(*NO_HOST, HOST, "crowded", 2), "out-of-bounds", count=80)
        self.assert_only(self.checked(HOST, "crowded", 0), "missing-dependency", severity="error", count=780)

    def test_many_local_sizes(self) -> None:
        self.assert_invisible("many-local-sizes", 0, launches=6)

    def test_queries_and_destructors(self) -> None:
        self.assert_invisible("observer", 0, launches=2)
        self.assert_invisible("destructor", 0)
        self.assert_invisible("destructor", 0, "early")

    def test_a_twin_is_never_of_older_code(self) -> None:
        self.assert_invisible("rebuilt", 0, launches=3, options=NO_HOST)
        self.assert_only(self.checked(HOST, "rebuilt", 0), "api-misuse", call="clBuildProgram", status=-59)
        self.assert_invisible("changing-header", 0, f"-I {self.folder}", launches=2, CUDA_CACHE_DISABLE=1)
        outcome = self.checked(HOST, "header-edited-after-build", 0, f"-I {self.folder}", CUDA_CACHE_DISABLE=1)
        self.assert_unchecked(outcome, "has changed since the program was built")
        self.assertEqual(outcome.stdout, "sum 1\n")

    def test_macros_of_the_device(self) -> None:
        source = self.folder / "macros.cl"
        source.write_text("#ifdef __clang_patchlevel__\n#ifdef __CHAR_BIT__\n#define VALUE __CHAR_BIT__\n#endif\n"
                          "#elif defined NO_SUCH_NAME\n#define VALUE 2\n#else\n#define VALUE 3\n#endif\n"
                          "__kernel void put(__global int *out, int shift) { *out = VALUE + __OPENCL_VERSION__; }\n")
        self.assert_invisible("file", 0, HOST_SOURCE=source)

    def test_binaries(self) -> None:
        self.assertEqual(self.call(HOST, "save-binary", 0).returncode, 0)
        outcome = self.checked(HOST, "load-binary", 0, CLPAD_CACHE_DIR=self.temporary / "fresh")
        self.assert_unchecked(outcome, "binary")
        self.assertRegex(outcome.stderr, r"NOTHING WAS CHECKED.*\n.*binary.*\n.*fix: .*clear.*\n$")
        # More programs than the layer keeps records of.
        outcome = self.checked(HOST, "reload-binary", 0, 300, CLPAD_CACHE_DIR=self.temporary / "fresh")
        self.assertEqual((outcome.stdout, outcome.launches), ("sum 136\n" * 300, (0, 300)))
        self.assertEqual(self.checked(HOST, "save-binary", 0).status, 0)
        self.assert_invisible("load-binary", 0)
        self.assert_only(self.checked(HOST, "load-binary", 1), "out-of-bounds", line=2)

    def test_findings_outlive_the_application(self) -> None:
        for way in "finish", "wait", "read", "map", "poll", "callback":
            with self.subTest(way):
                outcome = self.checked(HOST, "killed", 1, way)
                self.assert_only(outcome, "out-of-bounds")
                self.assertEqual((outcome.status, outcome.launches), (1, (1, 0)))
        self.assertEqual(self.checked(HOST, "killed", 0, "finish").status, -signal.SIGKILL)

    def test_launches_that_do_not_finish(self) -> None:
        self.assert_unchecked(self.checked("--no-shortcuts", HOST, "never-started", 0), "without waiting")
        self.assert_unchecked(self.checked("--no-shortcuts", *NO_HOST, HOST, "cancelled", 0), "failed")

    def test_command_buffers_are_not_passed_over(self) -> None:
        self.assert_unchecked(self.checked(HOST, "command-buffer", 0), "command buffer")

    def test_children_count(self) -> None:
        outcome = self.checked("sh", "-c", 'cd /; "$0" plain 1 & "$0" plain 2; wait', HOST)
        self.assert_only(outcome, "out-of-bounds", count=3)
        self.assertEqual(outcome.launches, (2, 0))

    def test_memory_stays_flat(self) -> None:
        for shift, launches in (0, 50000), (1, 10000):
            outcome = self.checked(HOST, "flood", shift, launches)
            self.assertEqual(outcome.launches, (launches, 0))
            self.assertEqual([finding["count"] for finding in outcome.findings], [launches] * shift)
            if not SANITIZED:  # sanitizers hold freed memory back
                self.assertLess(int(outcome.stdout), 24 << 10, "KiB of growth, beyond the logs in flight")

    def test_bad_calls_get_the_drivers_answer(self) -> None:
        outcome = self.checked(HOST, "bad-calls", 0)
        self.assertEqual(outcome.stdout, self.call(HOST, "bad-calls", 0).stdout)
        self.assertIn("sum 136", outcome.stdout)
        self.assertEqual([finding["kind"] for finding in outcome.findings], ["bad-launch"] * 6 + ["api-misuse"])
        expected = ("1 ('shift'), declared 'int', cannot take", "has only 2", "1 ('shift') is not set", "0 dimensions",
                    "local size 1048576", "16 is not a multiple of local size 5", "CL_INVALID_COMMAND_QUEUE")
        self.assertEqual(len(outcome.findings), len(expected), outcome.stderr)
        for finding, words in zip(outcome.findings, expected):
            self.assertIn(words, finding["message"])
        self.assertEqual((outcome.status, outcome.launches), (1, (1, 0)))
        self.assertEqual(self.checked("--checks", "race", HOST, "bad-calls", 0).findings, [])

    def test_local_memory(self) -> None:
        outcome = self.checked(HOST, "local-bytes", 0, 1 << 30)
        self.assertIn("'ring', argument 2", self.assert_only(outcome, "local-overflow", severity="error")["detail"])
        self.assertIn("returned -5", outcome.stderr)
        # A driver that takes a size of 0 goes on to run the kernel, whose accesses are then faults too.
        cause = self.checked(HOST, "local-bytes", 0, 0).findings[0]
        self.assertEqual((cause["kind"], cause["line"]), ("bad-launch", 1))
        smaller = "--local-mem-size", "4K", HOST, "local-bytes", 0
        self.assert_only(self.checked(*smaller, 4097), "local-overflow", bytes=4097, limit=4096)
        for size in 4096, "half":
            outcome = self.checked(*smaller, size)
            self.assertEqual((outcome.findings, outcome.launches), ([], (1, 0)))

    def test_build_errors(self) -> None:
        (self.folder / "bad.h").write_text("\n\nint broken(void) { return missing; }\n")
        (self.folder / "main.cl").write_text('#include "bad.h"\n' + PUT.replace("+ 1", "+ absent"))
        outcome = self.checked(HOST, "file", 0, f"-I {self.folder}", HOST_SOURCE="main.cl")
        self.assertEqual([(f["kind"], f["file"], f["line"]) for f in outcome.findings],
                         [("build-error", "bad.h", 3), ("build-error", "main.cl", 3)], outcome.stderr)
        outcome = self.checked(HOST, "plain", 0, "-no-such")
        self.assert_only(outcome, "build-error")
        self.assertIn("-no-such", outcome.stderr)

    def test_source_names(self) -> None:
        saved = Path(self.assert_only(self.checked(HOST, "plain", 1), "out-of-bounds")["file"])
        self.assertEqual(saved.read_text(), PUT)
        name = Path("my kernels", os.fsdecode(b"caf\xe9 \x1b[31m.cl"))
        (self.folder / name.parent).mkdir()
        (self.folder / name).write_bytes(b"\xef\xbb\xbf" + PUT.replace("\n", "\r\n").encode())
        outcome = self.checked(HOST, "plain", 1)
        self.assert_only(outcome, "out-of-bounds", file="my kernels/caf\ufffd \x1b[31m.cl", source=PUT.split("\n")[1])
        self.assertIn(r"my kernels/caf\xe9 \x1b[31m.cl:2: error: ", outcome.stderr)
        self.assertNotIn("\x1b", outcome.stderr)


if __name__ == "__main__":
    unittest.main()
