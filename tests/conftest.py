import os
import subprocess
from unittest import mock

import pexpect
import pytest
from hypothesis import HealthCheck, settings

from tests.support import sandbox
from tests.support.api import Api, strings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test runs as a new user, in that user's home folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.chdir(folder)
    with mock.patch.dict(os.environ, sandbox.environment(folder), clear=True):
        yield folder


@pytest.fixture(autouse=sandbox.WINDOWS)
def _without_links_and_pipes(monkeypatch):
    """Windows has no named pipes among its files, and lets only administrators make links."""

    def skip(*paths, **_):
        if not any(str(path).endswith("current") for path in paths):  # pytest's own link.
            pytest.skip("It needs Unix.")

    for name in "symlink", "mkfifo":
        monkeypatch.setattr(os, name, skip, raising=False)


@pytest.fixture
def bots(home):
    return home / "Projects" / "Bots"


@pytest.fixture
def botsmith():
    """Run the installed command with no terminal, and assert its exit status."""

    def run(*arguments, status=0, input="", **options):
        done = subprocess.run(
            [sandbox.SCRIPTS / "botsmith", *map(str, arguments)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
            check=False,
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def terminal():
    """Start a command on a real pseudo-terminal."""
    children = []
    if sandbox.WINDOWS:
        pytest.skip("Windows has no pseudo-terminal for pexpect.")

    def start(*arguments, program="botsmith", **options):
        command, words = str(sandbox.SCRIPTS / program), list(map(str, arguments))
        child = pexpect.spawn(
            command, words, encoding="utf-8", timeout=90, dimensions=(50, 200), **options
        )
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


@pytest.fixture
def api(home):
    """The mock API. While it runs, Botsmith finds the test dependency's `claude`."""
    if not sandbox.CLAUDE:
        pytest.skip("claude-agent-sdk is not installed.")
    with Api() as server:
        os.environ.update(sandbox.claude_environment(home, server.url))
        yield server


@pytest.fixture
def claude(api, home):
    """Run the real Claude Code program."""

    def run(*arguments, cwd=home):
        return subprocess.run(
            [sandbox.CLAUDE, *map(str, arguments)],
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
            check=True,
        )

    return run


@pytest.fixture
def sent(api, claude):
    """All the text that Claude Code sends the model when it is started in a folder."""

    def first_request(folder, message="hello"):
        before = len(api.requests)
        claude("-p", message, "--no-session-persistence", cwd=folder)
        request = api.requests[before]
        return strings([request["system"], request["messages"]])

    return first_request


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def pytest_runtest_setup(item):
    if sandbox.WINDOWS and item.get_closest_marker("unix"):
        pytest.skip("It needs Unix.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr[-1]}"
    return report
