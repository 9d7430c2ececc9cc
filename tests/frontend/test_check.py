"""`clpad check`, as a user runs it. CLPAD_BUILD names the build folder."""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

CLPAD = Path(os.environ["CLPAD_BUILD"]).resolve() / "bin/clpad"
CASES = Path(__file__).resolve().parent.parent / "cases"
HEAD = "__kernel void k(__global int *out, __local char *block, __local double *wide, int n) {\n" \
       "    int me = get_local_id(0);\n"


class Check(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def check(self, *arguments):
        path = self.folder / "report.json"
        self.done = subprocess.run([CLPAD, "check", *arguments, "--json", path], capture_output=True, text=True,
                                   cwd=self.folder, check=False)
        self.report = json.loads(path.read_text()) if path.exists() else {"findings": []}
        return sorted({(f["kind"], f["severity"], f.get("line")) for f in self.report["findings"]})

    def check_text(self, text, *arguments, name="k.cl"):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.check(name, *arguments)

    def assert_marked(self, body, kind, severity, helpers=""):
        """The findings are exactly those of the lines that end in an arrow."""
        text = f"{helpers}\n{HEAD}{body}\n}}\n"
        lines = [n for n, line in enumerate(text.splitlines(), 1) if line.endswith("// <-")]
        self.assertEqual(self.check_text(text), [(kind, severity, line) for line in lines], self.done.stderr)
        self.assertEqual(self.done.returncode, int(bool(lines) and severity == "error"))

    def test_cases(self):
        for path in sorted(CASES.glob("*/*.cl")):
            text = path.read_text()
            kind = "".join(re.findall(r"^//! expect (\S+)", text, re.MULTILINE))
            certain = kind == "build-error" or (kind == "underaligned-base" and "//! arg local" in text)
            if (not certain and kind != "clean") or "//! clpad --dynamic-arrays" in text:
                continue
            if path.name == "runtime-sized-arrays.cl":  # the driver refuses such arrays, and `check` takes them
                certain, text = False, text.replace("// <-", "")
            with self.subTest(path.name):
                found = self.check(path, *shlex.split("".join(re.findall(r"^//! options (.*)", text, re.MULTILINE))))
                self.assertEqual(self.done.returncode, int(certain), self.done.stderr)
                for number, line in enumerate(text.splitlines(), 1):
                    if line.endswith("// <-"):
                        self.assertIn((kind, "error", number), found)

    def test_base_through_helpers_and_casts(self):
        self.assert_marked("put(wide, 0); put(skip(block), me);", "underaligned-base", "error", helpers="""
            __local void *skip(__local void *p) { return (__local char *)p + 64; }
            void put(__local void *p, int i) { ((__local double *)p)[i] = 1; } // <-""")
        self.assertRegex(self.report["findings"][0]["fix"], r"^declare it '__local double \*'; .* byte offset$")

    def test_base_is_no_error_unless_certain(self):
        helper = "void put(__local void *p, bool w) { if (w) *(__local int *)p = 1; else *(__local char *)p = 1; }"
        self.assert_marked("put(block, false); put(wide, true);", "", "", helpers=helper)
        self.assert_marked("if (sizeof(int) == 8) *(__local long *)block = 1;", "", "")
        self.assert_marked("__local char *p = block; *p = 1; p = (__local char *)wide;\n*(__local int *)p = 1; // <-",
                           "underaligned-base", "warning")

    def test_certain_hazards(self):
        self.assert_marked("int none = 0;\nout[me] = me / n;\nout[me] = n % none; // <-", "arithmetic", "warning")
        self.assert_marked("out[me] = (uchar)255.5f;\nout[me] = (int)3e10f; // <-", "arithmetic", "warning")
        self.assert_marked("""int grid[4][4] = {{0}}, *flat = grid[0];
            out[me] = flat[5] + grid[1][3];
            out[me] = grid[1][4]; // <-""", "out-of-bounds", "warning")

    def test_an_unset_variable(self):
        self.assert_marked("int sum, set = 0;\nout[me] = set;\nout[me] = sum; // <-", "uninitialized", "warning")

    def test_misaligned_offsets(self):
        self.assert_marked("""__local char *bytes = (__local char *)wide;
            *(__local int *)(bytes + 8 * me + 2) = 1; // <-
            *(__local int *)(bytes + 2 * n) = 1;
            *(__local short *)(bytes + 8 * me + 6) = 1;""", "misaligned", "warning")

    def test_constant_indices(self):
        self.assert_marked("""__local int tile[4][4]; int own[3]; const int last = 3;
            out[me] = tile[last][last] + (&own[3])[-1] + sizeof own[9];
            out[me] = own[last]; // <-
            out[me] = tile[0][-1]; // <-""", "out-of-bounds", "warning")

    def test_barriers(self):
        self.assert_marked("""if (n > 3 && get_group_id(0)) barrier(CLK_LOCAL_MEM_FENCE);
            if (get_global_id(0) / get_local_size(0) == 1) barrier(CLK_LOCAL_MEM_FENCE);
            for (int i = 0; i < n; i++) if (me == i) break;
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int i = me; i < n; i += 8) barrier(CLK_LOCAL_MEM_FENCE); // <-
            for (int i = 0; i < n; i++) {
                barrier(CLK_LOCAL_MEM_FENCE); // <-
                if (me == i) break;
            }""", "barrier-divergence", "warning")

    def test_a_counter_that_is_used_again(self):
        self.assert_marked("""int i;
            for (i = me; i < n; i += 8) out[i] = 0;
            for (i = 0; i < n; i++) barrier(CLK_LOCAL_MEM_FENCE);
            for (i = me; i < n; i++) barrier(CLK_LOCAL_MEM_FENCE); // <-""", "barrier-divergence", "warning")

    def test_a_kernel_that_cannot_be_checked_fails(self):
        self.assertEqual(self.check_text(f"{HEAD}__builtin_memcpy(out, out + 1, 4);\n}}"), [("unchecked", "note", 1)])
        self.assertEqual((self.done.returncode, "'__builtin_memcpy'" in self.done.stderr), (125, True))

    def test_one_address_for_all(self):
        self.assert_marked("""__local int a, b, c, d[8];
            a = n;
            if (me == 0) b = me;
            d[me] = me;
            c = out[me]; // <-
            d[n] += 1; // <-""", "race", "warning")

    def test_hints(self):
        self.assertEqual(self.check_text(f"{HEAD}int a[n];\n{{ __local int b; }}\n}}"),
                         [("build-error", "error", 4)])
        self.assertRegex(self.done.stderr, r"(?s)k\.cl:4: error: .*outermost block")

    def test_local_memory(self):
        text = "__kernel void k() { __local char a[3]; __local double b[5000]; }"
        self.assertEqual(self.check_text(text), [("local-overflow", "warning", 1)])
        kernel, = self.report["kernels"]
        arrays = [(array["name"], array["offset"], array["size"]) for array in kernel["arrays"]]
        self.assertEqual(arrays, [("a", 0, 3), ("b", 8, 40000)])
        self.assertEqual((kernel["local_bytes"], kernel["local_limit"]), (40008, 32768))
        self.assertEqual(self.check_text(text, "--local-mem-size", "39K"), [("local-overflow", "error", 1)])
        self.assertEqual(self.check_text(text, "--local-mem-size", "48K"), [])

    def test_options_and_includes(self):
        (self.folder / "sub dir").mkdir()
        (self.folder / "sub dir/beside.h").write_text("\nint f(void) { return BROKEN; }\n")
        text = '#include "beside.h"\n__kernel void k(__global int *p) { *p = f(); }\n'
        self.assertEqual(self.check_text(text, name="sub dir/é.cl"), [("build-error", "error", 2)])
        self.assertTrue(self.report["findings"][0]["file"].endswith("beside.h"))
        for definition in ("BROKEN=1 + 2", 'BROKEN=sizeof "a b"', r"BROKEN='\n'", 'BROKEN="x"[0]'):
            self.assertEqual(self.check_text(text, "-D", definition, name="sub dir/é.cl"), [], definition)

    def test_errors_of_the_preprocessor_keep_their_lines(self):
        for before in "\n", "#line 50\n":
            (self.folder / "h.h").write_text(f"{before}\n#error\n")
            self.assertEqual(self.check_text(f'{before}#error\n#include "h.h"\n'),
                             [("build-error", "error", 2), ("build-error", "error", 3)])

    def test_device(self):
        text = "#ifndef __clang__\n#error\n#endif\n__kernel void k() {}"
        self.assertEqual(self.check_text(text), [("build-error", "error", 2)])
        self.assertEqual(self.check_text(text, "--device", "0"), [])
        self.check_text(text, "--device", "999")
        self.assertEqual((self.done.returncode, "no device 999" in self.done.stderr), (125, True))

    def test_files_as_people_save_them(self):
        text = (CASES / "basic/void-arena.cl").read_text()
        right = self.check_text(text)
        for variant in (text.replace("\n", "\r\n").encode(), text.encode("utf-8-sig"), text.rstrip().encode(),
                        text.replace("    ", "\t").encode(), text.replace("One", "Ôné").encode("latin-1")):
            self.assertEqual(self.check_text(variant), right)
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            self.check_text(text.encode(encoding))
            self.assertEqual((self.done.returncode, "UTF-16" in self.done.stderr), (125, True))

    def test_a_file_without_kernels_says_so(self):
        self.assertEqual(self.check_text(""), [("unchecked", "note", None)])

    def test_limits(self):
        with open(self.folder / "huge.cl", "wb") as file:
            file.truncate(65 << 20)
        self.check("huge.cl", "absent.cl", CASES / "basic/void-arena.cl")
        self.assertEqual(self.done.returncode, 125)
        self.assertRegex(self.done.stderr, r"(?s)limit of 64 MiB.*absent\.cl.*underaligned-base")
        self.check_text("__constant int x = " + "(" * 5000 + "1" + ")" * 5000 + ";")
        self.assertIn("nesting level exceeded", self.done.stderr)
        self.assertEqual(self.check_text('#include "k.cl"\n')[0][0], "build-error")

    def test_sarif(self):
        self.check(CASES / "basic/void-arena.cl", "--sarif", "out.sarif")
        log = json.loads((self.folder / "out.sarif").read_text())
        result = log["runs"][0]["results"][0]
        self.assertEqual((log["version"], result["ruleId"], result["level"]), ("2.1.0", "underaligned-base", "error"))
        self.assertEqual(result["locations"][0]["physicalLocation"]["region"]["startLine"], 13)


if __name__ == "__main__":
    unittest.main()
