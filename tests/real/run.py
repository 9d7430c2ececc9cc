#!/usr/bin/env python3
"""Runs other people's programs plain and under `clpad run`, with all checks on.

Each must give the same result both ways with every launch checked, and no finding but those that known.supp lists as
real faults of that program, and notes of unwritten values that are thrown away. Suites: those named, or all. The
programs come from Debian's packages, which `scripts/setup.sh real` installs, and the wheels from pip.

They take the loader's first platform; OCL_ICD_VENDORS picks another. For copies that are not Debian's, PIGLIT names
piglit's folder, and PYTHON the interpreter that has PyOpenCL and OpenCV, and perhaps pyclesperanto and OpenMM.
CASE_PLATFORM, which tests/gpu.sh sets, gives OpenMM a job that fills a GPU. A run that is not over in
REAL_TIMEOUT seconds, an hour by default, is stopped and fails.
"""

import argparse
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

HERE = Path(__file__).resolve().parent
PYTHON = os.environ.get("PYTHON") or "/usr/bin/python3"
PIGLIT = Path(os.environ.get("PIGLIT") or Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "", "piglit"))
TIMEOUT = os.environ.get("REAL_TIMEOUT") or "3600"


@dataclass
class Program:
    command: list[str]
    result: str  # a pattern for the parts of its plain output that must be there checked
    runs: int = 1  # a second run comes from the program's own cache
    strict: bool = True  # it must succeed plain, and launch something
    options: tuple[str, ...] = ()


@dataclass
class Outcome:
    status: int
    results: Counter[str]
    errors: str = field(compare=False)


def clblast(*routines):
    return [Program([f"clblast_test_{name}", "-q"], r"\d+ test\(s\) \w+") for name in routines]


def piglit(command, options=()):
    return Program([str(part) for part in command], r'^PIGLIT: .*: "pass".*', strict=False, options=options)


def piglit_programs(folder, pattern="*"):
    files = sorted(path for path in (PIGLIT / folder).rglob(pattern) if path.suffix in (".cl", ".program_test"))
    options = ("--suppress", str(HERE / "piglit.supp"))
    return [piglit([PIGLIT / "bin/cl-program-tester", path], options) for path in files]


def piglit_api():
    tests = sorted([*(PIGLIT / "bin").glob("cl-api-*"), *(PIGLIT / "bin").glob("cl-custom-*")])
    return [piglit([path], ("--suppress", str(HERE / "api.supp"))) for path in tests]


def install(work, *packages):
    """An interpreter that has these wheels."""
    folder = work / packages[0]
    subprocess.run([PYTHON, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", "--only-binary=:all:", *packages], check=True)
    return str(folder / "bin/python")


def python_with(work, package):
    found = subprocess.run([PYTHON, "-c", f"import {package}"], capture_output=True, check=False).returncode == 0
    return PYTHON if found else install(work, package)


def wheel(work):
    """PyOpenCL as pip installs it, with a loader of its own."""
    return [Program([install(work, "pyopencl", "mako"), str(HERE / "pyopencl_algorithms.py")], ".+", runs=2)]


def clesperanto(work):
    return [Program([python_with(work, "pyclesperanto"), str(HERE / "clesperanto_filters.py")], ".+", runs=2)]


def openmm(work):
    """On a GPU it trusts lockstep. Its energy must not depend on whether clpad is told so."""
    command = [python_with(work, "openmm"), str(HERE / "openmm_water.py")]
    if "CASE_PLATFORM" not in os.environ:
        return [Program([*command, "2", "10"], ".+")]
    return [Program([*command, "6.2", "100"], ".+", options=options)
            for options in (("--assume-lockstep", "32"), ("--suppress", str(HERE / "lockstep.supp")))]


SUITES = {
    "quick": lambda work: (clblast("xdot") + piglit_api()
                           + piglit_programs("tests/cl/program/execute")[::40]
                           + piglit_programs("generated_tests/cl", "vstorea_half-float-private.cl")),
    "level1": lambda work: clblast("xdot", "xaxpy"),
    "clfft": lambda work: [Program("clFFT-client -a -x 120 -y 64 -p 1".split(), r"\*+PASS\*+")],
    "pyopencl": lambda work: [Program([PYTHON, str(HERE / "pyopencl_algorithms.py")], ".+", runs=2)],
    "wheel": wheel,
    "gemv": lambda work: clblast("xgemv"),
    "gemm": lambda work: clblast("xgemm"),
    "opencv": lambda work: [Program([PYTHON, str(HERE / "opencv_umat.py")], ".+", runs=2)],
    "clesperanto": clesperanto,
    "openmm": openmm,
    "hashcat": lambda work: [Program("hashcat -b -m 0 -D 1,2 --force -n 1 -u 8 --backend-ignore-cuda".split(),
                                     r"^Speed\.#\d|test failed")],
    "piglit-api": lambda work: piglit_api(),
    "piglit-execute": lambda work: piglit_programs("tests/cl/program/execute"),
    "piglit-generated": lambda work: piglit_programs("generated_tests/cl"),
}


def run(command, program, home):
    """Each way of running has caches of its own, but for the driver's."""
    environment = {**os.environ, "XDG_CACHE_HOME": home, "XDG_DATA_HOME": home, "HOME": home}
    done = subprocess.run(["timeout", "-k", "5", TIMEOUT, *command], env=environment, cwd=home, check=False,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode in (124, -signal.SIGKILL):
        raise TimeoutError(f"{command[0]} was killed, or was not over in {TIMEOUT} s\n{done.stderr[-1500:]}")
    return Outcome(done.returncode, Counter(re.findall(program.result, done.stdout, re.MULTILINE)), done.stderr)


def agrees(program, plain, checked):
    if program.strict:
        return checked == plain
    return plain.results <= checked.results and checked.status in (0, plain.status)


def run_checked(program, clpad, home, *options):
    path = Path(home, "report.json")
    outcome = run([clpad, "run", "--error-exitcode=0", "--suppress", HERE / "known.supp", *program.options, *options,
                   "--json", path, "--", *program.command], program, home)
    return outcome, json.loads(path.read_text())


def compare(program, clpad):
    with tempfile.TemporaryDirectory() as plain_home, tempfile.TemporaryDirectory() as home:
        plain, remark = run(program.command, program, plain_home), ""
        if not plain.results or (program.strict and plain.status):
            return ("failed", f"fails without clpad: {plain}", 0) if program.strict else ("skipped", "", 0)
        for _ in range(program.runs):
            checked, report = run_checked(program, clpad, home)
            faulty = sorted({f["kernel"] for f in report["suppressed"] if f["kind"] == "out-of-bounds"})
            if faulty and not agrees(program, plain, checked):
                checked, report = run_checked(program, clpad, home, *(f"--no-drop={name}" for name in faulty))
                remark = f"its result depends on its known fault, so it needs --no-drop for {', '.join(faulty)}"
            count = report["launches"]["checked"]
            if not agrees(program, plain, checked):
                return ("failed", f"exit {plain.status} plain and {checked.status} checked, which lacks "
                                  f"{list(plain.results - checked.results)[:5]} and adds "
                                  f"{list(checked.results - plain.results)[:5]}\n{checked.errors[-1500:]}", count)
            findings = [f for f in report["findings"] if (f["kind"], f["severity"]) != ("uninitialized", "note")]
            if findings or (program.strict and not count):
                return ("failed", "\n".join(f"{f.get('file')}:{f.get('line')}: {f.get('kernel')}: {f['message']} "
                                            f"[{f['kind']}]" for f in findings[:20]) or "no launch", count)
    return ("passed", remark, count)


def judge(program, clpad):
    """The verdict, what there is to say about it, and the number of launches checked."""
    try:
        return compare(program, clpad)
    except TimeoutError as error:
        return ("failed", str(error), 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", type=lambda path: Path(path).resolve())
    parser.add_argument("suites", nargs="*", help=", ".join(SUITES), default=list(SUITES)[1:])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--options", type=shlex.split, default=[], help="for clpad run")
    args = parser.parse_args()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    os.environ.setdefault("POCL_CACHE_DIR", str(cache / "pocl/kcache"))
    os.environ.setdefault("CLPAD_CACHE_DIR", str(cache / "clpad"))
    verdicts = []
    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(args.jobs) as pool:
        for suite in args.suites:
            programs = [replace(p, options=(*p.options, *args.options)) for p in SUITES[suite](Path(work))]
            launches = 0
            for program, (verdict, why, count) in zip(programs, pool.map(lambda p: judge(p, args.clpad), programs)):
                if why:
                    print(f"{' '.join(program.command)}: {why}", flush=True)
                verdicts.append(verdict)
                launches += count
            print(f"{suite}: {verdicts[-len(programs):].count('passed')} of {len(programs)} programs, "
                  f"{launches} launches checked", flush=True)
    print(", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in ("passed", "failed", "skipped")))
    return int("failed" in verdicts or "passed" not in verdicts)


if __name__ == "__main__":
    sys.exit(main())
