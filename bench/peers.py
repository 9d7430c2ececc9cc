#!/usr/bin/env python3
"""Times other checkers on the kernels of tests/cases/speed, beside clpad on the same hardware.

`oclgrind` runs them on the CPU, at sizes that it can finish. `sanitizer` runs CUDA twins of them, made by renaming,
under NVIDIA's compute-sanitizer.
"""

import argparse
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from overhead import SPEED_CASES, measure, measure_checked

SMALLER = {
    "histogram": {"global 262144": "global 8192", "uint 8388608": "uint 262144"},
    "matmul": {"global 512 512": "global 128 128", "value uint 512": "value uint 128"},
    "reduce": {"global 8388608": "global 131072"},
    "sort": {"global 524288": "global 16384"},
    "transpose": {"global 4096 2048": "global 512 512"},
}
CUDA_PRELUDE = """#include <cstdio>
#include <numeric>
#include <vector>
typedef unsigned uint;
#define AXIS(v, d) ((size_t)((d) ? v.y : v.x))
#define get_local_id(d) AXIS(threadIdx, d)
#define get_local_size(d) AXIS(blockDim, d)
#define get_group_id(d) AXIS(blockIdx, d)
#define get_global_size(d) (AXIS(gridDim, d) * get_local_size(d))
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define barrier(flags) __syncthreads()
#define atomic_inc(p) atomicAdd(p, 1)
static uint *buffer(size_t count) {
    std::vector<uint> host(count);
    std::iota(host.begin(), host.end(), 0);
    uint *made;
    cudaMalloc(&made, 4 * count);
    cudaMemcpy(made, host.data(), 4 * count, cudaMemcpyHostToDevice);
    return made;
}
template <class Launch> static void best_of(const char *name, Launch launch) {
    cudaEvent_t start, end;
    cudaEventCreate(&start), cudaEventCreate(&end);
    float best = 1e30f, time;
    for (int run = 0; run < 3; run++) {
        cudaEventRecord(start), launch(), cudaEventRecord(end), cudaEventSynchronize(end);
        cudaEventElapsedTime(&time, start, end);
        best = time < best ? time : best;
    }
    printf("time %s %f\\n", name, best);
}
"""

Table = dict[str, list[float]]


def print_table(columns: list[str], rows: Table, device: str) -> None:
    rows["geometric mean"] = [statistics.geometric_mean(column) for column in zip(*list(rows.values()))]
    print(f"{'kernel':<16}" + "".join(f"{column:>18}" for column in columns))
    for name, row in rows.items():
        print(f"{name:<16}" + "".join(f"{ratio:>17.1f}x" for ratio in row))
    print(f"device: {device}")


def compare_oclgrind(clpad: str, host: str, folder: Path) -> None:
    rows: Table = {}
    device = ""
    for name, changes in SMALLER.items():
        text = (SPEED_CASES / f"{name}.cl").read_text()
        for old, new in changes.items():
            text = text.replace(old, new)
        case, once = folder / f"{name}.cl", folder / f"{name}-twice.cl"
        case.write_text(text)
        once.write_text(text.replace("repeat 5", "repeat 2"))
        _, checksums, device = measure([host, str(case)])
        rows[name] = [measure(["oclgrind", *flags, host, str(once)])[0]
                      / measure_checked(clpad, checks, [host, str(case)], checksums)
                      for checks, flags in (("memory", ()), ("all", ("--data-races", "--uninitialized")))]
    print("Oclgrind's kernel time over clpad's")
    print_table(["memory", "all"], rows, device)


def cuda_twin(case: Path) -> tuple[str, str]:
    """The kernel, and the statement that times it."""
    text = case.read_text()
    sizes = {key: [*map(int, re.findall(rf"^//! {key} (.*)", text, re.MULTILINE)[0].split()), 1]
             for key in ("global", "local")}
    arguments = re.findall(r"^//! arg (\w+) uint (\d+)", text, re.MULTILINE)
    shared = sum(4 * int(count) for kind, count in arguments if kind == "local")
    text = re.sub(r"(__kernel .*), __local uint \*(\w+)\) {", r"\1) {\n    extern __shared__ uint \2[];", text)
    text = text.replace("    __local ", "    __shared__ ").replace("__local ", "").replace("__global ", "")
    text = re.sub(r"^void ", "__device__ void ", text, flags=re.MULTILINE).replace("__kernel", "__global__")
    values = [f"a{i} = buffer({count})" if kind == "buffer" else f"a{i} = {count}"
              for i, (kind, count) in enumerate(arguments) if kind != "local"]
    (width, height), (x, y) = sizes["global"][:2], sizes["local"][:2]
    launch = f"{case.stem}<<<dim3({width // x}, {height // y}), dim3({x}, {y}), {shared}>>>"
    names = ", ".join(value.split()[0] for value in values)
    return text, f'    best_of("{case.stem}", [{", ".join(values)}] {{ {launch}({names}); }});\n'


def compare_sanitizer(clpad: str, host: str, folder: Path) -> None:
    cases = sorted(SPEED_CASES.glob("*.cl"))
    kernels, launches = zip(*map(cuda_twin, cases))
    program = folder / "twins"
    (folder / "twins.cu").write_text(f"{CUDA_PRELUDE}{''.join(kernels)}int main() {{\n{''.join(launches)}}}\n")
    version = subprocess.run(["compute-sanitizer", "--version"], capture_output=True, text=True, check=True).stdout
    print("compute-sanitizer:", version.splitlines()[-1])

    def build(*options: str) -> bool:
        return not subprocess.run(["nvcc", "-O3", "-arch=native", *options, "-o", program, folder / "twins.cu"],
                                  check=not options).returncode

    def times(*tool: str) -> dict[str, float]:
        output = subprocess.run([*tool, str(program)], capture_output=True, text=True, check=True).stdout
        return {name: float(time) for name, time in re.findall(r"^time (\w+) ([\d.]+)", output, re.MULTILINE)}

    build()
    plain = times()
    theirs = {tool: times("compute-sanitizer", "--tool", tool) for tool in ("memcheck", "racecheck")}
    if build("-fdevice-sanitize=memcheck"):  # its fastest mode, from CUDA 13.1
        theirs["compiled memcheck"] = times("compute-sanitizer")
    rows: Table = {}
    device = ""
    for case in cases:
        command = [host, str(case)]
        time, checksums, device = measure(command)
        ours = [measure_checked(clpad, checks, command, checksums) / time for checks in ("memory", "all")]
        rows[case.stem] = ours + [tool[case.stem] / plain[case.stem] for tool in theirs.values()]
    print("Kernel time, checked over plain")
    print_table(["clpad memory", "clpad all", *theirs], rows, device)


def main() -> None:
    peers = {"oclgrind": compare_oclgrind, "sanitizer": compare_sanitizer}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=peers)
    parser.add_argument("clpad", help="the clpad executable")
    parser.add_argument("host", help="the run_case executable")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        peers[args.peer](args.clpad, args.host, Path(folder))


if __name__ == "__main__":
    main()
