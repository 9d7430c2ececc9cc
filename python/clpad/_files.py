"""Finds the compiled parts, and what they need of the system."""

import ctypes
import os
import subprocess
from functools import cache
from pathlib import Path

PREFIX = Path(__file__).with_name("prefix")


class Error(RuntimeError):
    """clpad could not do what was asked. `code` is OpenCL's, if there is one."""

    def __init__(self, message: str, code: int | None = None):
        super().__init__(message)
        self.code = code


def _lack(what: str, packages: str) -> Error:
    return Error(f"this system lacks {what}; on Debian or Ubuntu, run 'apt install {packages}'")


@cache
def command() -> str:
    path = str(PREFIX / "bin/clpad")
    needs = dict(line.split(" ", 1) for line in (PREFIX / "lib/clpad/needs.txt").read_text().splitlines())
    if missing := {package: file for package, file in needs.items() if not os.path.exists(file)}:
        raise _lack(" and ".join(missing.values()), " ".join(missing))
    if b"libOpenCL" in subprocess.run([path, "--version"], capture_output=True, check=False).stderr:
        raise _lack("an OpenCL loader", "ocl-icd-libopencl1")
    return path


@cache
def library() -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(PREFIX / "lib/libclpad.so"))
    except OSError as error:
        raise _lack(f"a library ({error})", "ocl-icd-libopencl1") from error
