#!/usr/bin/env python3
"""Proves that a twin makes no access outside a check.

Each kernel's twin is compiled at -O0 and put through mem2reg. In the application's functions, every load, store and
builtin that touches memory other than private must then stand between the two calls that bracket a guarded access,
and no pair may bracket more than one access. A control shows that the same reading fails on the plain source.
"""

import argparse
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CHECKS = ["memory", "race", "uninit", "barrier", "host"]
# These touch memory of their own, so they are only compiled.
OTHER_CHECKS = ["global-race", "global-uninit", "undefined"]
VARIANT = ["-D__CK_MAPPED", "-D__CK_STAMPED=1ul", "-D__CK_MORE_WORDS=4"]
# clang has the functions of sub-groups, and of Intel's only those that a twin no longer calls.
EXTENSIONS = ["-Dcl_intel_subgroups", "-Dintel_sub_group_shuffle_xor=sub_group_broadcast",
              *(f"-Dcl_khr_subgroup_{name}=1"
                for name in "ballot shuffle non_uniform_arithmetic non_uniform_vote".split())]
SHARED = r"ptr addrspace\([1-4]\)"
ACCESS = re.compile(rf"= load .*, {SHARED} |^\s*store .*, {SHARED} ")
PRIVATE = re.compile(r", ptr %[\w.]+, align \d+$")
DERIVED = re.compile(r"\s*(%[\w.]+) = (?:getelementptr|addrspacecast).*?(%[\w.]+)(?:,| to)")
POINTERS = re.compile(rf"{SHARED} (?:align \d+ )?(%[\w.]+)")
CALL = re.compile(r"call .*?@([\w.]+)\((.*)\)")
TOUCHES_NOTHING = re.compile(r"__ck_|printf|prefetch|image|_?_to_(global|local|private)|get_fence|llvm\.lifetime")


def ask(frontend, action, source, options, generic, kernel="", driver=None, request=None, **unit):
    version = "300" if generic else "110" if "CL1.1" in options else "120"
    macros = {"__OPENCL_C_VERSION__": version, "cl_khr_fp64": "1", "M_PI_F": "3.14159265f"}
    usual = {"action": action, "kernel": kernel, "checks": CHECKS,
             "device": {"address_bits": 64, "max_group_size": 1024}, "driver": driver or {},
             "units": [{"source": source, "options": options, "generic": generic, "macros": macros, **unit}]}
    done = subprocess.run([frontend], input=json.dumps(usual | (request or {})), capture_output=True, text=True,
                          check=True)
    return json.loads(done.stdout)


def compile_to_ir(llvm, source, options):
    command = [llvm / "bin/clang", "-x", "cl", "-target", "spir64", "-O0", "-Xclang", "-disable-O0-optnone", "-Xclang",
               "-disable-llvm-passes", "-fgnu89-inline", "-w", "-S", "-emit-llvm", "-o", "-", *EXTENSIONS, *options,
               "-"]
    compiled = subprocess.run(command, input=source.encode("latin-1"), capture_output=True, check=False)
    if compiled.returncode:
        raise ValueError(compiled.stderr.decode("latin-1")[:2000])
    promoted = subprocess.run([llvm / "bin/opt", "-passes=mem2reg", "-S"], input=compiled.stdout, capture_output=True,
                              check=True)
    return promoted.stdout.decode("latin-1")


def touches_memory(line, defined):
    call = CALL.search(line)
    if not call:
        return bool(ACCESS.search(line)) and not PRIVATE.search(line)
    if call[1].startswith("llvm.memcpy") and re.search(r"addrspace\(2\) (align \d+ )?@__const", call[2]):
        return False  # the initializer of a private array
    arguments = re.sub(rf"{SHARED} noundef %__ck_again", "", call[2])  # where the checker learns what a builtin stores
    return call[1] not in defined and not TOUCHES_NOTHING.search(call[1]) and bool(re.search(SHARED, arguments))


def own_values(body):
    """The values that point at the checker's own state."""
    own = set(re.findall(r"%__ck\w*", body[0]))
    for line in body:
        derived = DERIVED.match(line.replace("%struct", "s"))
        if derived and (derived[2] in own or derived[2] == "%__ck_state"):
            own.add(derived[1])
    return own


def audit(ir):
    """The unguarded accesses, and the number of guarded ones."""
    functions = re.findall(r"^define [^\n]*?@([\w.]+)(\(.*?)^}", ir, re.MULTILINE | re.DOTALL)
    defined = {name for name, _ in functions}
    missed, guarded = [], 0
    for name, text in functions:
        if name.startswith("__ck_") or name == "clpad_fill_home":
            continue
        body = text.splitlines()
        own, inside = own_values(body), None
        for line in body:
            if "@__ck_audit_begin" in line:
                inside = []
            elif "@__ck_audit_end" in line:
                # A store to some lanes loads the others first.
                if len(inside) > 1 and ["= load" in step for step in inside] != [True, False]:
                    missed.append(f"{name}: several accesses under one check: {inside}")
                guarded += len(inside) > 0
                inside = None
            elif touches_memory(line, defined) and not own & set(POINTERS.findall(line)[-2:]):
                if inside is None:
                    missed.append(f"{name}: {line.strip()}")
                else:
                    inside.append(line)
    return missed, guarded


def audit_file(path, frontend, llvm):
    source = path.read_text("latin-1")
    # SPIR has none of clang's atomics.
    if re.search(r"^//! expect build-error|^//! unchecked|--dynamic-arrays|__atomic_", source, re.MULTILINE):
        return [], 0
    options = "".join(re.findall(r"^//! options (.*)", source, re.MULTILINE))
    faults, total = [], 0
    for generic in (False, True) if "-cl-std" not in options else ("CL1" not in options,):
        flags = ["-cl-std=CL3.0" if generic else "-cl-std=CL1.2", "-fno-discard-value-names"]
        flags += ["-D__CK_WATCHED"] * generic  # so that both variants are compiled
        described = ask(frontend, "describe", source, options, generic)
        if not described["kernels"] or described["diagnostics"]:
            faults.append(f"not understood: {described['diagnostics']}")
        for kernel in described["kernels"]:
            reply = ask(frontend, "instrument", source, options, generic, kernel["kernel"])
            try:
                if "units" not in reply:
                    raise ValueError(reply.get("refusal") or reply["error"])
                missed, guarded = audit(compile_to_ir(llvm, reply["units"][0]["source"], [*flags, "-D__CK_AUDIT"]))
                whole = ask(frontend, "instrument", source, options, generic, kernel["kernel"],
                            request={"checks": CHECKS + OTHER_CHECKS})
                variant = VARIANT if generic else ["-D__CK_LIGHT", "-D__CK_ALL_SET"]
                compile_to_ir(llvm, whole["units"][0]["source"], [*flags, *variant])
            except ValueError as error:
                missed, guarded = [str(error)], 0
            faults += missed
            total += guarded
    return [f"{path.name}: {fault}" for fault in faults], total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frontend")
    parser.add_argument("llvm", type=Path, help="the folder with bin/clang and bin/opt")
    parser.add_argument("files", nargs="+", type=Path)
    args = parser.parse_args()

    control = "__kernel void k(__global int *a, __local float *b) { a[1] = vload4(0, b).x + a[2]; }"
    assert len(audit(compile_to_ir(args.llvm, control, ["-cl-std=CL1.2"]))[0]) == 3, "the audit sees nothing"
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda path: audit_file(path, args.frontend, args.llvm), args.files))
    for faults, _ in results:
        for fault in faults[:3]:
            print(fault)
    failed = sum(bool(faults) for faults, _ in results)
    print(f"{sum(count for _, count in results)} guarded accesses")
    print(f"{len(results) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
