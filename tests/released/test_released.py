"""Programs and files of earlier releases work with this one. CLPAD_BUILD names the build folder."""

import json
import re
import shutil
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "layer"))
from harness import BUILD, RunTest  # noqa: E402

RELEASE = Path(__file__).resolve().parent / "ea181c7"
PROSE = {"message", "fix"}


class Released(RunTest):
    def compile(self, name, *options):
        result = self.call("cc", RELEASE / "examples" / f"{name}.c", "-o", name, *options, "-lOpenCL")
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.folder / name

    def run_faulty(self, *options):
        shutil.copy(RELEASE / "examples" / "faulty.cl", self.folder)
        return self.checked(*options, self.compile("group_totals"), "faulty.cl")

    def assert_keeps(self, new, old):
        if isinstance(old, dict):
            for name, value in old.items():
                self.assertIn(name, new)
                self.assert_keeps(*((type(new[name]), str) if name in PROSE else (new[name], value)))
        elif isinstance(old, list):
            for pair in zip(new, old, strict=True):
                self.assert_keeps(*pair)
        else:
            self.assertEqual(new, old)

    def test_examples_and_the_compiled_file(self):
        """Each example checks its own results."""
        for name in ("group_tile", "median", "mixed_types", "spilling_scratch"):
            with self.subTest(name):
                program = self.compile(name, "-I", RELEASE / "include", "-L", BUILD / "lib", "-lclpad",
                                       "-DKERNEL_FILE=" + json.dumps(str(RELEASE / "median.compiled.cl")))
                result = self.call(program, LD_LIBRARY_PATH=BUILD / "lib")
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_every_function_of_the_header_is_there(self):
        declared = re.findall(r"^CLPAD_API.*\b(clpad_\w+)\(", (RELEASE / "include/clpad/clpad.h").read_text(), re.M)
        exported = self.call("nm", "--dynamic", "--defined-only", BUILD / "lib" / "libclpad.so.0").stdout.split()
        self.assertIn("clpad_enqueue", declared)
        self.assertEqual(set(declared) - set(exported), set())

    def test_suppressions(self):
        files = [f"--suppress={RELEASE / name}.supp" for name in ("known", "api", "generated")]
        outcome = self.run_faulty(*files)
        self.assertEqual((outcome.status, outcome.findings), (0, []), outcome.stderr)
        self.assertEqual([finding["line"] for finding in outcome.report["suppressed"]], [6, 10])

    def test_report_keeps_its_fields(self):
        self.assert_keeps(self.run_faulty().report, json.loads((RELEASE / "report.json").read_text()))

    def test_options(self):
        for command, option in map(str.split, (RELEASE / "options.txt").read_text().splitlines()):
            self.assertRegex(self.call(self.clpad, command, "--help").stdout, rf"\n  {option}\b")


if __name__ == "__main__":
    unittest.main()
