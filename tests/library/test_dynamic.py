#!/usr/bin/env python3
"""Run-time-sized arrays through `clpad compile` and libclpad, and as an unchanged host sees them."""

import json
import os
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "layer"))
from harness import BUILD, RunTest  # noqa: E402

HOST = BUILD / "tests/library/dynamic_host"
RUN_COMPILED = BUILD / "tests/library/run_compiled"
REFUSALS = {
    "int a[get_global_id(0) + 1];": "the work-item (get_global_id)",
    "int a[get_group_id(0) + 1];": "the work-group",
    "int a[out[0]];": "memory ('out[0]')",
    "if (get_local_id(0)) n++; int a[n];": "the work-item",
    "for (int i = 0; i < 3; i++) { int a[n]; n++; }": "'n', which changes in a loop (line 3)",
    "bump(&n); int a[n];": "'n', whose address is taken",
    "int m; int a[m];": "'m', which may be unset",
    "int a[(int)sin((float)n)];": "'sin', which the host cannot work out",
    "int a[as_int(n * 1.5f)];": "'as_int'",
    "int a[((constant int *)0)[1]];": "memory",
    "again: ; int a[n]; if (n++ < 4) goto again;": "goto",
    "int a[n] = {0, 1};": "only initializer can be {0}",
    "int a[n]; __typeof__(a) b;": "must be written out",
    "for (int i = 0; i < get_local_id(0); i++) n++; int a[n];": "the work-item",
    "typedef int row[n];": "a typedef or a member",
    "event_t a[n];": "cannot be kept in a buffer",
    "int a[n], b[2] = {1, 2}, *p = n ? a : b;": "use a pointer for each",
    "int a[n]; missing = 1;": "undeclared identifier",
    "".join(f"int a{i}[n];" for i in range(65)): "at most 64",
}

CHECKED = {
    "int a[n][n]; a[9][9] = 1; *out = n / (sizeof a / sizeof *a - 4);": [],
    "local int a[n]; a[20] = get_local_id(0);": ["race"],
    "int a[n], b[2]; a[0] = b[2] = 1;": ["out-of-bounds"],
    "int a[get_local_id(0)];": ["build-error"],
    "CLPAD_BEGIN(k); CLPAD_AT(own, 0) = get_local_id(0); if (get_local_id(0)) barrier(1); CLPAD_END;":
        ["barrier-divergence"],
}


class Compile(RunTest):
    def compile(self, text, *options):
        (self.folder / "k.cl").write_text(text)
        return self.call(self.clpad, "compile", *options, "k.cl", "-o", "out.cl")

    def run_compiled(self, case, place):
        output = self.folder / f"{case.stem}.{place}.cl"
        self.assertEqual(self.call(self.clpad, "compile", case, "-o", output).returncode, 0)
        return self.call(RUN_COMPILED, case, CASE_COMPILED=output, CASE_PLACE=place, ASAN_OPTIONS="detect_leaks=0")

    def test_cases_give_their_checksums_in_both_places(self):
        # score.py tries automatic placement, so on a slow compiler a few cases do for that.
        jobs = [(out, place) for out in sorted(TESTS.glob("cases/dynamic/*.out")) for place in ("auto", "pool")
                if place == "pool" or "CASE_PLATFORM" in os.environ or out.stem in ("helpers", "sized-by-group")]
        with ThreadPoolExecutor(4) as pool:
            results = pool.map(lambda job: self.run_compiled(job[0].with_suffix(".cl"), job[1]), jobs)
        for (out, place), result in zip(jobs, results):
            with self.subTest(case=out.stem, place=place):
                self.assertEqual(result.stdout, out.read_text(), result.stderr)

    def test_refusals_give_the_line_and_the_reason(self):
        for body, reason in REFUSALS.items():
            with self.subTest(body=body):
                result = self.compile("void bump(int *n) { ++*n; }\nkernel void k(global int *out, int n) {\n"
                                      + body + "\n}\n")
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, "^k.cl:3: error: ")
                self.assertIn(reason, result.stderr)
                self.assertFalse((self.folder / "out.cl").exists())

    def test_a_helpers_size_is_judged_for_each_call(self):
        for call in ("f(get_local_id(0))", "f(n++) + f(n)"):
            result = self.compile(f"int f(int n) {{\nint a[n]; return a[0]; }}\n"
                                  f"kernel void k(int n) {{ f(n); {call}; }}\n")
            self.assertRegex(result.stderr, "^k.cl:2: error: the size of 'a' must be the same")

    def test_check_takes_run_time_sizes_and_the_librarys_macros(self):
        result = self.call(self.clpad, "check", "--dynamic-arrays", "--json", "all.json", "-DEXTRA=3",
                           TESTS / "library/sizes.cl",
                           *(out.with_suffix(".cl") for out in TESTS.glob("cases/dynamic/sizes-*.out")))
        self.assertEqual((result.returncode, json.loads((self.folder / "all.json").read_text())["findings"]), (0, []))
        for body, kinds in CHECKED.items():
            (self.folder / "k.cl").write_text(
                f"kernel void k(global int *out, int n, CLPAD_PER_ITEM(int, own)) {{\n{body} }}")
            self.call(self.clpad, "check", "--dynamic-arrays", "--json", "k.json", "k.cl")
            findings = json.loads((self.folder / "k.json").read_text())["findings"]
            self.assertEqual([(f["kind"], f["line"]) for f in findings], [(kind, 2) for kind in kinds], body)

    def test_device_macros_are_not_decided_silently(self):
        text = "#ifdef cl_khr_fp16\n#endif\n#ifdef MINE\n#endif\nkernel void k(int n) { int a[n]; }\n"
        result = self.compile(text)
        self.assertEqual((result.returncode, result.stderr.count("warning")), (0, 1))
        self.assertIn("'cl_khr_fp16'", result.stderr)
        self.assertEqual(self.compile(text, "-Ucl_khr_fp16").stderr, "")

    def test_no_source_is_overwritten(self):
        (self.folder / "out.cl").write_text("#define N n\n")
        self.assertEqual(self.compile('#include "out.cl"\nkernel void k(int n) { int a[N]; }\n').returncode, 125)
        self.assertEqual((self.folder / "out.cl").read_text(), "#define N n\n")
        (self.folder / "link.cl").symlink_to("k.cl")
        self.assertIn("cannot be the output", self.call(self.clpad, "compile", "k.cl", "-o", "link.cl").stderr)

    def test_a_compiled_file_is_checked_at_the_original_lines(self):
        case = TESTS / "cases/dynamic/fault-private-index.cl"
        self.compile(case.read_text())
        outcome = self.checked(RUN_COMPILED, case, CASE_COMPILED="out.cl", ASAN_OPTIONS="detect_leaks=0")
        finding = self.assert_only(outcome, "out-of-bounds", file="k.cl", line=10)
        self.assertIn("'table'", finding["message"])
        self.assertRegex(finding["notes"][0]["message"], r"^'table' is declared '\w+\[\]', .* each work-item")
        self.assertEqual(finding["offset"], finding["object_size"])


class UnchangedHost(RunTest):
    def host(self, *scenario, checks="all"):
        return self.checked("--dynamic-arrays", "--checks", checks, HOST, *scenario)

    def assert_prints(self, outcome, *lines):
        self.assertEqual((outcome.status, outcome.stdout.splitlines(), outcome.findings), (0, list(lines), []),
                         outcome.stderr)

    def test_queries_are_those_of_its_own_kernel(self):
        outcome = self.host("queries", checks="memory,race,uninit,barrier")  # its rebuild is meant to fail
        self.assert_prints(outcome, "status 0", "-DFACTOR=2 -cl-kernel-arg-info", "2 kernels, rebuild -59",
                           "2 arguments, the last is n", "own program 1, own source 1", "10")

    def test_sizes_change_between_launches_and_bad_ones_fail_alone(self):
        outcome = self.host("sizes", checks="none")
        self.assertEqual(outcome.stdout.split(), ["-52"] * 4 + ["10"], outcome.stderr)
        self.assertIn("values[-2], which is negative; n = -1",
                      self.assert_only(outcome, "bad-launch", line=2)["message"])

    def test_other_kernels_are_checked_at_their_own_lines(self):
        finding = self.assert_only(self.host("plain-fault", checks="memory"), "out-of-bounds", line=6)
        self.assertIn("int values[n * FACTOR];", (self.folder / finding["file"]).read_text())

    def test_a_refusal_is_in_the_build_log(self):
        outcome = self.host("refusal")
        self.assertRegex(outcome.stdout, r"^status -2\n-11\n.*:2: error: .*memory \('\*out'\)")
        self.assert_only(outcome, "build-error", line=2)

    def test_compiling_and_linking(self):
        self.assert_prints(self.host("link", checks="none"), "15")

    def test_a_cached_binary_works_under_clpad_and_fails_without(self):
        self.assert_prints(self.host("cached", "binary"), "built", "10")
        self.assert_prints(self.host("cached", "binary"), "loaded", "10")
        self.assertEqual(self.call(HOST, "cached", "binary", ASAN_OPTIONS="detect_leaks=0").returncode, 3)

    def test_svm_clones_and_tasks(self):
        self.assert_prints(self.host("svm", checks="none"), "8")

    def test_other_programs_are_left_alone(self):
        case = TESTS / "cases/basic" / next(p.name for p in sorted(TESTS.glob("cases/basic/*.cl"))
                                            if "expect out-of-bounds" in p.read_text())
        host = (BUILD / "tests/run_case", case)
        without, with_flag = (self.checked(*flag, *host, ASAN_OPTIONS="detect_leaks=0")
                              for flag in ((), ("--dynamic-arrays",)))
        self.assertTrue(without.findings)
        self.assertEqual(with_flag, without)


if __name__ == "__main__":
    unittest.main()
