#!/usr/bin/env python3
"""Prints the wall time of a whole program under `clpad run` over its plain time: with cold caches, on its second run,
and the best of five more."""

import argparse
import os
import subprocess
import tempfile
import time


def seconds(command: list[str], cache: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, env={**os.environ, "XDG_CACHE_HOME": cache}, capture_output=True, check=True)
    return time.perf_counter() - start


def cold_and_warm(command: list[str]) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as cache:
        return seconds(command, cache), seconds(command, cache), min(seconds(command, cache) for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", help="the clpad executable")
    parser.add_argument("command", nargs="*", default=["clblast_test_xaxpy"])
    args = parser.parse_args()
    plain, checked = cold_and_warm(args.command), cold_and_warm([args.clpad, "run", "--", *args.command])
    for name, without, under in zip(("cold", "second", "warm"), plain, checked):
        print(f"{name}: {without:.2f} s plain, {under:.2f} s checked, {under / without:.2f}x")


if __name__ == "__main__":
    main()
