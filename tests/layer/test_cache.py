"""The bound on the cache, and what is put there ahead of its use."""

import os
import time
import unittest
from pathlib import Path

from harness import HANG, HOST, RunTest


class Bound(RunTest):
    def setUp(self) -> None:
        super().setUp()
        self.own = self.folder.parent / "cache"
        self.env["CLPAD_CACHE_DIR"] = str(self.own)

    def replies(self) -> set[Path]:
        return set((self.own / "replies").iterdir())

    def add(self, option: str, **env: object) -> set[Path]:
        """The replies that a run adds. All are then an hour older."""
        before = self.replies() if self.own.exists() else set()
        self.assertEqual(self.checked(HOST, "plain", 0, option, **env).launches, (1, 0))
        for path in self.replies():
            os.utime(path, (path.stat().st_mtime - 3600,) * 2)
        return self.replies() - before

    def test_the_least_recently_used_goes_first(self) -> None:
        self.env["CLPAD_DRIVER_FACTS"] = "has_slow_cache=0"
        first, second = self.add("-DA"), self.add("-DB")
        self.assertEqual(self.add("-DA"), set())
        size = sum(path.stat().st_size for path in first)
        third = self.add("-DC", CLPAD_CACHE_SIZE=size * 5 // 2)
        self.assertTrue(first and second and third)
        self.assertEqual(self.replies(), first | third)

    def test_what_cannot_be_made_again_stays(self) -> None:
        self.add("-DA")
        (self.own / "binaries").mkdir(exist_ok=True)
        kept = [self.own / "binaries" / ("ab" * 16), self.own / "replies/notes.txt", self.own / "sources/mine.cl"]
        stale = self.own / "sources/source-0123456789ab.cl"
        for path in (*kept, stale):
            path.write_text("text")
            os.utime(path, (1, 1))
        finding = self.assert_only(self.checked(HOST, "plain", 1, CLPAD_CACHE_SIZE=0), "out-of-bounds")
        self.assertEqual([path.exists() for path in (*kept, Path(finding["file"]), stale)], [True] * 4 + [False])
        self.assertEqual(self.replies(), {kept[1]})

    def test_a_bad_size_is_named(self) -> None:
        outcome = self.checked(HOST, "plain", 0, CLPAD_CACHE_SIZE="lots")
        self.assertEqual(outcome.status, 125)
        self.assertRegex(outcome.stderr, "CLPAD_CACHE_SIZE takes a size .* not 'lots'")


class Ahead(RunTest):
    def plans(self) -> set[tuple[str, int]]:
        """One that is made again is a new file."""
        return {(path.name, path.stat().st_ino) for path in self.cache.glob("replies/" + "?" * 32)}

    def test_a_later_kernel_finds_its_plan_ready(self) -> None:
        self.env["CLPAD_DRIVER_FACTS"] = "builders=0"  # which would make the plan too
        process = self.start("--no-drop", "first", HOST, "siblings", 1)
        self.assertEqual(process.stdout.readline(), "sum 0\n")
        deadline = time.monotonic() + HANG
        while len(ahead := self.plans()) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        output, errors = process.communicate(timeout=HANG)
        self.assertEqual((len(ahead), self.plans(), output), (2, ahead, "sum 120\n"), errors)
        self.assertRegex(errors, r"(?s)\[out-of-bounds\].*kernel 'put'.*1 error; 2 launches of 2 kernels checked")


class Warm(RunTest):
    def test_small_plans_are_read_without_the_command(self) -> None:
        self.assert_only(self.checked(HOST, "plain", 1), "out-of-bounds")
        self.assertLess(max(path.stat().st_size for path in self.cache.glob("replies/*")), 20000)
        outcome = self.checked("sh", "-c", 'rm "$CLPAD_SESSION/socket"; exec "$0" plain 1', HOST)
        self.assert_only(outcome, "out-of-bounds")


if __name__ == "__main__":
    unittest.main()
