#!/usr/bin/env python3
"""Prints the wall time of a whole program under `clpad run` over its plain time: with cold caches, on its second run,
and the best of a few more."""

import argparse
import os
import subprocess
import tempfile
import time


def seconds(command: list[str], cache: str) -> float:
    start = time.perf_counter()
    caches = {"XDG_CACHE_HOME": cache, "CUDA_CACHE_PATH": f"{cache}/nvidia"}
    subprocess.run(command, env=os.environ | caches, capture_output=True, check=True)
    return time.perf_counter() - start


def cold_and_warm(command: list[str], more: int) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as cache:
        return seconds(command, cache), seconds(command, cache), min(seconds(command, cache) for _ in range(more))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", help="the clpad executable")
    parser.add_argument("command", nargs="*", default=["clblast_test_xaxpy"])
    parser.add_argument("--options", default="", help="for clpad run, parted by spaces")
    parser.add_argument("--more", type=int, default=5, help="runs after the second")
    args = parser.parse_args()
    plain = cold_and_warm(args.command, args.more)
    checked = cold_and_warm([args.clpad, "run", *args.options.split(), "--", *args.command], args.more)
    for name, without, under in zip(("cold", "second", "warm"), plain, checked):
        print(f"{name}: {without:.2f} s plain, {under:.2f} s checked, {under / without:.2f}x")


if __name__ == "__main__":
    main()
