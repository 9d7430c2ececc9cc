#!/usr/bin/env python3
"""Prints the whole time of a small launch under `clpad run` over its plain time, each the best of a few runs."""

import argparse
import re
import subprocess

RUNS = 3


def measure(command: list[str]) -> tuple[float, str]:
    """Microseconds, and the line that names the device."""
    outputs = [subprocess.run(command, capture_output=True, text=True, check=True).stdout for _ in range(RUNS)]
    return min(float(time) for time in re.findall(r"([\d.]+) us", "".join(outputs))), outputs[0].splitlines()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", help="the clpad executable")
    parser.add_argument("host", help="the bench_launches executable")
    args = parser.parse_args()
    print(f"{'mode':<8}{'plain us':>10}{'memory':>10}{'all':>10}")
    device = ""
    for mode in ("batch", "finish", "vary"):
        plain, device = measure([args.host, mode])
        ratios = [measure([args.clpad, "run", "--strict", "--checks", checks, args.host, mode])[0] / plain
                  for checks in ("memory", "all")]
        print(f"{mode:<8}{plain:>10.1f}" + "".join(f"{ratio:>9.2f}x" for ratio in ratios), flush=True)
    print(device)


if __name__ == "__main__":
    main()
