#!/usr/bin/env python3
"""Prints kernel time under `clpad run` over plain kernel time, for cases that have a `repeat` line."""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SPEED_CASES = Path(__file__).resolve().parent.parent / "tests/cases/speed"


def measure(command: list[str]) -> tuple[float, str, str]:
    """The best kernel time in milliseconds, the checksums, and the device."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    found = re.search(r"best kernel time ([\d.]+) ms on (.*)", done.stderr)
    if done.returncode or not found:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return float(found[1]), done.stdout, found[2]


def measure_checked(clpad: str, checks: str, command: list[str], checksums: str, reuses: bool = False) -> float:
    with tempfile.NamedTemporaryFile() as report:
        options = ["--checks", checks, "--json", report.name] + ["--no-reuse"] * (not reuses)
        time, output, _ = measure([clpad, "run", *options, "--", *command])
        launches = json.loads(Path(report.name).read_text())["launches"]
    if launches["unchecked"] or not launches["checked"] or output != checksums:
        sys.exit(f"{command[-1]} ran unchecked or gave other results")
    return time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", help="the clpad executable")
    parser.add_argument("host", help="the run_case executable")
    parser.add_argument("cases", nargs="*", type=Path, default=sorted(SPEED_CASES.glob("*.cl")))
    parser.add_argument("--checks", action="append", help="a column for each; memory and all by default")
    parser.add_argument("--reuse", action="store_true", help="let repeated launches reuse a verdict, as users' do")
    parser.add_argument("--clblast", action="store_true", help="also two kernels of CLBlast, which must be installed")
    args = parser.parse_args()
    commands = {case.stem: [args.host, str(case)] for case in args.cases}
    for routine in ("gemm", "gemv") if args.clblast else ():
        commands[f"CLBlast {routine}"] = [sys.executable, str(Path(__file__).with_name("clblast.py")), routine]
    columns: dict[str, list[float]] = {checks: [] for checks in args.checks or ["memory", "all"]}
    print(f"{'kernel':<16}{'plain ms':>10}" + "".join(f"{checks:>10}" for checks in columns))
    device = ""
    for name, command in commands.items():
        plain, checksums, device = measure(command)
        for checks, ratios in columns.items():
            ratios.append(measure_checked(args.clpad, checks, command, checksums, args.reuse) / plain)
        print(f"{name:<16}{plain:>10.4f}" + "".join(f"{r[-1]:>9.2f}x" for r in columns.values()), flush=True)
    print(f"{'geometric mean':<26}" + "".join(f"{statistics.geometric_mean(r):>9.2f}x" for r in columns.values()))
    print(f"device: {device}")


if __name__ == "__main__":
    main()
