"""The command: options, exit codes, reports, suppressions and signals."""

import ctypes
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from harness import HANG, HOST, LAYER, PUT, SANITIZED, RunTest


class Command(RunTest):
    def test_bad_options_stop_before_the_application(self) -> None:
        (self.folder / "old.json").write_text("old")
        (self.folder / "rules").write_text("clpad-suppressions 1\n\nraces\n")
        (self.folder / "good").write_text("clpad-suppressions 1\n")
        program = shutil.copy(HOST, self.folder)
        for words, *options in (
                ("unknown option '--chec'", "--chec", "all"), ("not 'rase'", "--checks=memory,rase"),
                ("not 'none'", "--checks", "race,none"), ("not '32Q'", "--local-mem-size", "32Q"),
                ("not '99999999999M'", "--local-mem-size=99999999999M"), ("0 to 255", "--error-exitcode", "-1"),
                ("takes no value", "--strict=1"), ("needs its FILE", "--json", "--strict"),
                ("No such file", "--log", "old.json", "--json", "new", "--sarif", "no/where"),
                ("UNSET_NAME", "--json", "%q{UNSET_NAME}"), ("must begin", "--json", "50%"),
                ("both go to", "--json", "same", "--log", "./same"), ("over", "--json", program),
                ("over 'good'", "--suppress", "good", "--log", "good"), ("No such file", "--suppress", "absent"),
                ("rules:3: 'races' is no kind", "--suppress", "rules")):
            with self.subTest(options):
                result = self.call(self.clpad, "run", *options, "--", "touch", "started")
                self.assertEqual(result.returncode, 125)
                self.assertIn(words, result.stderr)
        self.assertEqual(sorted(os.listdir(self.folder)), ["good", "layer_host", "old.json", "rules"])
        self.assertEqual((self.folder / "old.json").read_text(), "old")

    def test_help_and_manual_name_the_same_options(self) -> None:
        options = re.findall(r"^  (--[a-z-]+)", self.call(self.clpad, "run", "--help").stdout, re.MULTILINE)
        manual = Path(__file__).resolve().parents[2].joinpath("docs", "run.md").read_text()
        self.assertEqual(options, re.findall(r"^\| `(--[a-z-]+)", manual, re.MULTILINE))
        self.assertIn("--checks", options)

    def test_devices_show_their_facts_and_take_overrides(self) -> None:
        plain = self.call(self.clpad, "devices").stdout
        self.assertRegex(plain, r"default dialect +OpenCL C \d\.\d, unqualified pointers are (generic|private)\n")
        self.assertRegex(plain, r"(?s)treated as +(PoCL\n.*has_slow_cache +1|NVIDIA\n.*warps_drift +1): ")
        changed = self.call(self.clpad, "devices", CLPAD_DRIVER_FACTS="has_slow_cache=0,resident_items=7").stdout
        self.assertRegex(changed, "resident_items +7: ")
        self.assertNotIn("has_slow_cache", changed)
        for item in ("no_such_fact=1", "is_cpu", "is_cpu=x", "is_cpu=-1"):
            result = self.call(self.clpad, "run", "true", CLPAD_DRIVER_FACTS=f"is_cpu=1,{item}")
            self.assertEqual(result.returncode, 125)
            self.assertIn(f"'{item}'", result.stderr)

    def test_a_driver_that_miscompiles_gets_no_clean_run(self) -> None:
        outcome = self.checked(HOST, "plain", 0, CLPAD_DRIVER_FACTS="miscompiles_twins=1")
        self.assert_unchecked(outcome, "driver")
        self.assertIn("NOTHING WAS CHECKED", outcome.stderr)

    @unittest.skipIf(SANITIZED, "it starts 13 runs")
    def test_the_self_test(self) -> None:
        passed = self.call(self.clpad, "devices", "--self-test")
        self.assertEqual(passed.returncode, 0, passed.stdout)
        self.assertRegex(passed.stdout, r"(?s)global race +ok\n.*the pool, checked +ok\n  no test failed")
        failed = self.call(self.clpad, "devices", "--self-test", CLPAD_DRIVER_FACTS="miscompiles_twins=1")
        self.assertEqual(failed.returncode, 1)
        self.assertRegex(failed.stdout, "overrun +FAILED: ")

    def test_exit_codes(self) -> None:
        then_7 = "sh", "-c", '"$0" plain $1; exit 7', HOST
        (self.folder / "data").touch()
        for status, *arguments in ((7, *then_7, 0), (1, *then_7, 1), (9, "--error-exitcode=9", *then_7, 1),
                                   (7, "--error-exitcode=0", *then_7, 1), (125,), (126, "./data"), (127, "./absent"),
                                   (125, "--log", "/dev/full", HOST, "plain", 0)):
            with self.subTest(arguments):
                self.assertEqual(self.checked(*arguments).status, status)
        outcome = self.checked("true")
        self.assertEqual(outcome.status, 125)
        self.assertIn("no OpenCL call", outcome.report["failure"])
        self.assertEqual(list(self.temporary.glob("clpad-*")), [])

    def test_choosing_kernels(self) -> None:
        for checked, *options in ((1, "--kernel", "x", "--kernel", "p*"), (0, "--kernel", "x"),
                                  (0, "--skip-kernel", "?ut"), (0, "--checks", "none")):
            outcome = self.checked("--strict", *options, HOST, "plain", 0)
            self.assertEqual((outcome.status, outcome.launches, outcome.report["launches"]["skipped"]),
                             (0, (checked, 0), 1 - checked))

    def test_an_access_that_is_not_dropped(self) -> None:
        """The stray write leaves a sub-buffer, and lands in its parent."""
        plain = self.call(HOST, "sub-buffer", 1).stdout
        if plain != "sum 120\nnext 16\n":
            self.skipTest("this driver keeps a sub-buffer apart from its parent")
        for glob, landed in ("p*", 16), ("other", 0):
            outcome = self.checked("--no-drop", glob, HOST, "sub-buffer", 1)
            self.assert_only(outcome, "out-of-bounds", line=2)
            self.assertEqual((outcome.status, outcome.launches, outcome.stdout),
                             (1, (1, 0), f"sum 120\nnext {landed}\n"))

    def test_strict(self) -> None:
        outcome = self.checked("--strict", HOST, "never-started", 0)
        self.assert_only(outcome, "unchecked", severity="error")
        self.assertEqual(outcome.status, 1)

    def test_report_files(self) -> None:
        (self.folder / "a b.cl").write_text(PUT)
        (self.folder / "3%.log").write_text("stale\n" * 1000)
        result = self.call(self.clpad, "run", "--log", "%q{RANK}%%.log", "--sarif", "%p.sarif", "--json", "/dev/stdout",
                           HOST, "plain", 2, RANK=3)
        self.assertEqual(result.stderr, "")
        self.assertEqual(json.loads(result.stdout.split("\n", 1)[1])["findings"][0]["count"], 2)
        self.assertRegex((self.folder / "3%.log").read_text(),
                         r"(?s)^a b.cl:2: error: .*and 1 more.*\nclpad: 1 error; 1 launch of 1 kernel checked, 0 unch")
        [sarif] = self.folder.glob("[0-9]*.sarif")
        [run] = json.loads(sarif.read_text())["runs"]
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        [result] = run["results"]
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual((result["ruleId"], place["artifactLocation"]["uri"], place["region"]["startLine"]),
                         ("out-of-bounds", "a%20b.cl", 2))

    def test_generated_suppressions_apply(self) -> None:
        (self.folder / 'odd "#[1]*.cl').write_text(PUT)
        text = self.checked("--gen-suppressions", HOST, "plain", 1).stderr
        (self.folder / "rules").write_text(text[text.index("clpad-suppressions"):])
        outcome = self.checked("--suppress", "rules", HOST, "plain", 1)
        self.assertEqual((outcome.status, outcome.findings), (0, []))
        self.assertEqual(outcome.report["suppressed"][0]["rule"], {"file": "rules", "line": 2})
        self.assertEqual(outcome.stderr, "clpad: 0 errors, 1 suppressed; 1 launch of 1 kernel checked, 0 unchecked\n")

    def test_findings_show_while_the_application_runs(self) -> None:
        process = self.start(HOST, "lingering", 1)
        self.assertIn("[out-of-bounds]", process.stderr.readline())
        process.stdin.close()
        rest = process.stderr.read()
        self.assertNotIn("error: ", rest)
        self.assertIn("2 times in all", rest)

    def test_a_signal_is_passed_on(self) -> None:
        process = self.start(HOST, "lingering", 0)
        process.stdout.readline()
        process.terminate()
        self.assertEqual(process.wait(HANG), -signal.SIGTERM)
        self.assertIn("1 launch of 1 kernel checked", process.stderr.read())

    def test_control_c_on_a_terminal(self) -> None:
        self.env |= {"TERM": "xterm", "NO_COLOR": ""}
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        name = os.ttyname(terminal)
        process = self.start(HOST, "lingering", 1, stderr=terminal, start_new_session=True,
                             preexec_fn=lambda: (signal.signal(signal.SIGINT, signal.SIG_DFL),
                                                 os.close(os.open(name, os.O_RDWR))))
        self.addCleanup(os.close, terminal)
        process.stdout.readline()
        os.write(keyboard, b"\x03")
        self.assertEqual(process.wait(HANG), 1)
        screen = b""
        while b"unchecked" not in screen:
            screen += os.read(keyboard, 1 << 16)
        self.assertIn(b"clpad: \x1b[1;31m1 error\x1b[0m; 1 launch", screen)

    def test_a_child_left_running_fails_the_run(self) -> None:
        os.mkfifo(self.folder / "ready")
        process = self.start("--wait-for-children", 1, "sh", "-c",
                             'exec 3<&0; "$0" lingering 0 <&3 >ready 2>&1 & read line <ready', HOST)
        self.assertEqual(process.wait(HANG), 125)
        self.assertIn("layer_host", process.stderr.readline())

    def test_a_child_that_starts_late_is_checked(self) -> None:
        late = '"$0" plain 0; (while kill -0 $$ 2>/dev/null; do sleep 0.1; done; exec "$0" plain 1) &'
        outcome = self.checked("--wait-for-children", HANG, "sh", "-c", late, HOST)
        self.assert_only(outcome, "out-of-bounds")
        self.assertEqual((outcome.status, outcome.launches), (1, (2, 0)))

    def test_a_missing_temporary_folder(self) -> None:
        missing = {"TMPDIR": self.folder / "absent", "CLPAD_CACHE_DIR": self.temporary / "cold"}
        for outcome in (self.checked(HOST, "plain", 1, **missing),
                        self.checked("env", f"TMPDIR={missing['TMPDIR']}", HOST, "plain", 1, "-DCOLD")):
            self.assertNotEqual(outcome.status, 0)
            self.assertRegex(outcome.stderr, r"\[out-of-bounds\]|absent")

    def test_the_summary_names_a_fatal_signal(self) -> None:
        outcome = self.checked(HOST, "killed", 0, "finish")
        self.assertEqual(outcome.report["signal"], "SIGKILL")
        self.assertTrue(outcome.stderr.endswith("0 unchecked; the application was killed by SIGKILL\n"))
        self.assertNotIn("signal", self.checked(HOST, "plain", 0).report)

    def test_the_layer_exports_its_entry_points_and_links_no_loader(self) -> None:
        names = self.call("nm", "-D", "--format=posix", LAYER).stdout
        self.assertEqual(re.findall(r"^(?!_)(\w+) [A-TV-Z]", names, re.MULTILINE),
                         ["clDeinitLayer", "clGetLayerInfo", "clInitLayer", "clInitLayerWithProperties"])
        self.assertNotRegex(names, r"(?m)^(cl[A-Z]\w+|json_\w+|exit|puts|printf|fork)(@\S+)? U")

    @unittest.skipIf(SANITIZED, "a sanitized layer loads only into a sanitized program")
    def test_the_layer_takes_any_table_that_has_opencl_3(self) -> None:
        layer = ctypes.CDLL(str(LAYER))
        table, count, own = (ctypes.c_void_p * 200)(), ctypes.c_uint(), ctypes.c_void_p()

        def start(entries: int, *properties: int) -> int:
            return layer.clInitLayerWithProperties(entries, table, ctypes.byref(count), ctypes.byref(own),
                                                   (ctypes.c_uint64 * 3)(*properties))

        self.assertEqual((start(148), start(149, 1, 1), own.value), (-30, -64, None))
        self.assertEqual((start(149), count.value), (0, 149))
        self.assertTrue(own.value)
        self.assertEqual((start(200), layer.clDeinitLayer()), (0, 0))
        self.assertLess(count.value, 200)

    @unittest.skipIf(SANITIZED, "the other tests run a sanitized application")
    def test_an_application_built_with_address_sanitizer(self) -> None:
        source = b"int main(void) { return 0; }"
        if subprocess.run(["cc", "-fsanitize=address", "-xc", "-", "-o", self.folder / "app"], input=source).returncode:
            self.skipTest("the compiler has no AddressSanitizer")
        self.assertEqual(self.checked("sh", "-c", './app && echo ran', ASAN_OPTIONS="detect_leaks=0").stdout, "ran\n")


if __name__ == "__main__":
    unittest.main()
