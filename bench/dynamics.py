#!/usr/bin/env python3
"""Prints the time of a step of OpenMM under `clpad run` over its plain time. All runs start together, and are then
timed one after another. This interpreter needs OpenMM, which takes the loader's first platform."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

STEPS = Path(__file__).with_name("dynamics_steps.py")
LOADER = next(Path("/usr/lib").glob("*-linux-gnu/libOpenCL.so.1"))  # CUDA's may take no layers


def start(command: list[str], log: Path) -> subprocess.Popen[str]:
    with log.open("w") as errors:
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, text=True,
                                env=os.environ | {"CLPAD_LOADER": str(LOADER), "LD_PRELOAD": str(LOADER)})


def print_kernels(logs: dict[str, Path]) -> None:
    columns = [{name: (int(runs), float(time)) for name, runs, time
                in re.findall(r"^kernel (.*): (\d+) runs of ([\d.]+) us", log.read_text(), re.MULTILINE)}
               for log in logs.values()]
    print(f"{'us a launch':<36}{'launches':>9}" + "".join(f"{name:>10}" for name in logs))
    for name, (runs, _) in sorted(columns[-1].items(), key=lambda row: -row[1][0] * row[1][1]):
        print(f"{name:<36}{runs:>9}" + "".join(f"{column.get(name, (0, 0))[1]:>10.1f}" for column in columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", help="the clpad executable")
    parser.add_argument("--edge", default="6.2", help="of the box, in nm")
    parser.add_argument("--steps", default="1000")
    parser.add_argument("--checks", action="append", help="a run for each; memory and all by default")
    parser.add_argument("--kernels", metavar="LAYER", help="libkernel_times.so: print each kernel's time instead")
    args = parser.parse_args()
    job = [sys.executable, str(STEPS), args.edge, args.steps]
    if args.kernels:
        job = ["sh", "-c", 'OPENCL_LAYERS=$0:$OPENCL_LAYERS exec "$@"', os.path.abspath(args.kernels), *job]
    with tempfile.TemporaryDirectory() as folder:
        commands = {"plain": job} | {
            checks: [args.clpad, "run", "--checks", checks, "--assume-lockstep", "32", "--error-exitcode=0",
                     "--json", f"{folder}/{checks}.json", *job] for checks in args.checks or ["memory", "all"]}
        logs = {name: Path(folder, name) for name in commands}
        runs = {name: start(command, logs[name]) for name, command in commands.items()}
        devices = {next((line for line in run.stdout or () if line.startswith("device:")), "") for run in runs.values()}
        times = {}
        for name, run in runs.items():
            output = run.communicate("\n")[0]
            if run.returncode:
                sys.exit(f"the run with '{name}' failed:\n{logs[name].read_text()}")
            times[name] = float(output)
            report = {} if name == "plain" else json.loads(Path(folder, f"{name}.json").read_text())
            if not args.kernels:
                print(f"{name}: {times[name]:.3f} ms a step, {times[name] / times['plain']:.2f}x",
                      report.get("launches", ""), report.get("settled", ""), flush=True)
        if args.kernels:
            print_kernels(logs)
    print(*devices, end="")


if __name__ == "__main__":
    main()
