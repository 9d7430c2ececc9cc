"""With no memory or no disk to be had, nothing crashes, and a faulty kernel is never passed as clean.

An ordinary run fails a sample of the allocations; SCARCITY_STRIDE=1 fails each in turn."""

import itertools
import os
import unittest

from harness import BUILD, HOST, RunTest

RIGGED = BUILD / "tests" / "layer" / "rigged" / "bin" / "clpad"
STRIDE = int(os.environ.get("SCARCITY_STRIDE", 23))
CALL_FAILED = 3
QUEUE_MISSED = "not fully checked: clpad did not see how a queue was made"


class Memory(RunTest):
    def fail_in_turn(self, part: str, each: range = range(0)) -> None:
        self.clpad = RIGGED
        self.assert_only(self.checked(HOST, "plain", 1), "out-of-bounds")
        for stack in itertools.chain(each, itertools.count(1, STRIDE)):
            outcome = self.checked(HOST, "plain", 1, SCARCITY=f"{part}:{stack}")
            if "scarcity: an allocation failed" not in outcome.stderr:
                break
            with self.subTest(stack):
                self.assertIn(outcome.status, (0, 1, CALL_FAILED, 125), outcome.stderr)
                if outcome.status == 125:
                    self.assertRegex(outcome.stderr, r"(?m)^clpad: ")
                elif outcome.status == CALL_FAILED:
                    self.assertIn("returned -6", outcome.stderr)
                else:
                    self.assertEqual(outcome.stdout, "sum 120\n", outcome.stderr)
                    said = [finding["kind"] for finding in outcome.findings if finding["message"] != QUEUE_MISSED]
                    self.assertEqual(said, ["out-of-bounds" if outcome.status else "unchecked"], outcome.stderr)
        self.assertGreater(stack, 50)
        # No failure has left something wrong in the cache.
        self.assert_only(outcome, "out-of-bounds", line=2)

    def test_in_the_layer(self) -> None:
        # The records of the application's objects are among these.
        self.fail_in_turn("layer", each=range(20, 45))

    def test_in_the_command(self) -> None:
        self.fail_in_turn("command")


class Disk(RunTest):
    def on_own_disk(self, script: str) -> str:
        """Runs a script whose cache is a small file system that only it sees, and returns what clpad says there."""
        disk = self.folder / "disk"
        disk.mkdir()
        shell = "unshare", "--map-root-user", "--mount", "sh", "-c"
        mount = "mount -t tmpfs -o size=4m,mode=700 none disk"
        if self.call(*shell, mount).returncode:
            self.skipTest("this user cannot mount a file system of its own")
        result = self.call(*shell, f"{mount}\n{script}", CLPAD=self.clpad, HOST=HOST, CLPAD_CACHE_DIR=disk)
        self.assertEqual(result.stdout, "sum 120\n", result.stderr)
        self.assertIn("clpad: 1 error; 1 launch of 1 kernel checked, 0 unchecked", result.stderr)
        return result.stderr

    def test_a_cache_that_has_become_read_only(self) -> None:
        report = self.on_own_disk("""
            "$CLPAD" run "$HOST" plain 0 >/dev/null 2>&1 && mount -o remount,ro disk &&
            "$CLPAD" run sh -c '"$HOST" save-binary 1 && "$HOST" load-binary 1'
        """)
        self.assertRegex(report, r":2: error: .*\[out-of-bounds\]\n +2 \| +out\[get_global_id")

    def test_a_full_cache(self) -> None:
        report = self.on_own_disk('cat /dev/zero >disk/filler; "$CLPAD" run "$HOST" plain 1; find disk -name "*.tmp"')
        self.assertRegex(report, r":2: error: .*\[out-of-bounds\]")


if __name__ == "__main__":
    unittest.main()
