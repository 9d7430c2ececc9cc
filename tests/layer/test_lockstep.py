"""How races inside a warp are reported. Whether such code keeps its results is for tests/cases/lockstep, on a GPU."""

import unittest
from pathlib import Path
from typing import Any

from harness import BUILD, Outcome, RunTest

CASES = Path(__file__).resolve().parents[1] / "cases/lockstep"


class Lockstep(RunTest):
    def case(self, name: str, *options: Any) -> Outcome:
        return self.checked(*options, BUILD / "tests/run_case", CASES / f"{name}.cl", ASAN_OPTIONS="detect_leaks=0")

    def test_races_inside_warps_are_one_finding_for_each_array(self) -> None:
        finding = self.assert_only(self.case("clean-warp-scan-assumed"), "race", object="work", warp=32)
        self.assertIn("all races on 'work' lie inside a warp of 32 work-items, at lines 17, 20", finding["detail"])
        self.assertIn("--assume-lockstep 32", finding["fix"])

    def test_the_option_accepts_only_those(self) -> None:
        for size, status in (16, 1), (32, 0), (64, 0):
            with self.subTest(size):
                outcome = self.case("volatile-tail-of-reduction", "--assume-lockstep", size)
                self.assertEqual((outcome.status, outcome.launches), (status, (1, 0)), outcome.stderr)

    def test_races_between_warps_get_no_hint(self) -> None:
        for options in (), ("--assume-lockstep", 32):
            findings = self.case("two-warps-meet", *options).findings
            self.assertEqual({(finding["kind"], finding.get("warp")) for finding in findings}, {("race", None)})

    def test_a_size_that_no_warp_has(self) -> None:
        outcome = self.case("two-warps-meet", "--assume-lockstep", 24)
        self.assertEqual((outcome.status, "power of two" in outcome.stderr), (125, True))


if __name__ == "__main__":
    unittest.main()
