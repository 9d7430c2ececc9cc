"""The bound on the cache."""

import os
import unittest
from pathlib import Path

from harness import HOST, RunTest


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


if __name__ == "__main__":
    unittest.main()
