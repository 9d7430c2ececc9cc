"""Checks this very process, with `clpad attach` beside it. src/cli/asker.h has what the two say to each other."""

import atexit
import contextlib
import ctypes
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass, field
from typing import Any

from . import _loader
from ._files import Error, command
from ._pools import watch_pools


@dataclass(frozen=True)
class Finding:
    """`str` gives it as `clpad run` prints it, and `fields` has all that the JSON report has."""

    kind: str
    severity: str
    message: str
    kernel: str | None
    file: str | None
    line: int | None
    test: str | None
    text: str = field(repr=False)
    fields: dict[str, Any] = field(repr=False)

    def __str__(self) -> str:
        return self.text or self.message


class Session:
    """What `enable` returns. `findings` and `launches` are as of the last `collect`."""

    def __init__(self, options: tuple[str, ...], quiet: bool):
        self.options = options
        self.findings: list[Finding] = []
        self.launches: dict[str, int] = {}
        self._owner, self._lock, self._unread = os.getpid(), threading.Lock(), b""
        self._answers_due, self._test, self._log = 0, "", tempfile.TemporaryFile() if quiet else None
        # In a session of its own, so that Ctrl-C stops a cell and not the checking.
        self._server = subprocess.Popen([command(), "attach", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=self._log, bufsize=0, start_new_session=True)
        before = dict(os.environ)
        os.environ.update(entry.partition("=")[::2] for entry in iter(self._read, "") if entry.find("=") > 0)
        os.environ.setdefault("PYOPENCL_NO_CACHE", "1")  # a binary that was cached without clpad has no source
        loaders = _loader.loaded()
        if any(_loader.first_platform(loader) and not _loader.find_used_size_setter(loader) for loader in loaders):
            os.environ.clear()
            os.environ.update(before)
            self._server.terminate()
            self._server.communicate()
            raise Error("it is too late to turn checking on: call clpad.enable() before OpenCL's first use, and before "
                        "importing it if its loader ignores layers. In a notebook, restart the kernel")
        if not loaders:
            ctypes.CDLL(os.environ["LD_PRELOAD"].split(":")[0], ctypes.RTLD_GLOBAL)
        if importlib.util.find_spec("pyopencl"):
            watch_pools()
        atexit.register(self.close)

    def _read(self) -> str:
        assert self._server.stdout
        while b"\0" not in self._unread:
            if not (more := self._server.stdout.read(1 << 16)):
                raise Error(f"clpad has stopped, with status {self._server.wait()}. {self._summary()}".strip())
            self._unread += more
        string, _, self._unread = self._unread.partition(b"\0")
        return os.fsdecode(string)

    def _summary(self) -> str:
        if not self._log:
            return ""
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").splitlines()
        return "\n".join(line for line in lines[-2:] if line.startswith("clpad: "))

    def collect(self, test: str | None = None) -> list[Finding]:
        """Waits for the launches so far, and returns what is new. Later findings are those of `test`, if given."""
        assert self._server.stdin
        if self._server.stdin.closed or os.getpid() != self._owner:
            return []
        with self._lock:
            self._test = self._test if test is None else test
            with contextlib.suppress(BrokenPipeError):
                self._server.stdin.write(self._test.replace("\0", " ").encode(errors="replace") + b"\0")
            self._answers_due += 1  # more than one if a wait was interrupted
            known = len(self.findings)
            while self._answers_due:
                report = json.loads(self._read())
                self.findings += [Finding(f["kind"], f["severity"], f["message"], f.get("kernel"), f.get("file"),
                                          f.get("line"), f.get("test"), self._read(), f) for f in report["findings"]]
                self.launches = report["launches"]
                self._answers_due -= 1
                if "failure" in report:
                    raise Error(report["failure"])
            return self.findings[known:]

    def close(self) -> str:
        """Ends the checking for good, and writes the reports. Returns the summary, unless that has been printed."""
        assert self._server.stdin
        if not self._server.stdin.closed and os.getpid() == self._owner:
            with contextlib.suppress(Error):
                self.collect()
            self._server.terminate()  # a forked child may be holding the pipe open
            self._server.communicate()
        return self._summary()


_session: Session | None = None


def start(options: tuple[str, ...], quiet: bool) -> Session:
    global _session
    _session = Session(options, quiet)
    return _session


def enable(*options: str) -> Session:
    """Checks this process and its children from now on, with these options of `clpad run`.

    Call it before OpenCL's first use. Findings go to standard error, and in a notebook to the cell that caused them.
    """
    if _session:
        if options and options != _session.options:
            raise Error(f"checking is on already, with the options {list(_session.options)}")
        return _session
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    session = start(options, quiet=shell is not None)
    shown = 0

    def show(_result: object = None) -> None:
        nonlocal shown
        session.collect()
        sys.stderr.write("".join(finding.text for finding in session.findings[shown:]))
        shown = len(session.findings)

    if shell:
        shell.events.register("post_run_cell", show)
    return session


def findings() -> list[Finding]:
    """All since `enable`, once the launches so far have ended."""
    if not _session:
        raise Error("checking is off; call clpad.enable() first")
    _session.collect()
    return list(_session.findings)
