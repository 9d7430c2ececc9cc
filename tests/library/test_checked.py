"""`clpad run` checks a kernel that uses libclpad array by array, at the user's own lines."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "layer"))
from harness import BUILD, RunTest  # noqa: E402

KERNEL = """__kernel void k(__global uint *out, CLPAD_SHARED(uint, first), CLPAD_SHARED(uint, second),
                CLPAD_PER_ITEM(uint, own)) {{
    CLPAD_BEGIN(k);
    uint me = get_local_id(0);
    first[me] = second[me] = CLPAD_AT(own, 2) = me;
    barrier(CLK_LOCAL_MEM_FENCE);
    {}
    CLPAD_END;
}}
"""


class Checked(RunTest):
    def test_faults_are_named(self):
        statements = {
            "out[get_global_id(0)] = first[7 - me] + CLPAD_AT(own, 2);": [],
            "out[me] = first[me + 1] + second[(int)me - 1];": [("out-of-bounds", "first"), ("out-of-bounds", "second")],
            "CLPAD_AT(own, 3) = 1; first[0] = me;": [("out-of-bounds", "own"), ("race", "first")],
        }
        for place in ("local", "pool"):
            for statement, expected in statements.items():
                with self.subTest(place=place, statement=statement):
                    (self.folder / "k.cl").write_text(KERNEL.format(statement))
                    outcome = self.checked(BUILD / "tests/library/checked_host", "k.cl", place)
                    self.assertEqual([(f["kind"], f.get("object"), f["file"], f["line"]) for f in outcome.findings],
                                     [(kind, name, "k.cl", 7) for kind, name in expected], outcome.stderr)
                    self.assertEqual(outcome.launches, (1, 0))

    def test_a_build_that_the_library_only_tries_is_no_finding(self):
        helper = "uint get(CLPAD_SPACE(first) uint *p) { return *p; }\n"
        (self.folder / "k.cl").write_text(helper + KERNEL.format("out[get_global_id(0)] = get(first) + get(second);"))
        outcome = self.checked(BUILD / "tests/library/checked_host", "k.cl", "split")
        self.assertEqual((outcome.findings, outcome.launches), ([], (1, 0)), outcome.stderr)

    def test_a_compile_error_stands_at_the_users_line(self):
        (self.folder / "k.cl").write_text(KERNEL.format("out[me] = nothing;"))
        outcome = self.checked(BUILD / "tests/library/checked_host", "k.cl", "local")
        self.assert_only(outcome, "build-error", file="<source>", line=7)

    def test_a_probe_that_does_not_build_is_no_finding(self):
        """NVIDIA refuses the first size that the probe tries. The flag makes PoCL do so too."""
        (self.folder / "k.cl").write_text(KERNEL.format("out[get_global_id(0)] = first[me];"))
        outcome = self.checked(BUILD / "tests/library/checked_host", "k.cl", "local",
                               CLPAD_DRIVER_FACTS="static_limit_is_soft=1", POCL_EXTRA_BUILD_FLAGS="-DSTATIC_BYTES=-1",
                               CLPAD_CACHE_DIR=self.folder / "cache")
        self.assertEqual((outcome.findings, outcome.launches), ([], (1, 0)), outcome.stderr)


if __name__ == "__main__":
    unittest.main()
