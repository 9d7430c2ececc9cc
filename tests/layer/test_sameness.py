"""A checked application makes the calls that it makes alone, and its twins are of the source that its driver saw."""

import os
import resource
import signal
import unittest

from harness import HANG, HOST, RunTest

VALUE = "__kernel void put(__global int *out, int shift) { out[get_global_id(0)] = VALUE; }\n"


class Calls(RunTest):
    def test_no_call_waits_for_a_later_launch(self) -> None:
        for way, launches in ("wait", 2), ("poll", 2), ("backlog", 302):
            with self.subTest(way):
                self.assert_invisible("overtaken", 0, way, launches=launches)
                self.assert_only(self.checked(HOST, "overtaken", 1, way), "out-of-bounds", count=launches - 1)

    def test_findings_survive_a_hang(self) -> None:
        process = self.start(HOST, "overtaken", 1, "hang",
                             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        while (line := process.stderr.readline()) and "[out-of-bounds]" not in line:
            continue
        if not line:
            self.skipTest("the device lacks the feature")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(HANG), 1)
        self.assertRegex(process.stderr.read(), "1 error; 1 launch of 1 kernel checked.*killed by SIGINT")

    def test_a_first_launch_from_a_callback(self) -> None:
        for threads in 1, 2:
            cold = {"POCL_MAX_PTHREAD_COUNT": threads, "CLPAD_CACHE_DIR": self.temporary / str(threads)}
            self.assert_only(self.checked(HOST, "chained", 1, **cold), "out-of-bounds")
            self.assert_invisible("chained", 0, **cold)

    def test_a_device_that_the_program_was_not_built_for(self) -> None:
        outcome = self.checked(HOST, "other-device", 0, POCL_DEVICES="pthread basic")
        self.assertIn("not built for", self.assert_only(outcome, "bad-launch")["message"])
        self.assertEqual((outcome.stdout, outcome.launches), ("-45\n", (0, 0)))

    def test_groups_that_the_driver_chooses(self) -> None:
        self.assert_invisible("chosen-groups", 0, launches=7)

    @unittest.skipIf("CASE_PLATFORM" in os.environ, "only PoCL keeps groups on a stack")
    def test_a_group_that_might_overflow_the_stack_runs_plain(self) -> None:
        (self.folder / "k.cl").write_text("""__kernel void put(__global int *out, int shift) {
            int own[4 << 20];
            own[shift] = 1;
            barrier(CLK_LOCAL_MEM_FENCE);
            out[get_global_id(0)] = own[shift];
        }""")
        if resource.getrlimit(resource.RLIMIT_STACK)[0] != 8 << 20:
            self.skipTest("the stack has an unusual limit")
        self.assert_unchecked(self.checked(HOST, "file", 0, HOST_SOURCE="k.cl"), "overflow the driver's stack")


class Sources(RunTest):
    def assert_same(self, text: str, options: str) -> None:
        (self.folder / "k.cl").write_text(f"{text}\n{VALUE}")
        self.assert_invisible("file", 0, options, HOST_SOURCE="k.cl", CUDA_CACHE_DISABLE=1, POCL_KERNEL_CACHE=0)

    def test_include_order(self) -> None:
        for value, path in enumerate(("value.h", "a/value.h", "b/value.h", "b/deep/value.h"), 1):
            (self.folder / path).parent.mkdir(exist_ok=True)
            (self.folder / path).write_text(f"#define VALUE {value}\n")
        (self.folder / "b/deep/outer.h").write_text('#include "value.h"\n')
        for name, options in (('"value.h"', "-I a -I b"), ("<value.h>", "-Ib -Ia"), ('"value.h"', "-I a -I ."),
                              ('"deep/outer.h"', "-I a -I b")):
            with self.subTest(f"{name} {options}"):
                self.assert_same(f"#include {name}", options)

    def test_quotes_in_definitions(self) -> None:
        spell = "#define TEXT(x) #x\n#define SPELL(x) TEXT(x)\n#define VALUE sizeof SPELL(X)"
        for options in '-DX="0"', "-D X='7'", '-DX=1"+"2':
            with self.subTest(options):
                self.assert_same(spell, options)


if __name__ == "__main__":
    unittest.main()
