"""Twins that other processes build ahead. The catalogs in the cache show which ones the application has taken."""

import unittest
from pathlib import Path

from harness import PYTHON, SANITIZED, Outcome, RunTest

PROGRAM = """
import fcntl, glob, os, signal, sys, time
import numpy as np, pyopencl as cl
session = os.environ["CLPAD_SESSION"]
context = cl.create_some_context(False)
queue = cl.CommandQueue(context)
program = cl.Program(context, '''
__kernel void first(__global int *out) { out[get_global_id(0)] = 1; }
__kernel void turn(__global int *out, int shift) {
    __local int tile[64];
    tile[get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0) + shift] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
''').build()
first, turn = program.first, program.turn
values = np.zeros(1 << 14, np.int32)
out = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)

def orders(): return len(glob.glob(session + "/*builds/*"))
def await_taking():
    while glob.glob(session + "/builds/*"): time.sleep(0.01)
def await_building():
    await_taking()
    for path in glob.glob(session + "/taken-builds/*"):
        with open(path) as order: fcntl.flock(order, fcntl.LOCK_SH)
    time.sleep(0.05)
def launch(shift=0, group=64): turn(queue, values.shape, (group,), out, np.int32(shift)).wait()
def keeper():
    '''The command's child that leads a group, and has its program.'''
    command = os.getppid()
    for name in filter(str.isdigit, os.listdir("/proc")):
        try:
            parent, group = map(int, open(f"/proc/{name}/stat").read().rpartition(")")[2].split()[1:3])
            is_same = os.path.samefile(f"/proc/{name}/exe", f"/proc/{command}/exe")
            if is_same and (parent, group) == (command, int(name)): return group
        except OSError: pass

exec(sys.argv[1])
cl.enqueue_copy(queue, values, out)
print(values[0], orders())
"""
FIRST = "first(queue, (64,), (64,), out)\n"


@unittest.skipIf(SANITIZED, "Python cannot load a sanitized layer")
class Builders(RunTest):
    options = ("--no-shortcuts",)

    def setUp(self) -> None:
        super().setUp()
        self.own = self.folder.parent / "cache"
        self.env |= {"CLPAD_CACHE_DIR": str(self.own), "CLPAD_DRIVER_FACTS": "builders=2", "PYOPENCL_NO_CACHE": "1"}

    def run_steps(self, steps: str, launches: int) -> Outcome:
        outcome = self.checked(PYTHON, "-c", PROGRAM, steps)
        self.assertEqual(outcome.launches, (launches, 0), outcome.stderr)
        return outcome

    def catalogs(self) -> list[Path]:
        return list((self.own / "catalogs").iterdir())

    def taken(self) -> tuple[int, int]:
        """The stand-ins, and the twins of `turn` for one size of group."""
        text = b"".join(path.read_bytes() for path in self.catalogs())
        return text.count(b"__CK_WATCHED"), text.count(b"__CK_X=")

    def test_a_stand_in_serves_any_group_and_finds_the_fault(self) -> None:
        outcome = self.run_steps(FIRST + "await_taking(); launch(shift=1, group=16)", 2)
        self.assert_only(outcome, "out-of-bounds", kernel="turn", line=7)
        self.assertEqual(self.taken(), (1, 0))

    def test_the_own_twin_takes_over_once_it_is_built(self) -> None:
        steps = FIRST + "await_taking(); launch(); launch(); await_building(); launch(); launch(shift=1)"
        outcome = self.run_steps(steps, 5)
        self.assertEqual(self.assert_only(outcome, "out-of-bounds")["launch"]["number"], 4)
        self.assertEqual((self.taken(), outcome.stdout), ((1, 1), "63 3\n"))

    def test_a_second_run_orders_nothing(self) -> None:
        for orders in (1, 0):
            self.assertEqual(self.run_steps(FIRST + "await_taking(); launch()", 2).stdout, f"63 {orders}\n")
            self.assertEqual(self.taken(), (1, 0))

    def test_a_kernel_that_is_never_launched_is_ordered_once(self) -> None:
        steps = "cl.Program(context, '__kernel void other(void) {}').build()\n" + FIRST
        self.assertRegex(self.run_steps(steps, 1).stdout, "1 [12]\n")
        self.assertEqual(self.run_steps(steps, 1).stdout, "1 0\n")

    def test_an_order_that_nobody_takes_is_withdrawn(self) -> None:
        outcome = self.run_steps("os.killpg(keeper(), signal.SIGKILL)\n" + FIRST + "launch()", 2)
        self.assertEqual((self.taken(), outcome.stdout), ((0, 1), "63 0\n"))

    def test_a_busy_kernel_gets_its_own_twin_when_the_builders_die(self) -> None:
        steps = FIRST + "await_building(); os.killpg(keeper(), signal.SIGKILL)\nfor _ in range(140): launch()"
        self.assertEqual(self.run_steps(steps, 141).stdout, "63 1\n")
        self.assertEqual(self.taken(), (1, 1))

    def test_a_damaged_catalog_is_made_again(self) -> None:
        self.run_steps("launch()", 1)
        whole = {path: path.read_bytes() for path in self.catalogs()}
        for path, text in whole.items():
            path.write_bytes(text[:-3])
        self.assertEqual(self.run_steps("launch()", 1).findings, [])
        self.assertEqual({path: path.read_bytes() for path in self.catalogs()}, whole)

    def test_without_builders_nothing_is_ordered(self) -> None:
        self.env["CLPAD_DRIVER_FACTS"] = "builders=0"
        self.assertEqual(self.run_steps(FIRST + "launch(); launch()", 3).stdout, "63 0\n")


if __name__ == "__main__":
    unittest.main()
