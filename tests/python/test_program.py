"""`clpad.Program`, outside `clpad run`."""

import re
import unittest
from pathlib import Path

import clpad
import numpy as np
import pyopencl as cl
import pyopencl.array

CASES = Path(__file__).resolve().parents[1] / "cases/dynamic"
TYPES = {"int": np.int32, "uint": np.uint32, "float": np.float32}
SUM = """kernel void sum(global int *out, int n) {
    int terms[n];
    for (int i = 0; i < n; i++) terms[i] = FACTOR * i;
    for (int i = 0; i < n; i++) out[get_global_id(0)] += terms[i];
}"""
context = cl.create_some_context(False)
queue = cl.CommandQueue(context)


def on_device(values):
    return cl.array.to_device(queue, values)


def make_argument(form, name, number, fill):
    if form == "value":
        return TYPES[name](number)
    values = np.arange(int(number)) if fill == "iota" else np.full(int(number), int(fill or 0))
    return on_device(values.astype(TYPES[name]))


class Programs(unittest.TestCase):
    def test_cases_give_their_checksums(self):
        cases = sorted(CASES.glob("sizes-*.cl"))
        self.assertTrue(cases)
        for case in cases:
            text = case.read_text()
            header = dict(re.findall(r"^//! (\w+) (.*)", text, re.M))
            arguments = [make_argument(*words) for words in re.findall(r"^//! arg (\w+) (\w+) (\S+) ?(.*)", text, re.M)]
            kernel = getattr(clpad.Program(context, text).build(), header["kernel"])
            kernel(queue, (int(header["global"]),), (int(header["local"]),), *arguments)
            results = {i: a.get().astype(float) for i, a in enumerate(arguments) if isinstance(a, cl.array.Array)}
            self.assertEqual("".join(f"arg {i}: sum {a.sum():.12g} weighted {a @ (np.arange(a.size) % 251 + 1):.12g}\n"
                                     for i, a in results.items()), case.with_suffix(".out").read_text(), case.name)

    def test_events_offsets_plans_and_tuning(self):
        kernel = clpad.Program(context, SUM).build(["-D FACTOR=2", "-cl-mad-enable"]).sum
        out, gate = on_device(np.zeros(12, np.int32)), cl.UserEvent(context)
        with self.assertRaisesRegex(TypeError, "argument 1 of 'sum' is a int"):
            kernel(queue, (8,), (4,), out, 5)
        kernel.set_scalar_arg_dtypes([None, np.int32])
        event = kernel(queue, (2,), (4,), out.data, 5, g_times_l=True, global_offset=(4,), wait_for=[gate])
        self.assertNotEqual(event.command_execution_status, cl.command_execution_status.COMPLETE)
        gate.set_status(cl.command_execution_status.COMPLETE)
        event.wait()
        plan = kernel.plan(queue, (4,), out, 5)
        self.assertEqual([(a.name, a.count, a.place, plan.tuned) for a in plan.arrays], [("terms", 5, "local", False)])
        self.assertIn("terms", str(plan))
        kernel.set_place("terms", "pool")
        kernel.tune(queue, (8,), (4,), out, 5)
        plan = kernel.plan(queue, (4,), out, 5)
        self.assertEqual((plan.arrays[0].place, plan.tuned, list(out.get())), ("pool", True, [0] * 4 + [20] * 8))
        with self.assertRaisesRegex(clpad.Error, "negative"):
            kernel(queue, (8,), (4,), out, -1)

    def test_errors_name_their_cause(self):
        with self.assertRaisesRegex(clpad.Error, "^mine.cl:3: error: .*FACTOR"):
            clpad.Program(context, SUM, "mine.cl").build()
        with self.assertRaisesRegex(clpad.Error, "not built"):
            clpad.Program(context, SUM).sum
        self.assertFalse(hasattr(clpad.Program(context, SUM).build("-DFACTOR=1"), "other"))

    def test_sizes_from_an_image_and_from_memory_that_the_host_may_not_read(self):
        kernel = clpad.Program(context, """kernel void k(global int *out, read_only image2d_t image, constant int *n) {
            local int rows[get_image_height(image)][get_image_dim(image).x + n[1]];
            *out = sizeof rows / sizeof **rows; }""").build().k
        image = cl.image_from_array(context, np.zeros((3, 5, 4), np.float32), 4)
        flags, out = cl.mem_flags.COPY_HOST_PTR | cl.mem_flags.HOST_NO_ACCESS, on_device(np.zeros(1, np.int32))
        kernel(queue, (1,), (1,), out, image, cl.Buffer(context, flags, hostbuf=np.array([9, 2], np.int32)))
        self.assertEqual(out.get()[0], 3 * (5 + 2))

    def test_macros_and_shared_virtual_memory(self):
        kernel = clpad.Program(context, """kernel void k(global int *out, CLPAD_SHARED(int, tile)) {
            CLPAD_BEGIN(k); *out = CLPAD_COUNT(tile); CLPAD_END; }""").build().k
        kernel.set_count("tile", 11)
        out = cl.SVM(cl.csvm_empty(context, 1, np.int32))
        kernel(queue, (1,), None, out)
        with out.map_ro(queue) as values:
            self.assertEqual(values[0], 11)

    def test_a_kernel_without_such_arrays(self):
        program = clpad.Program(context, "kernel void k(global int *out, local int *l) { *out = *l = 3; }").build()
        out = on_device(np.zeros(1, np.int32))
        program.k(queue, (1,), None, out, cl.LocalMemory(4))
        self.assertEqual(out.get()[0], 3)


if __name__ == "__main__":
    unittest.main()
