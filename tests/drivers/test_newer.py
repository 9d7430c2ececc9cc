"""What only newer drivers offer. OCL_ICD_VENDORS chooses one; the rest is as in tests/layer/harness.py."""

import os
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "layer"))
from harness import BUILD, HOST, PYTHON, RUN_CASE, RunTest  # noqa: E402

USM = BUILD / "tests/drivers/usm_host"
IS_INTEL = os.environ.get("CASE_PLATFORM") == "Intel"

SHARING = """
import sys, numpy as np, pyopencl as cl
source = '''
int total = 40;
kernel void add(global int *out) { total += 1; }
kernel void get(global int *out) { out[0] = total; }
kernel void strange(global int *out) { %s }
kernel void apart(global int *out) { out[1] = 5; }''' % sys.argv[1]
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
programs = [cl.Program(context, source).build("-cl-std=CL3.0", cache_dir=False) for _ in range(2)]
values = np.zeros(2, np.int32)
out = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
for program, names in zip(programs * 2, ("add add apart", "add", "strange add", "strange")):
    for name in names.split() + ["get"]:
        getattr(program, name)(queue, (1,), None, out)
    cl.enqueue_copy(queue, values, out)
    print(values[0], end=" ")
"""


class UnifiedMemory(RunTest):
    def test_each_kind_has_its_bounds(self):
        for kind in "device", "shared", "host", "indirect":
            with self.subTest(kind):
                clean = self.checked(USM, kind, 64)
                self.assertEqual((clean.stdout, clean.findings, clean.launches), ("buffer 2, memory 7\n", [], (2, 0)))
                self.assert_only(self.checked(USM, kind, 61), "out-of-bounds", count=3)

    def test_the_old_lookup(self):
        outcome = self.checked(USM, "shared", 63, "old")
        self.assert_only(outcome, "out-of-bounds", count=1)
        self.assertEqual(outcome.stdout, "buffer 2, memory 7\n")

    def test_the_other_checks_know_it(self):
        self.assert_only(self.checked(USM, "unwritten", 64), "uninitialized", severity="error")
        self.assertIn("clEnqueueMemFillINTEL", self.checked(USM, "unordered", 64).stderr)
        self.assertIn("is a released", self.checked(USM, "freed", 64).stderr)


class ProgramScope(RunTest):
    def share(self, strange, *options):
        outcome = self.checked(*options, PYTHON, "-c", SHARING, strange)
        self.assertEqual(outcome.stdout, self.call(PYTHON, "-c", SHARING, strange).stdout, outcome.stderr)
        return outcome

    def test_kernels_share_what_each_program_has_for_itself(self):
        outcome = self.share("total *= 2;")
        self.assertEqual((outcome.stdout, outcome.findings, outcome.launches), ("42 41 85 82 ", [], (11, 0)))

    def test_a_kernel_that_is_refused_keeps_the_others_as_they_are(self):
        outcome = self.share("total += 9; __builtin_memcpy(out, out + 1, 4);")
        self.assertEqual(outcome.launches, (1, 10))
        self.assertIn("shares program-scope variables with 'strange'", outcome.stderr)

    def test_so_does_one_that_is_skipped(self):
        self.assertEqual(self.share("total *= 2;", "--skip-kernel", "strange").launches, (1, 8))

    def test_but_not_one_that_leaves_the_variables_alone(self):
        self.assertEqual(self.share("__builtin_memcpy(out, out + 1, 4);").launches, (9, 2))


class Reports(RunTest):
    def case(self, head, body):
        lines = ["kernel k", "options -cl-std=CL3.0", *head]
        (self.folder / "k.cl").write_text("".join(f"//! {line}\n" for line in lines) + body)
        return self.checked(RUN_CASE, "k.cl")

    def test_a_race_between_sub_groups_names_work_items(self):
        outcome = self.case(["global 16", "local 16", "arg buffer int 16"], """
            __attribute__((intel_reqd_sub_group_size(4))) kernel void k(global int *out) {
                local int cell;
                if (get_local_id(0) == 6) cell = 1;
                sub_group_barrier(CLK_LOCAL_MEM_FENCE);
                if (get_local_id(0) == 13) out[0] = cell;
            }""")
        self.assert_only(outcome, "race", item="work-item (6,0,0) of group (0,0,0)", other_item="(13,0,0)")

    @unittest.skipUnless(IS_INTEL, "needs groups of unequal sizes")
    def test_a_work_item_of_a_smaller_group(self):
        outcome = self.case(["global 11 7", "local 8 4", "arg buffer int 76"], """
            kernel void k(global int *out) { out[get_global_id(1) * 11 + get_global_id(0)] = 1; }""")
        self.assert_only(outcome, "out-of-bounds", item="work-item (2,2,0) of group (1,1,0)")

    @unittest.skipUnless(IS_INTEL, "needs OpenCL 3.1")
    def test_a_local_argument_of_no_size(self):
        source = "kernel void k(global int *out, local int *tile) { if (out[0]) tile[0] = 1; }"
        head = ["global 1", "local 1", "arg buffer int 1 {}", "arg local int 0"]
        clean = self.case([line.format(0) for line in head], source)
        self.assertEqual((clean.findings, clean.launches), ([], (1, 0)))
        used = self.case([line.format(1) for line in head], source)
        self.assertEqual([finding["kind"] for finding in used.findings], ["bad-launch", "out-of-bounds"])

    @unittest.skipUnless(IS_INTEL, "needs a compiler that may fail to vectorise")
    def test_sub_groups_of_another_size_are_no_clean_run(self):
        outcome = self.case(["global 8", "local 8", "arg buffer int 8 iota"], """
            __attribute__((intel_reqd_sub_group_size(8))) kernel void k(global int *out) {
                int x = out[get_local_id(0)];
                if (x & 1) goto middle;
                do {
                    x += out[get_local_id(0)] + 3;
                middle:
                    x = x * 3 + 1;
                } while (x % 7 && x < 9999);
                out[get_local_id(0)] = x + get_sub_group_size();
            }""")
        self.assertIn("sub-groups of another size", self.assert_only(outcome, "unchecked")["message"])

    def test_the_self_test_passes(self):
        result = self.call(self.clpad, "devices", "--self-test")
        self.assertEqual((result.returncode, result.stdout.count(" ok\n")), (0, 13), result.stdout)


@unittest.skipUnless(os.environ.get("KHRONOS_LOADER"), "needs Khronos's loader")
class Loader(RunTest):
    def test_it_takes_the_layer_without_the_relay(self):
        loader = Path(os.environ["KHRONOS_LOADER"])
        outcome = self.checked("env", f"LD_PRELOAD={loader}", f"LD_LIBRARY_PATH={loader.parent}", HOST, "plain", 1)
        self.assert_only(outcome, "out-of-bounds", count=1)


if __name__ == "__main__":
    unittest.main()
