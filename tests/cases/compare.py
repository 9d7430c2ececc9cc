#!/usr/bin/env python3
"""Runs clean cases plain and checked, and compares their buffers byte for byte. No finding is allowed.

Cases run in batches, one process to a batch; those of a batch that goes wrong run again, one by one, and if none of
them explains it, all count as different. Where a checked run differs, the kernel also runs plain without optimisation.
If that gives the checked result, the driver has miscompiled the plain kernel, and the case is counted apart, as are
those that it cannot run plain.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

AGREED, DIFFERED, DRIVER = "agreed", "differed", "left out for the driver's own faults"


def run(command: list, cases: list[Path], args: argparse.Namespace, **env: str) -> str | None:
    try:
        done = subprocess.run([*command, args.host, "--bytes", *cases], capture_output=True, text=True, check=False,
                              timeout=args.timeout + 10 * len(cases), env=os.environ | env)
    except subprocess.TimeoutExpired:
        return None
    return done.stdout if done.returncode == 0 else None


def run_checked(cases: list[Path], checks: str, args: argparse.Namespace) -> tuple[str | None, str]:
    """What it printed, and what else is wrong."""
    with tempfile.NamedTemporaryFile("r") as file:
        printed = run([args.clpad, "run", "--error-exitcode=0", "--no-shortcuts", "--checks", checks,
                       *shlex.split(args.options),
                       "--json", file.name, "--"], cases, args)
        if printed is None:
            return None, "it crashed or timed out"
        report = json.load(file)
    alarms = [f"line {f.get('line')}: {f['message']} [{f['kind']}]" for f in report["findings"]]
    return printed, alarms[0] if alarms else "" if report["launches"]["checked"] == len(cases) else "not checked"


def judge(cases: list[Path], args: argparse.Namespace) -> list[str]:
    plain, verdict, why = run([], cases, args), AGREED, ""
    for checks in args.checks.split(";") if plain else []:
        printed, trouble = run_checked(cases, checks, args)
        if printed == plain and not trouble:
            continue
        if len(cases) == 1 and not trouble and printed == run([], cases, args, CASE_OPTIONS="-cl-opt-disable"):
            verdict, why = DRIVER, "it is miscompiled plain"
            continue
        verdict, why = DIFFERED, f"with --checks {checks}, {trouble or 'the results differ'}"
        break
    if not plain:
        verdict, why = DRIVER, "it fails without clpad"
    if verdict != AGREED and len(cases) > 1:
        verdicts = [judge([case], args)[0] for case in cases]
        if verdict == DRIVER or set(verdicts) != {AGREED}:
            return verdicts
        why = f"only in a batch of {len(cases)}, {why}"
    if why:
        print(f"{cases[0].name}: {why}", flush=True)
    return [verdict] * len(cases)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad")
    parser.add_argument("host", help="run_case")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--checks", default="memory;all", help="the lists of checks to try, with semicolons between")
    parser.add_argument("--options", default="", help="for clpad run")
    parser.add_argument("--batch", type=int, default=6)
    parser.add_argument("--timeout", type=int, default=50, help="seconds for a run, besides ten for each case")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    cases = sorted(args.folder.glob("*.cl"))
    batches = [cases[at:at + args.batch] for at in range(0, len(cases), args.batch)]
    with ThreadPoolExecutor(args.jobs) as pool:
        counts = Counter(verdict for verdicts in pool.map(lambda b: judge(b, args), batches) for verdict in verdicts)
    print(", ".join(f"{counts[verdict]} {verdict}" for verdict in (AGREED, DIFFERED, DRIVER)))
    return int(counts[DIFFERED] > 0 or counts[AGREED] <= counts[DRIVER])


if __name__ == "__main__":
    sys.exit(main())
