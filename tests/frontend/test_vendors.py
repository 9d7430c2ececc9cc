"""Vendors' functions and devices, as far as they can be tested without those. CLPAD_BUILD names the build folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from audit import ask

BUILD = Path(os.environ["CLPAD_BUILD"])
FRONTEND = BUILD / "lib/clpad/clpad-frontend"
KERNEL = """#pragma OPENCL EXTENSION cl_khr_fp16 : enable
{before}
__kernel void k(__global uint *p, __global float *f, __local uint *tile, read_only image2d_t in,
                write_only image2d_t out) {{ uint n = p[0]; float x = f[0]; {body} }}"""

CHECKED = [
    "p[1] = sub_group_shuffle_xor(n, 1) + sub_group_ballot(n).x + sub_group_clustered_rotate(n, 1, 4);",
    "p[1] = dot_4x8packed_uu_uint(n, n) + bitfield_insert(n, n, 1, 2) + dot_acc_sat((uchar4)1, (uchar4)2, n);",
    "p[1] = work_group_reduce_xor(n) + clock_read_device() + clock_read_hilo_sub_group().y;",
    "f[1] = intel_sub_group_shuffle((float4)x, 1).y + intel_sub_group_shuffle_down(x, x, 2);",
    "p[1] = intel_sub_group_reduce_add((short)n) + intel_sub_group_broadcast((uchar2)1, 0).x;",
    "intel_sub_group_block_write_us8((__local ushort *)tile, intel_sub_group_block_read_us8((__global ushort *)p));",
    "intel_sub_group_block_prefetch_ui4(p); p[1] = intel_sub_group_block_read_ul2((__global ulong *)p).y;",
    "intel_sub_group_block_write2(out, (int2)0, intel_sub_group_block_read2(in, (int2)0));",
    "p[1] = intel_sub_group_media_block_read_uc4((int2)0, 16, 4, in).w;",
    "f[1] = intel_convert_as_bfloat162_float2(intel_convert_bfloat162_as_ushort2((float2)x)).y;",
    "f[1] = intel_sub_group_bf16_bf16_matrix_mad_k16((short8)1, (int8)2, (float8)x).s7;",
    "p[1] = amd_bitalign(n, n, 3u) + amd_pack((float4)x) + amd_bfe(n, 1u, 2u) + amd_median3(n, n, n);",
    "p[1] = arm_dot_acc((uchar4)1, (uchar4)2, n) + arm_get_core_id() + arm_matrix_multiply(x, x, x);",
    "p[1] = qcom_dot8_acc(n, n, 0) + qcom_sub_group_shuffle_xor(x, 1, CLK_SUB_GROUP_SHUFFLE_WIDTH_W8_QCOM, 0.0f);",
]
REFUSED = {
    "intel_work_group_barrier_arrive(CLK_LOCAL_MEM_FENCE);": "intel_work_group_barrier_arrive",
    "intel_sub_group_2d_block_read_32b_1r16x1c(p, 64, 1, 64, (int2)0, &n);": "intel_sub_group_2d_block_read",
    "async_work_group_copy_2D2D(tile, 0, p, 0, 4, 1, 1, 1, 1, 0);": "async_work_group_copy_2D2D",
    "f[1] = qcom_read_imagef_2x2(in, 0, (float2)0, 0).x;": "qcom_read_imagef_2x2",
    "arm_terminate_kernel(ARM_TERMINATION_SUCCESS);": "arm_terminate_kernel",
}


def instrument(body, before="", generic=False, **unit):
    return ask(FRONTEND, "instrument", KERNEL.format(body=body, before=before), "", generic, "k", **unit)


class Functions(unittest.TestCase):
    def test_those_that_are_checked(self):
        for body in CHECKED:
            for generic in False, True:
                with self.subTest(body, generic=generic):
                    reply = instrument(body, generic=generic)
                    self.assertTrue(reply.get("units"), reply.get("refusal") or reply.get("error"))

    def test_those_that_are_refused_by_name(self):
        for body, name in REFUSED.items():
            with self.subTest(body):
                self.assertIn(f"what the function '{name}", instrument(body)["refusal"])

    def test_a_program_may_bring_its_own(self):
        own = "uint intel_sub_group_block_read(const __global uint *p) { return p[7]; }"
        reply = instrument("p[1] = intel_sub_group_block_read(p) + intel_sub_group_shuffle(n, 0);", own)
        self.assertEqual({site.get("name", "") for site in reply["sites"]}, {""})

    def test_check_reads_them_in_each_dialect(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "k.cl")
            path.write_text(KERNEL.format(before="", body=" ".join(f"{{ {body} }}" for body in CHECKED)))
            for standard in "CL1.2", "CL2.0", "CL3.1":
                done = subprocess.run([BUILD / "bin/clpad", "check", f"-cl-std={standard}", path], capture_output=True,
                                      text=True, check=False)
                self.assertEqual(done.returncode, 0, done.stderr)


class Devices(unittest.TestCase):
    ROWS = "__local uint *rows[3] = {tile, tile, tile}; p[1] = *rows[n];"

    def size_of_rows(self, pointer_bytes):
        reply = instrument(self.ROWS, pointer_bytes=pointer_bytes)
        return next(each["size"] for each in reply["objects"] if each["name"] == "rows")

    def test_pointers_have_the_size_of_the_device(self):
        self.assertEqual((self.size_of_rows([8, 8, 8, 8]), self.size_of_rows([8, 4, 8, 4])), (24, 12))

    def test_sizes_that_the_parser_lacks_matter_only_in_memory(self):
        self.assertTrue(instrument("tile[n] = 1;", pointer_bytes=[8, 8, 4, 8])["units"])
        body = "__constant uint *rows[2] = {0, 0}; p[1] = *rows[n];"
        self.assertIn("this device's pointers", instrument(body, pointer_bytes=[8, 8, 4, 8])["refusal"])

    def test_the_pool_can_be_checked_with_each_fence(self):
        for before, fence in (("", '__builtin_amdgcn_fence(4, "agent");'),
                              ("__attribute__((overloadable)) void __spirv_MemoryBarrier(int, int);",
                               "__spirv_MemoryBarrier(1, 0x208);")):
            for pointer_bytes in [8, 8, 8, 8], [8, 4, 8, 4]:
                reply = instrument(fence, before, pointer_bytes=pointer_bytes)
                self.assertTrue(reply.get("units"), reply.get("refusal"))


class Variables(unittest.TestCase):
    def test_all_kernels_agree_on_the_home(self):
        source = """int first; float second[5];
                    void count(void) { static int calls; calls++; }
                    kernel void a(global int *p) { *p = first; }
                    kernel void b(global int *p) { count(); }
                    kernel void c(global int *p) { *p = sizeof second; }"""
        a, b, c = (ask(FRONTEND, "instrument", source, "", True, name) for name in "abc")
        self.assertEqual((a["home_bytes"], a["residents"]), (b["home_bytes"], [{"kernel": "a"}, {"kernel": "b"}]))
        self.assertGreaterEqual(a["home_bytes"], 28)
        self.assertFalse(c.get("home_bytes"))

    def test_a_constant_may_not_point_to_one(self):
        reply = instrument("*alias = 1; value++;", "int value; __global int *__constant alias = &value;", True)
        self.assertIn("the constant 'alias'", reply["refusal"])


if __name__ == "__main__":
    unittest.main()
