"""The shape of src/: what may depend on what. CLPAD_BUILD names the build folder.

A module is a C file with the header of the same name. It depends on the headers that it includes, and on the modules
whose symbols its object file uses, which also shows the calls that go through a shared header.
"""

import graphlib
import os
import re
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path

SRC = Path(__file__).resolve().parents[2] / "src"
BUILD = Path(os.environ.get("CLPAD_BUILD", SRC.parent / "build" / "default"))
CODE = {path.relative_to(SRC).as_posix(): path.read_text() for path in sorted(SRC.rglob("*.[ch]"))}

# An expression holds expressions of every kind, so these call each other.
EMITTERS = {f"frontend/emit/{name}": "frontend/emit/expression"
            for name in "access barrier block builtin hoist pointer predicated".split()}
EMITTERS["frontend/lower/rewrite_declarations"] = "frontend/lower/rewrite"


def module_of(name):
    module = name.rsplit(".", 1)[0]
    return EMITTERS.get(module, module)


def source_of(path):
    name = re.sub(r"CMakeFiles/[^/]*/|\.o$", "", path.relative_to(BUILD / "src").as_posix())
    return os.path.normpath(name.replace("/__/", "/../"))


def symbols(which):
    """Each module with each symbol that it defines or uses. Names such as OpenCL's own have several definitions."""
    objects = {str(path): source_of(path) for path in (BUILD / "src").rglob("*.c.o")}
    objects = {path: name for path, name in objects.items() if name in CODE}
    assert set(objects.values()) == {name for name in CODE if name.endswith(".c")}, "not all of src/ is compiled"
    listing = subprocess.run(["nm", "--extern-only", which, "--portability", "--print-file-name", *objects],
                             check=True, text=True, capture_output=True).stdout
    return [(module_of(objects[path]), symbol) for path, symbol in re.findall(r"^(.*\.o): (\S+)", listing, re.M)
            if not re.match(r"main$|cl[A-Z]|__", symbol)]


def dependencies():
    graph = defaultdict(set)
    for name, text in CODE.items():
        graph[module_of(name)] |= {module_of(other) for other in re.findall(r'^#include "(.*)"', text, re.M)}
    owners = {symbol: module for module, symbol in symbols("--defined-only")}
    for module, symbol in symbols("--undefined-only"):
        graph[module].add(owners.get(symbol, module))
    return graph


class Shape(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.graph = dependencies()

    def assert_no_circle(self, group_of):
        grouped = defaultdict(set)
        for module, others in self.graph.items():
            grouped[group_of(module)] |= set(map(group_of, others)) - {group_of(module)}
        try:
            graphlib.TopologicalSorter(grouped).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            self.fail("\n".join(f"{module} -> {other}" for here, there in zip(circle, circle[1:])
                                for module, others in self.graph.items() for other in others
                                if (group_of(module), group_of(other)) == (here, there)))

    def assert_confined(self, pattern, folder):
        found = [name for name, text in CODE.items() if re.search(pattern, text)]
        self.assertTrue(found)
        self.assertEqual([name for name in found if not name.startswith(folder)], [])

    def test_files(self):
        self.assert_no_circle(str)

    def test_folders(self):
        """Among the things in one folder, be they modules or folders."""
        for depth in (1, 2):
            self.assert_no_circle(lambda module, depth=depth: tuple(module.split("/")[:depth]))

    def test_libclang_has_one_folder(self):
        self.assert_confined(r"clang-c/|\bclang_[a-z]+[A-Z]|\bCX[A-Z][a-z]", "frontend/clang/")

    def test_only_drivers_test_for_a_vendor(self):
        self.assert_confined(r'"(NVIDIA|Portable Computing|PoCL)[A-Za-z ]{0,9}"|VENDOR_ID|_NV\b', "cl/drivers/")

    def test_a_type_name_means_one_thing(self):
        homes = defaultdict(list)
        for name, text in CODE.items():
            for type_name in re.findall(r"^(?:typedef .*|}) (clpad_\w+);", text, re.M):
                homes[type_name].append(name)
        self.assertEqual({name: files for name, files in homes.items() if len(files) > 1}, {})

    def test_device_code_defines_each_name_in_one_file(self):
        """Any of those files may meet in a twin, under options that few tests combine."""
        definition = (r"^(?:__CK_(?:HOT|COLD) [^(\n]*?(?=\w+\([^;{]*\{)|typedef [^;{\n]* (?=\w+;)|\} |#define )"
                      r"(__(?:ck|CK)_\w+)")
        files = defaultdict(set)
        for path in SRC.rglob("*.cl"):
            for name in re.findall(definition, path.read_text(), re.M):
                files[name].add(path)
        self.assertIn("__ck_report", files)
        self.assertEqual({name: paths for name, paths in files.items() if len(paths) > 1}, {})

    def test_device_code_has_no_variadic_macro(self):
        """NVIDIA's compiler refuses them under -cl-std=CL1.1."""
        self.assertEqual([path.name for path in SRC.rglob("*.cl") if "__VA_ARGS__" in path.read_text()], [])


if __name__ == "__main__":
    unittest.main()
