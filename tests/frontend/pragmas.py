"""Puts a pragma before every loop of the cases, and compiles their twins as each kind of driver would get them.
A pragma needs its own line and its loop right behind it, so it shows where text has been added carelessly."""

import argparse
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from audit import CHECKS, EXTENSIONS, OTHER_CHECKS, VARIANT, ask

DRIVERS = [{}, {"warps_drift": 1, "ptx_capability": 90, "loses_merged_vectors": 1},
           dict.fromkeys(["is_cpu", "runs_items_in_turn", "copies_code_at_barriers", "misreads_conditions"], 1)]
LOOP = re.compile(r"\bfor \(|\bdo \{|(?<!\} )\bwhile \(")


def errors_in(llvm, source, options):
    command = [llvm / "bin/clang", "-x", "cl", "-target", "nvptx64", "-fsyntax-only", "-w", *EXTENSIONS, *options, "-"]
    done = subprocess.run(command, input=source.encode("latin-1"), capture_output=True, check=False)
    return done.stderr.decode("latin-1")[:600] if done.returncode else ""


def judge(path, frontend, llvm):
    """How many twins were compiled, and their faults."""
    text = path.read_text("latin-1")
    options = "".join(re.findall(r"^//! options (.*)", text, re.MULTILINE))
    kernel = re.search(r"^//! kernel (\w+)", text, re.MULTILINE)
    source = LOOP.sub(lambda loop: f'_Pragma("nounroll") {loop[0]}', text)
    if source == text or not kernel or options or errors_in(llvm, source, []) or "//! unchecked" in text:
        return 0, []
    faults = []
    for driver in DRIVERS:
        reply = ask(frontend, "instrument", source, "", False, kernel[1], driver, {"checks": CHECKS + OTHER_CHECKS})
        fault = errors_in(llvm, reply["units"][0]["source"], VARIANT) if "units" in reply else str(reply.get("refusal"))
        faults += [f"{path.name}, with {driver}: {fault}"] * bool(fault)
    return len(DRIVERS), faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frontend")
    parser.add_argument("llvm", type=Path, help="the folder with bin/clang")
    parser.add_argument("folders", nargs="+", type=Path)
    args = parser.parse_args()
    files = [path for folder in args.folders for path in sorted(folder.glob("*.cl"))]
    with ThreadPoolExecutor(2) as threads:
        counts, faults = zip(*threads.map(lambda path: judge(path, args.frontend, args.llvm), files))
    print(*sum(faults, []), f"{sum(counts)} twins, {sum(map(len, faults))} faults", sep="\n")
    return int(any(faults) or not any(counts))


if __name__ == "__main__":
    sys.exit(main())
