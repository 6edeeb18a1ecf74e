"""The user's `claude` program: starting it in a bot, and asking it for data."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from botsmith.base import children
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress

DEADLINE_SECONDS = 180
MAX_REPLY_BYTES = 500_000
MALFORMED = "Claude's draft did not have the form that was asked for."

_NO_TOOLS = (
    *("--print", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"),
    *("--no-session-persistence", "--output-format", "json"),
)
_ENVIRONMENT = {
    # Without this, an `@path` in the prompt attaches the file, tools or no tools.
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    # By default a refused login is retried for three minutes.
    "CLAUDE_CODE_MAX_RETRIES": "2",
}
_API_ERRORS = {
    401: "Claude refused your login (401); run `claude` and log in again.",
    403: "Claude refused your account (403); run `claude` to see why.",
    429: "Your Claude usage limit is reached (429); try again later.",
    529: "Claude is overloaded (529); try again in a few minutes.",
}


class ClaudeUnavailable(BotsmithError):
    """Claude Code is missing, or does not answer."""


class Reply(NamedTuple):
    """Either `data` or, in one line, the `failure`. Both can cost money."""

    data: Any = None
    cost: float = 0.0
    failure: str = ""


def find() -> str:
    named = os.environ.get("BOTSMITH_CLAUDE")
    if program := shutil.which(named or "claude"):
        return str(Path(program).absolute())
    if named:
        raise ClaudeUnavailable(f"Claude Code was not found at {named}; correct BOTSMITH_CLAUDE.")
    raise ClaudeUnavailable(
        "Claude Code was not found; install it from https://claude.com/claude-code."
    )


def launch(work_folder: Path | None = None) -> list[str]:
    """The command to run in a bot's folder."""
    if not work_folder:
        return [find()]
    folder = str(work_folder.resolve())
    briefing = (
        f"Your work folder is {folder}. When your user speaks of files, code or a repository, they "
        "mean what is there. The folder that you started in holds only your own instructions and "
        "documents. To use git or the project's tools, first change to the work folder."
    )
    settings = json.dumps({"env": {"CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD": "1"}})
    return [find(), "--add-dir", folder, "--settings", settings, "--append-system-prompt", briefing]


def ask(system: str, prompt: str, schema: dict[str, Any], progress: Progress, label: str) -> Reply:
    """One call with no tools. `prompt` must not begin with `/`, which would be a command."""
    try:
        command = [
            find(),
            *_NO_TOOLS,
            "--system-prompt",
            system,
            "--json-schema",
            json.dumps(schema),
        ]
        return _read(*_run(command, prompt, progress, label))
    except ClaudeUnavailable as error:
        return Reply(failure=str(error))
    except OSError as error:
        return Reply(failure=f"Claude Code could not be started ({error.strerror}); reinstall it.")


def _run(command: list[str], prompt: str, progress: Progress, label: str) -> tuple[bytes, bytes]:
    # Files, unlike pipes, need no threads to keep them flowing while we watch the clock.
    with (
        children.temporary_folder() as empty,
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(prompt.encode(errors="replace"))
        stdin.seek(0)
        environment = os.environ | _ENVIRONMENT
        with children.in_background(
            command, stdin=stdin, stdout=stdout, stderr=stderr, cwd=empty, env=environment
        ) as child:
            _wait(child, progress, label)
        stdout.seek(0)
        stderr.seek(0)
        return stdout.read(MAX_REPLY_BYTES + 1), stderr.read(1000)


def _wait(child: subprocess.Popen[bytes], progress: Progress, label: str) -> None:
    started, shown = time.monotonic(), -1
    while child.poll() is None:
        seconds = int(time.monotonic() - started)
        if seconds >= DEADLINE_SECONDS:
            raise ClaudeUnavailable(
                f"Claude did not answer in {DEADLINE_SECONDS} seconds; try later."
            )
        if seconds != shown:
            progress.report(f"{label} ({seconds} s)")
            shown = seconds
        progress.sleep(0.02)


def _read(stdout: bytes, stderr: bytes) -> Reply:
    if b"unknown option" in stderr:
        return Reply(failure="Your Claude Code is too old for drafting; run `claude update`.")
    if len(stdout) > MAX_REPLY_BYTES:
        return Reply(failure="Claude's reply was far too long to be a draft.")
    try:
        result = json.loads(stdout)
        # With `verbose` in the user's settings, the result is the last of all the messages.
        result = dict(result[-1] if isinstance(result, list) else result)
        cost = float(result.get("total_cost_usd") or 0)
    except (ValueError, TypeError, IndexError):
        said = " ".join((stderr or stdout).decode(errors="replace").split())[:200]
        return Reply(
            failure=f"Claude Code failed ({said or 'no output'}); run `claude` to see why."
        )
    if result.get("structured_output") is not None and not result.get("is_error"):
        return Reply(result["structured_output"], cost)
    return Reply(cost=cost, failure=_failure(result))


def _failure(result: dict[str, Any]) -> str:
    if result.get("api_error") == "no_credential":
        return "Claude Code is not logged in; run `claude` and log in."
    if known := _API_ERRORS.get(result.get("api_error_status", 0)):
        return known
    if not result.get("is_error"):
        return "Claude replied in prose, not with a draft."
    if "structured_output" in str(result.get("subtype")):
        return MALFORMED
    said = " ".join(str(result.get("result") or result.get("subtype")).split())[:200]
    return f"Claude could not answer ({said}); run `claude` to see why."
