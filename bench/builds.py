#!/usr/bin/env python3
"""Prints how the time and peak memory of building grow with the source, with cold caches."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

LAUNCH = "//! kernel job\n//! global 32\n//! local 16\n//! arg buffer uint 32 iota\n//! arg value uint 3\n"
EXCHANGE = "tile[me] = sum; barrier(CLK_LOCAL_MEM_FENCE); sum += tile[(me + {}) % 16]; barrier(CLK_LOCAL_MEM_FENCE);"


def kernel(body: list[str], helpers: str = "") -> str:
    return "\n".join([LAUNCH, helpers, "__kernel void job(__global uint *data, uint n) {", "__local uint tile[16];",
                      "uint me = get_local_id(0), sum = data[get_global_id(0)];", *body,
                      "data[get_global_id(0)] = sum;", "}", ""])


def barrier_loops(count: int) -> str:
    return kernel([f"for (uint i = 0; i < n; i++) {{ {EXCHANGE.format(f'i + {at}')} }}" for at in range(count)])


def helper_diamonds(depth: int) -> str:
    """Each helper calls the one before it twice, so there are 2 ** depth paths to the first."""
    head = "uint step{}(__global uint *data, uint n) {{ return "
    helpers = [head.format(0) + "data[get_global_id(0)] + n; }"]
    helpers += [head.format(at + 1) + f"step{at}(data, n) + step{at}(data, n + 1); }}" for at in range(depth)]
    return kernel([f"sum += step{depth}(data, n);"], "\n".join(helpers))


def barriers(count: int) -> str:
    """After a return that makes every barrier one that part of a group may miss."""
    return kernel(["if (sum > 1000) return;", *(EXCHANGE.format(at) for at in range(count // 2))])


def kernels(count: int) -> str:
    return "".join(f"__kernel void job{at}(__global int *data, int n) {{ int own[n]; own[0] = {at}; *data = *own; }}\n"
                   for at in range(count))


def cost(command: list[str], given: str = "") -> tuple[float, float]:
    """Seconds, and the peak resident MiB of the largest process."""
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile("w+") as stdin:
        stdin.write(given)
        stdin.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                                   env=os.environ | {"XDG_CACHE_HOME": cache, "CUDA_CACHE_PATH": cache})
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed")
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def whole_runs(clpad: str, host: str, path: Path, write: Callable[[int], str], sizes: list[int]) -> None:
    for size in sizes:
        path.write_text(write(size))
        plain, checked = cost([host, str(path)])[0], cost([clpad, "run", "--strict", host, str(path)])[0]
        print(f"{size} {write.__name__}: {plain:.2f} s plain, {checked / plain:.1f}x that checked", flush=True)


def growth(name: str, size: int, measure: Callable[[int], tuple[float, float]]) -> None:
    (seconds, memory), (more_seconds, more_memory) = measure(size), measure(10 * size)
    print(f"{size} {name}: {seconds:.2f} s, {memory:.0f} MiB; ten times that: {more_seconds / seconds:.1f}x the time, "
          f"{more_memory / memory:.1f}x the memory", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", help="the clpad executable")
    parser.add_argument("host", help="the run_case executable")
    args = parser.parse_args()
    frontend = str(Path(args.clpad).resolve().parents[1] / "lib/clpad/clpad-frontend")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "job.cl")

        def rewriting(size: int) -> tuple[float, float]:
            request = json.dumps({"action": "instrument", "kernel": "job",
                                  "checks": ["memory", "race", "uninit", "barrier", "global-race", "host",
                                             "undefined"],
                                  "device": {"address_bits": 64, "max_group_size": 1024},
                                  "units": [{"source": barriers(size), "options": ""}]})
            if "units" not in json.loads(subprocess.check_output([frontend], input=request.encode())):
                sys.exit("the kernel was refused")
            return cost([frontend], request)

        def compiling(size: int) -> tuple[float, float]:
            path.write_text(kernels(size))
            return cost([args.clpad, "compile", str(path), "-o", str(path.with_suffix(".out"))])

        whole_runs(args.clpad, args.host, path, barrier_loops, [3, 7, 30])
        whole_runs(args.clpad, args.host, path, helper_diamonds, [12, 20, 24])
        growth("barriers, rewritten", 400, rewriting)
        growth("kernels, through clpad compile", 150, compiling)


if __name__ == "__main__":
    main()
