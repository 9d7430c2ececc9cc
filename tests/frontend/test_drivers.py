"""What a twin does for the sake of NVIDIA's compiler, as far as that can be tested without it."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from audit import ask

FRONTEND = Path(os.environ["CLPAD_BUILD"], "lib/clpad/clpad-frontend")
CLANG = Path(os.environ["CLPAD_LLVM"], "bin/clang")

KERNEL = """
typedef struct {{ int4 value; }} boxed;
__kernel void k(__global int4 *in, int count) {{
    int me = get_local_id(0);
    {body}
    __auto_type copy = loaded;
    in[0].x = ((int *)&copy)[count];
}}"""
VECTOR, BOXED = "int4 loaded = in[me];", "boxed loaded = ((__global boxed *)in)[me];"
SKIPPED = "if (me >= count) return; {} barrier(CLK_LOCAL_MEM_FENCE);"


def compile_for_nvidia(reply, level):
    return subprocess.run([CLANG, "-x", "cl", "-cl-std=CL1.2", "-target", "nvptx64-nvidia-nvcl", level, "-w", "-S",
                           "-emit-llvm", "-o", "-", "-"], input=reply["units"][0]["source"], capture_output=True,
                          text=True, check=True).stdout


def stored_merges(body, driver):
    """The stored vectors that are constant or undefined on some path, in the optimised twin (see emit/base.cl)."""
    reply = ask(FRONTEND, "instrument", KERNEL.format(body=body), "", False, "k", driver)
    ir = compile_for_nvidia(reply, "-O2")
    kernel = re.search(r"^define [^\n]*@k\(.*?^}", ir, re.MULTILINE | re.DOTALL)[0]
    merges = re.findall(r"(%[\w.]+) = phi <4 x i32> .*\[ (?:zeroinitializer|undef|poison),", kernel)
    return [merge for merge in merges if f"store <4 x i32> {merge}," in kernel]


def stepping_twin(body):
    source = ("__kernel void k(__global int *out, int n) { __local int t[64]; int me = get_local_id(0), x = 0;"
              f"t[me] = me; {body} out[me] = x; }}")
    reply = ask(FRONTEND, "instrument", source, "", False, "k", {"ptx_capability": 90, "warps_drift": 1})
    return reply["units"][0]["source"].split("/* The program. */")[1]


class Drivers(unittest.TestCase):
    def test_events_have_the_stride_of_the_device(self):
        source = "__kernel void k(int n) { event_t rows[3][5]; wait_group_events(n, rows[n]); }"
        for stride in (4, 8):
            twin = ask(FRONTEND, "instrument", source, "", False, "k", event_bytes=stride)["units"][0]["source"]
            self.assertIn(f"__CK_GENERIC_ADDRESS(&rows), {15 * stride},", twin)
            self.assertRegex(twin, rf"__ck_span\(\w+, 1, {stride}\), {stride}\)")

    def test_reads_share_a_step_until_a_write(self):
        def steps(body):
            return stepping_twin(body).count("__ck_step_with(__ck_mates")

        reads = "x = t[me ^ 1] + t[me ^ 2]; for (int i = 0; i < n; i++) if (t[i]) x += t[me ^ i];"
        self.assertEqual(steps(reads), 2)
        self.assertEqual(steps(f"{reads} t[me] = x; {reads}"), 4)
        self.assertEqual(steps("x = n ? t[me ^ 1] : 0; x += t[me ^ 2];"), 3)
        self.assertEqual(steps("x = t[me ^ 1]; if (x) t[me] = 0; else x = t[me ^ 2];"), 4)
        self.assertEqual(steps("x = t[me];"), 0)
        self.assertEqual(steps("t[me ^ 1] = 0; x = t[me];"), 3)

    def test_code_without_jumps_takes_one_round(self):
        turns = "for (int i = 0; i < n; i++) {{ if (t[i] && t[i ^ 1]) t[me] = n ? t[1] : t[2]; else t[me ^ 1]++; {} }}"
        self.assertEqual(stepping_twin(turns.format("mem_fence(CLK_LOCAL_MEM_FENCE);")).count("__ck_step_at"), 1)
        self.assertEqual(stepping_twin(turns.format("if (x) break;")).count("__ck_step_at"), 3)
        self.assertIn("__ck_step_or_yield", stepping_twin("while (*(volatile __local int *)t) t[me]++;"))

    def test_twins_that_keep_warps_in_step_compile(self):
        for path in sorted(Path(__file__).parents[1].glob("cases/lockstep/*.cl")):
            source = path.read_text()
            for capability, instruction in (70, "match.all.sync"), (90, "redux.sync"):
                with self.subTest(path.name, capability=capability):
                    reply = ask(FRONTEND, "instrument", source, "", False, re.search(r"//! kernel (\w+)", source)[1],
                                {"ptx_capability": capability, "warps_drift": 1})
                    self.assertIn(instruction, compile_for_nvidia(reply, "-O0"))

    def test_a_compiler_that_inlines_all_it_may_makes_few_copies_of_a_check(self):
        source = (Path(__file__).parents[1] / "cases/trust/clean-diamond-of-helpers.cl").read_text()
        source = source.replace("uint step", "static __attribute__((always_inline)) uint step")
        ir = compile_for_nvidia(ask(FRONTEND, "instrument", source, "", False, "job"), "-O0")
        self.assertIn(len(re.findall(r"call .*@__ck_judge", ir)), range(1, 200))

    def test_only_twins_for_other_devices_store_merges(self):
        for body in (VECTOR, BOXED, SKIPPED.format(VECTOR), SKIPPED.format(BOXED)):
            with self.subTest(body):
                self.assertTrue(stored_merges(body, {}))
                self.assertEqual(stored_merges(body, {"loses_merged_vectors": 1}), [])


if __name__ == "__main__":
    unittest.main()
