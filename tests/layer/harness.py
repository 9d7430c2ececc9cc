"""What the tests of `clpad run` share. CLPAD_BUILD names the build folder, and CASE_PLATFORM a platform.
With SHORTCUTS=1, launches may be settled as users' are."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(os.environ.get("CLPAD_BUILD", Path(__file__).parents[2] / "build" / "default")).resolve()
CLPAD = BUILD / "bin" / "clpad"
LAYER = BUILD / "lib" / "clpad" / "libclpad-layer.so"
HOST = BUILD / "tests" / "layer" / "layer_host"
TRAIL_HOST = BUILD / "tests" / "layer" / "layer_trail"
RUN_CASE = BUILD / "tests" / "run_case"
PYTHON = os.environ.get("CASE_PYTHON", "/usr/bin/python3")  # one that has PyOpenCL
SABOTEUR = BUILD / "tests" / "layer" / "libsaboteur.so"
SANITIZED = any(name in CLPAD.read_bytes() for name in (b"__asan_init", b"__tsan_init"))
UNSUPPORTED = 77
HANG = 100  # seconds after which a process is taken for stuck
PUT = """__kernel void put(__global int *out, int shift) {
    out[get_global_id(0) + shift] = get_global_id(0) + 1;
}
"""


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str
    report: dict[str, Any]

    @property
    def findings(self) -> list[dict[str, Any]]:
        return self.report["findings"]

    @property
    def launches(self) -> tuple[int, int]:
        return self.report["launches"]["checked"], self.report["launches"]["unchecked"]


class RunTest(unittest.TestCase):
    """Each test has a working folder of its own; those of a class share a cache that starts empty."""

    # Most of the kernels here are so simple that a proof would leave no twin to test.
    options: tuple[str, ...] = () if os.environ.get("SHORTCUTS") else ("--no-shortcuts",)

    @classmethod
    def setUpClass(cls) -> None:
        cls.cache = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.cache)

    def setUp(self) -> None:
        top = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, top)
        self.folder, self.temporary = top / "work", top / "tmp"
        self.folder.mkdir()
        self.temporary.mkdir()
        self.clpad = CLPAD
        self.env = dict(os.environ, CLPAD_CACHE_DIR=str(self.cache), TMPDIR=str(self.temporary))
        # Drivers leak, and their threads meet in ways that a sanitizer cannot see.
        here = Path(__file__).resolve().parent
        self.env["LSAN_OPTIONS"] = f"suppressions='{here / 'driver-leaks.txt'}':print_suppressions=0"
        self.env["TSAN_OPTIONS"] = "ignore_noninstrumented_modules=1"

    def call(self, *command: Any, **env: Any) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(list(map(str, command)), cwd=self.folder, capture_output=True, text=True,
                                env=self.env | {name: str(value) for name, value in env.items()},
                                stdin=subprocess.DEVNULL, timeout=HANG, check=False)
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error")
        if result.returncode == UNSUPPORTED:
            self.skipTest("the device lacks the feature")
        return result

    def checked(self, *arguments: Any, **env: Any) -> Outcome:
        path = self.folder.parent / "report.json"
        path.unlink(missing_ok=True)
        result = self.call(self.clpad, "run", *self.options, "--json", path, *arguments, **env)
        report = json.loads(path.read_text() or "{}") if path.exists() else {}
        return Outcome(result.returncode, result.stdout, result.stderr, report)

    def sabotaged(self, plan: Any, *scenario: Any, host: Path = HOST, options: tuple[str, ...] = (),
                  **env: Any) -> Outcome:
        """The saboteur is a second layer, so this takes the system's loader even where CUDA's comes first."""
        env["CLPAD_LOADER"] = next(Path("/usr/lib").glob("*-linux-gnu/libOpenCL.so.1"), "")
        return self.checked(*options, "sh", "-c", 'OPENCL_LAYERS=$0:$OPENCL_LAYERS exec "$@"', SABOTEUR, host,
                            *scenario, SABOTAGE=plan, **env)

    def start(self, *arguments: Any, **options: Any) -> subprocess.Popen[str]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        process = subprocess.Popen([str(self.clpad), "run", *self.options, *map(str, arguments)], cwd=self.folder,
                                   env=self.env,
                                   text=True, **pipes)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def assert_invisible(self, *scenario: Any, launches: int = 1, options: tuple[str, ...] = (), **env: Any) -> None:
        plain = self.call(HOST, *scenario, **env)
        self.assertEqual(plain.returncode, 0, plain.stderr)
        outcome = self.checked(*options, HOST, *scenario, **env)
        self.assertEqual((outcome.status, outcome.stdout, outcome.findings, outcome.launches),
                         (0, plain.stdout, [], (launches, 0)), outcome.stderr)

    def assert_only(self, outcome: Outcome, kind: str, **fields: Any) -> dict[str, Any]:
        self.assertEqual([finding["kind"] for finding in outcome.findings], [kind], outcome.stderr)
        finding = outcome.findings[0]
        self.assertEqual({name: finding.get(name) for name in fields}, fields, outcome.stderr)
        return finding

    def assert_unchecked(self, outcome: Outcome, reason: str) -> None:
        self.assertIn(reason, self.assert_only(outcome, "unchecked", severity="note", kernel="put")["message"])
        self.assertEqual((outcome.status, outcome.launches), (0, (0, 1)), outcome.stderr)
