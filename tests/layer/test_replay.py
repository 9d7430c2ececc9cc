"""Captures, and `clpad replay`."""

import json
import os
import shutil
import struct
import subprocess
import unittest
from pathlib import Path
from typing import Any

from harness import PYTHON, RUN_CASE, SANITIZED, TRAIL_HOST, RunTest

VERSION_1 = Path(__file__).with_name("capture-1")
CASE = """//! kernel k
//! options -DSTEP=1 -I. -cl-mad-enable
//! global 16
//! local 8
//! arg buffer int 16 iota
//! arg buffer int 16 7
//! arg local int 8
#include "scale.h"
__kernel void k(__global const int *in, __global int *out, __local int *tile) {
    int i = get_global_id(0);
    tile[i % 8] = in[i + STEP];
    out[i] += SCALE * tile[i % 8];
}
"""
EVERY_FORM = '''import numpy as np
import pyopencl as cl

SOURCE = """
__kernel void k(__global float *low, __global float *high, __read_only image2d_t picture, sampler_t sampler,
                __global int *none, __global int *shared) {
    int i = get_global_id(0);
    low[1024 + i] = read_imagef(picture, sampler, (int2)(i, 1)).x + shared[i] + !none;
    if (!i) high[4] = high[0];
}"""
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
flags = cl.mem_flags.COPY_HOST_PTR
whole = cl.Buffer(context, flags | cl.mem_flags.HOST_NO_ACCESS, hostbuf=np.arange(4096, dtype=np.float32))
picture = cl.Image(context, flags, cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT), (2, 2),
                   hostbuf=np.arange(16, dtype=np.float32))
sampler = cl.Sampler(context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
shared = cl.SVM(cl.csvm_empty(context, 6, np.int32))
cl.enqueue_copy(queue, shared, np.arange(6, dtype=np.int32) * 100)
low, high = whole.get_sub_region(4096, 8192), whole.get_sub_region(8192, 16)
cl.Program(context, SOURCE).build(cache_dir=False).k(queue, (4,), None, low, high, picture, sampler, None,
                                                     cl.SVM(shared.mem[2:])).wait()
'''


def numbers(path: Path, form: str) -> list[Any]:
    return [number for number, in struct.iter_unpack(form, path.read_bytes()[128:])]


class Replay(RunTest):
    def replay(self, *arguments: Any) -> subprocess.CompletedProcess[str]:
        return self.call(self.clpad, "replay", "--device", os.environ.get("CASE_DEVICE", 0), *arguments)

    def copy(self) -> Path:
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        return Path(shutil.copytree(VERSION_1, self.folder / "copy"))

    def assert_refused(self, capture: Path, words: str) -> None:
        result = self.replay(capture)
        self.assertEqual(result.returncode, 125, result.stderr)
        self.assertIn(words, result.stderr)
        self.assertNotIn("is gone", result.stderr)

    def test_from_a_fault_to_its_repair(self) -> None:
        (self.folder / "case.cl").write_text(CASE)
        (self.folder / "scale.h").write_text("#define SCALE 10\n")
        outcome = self.checked("--capture", "saved/here", RUN_CASE, "case.cl")
        self.assertEqual([f.get("folder") for f in outcome.findings], [None, "saved/here/k"], outcome.stderr)
        self.assertEqual(outcome.stdout, self.checked(RUN_CASE, "case.cl").stdout)
        capture = self.folder / "saved/here/k"
        self.assertEqual(numbers(capture / "memory-1.npy", "<i"), [7] * 16)
        self.assertEqual(numbers(capture / "memory-1-after.npy", "<i"), [*range(17, 158, 10), 7])

        (self.folder / "edited.cl").write_text(CASE.replace("i + STEP", "min(i + STEP, 15)"))
        result = self.replay("--source", "edited.cl", capture)
        self.assertEqual((result.returncode, result.stdout), (0, "'out' has changed: 1 of 16 elements differ from the "
                                                                 "captured result, first at 15\n"), result.stderr)
        self.assertIn("the captured fault is gone\n", result.stderr)

        (self.folder / "scale.h").unlink()
        result = self.replay(capture)
        self.assertEqual((result.returncode, result.stdout), (1, "'out' is the same as the captured result\n"))
        self.assertRegex(result.stderr, r"(?s)k/kernel.cl:3: error: .*the captured fault is still there")
        self.assertIn("may not show", self.replay("--checks", "race", capture).stderr)

    def test_only_a_first_fault_that_counts_is_saved(self) -> None:
        (self.folder / "rules").write_text("clpad-suppressions 1\nout-of-bounds\n")
        self.checked("--capture", "saved", "--suppress", "rules", TRAIL_HOST)
        self.assertEqual(list((self.folder / "saved").iterdir()), [])
        for name in ("k", "k-2"):
            outcome = self.checked("--capture", "saved", TRAIL_HOST)
            self.assertNotIn("saved/", outcome.findings[0]["file"])
            self.assertEqual(json.loads((self.folder / "saved" / name / "capture.json").read_text())["launch"], 58)
        self.assertIn("cannot save captures in 'rules'", self.checked("--capture", "rules", TRAIL_HOST).stderr)

    def test_a_launch_that_waits_for_its_own_thread(self) -> None:
        self.assert_invisible("forked", 0, options=("--capture", "saved", "--stop-on-error"))

    @unittest.skipIf(SANITIZED, "Python is not built with the sanitizer")
    def test_every_form_of_argument(self) -> None:
        (self.folder / "app.py").write_text(EVERY_FORM)
        outcome = self.checked("--capture", "saved", PYTHON, "app.py")
        self.assertEqual([f["kind"] for f in outcome.findings], ["out-of-bounds", "capture"], outcome.stderr)
        loaded = self.call(PYTHON, "-c", "import numpy; print(numpy.load('saved/k/memory-0-after.npy')[1023:1029])")
        self.assertEqual(loaded.stdout, "[2047.  209.  313.  413.  513. 2052.]\n", loaded.stderr)
        result = self.replay("saved/k")
        self.assertEqual(result.stdout, "'low' is the same as the captured result\n"
                                        "'high' is the same as the captured result\n", result.stderr)
        self.assertIn("is still there", result.stderr)

    def test_version_1(self) -> None:
        result = self.replay(VERSION_1)
        self.assertEqual((result.returncode, result.stdout), (1, "'out' is the same as the captured result\n"))

    def test_damage(self) -> None:
        index = (VERSION_1 / "capture.json").read_text()
        array = (VERSION_1 / "memory-0.npy").read_bytes()
        for name, contents, words in (
                ("capture.json", index[:40], "not JSON"), ("capture.json", "[]", "no version"),
                ("capture.json", index.replace('"version": 1', '"version": 2'), "reads only up to 1"),
                ("capture.json", index.replace('"memory": 1', '"memory": 9'), "'arguments'"),
                ("capture.json", index.replace('"global": 16', '"global": -1'), "out of range"),
                ("capture.json", index.replace('"kernel": "k"', '"kernel": "other"'), "no kernel named 'other'"),
                ("memory-0.npy", array[:-1], "does not have the 64 bytes"), ("memory-0.npy", "", "no NumPy array"),
                ("memory-1-after.npy", None, "No such file"), ("kernel.cl", "__kernel void k(", "cannot build")):
            with self.subTest(words):
                path = self.copy() / name
                path.unlink()
                if contents is not None:
                    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
                self.assert_refused(path.parent, words)
        self.assert_refused(self.folder / "absent", "No such file")

    def test_nothing_outside_the_folder_is_read(self) -> None:
        source = (VERSION_1 / "kernel.cl").read_text()
        outside = self.folder / "outside.h"
        outside.write_text("#error it was read\n")
        for line in (f'#include "{outside}"', f'/**/ # /**/ include "{outside}"', f'%:include "{outside}"',
                     f'??=include "{outside}"', f'// \\\n/*\n#include "{outside}"\n// */',
                     f'#pragma GCC dependency "{outside}"'):
            with self.subTest(line):
                (self.copy() / "kernel.cl").write_text(f"{line}\n{source}")
                self.assert_refused(self.folder / "copy", "if you trust it, give it with --source")
        for name in ("capture.json", "kernel.cl", "memory-0.npy"):
            path = self.copy() / name
            path.unlink()
            path.symlink_to(VERSION_1 / name)
            self.assert_refused(path.parent, "only plain files")
        index = self.copy() / "capture.json"
        index.write_text(index.read_text().replace("-cl-mad-enable", f"-include {outside}"))
        self.assertIn("is still there", self.replay(index.parent).stderr)

    @unittest.skipIf("CASE_PLATFORM" in os.environ, "on a GPU, a kernel cannot reach the host")
    def test_nothing_runs_unchecked(self) -> None:
        head = "__kernel void k(__global const int *in, __global int *out, __local int *tile) "
        for source, words in ((head + '{ __asm__("nop"); }', "assembly"),
                              (head + "{ *(__global int *)(ulong)in[1] = 1; }", "takes pointers"),
                              ("int getpid(void); " + head + "{ *out = getpid(); }", "not replayed")):
            with self.subTest(words):
                (self.copy() / "kernel.cl").write_text(source)
                self.assert_refused(self.folder / "copy", words)


if __name__ == "__main__":
    unittest.main()
