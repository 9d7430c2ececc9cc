#!/usr/bin/env python3
"""Captures the known races of real programs, and replays each on the platform that CASE_PLATFORM names.

PyOpenCL's launch is captured on PoCL, so the loader must offer that too. OpenMM takes the fastest device.
PYTHON is as for run.py.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from run import HERE, PYTHON, python_with


def device_number(clpad, platform):
    listing = subprocess.run([clpad, "devices"], capture_output=True, text=True, check=True).stdout
    return next(number for number, name in re.findall(r"^device (\d+): .*\n +platform +(.*)", listing, re.MULTILINE)
                if platform in name)


def replays(clpad, device, folder, command):
    """Whether anything was captured, and all of it shows its fault again."""
    subprocess.run([clpad, "run", "--error-exitcode=0", "--capture", folder, *command], check=True,
                   capture_output=True, env=os.environ | {"PYOPENCL_CTX": "Portable"})
    verdicts = []
    for capture in sorted(folder.iterdir()):
        done = subprocess.run([clpad, "replay", "--device", device, capture], capture_output=True, text=True,
                              check=False)
        verdicts.append("the captured fault is still there" in done.stderr)
        origin = json.loads((capture / "capture.json").read_text())["device"]
        print(f"{capture.name}, from {origin}: {'replayed' if verdicts[-1] else done.stderr}", flush=True)
    return bool(verdicts) and all(verdicts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", type=lambda path: Path(path).resolve())
    clpad = parser.parse_args().clpad
    device = device_number(clpad, os.environ.get("CASE_PLATFORM", ""))
    print(f"replaying on device {device}")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        commands = {"scan": [PYTHON, HERE / "pyopencl_algorithms.py"],
                    "water": ["--assume-lockstep", "32", python_with(work, "openmm"), HERE / "openmm_water.py",
                              "3", "2"]}
        return int(not all([replays(clpad, device, work / job, command) for job, command in commands.items()]))


if __name__ == "__main__":
    sys.exit(main())
