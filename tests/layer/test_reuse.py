"""Which launches run without a twin. tests/cases/generate_relaunches.py shows that no fault is lost that way."""

import unittest

from harness import RUN_CASE, RunTest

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


class Reuse(RunTest):
    def settled(self, body: str, *options: str, findings: int = 0) -> tuple[int, int]:
        """The launches that were proved, and those that were reused."""
        path = self.folder / "case.cl"
        path.write_text(CASE.format(launches=LAUNCHES, body=body))
        outcome = self.checked(*options, RUN_CASE, path)
        self.assertEqual([finding["count"] for finding in outcome.findings], [LAUNCHES] * findings, outcome.stderr)
        self.assertEqual(outcome.launches, (LAUNCHES, 0))
        if not findings:
            self.assertEqual(outcome.stdout, self.call(RUN_CASE, path).stdout)
        return outcome.report["settled"]["proved"], outcome.report["settled"]["reused"]

    def test_a_clean_verdict_holds_for_the_same_launch(self) -> None:
        for body in (MIRROR,
                     MIRROR + " int x = in[id]; out[id] = x > n ? x : 0;",
                     MIRROR + " int x = in[id], turns = 0; while (true) if (++turns > x) break; out[id] = turns;"):
            with self.subTest(body):
                self.assertEqual(self.settled(body), (0, LAUNCHES - 1))

    def test_a_proof_holds_without_reuse(self) -> None:
        self.assertEqual(self.settled(MIRROR, "--no-reuse"), (0, 0))
        self.assertEqual(self.settled(MIRROR, "--no-reuse", "--checks", "memory"), (LAUNCHES - 1, 0))

    def test_a_proof_holds_whatever_the_data(self) -> None:
        self.assertEqual(self.settled("if (in[id] > n) out[id] = 1;"), (LAUNCHES - 1, 0))

    def test_what_depends_on_data_is_checked_each_time(self) -> None:
        for body in ("out[id] = in[in[id]];", "out[id] = n / (in[id] + 1);", "tile[0] = in[0];", "out[0] = in[0];"):
            with self.subTest(body):
                self.assertEqual(self.settled(body), (0, 0))

    def test_a_fault_is_counted_in_each_launch(self) -> None:
        self.assertEqual(self.settled("out[id + 1] = n;", findings=1), (0, 0))

    def test_a_profile_sees_every_launch(self) -> None:
        self.assertEqual(self.settled("out[id] = in[id];", "--profile"), (0, 0))


if __name__ == "__main__":
    unittest.main()
