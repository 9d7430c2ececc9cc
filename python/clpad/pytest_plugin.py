"""`pytest --clpad` fails each test whose launches have an error."""

import os
import shlex
from collections.abc import Iterator
from typing import Any

import pytest

from ._checking import Finding, Session, start
from ._files import Error


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("clpad")
    group.addoption("--clpad", action="store_true", help="check OpenCL calls and kernels; an error fails its test")
    group.addoption("--clpad-options", default="", metavar="OPTIONS", help="of 'clpad run', for --clpad")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A conftest may use OpenCL as it is imported. Under xdist, each worker checks itself."""
    given = early_config.known_args_namespace
    if not given.clpad:
        return
    early_config.pluginmanager.register(Remarks())
    if getattr(given, "numprocesses", None) and "PYTEST_XDIST_WORKER" not in os.environ:
        return
    try:
        early_config.pluginmanager.register(Checker(start(tuple(shlex.split(given.clpad_options)), quiet=True)))
    except (Error, ValueError) as error:
        raise pytest.UsageError(f"--clpad: {error}") from error


def _has_error(findings: list[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def _text(findings: list[Finding]) -> str:
    return "".join(f.text for f in findings if f.severity != "note" or f.kind == "unchecked").rstrip()


class Checker:
    def __init__(self, session: Session):
        self.session, self.judged, self.summary = session, 0, ""
        self.outside: list[Finding] = []

    def take(self, test: str | None = None) -> list[Finding]:
        """With those that a test has asked for itself."""
        self.session.collect(test)
        new, self.judged = self.session.findings[self.judged:], len(self.session.findings)
        return new

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.outside += self.take(nodeid)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Iterator[None]:
        findings = self.take("" if call.when == "teardown" else None)
        if _has_error(findings) and (not call.excinfo or call.excinfo.errisinstance(pytest.skip.Exception)):
            try:
                pytest.fail(_text(findings), pytrace=False)
            except pytest.fail.Exception:
                call.excinfo = pytest.ExceptionInfo.from_current()
        elif _text(findings):
            item.add_report_section(call.when, "clpad", _text(findings))
        yield

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self.outside += self.take()
        self.summary = self.session.close()
        if _has_error(self.outside) and not session.exitstatus:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if _text(self.outside):
            terminalreporter.section("clpad, outside the tests")
            terminalreporter.line(_text(self.outside))
        terminalreporter.line(self.summary)


class Remarks:
    """Shows the warnings and unchecked launches of tests that pass."""

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for report in terminalreporter.stats.get("passed", ()):
            for _, text in report.get_sections("Captured clpad"):
                terminalreporter.section(f"clpad: {report.nodeid}", "-")
                terminalreporter.line(text)
