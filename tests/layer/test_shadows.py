"""What the check of races in global memory takes from the device, and what its findings hold."""

import re
import unittest
from pathlib import Path

from harness import RUN_CASE, Outcome, RunTest

COUNT = 1 << 20
PLENTY = 1 << 40
SCATTER = """//! kernel scatter
//! global 64
//! local 16
//! repeat {repeat}
//! arg buffer int 64 {places}
//! arg buffer {type} {count} 0
__kernel void scatter(__global const int *places, __global {type} *out) {{
    out[places[get_global_id(0)]] = get_global_id(0);
}}
"""


class Shadows(RunTest):
    def scatter(self, name: str = "a.cl", **changes: object) -> Path:
        path = self.folder / name
        path.write_text(SCATTER.format_map({"type": "int", "count": COUNT, "repeat": 1, "places": "iota"} | changes))
        return path

    def with_room(self, room: int, *files: Path) -> tuple[Outcome, list[int]]:
        """Also the sizes of all large buffers, the application's included."""
        outcome = self.sabotaged(f"bytes={room}", *files, host=RUN_CASE, ASAN_OPTIONS="detect_leaks=0")
        sizes = map(int, re.findall(r"a buffer of (\d+) bytes", outcome.stderr))
        return outcome, [size for size in sizes if size >= COUNT]

    def test_one_shadow_of_at_most_four_times_serves_every_launch(self) -> None:
        for name, size in ("uchar", 1), ("int", 4), ("long", 8):
            with self.subTest(name):
                outcome, (own, shadow) = self.with_room(PLENTY, self.scatter(type=name, count=COUNT + 4096, repeat=5))
                self.assertEqual((outcome.findings, outcome.launches, own), ([], (5, 0), size * (COUNT + 4096)))
                self.assertLessEqual(shadow, 4 * own)

    def test_stores_that_provably_differ_need_none(self) -> None:
        path = self.scatter()
        path.write_text(path.read_text().replace("places[get_global_id(0)]", "16384 * get_global_id(0)"))
        outcome, sizes = self.with_room(PLENTY, path)
        self.assertEqual((outcome.findings, outcome.launches, sizes), ([], (1, 0), [4 * COUNT]))

    def test_without_room_the_launch_is_counted_and_other_faults_are_found(self) -> None:
        outcome, _ = self.with_room(5 * COUNT, self.scatter())
        message = self.assert_only(outcome, "unchecked")["message"]
        self.assertRegex(message, rf"races in 'out'.* \d+ bytes for its {4 * COUNT}")
        self.assertEqual((outcome.status, outcome.launches), (0, (0, 1)))
        self.assertEqual(outcome.stdout, self.call(RUN_CASE, "a.cl", ASAN_OPTIONS="detect_leaks=0").stdout)
        outcome, _ = self.with_room(5 * COUNT, self.scatter(places=COUNT))
        self.assertEqual({finding["kind"] for finding in outcome.findings}, {"unchecked", "out-of-bounds"})

    def test_the_shadow_gives_way_to_the_application(self) -> None:
        _, sizes = self.with_room(PLENTY, self.scatter())
        larger = self.scatter("b.cl", count=2 * COUNT)
        outcome, later = self.with_room(sum(sizes) + 2 * COUNT, self.scatter(), larger)
        self.assertEqual((outcome.status, outcome.launches, later), (0, (1, 1), [*sizes, 8 * COUNT]), outcome.stderr)

    def test_a_race_names_both_sides(self) -> None:
        outcome = self.checked(RUN_CASE, self.scatter(places=7), ASAN_OPTIONS="detect_leaks=0")
        finding = self.assert_only(outcome, "race", space="global", object="out", offset=28, line=8, other_line=8)
        self.assertRegex(finding["item"], r"^work-item \(\d+,0,0\) of group \(\d,0,0\)$")
        self.assertNotEqual(finding["item"], f"work-item {finding['other_item']} of group {finding['other_group']}")

    def test_it_names_the_store_that_differs(self) -> None:
        path = self.scatter()
        path.write_text(path.read_text().replace("out[places[get_global_id(0)]] = get_global_id(0);",
                                                 "out[0] = 0;\nif (places[get_global_id(0)] % 16 == 5) out[0] = 1;"))
        self.assert_only(self.checked(RUN_CASE, path, ASAN_OPTIONS="detect_leaks=0"), "race", line=8, other_line=9)


if __name__ == "__main__":
    unittest.main()
