"""Whatever fails around it, the application still works, and the report never says clean when it is not."""

import os
import re
import shutil
import signal
import time
import unittest
from pathlib import Path
from typing import Any

from harness import CLPAD, HANG, HOST, LAYER, PUT, RunTest


class Trouble(RunTest):
    def install(self, script: str) -> None:
        """Makes a copy of clpad, in an awkward place, whose front end is a shell script."""
        root = self.folder / "an install: here"
        (root / "bin").mkdir(parents=True, exist_ok=True)
        (root / "lib" / "clpad").mkdir(parents=True, exist_ok=True)
        self.clpad = shutil.copy(CLPAD, root / "bin")
        for library in LAYER.parent.glob("*.so"):
            shutil.copy(library, root / "lib" / "clpad")
        frontend = root / "lib" / "clpad" / "clpad-frontend"
        frontend.write_text(f"#!/bin/sh\n{script}\n")
        frontend.chmod(0o700)
        self.env["REAL"] = str(LAYER.with_name("clpad-frontend"))

    def test_a_broken_front_end(self) -> None:
        for script, reason in (("ulimit -c 0; kill -SEGV $$", "crashed"), ("echo oops >&2; exit 4", "status 4: oops"),
                               ("echo '{\"kern'", "unreadable"), ("echo {}", "malformed"),
                               ("echo '{\"error\": \"too hard\"}'", "too hard")):
            with self.subTest(script):
                self.install(script)
                outcome = self.checked(HOST, "plain", 0)
                self.assert_unchecked(outcome, reason)
                self.assertEqual(outcome.stdout, "sum 136\n")

    def assert_gone(self, pid: str) -> None:
        for _ in range(10 * HANG):
            try:
                if not Path("/proc", pid.strip(), "cmdline").read_bytes():
                    return
            except OSError:
                return
            time.sleep(0.1)
        self.fail(f"process {pid} is still running")

    def test_a_hanging_front_end_is_killed_with_its_children(self) -> None:
        self.install("sleep 600 & echo $! >child; wait")
        self.assert_unchecked(self.checked("--instrument-timeout", 1, HOST, "plain", 0), "did not finish in 1 s")
        self.assert_gone((self.folder / "child").read_text())

    def test_a_slow_front_end_is_named_and_ends_with_the_application(self) -> None:
        """The real front end waits for a request that never comes."""
        os.mkfifo(self.folder / "silence")
        self.install('echo $$ >child; exec "$REAL" <>silence')
        process = self.start(HOST, "plain", 0, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.assertIn("kernel 'put'", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(HANG), -signal.SIGINT)
        self.assert_gone((self.folder / "child").read_text())

    def test_work_ahead_that_is_cut_short_leaves_no_files(self) -> None:
        self.install('[ -e first -a ! -e litter ] && mktemp >litter && exit 1; touch first; exec "$REAL"')
        process = self.start("--checks", "memory", HOST, "siblings", 0)
        self.assertEqual(process.stdout.readline(), "sum 0\n")
        litter, deadline = self.folder / "litter", time.monotonic() + HANG
        while not (litter.exists() and litter.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertTrue(Path(litter.read_text().strip()).exists())
        self.assertIn("2 launches of 2 kernels checked", process.communicate(timeout=HANG)[1])
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_replies_are_cached_until_the_front_end_changes(self) -> None:
        for calls in "x\n", "x\nx\n":
            self.install('echo x >>calls; exec "$REAL"')
            for _ in range(2):
                self.assert_only(self.checked(HOST, "plain", 1), "out-of-bounds")
            self.assertEqual((self.folder / "calls").read_text(), calls)

    def test_a_damaged_cache(self) -> None:
        self.assert_only(self.checked(HOST, "plain", 1), "out-of-bounds")
        entries = [path for path in self.cache.rglob("*") if path.is_file()]
        self.assertGreaterEqual(len(entries), 3)
        for damage in lambda data: data[:len(data) // 2], lambda data: data.replace(b"o", b"0"):
            for path in entries:
                path.write_bytes(damage(path.read_bytes()))
            self.assert_only(self.checked(HOST, "plain", 1), "out-of-bounds", source=PUT.split("\n")[1])

    def test_a_cache_that_cannot_be_written(self) -> None:
        (self.folder / "file").touch()
        outcome = self.checked("sh", "-c", '"$0" save-binary 0 && "$0" load-binary 1', HOST,
                               CLPAD_CACHE_DIR=self.folder / "file" / "cache")
        self.assertEqual(Path(self.assert_only(outcome, "out-of-bounds")["file"]).read_text(), PUT)

    def test_two_runs_share_a_cold_cache(self) -> None:
        self.env["CLPAD_CACHE_DIR"] = "relative"
        for process in [self.start(HOST, "plain", 1) for _ in range(2)]:
            self.assertIn("1 error; 1 launch of 1 kernel checked", process.communicate(timeout=HANG)[1])

    def test_a_journal_that_cannot_be_written_fails_the_run(self) -> None:
        outcome = self.checked("sh", "-c", 'rm "$CLPAD_SESSION/journal"; exec "$0" plain 1', HOST)
        self.assertEqual(outcome.status, 125)
        self.assertIn("could not be recorded", outcome.report["failure"])

    def test_a_refused_twin_is_tried_with_less_and_then_left_out(self) -> None:
        outcome = self.sabotaged("args=10", "local-bytes", 1, 64)
        self.assert_only(outcome, "out-of-bounds")
        outcome = self.sabotaged("args=3", "local-bytes", 0, 64)
        self.assert_unchecked(outcome, "CL_OUT_OF_RESOURCES")
        self.assertEqual(outcome.stdout, "sum 136\n")
        self.assertIn(", 0 leaked", outcome.stderr)

    def test_a_failed_build_with_no_lines_in_its_log(self) -> None:
        source = self.folder / "refused.cl"
        for body, kind, line in (("__local int big[1 << 24]; big[shift] = 1; *out = *big;", "local-overflow", 2),
                                 ("\n*out = absent;", "build-error", 3), ("", "build-error", None)):
            source.write_text(f"// REFUSED\n__kernel void put(__global int *out, int shift) {{ {body} }}\n")
            self.assert_only(self.sabotaged("mute", "file", 0, HOST_SOURCE=source), kind, file=source.name, line=line)

    def fail_each_call(self, *scenario: Any) -> int:
        """Returns how many of the launches ran unchecked."""
        for _ in range(2):  # until the caches are as full as they get
            self.sabotaged(0, *scenario)
        totals = re.search(r"(\d+) calls, 0 leaked", self.sabotaged(0, *scenario).stderr)
        self.assertTrue(totals)
        unchecked = 0
        for call in range(1, int(totals[1]) + 1):
            with self.subTest(f"{scenario[0]} {call}"):
                outcome = self.sabotaged(call, *scenario)
                kinds = {finding["kind"] for finding in outcome.findings}
                if outcome.status == 3:  # one of the application's own calls
                    self.assertIn("returned -6", outcome.stderr)
                    self.assertLessEqual(kinds, {"unchecked", "api-misuse"})
                    continue
                self.assertLessEqual(kinds, {"unchecked"})
                self.assertEqual((outcome.status, outcome.stdout, sum(outcome.launches)), (0, "sum 136\n", 1))
                self.assertIn(", 0 leaked", outcome.stderr)
                unchecked += outcome.launches[1]
        return unchecked

    def test_each_driver_call_failing_in_turn(self) -> None:
        self.assertGreater(self.fail_each_call("local-bytes", 0, 64) + self.fail_each_call("plain", 0), 0)


if __name__ == "__main__":
    unittest.main()
