"""The command, `clpad.enable()` and `pytest --clpad`, each in a process of its own."""

import importlib.util
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FILL = '''
import numpy as np, pyopencl as cl, pyopencl.array, pyopencl.tools
context = cl.create_some_context(False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, """kernel void fill(global int *out, int by) {
    out[get_global_id(0) + by] = 1; }""").build().fill
def fill(by, allocator=None):
    out = cl.array.empty(queue, 1001, np.int32, allocator=allocator)
    kernel(queue, (1001,), (7,), out.data, np.int32(by))
    queue.flush()
    return out
'''
TESTS = '''
import clpad, pytest
from fill import fill
@pytest.fixture
def bad_end():
    yield
    fill(3).get()
def test_first(): fill(1).get()
def test_clean(): fill(0).get()
def test_same_line_without_waiting(): fill(2)
def test_teardown(bad_end): pass
def test_asks():
    fill(4)
    assert clpad.findings()[-1].test == "test_it.py::test_asks"
@pytest.mark.xfail(strict=True)
def test_expected(): fill(5)
def test_own_failure():
    fill(6)
    assert 1 == 2
'''


class Checking(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="clpad python ")))
        (self.folder / "fill.py").write_text(FILL)

    def python(self, *arguments):
        return subprocess.run([sys.executable, *arguments], cwd=self.folder, capture_output=True, text=True,
                              timeout=200)

    def test_the_command(self):
        done = self.python("-m", "clpad", "run", sys.executable, "-c", "from fill import *; fill(1).get()")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stderr, r"fill.py:6: error: .*\[out-of-bounds\]")

    def test_a_script_gets_each_finding_as_an_object_and_pools_hide_nothing(self):
        done = self.python("-c", """import pyopencl, clpad
session = clpad.enable("--json", "report.json")
from fill import *
pool = cl.tools.MemoryPool(cl.tools.ImmediateAllocator(queue))
assert fill(0, pool).base_data.size > 4004 and clpad.findings() == []
for by in 1, 2:
    fill(by, pool)
    print(*((f.kind, f.fields["object_size"], f.fields["launch"]["arguments"]["by"]) for f in session.collect()))
try:
    clpad.set_used_size(fill(0).data, 4005)
except clpad.Error as error:
    print(error.code, len(clpad.findings()), session.launches["checked"])
""")
        self.assertEqual(done.stdout.splitlines(),
                         ["('out-of-bounds', 4004, 1)", "('out-of-bounds', 4004, 2)", "-61 2 4"], done.stderr)
        self.assertIn("clpad: 2 errors; 4 launches", done.stderr)
        self.assertEqual(len(json.loads((self.folder / "report.json").read_text())["findings"]), 2)

    def test_a_used_size_may_change_between_launches(self):
        done = self.python("-c", """import pyopencl, clpad
session = clpad.enable()
from fill import *
out = cl.Buffer(context, cl.mem_flags.READ_WRITE, 64)
for size in 64, 32, 64:
    clpad.set_used_size(out, size)
    kernel(queue, (16,), (16,), out, np.int32(0)).wait()
    print([f.fields["object_size"] for f in session.collect()])
""")
        self.assertEqual(done.stdout.splitlines(), ["[]", "[32]", "[]"], done.stderr)

    def test_a_late_call_and_a_bad_option_say_so(self):
        late = self.python("-c", "import pyopencl, clpad; pyopencl.get_platforms(); clpad.enable()")
        self.assertIn("too late", late.stderr)
        self.assertIn("'speling'", self.python("-m", "pytest", "--clpad", "--clpad-options=--checks speling").stderr)

    def test_pytest_fails_each_test_with_an_error(self):
        (self.folder / "test_it.py").write_text(TESTS)
        done = self.python("-m", "pytest", "--clpad", "--clpad-options=--json report.json")
        self.assertIn("4 failed, 2 passed, 1 xfailed, 1 error", done.stdout, done.stderr)
        self.assertRegex(done.stdout, r"_ test_same_line_without_waiting _+\n.*fill.py:6: error: ")
        self.assertRegex(done.stdout, r"Captured clpad call -+\n.*fill.py:6: error: ")
        findings = json.loads((self.folder / "report.json").read_text())["findings"]
        names = "first", "same_line_without_waiting", "teardown", "asks", "expected", "own_failure"
        self.assertEqual({f["launch"]["arguments"]["by"]: f["test"] for f in findings if f["severity"] == "error"},
                         {by: f"test_it.py::test_{name}" for by, name in enumerate(names, 1)})

    def test_an_error_outside_the_tests_fails_the_run(self):
        (self.folder / "conftest.py").write_text("from fill import fill; fill(1)")
        (self.folder / "test_it.py").write_text("def test_nothing(): assert True")
        done = self.python("-m", "pytest", "--clpad")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"outside the tests =+\n.*fill.py:6: error: (.|\n)*1 passed")

    @unittest.skipUnless(importlib.util.find_spec("nbclient"), "needs nbclient")
    def test_a_notebook_shows_findings_in_their_cell_each_time(self):
        cells = ["import clpad; clpad.enable();", FILL, "fill(1);", "fill(0);", "fill(1);"]
        done = self.python("-c", f"""import json, nbclient, nbformat.v4 as format
book = nbclient.execute(format.new_notebook(cells=[format.new_code_cell(cell) for cell in {cells!r}]))
print(json.dumps([str(cell.outputs).count("[out-of-bounds]") for cell in book.cells]))""")
        self.assertEqual(done.stdout, "[0, 0, 1, 0, 1]\n", done.stderr)


if __name__ == "__main__":
    unittest.main()
