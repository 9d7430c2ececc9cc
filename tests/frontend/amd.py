"""Compiles the cases' twins, and the library's pool, for an AMD GPU. Each must have a fence that reaches the device."""

import argparse
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from audit import CHECKS, EXTENSIONS, OTHER_CHECKS, ask

POOL = Path(__file__).resolve().parents[2] / "src/library/slots.cl"
HOLDER = """
__kernel void k(volatile __global uint *clpad_pool, uint8 shape, uint clpad_item, uint clpad_group_size) {
    clpad_hold_slot(shape);
    clpad_before_return;
}"""


def device_fences(llvm, source, options=()):
    command = [llvm / "bin/clang", "-x", "cl", "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx900", "-nogpulib", "-O1",
               "-fgnu89-inline", "-w", "-S", "-emit-llvm", "-o", "-", *EXTENSIONS, *options, "-"]
    done = subprocess.run(command, input=source.encode("latin-1"), capture_output=True, check=False)
    if done.returncode:
        raise ValueError(done.stderr.decode("latin-1")[:1000])
    return done.stdout.count(b'fence syncscope("agent") acq_rel'), done.stdout


def faults_of(path, frontend, llvm):
    source = path.read_text("latin-1")
    if re.search(r"^//! expect build-error|^//! unchecked|--dynamic-arrays", source, re.MULTILINE):
        return []
    options = "".join(re.findall(r"^//! options (.*)", source, re.MULTILINE))
    generic = "-cl-std=CL2" in options or "-cl-std=CL3" in options
    faults = []
    for kernel in ask(frontend, "describe", source, options, generic)["kernels"]:
        reply = ask(frontend, "instrument", source, options, generic, kernel["kernel"],
                    request={"checks": CHECKS + OTHER_CHECKS}, pointer_bytes=[8, 4, 8, 4])
        try:
            if "units" not in reply:
                raise ValueError(reply.get("refusal") or reply["error"])
            fences, code = device_fences(llvm, reply["units"][0]["source"], ["-cl-std=CL2.0"] * generic)
            if not fences and b"atomic_cmpxchg" in code:  # a twin that can report nothing takes no lock
                raise ValueError("no fence of device scope")
        except ValueError as error:
            faults.append(f"{path.name}: {error}")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frontend")
    parser.add_argument("llvm", type=Path, help="the folder with bin/clang")
    parser.add_argument("files", nargs="+", type=Path)
    args = parser.parse_args()

    assert not device_fences(args.llvm, "__kernel void k() { mem_fence(CLK_GLOBAL_MEM_FENCE); }")[0]
    pool = device_fences(args.llvm, POOL.read_text() + HOLDER, ["-DCLPAD_MOST_SLOTS=64", "-DCLPAD_HAS_SPARES=0"])[0]
    assert pool == 2, f"the pool has {pool} fences, where it needs one to take a slot and one to hand it on"
    with ThreadPoolExecutor(2) as threads:
        results = list(threads.map(lambda path: faults_of(path, args.frontend, args.llvm), args.files))
    for faults in filter(None, results):
        print(faults[0])
    failed = sum(map(bool, results))
    print(f"{len(results) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
