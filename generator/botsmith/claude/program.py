"""The user's `claude` program: starting it in a bot, and asking it for data."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from botsmith.base import children, next_steps, programs
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.base.remedy import Remediable, remedy_of
from botsmith.claude import installs

DEADLINE_SECONDS = 180
MAX_REPLY_BYTES = 500_000
# By default a refused login is retried for three minutes.
FEW_RETRIES = {"CLAUDE_CODE_MAX_RETRIES": "2"}
WORK_SETTINGS = {"env": {"CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD": "1"}}

# Safe mode starts no MCP server. `--strict-mcp-config` is refused where a company manages them.
_NO_TOOLS = (
    *("--print", "--safe-mode", "--tools", "", "--disable-slash-commands"),
    *("--no-session-persistence", "--output-format", "json"),
)
# Without this, an `@path` in the prompt attaches the file, tools or no tools.
_ENVIRONMENT = FEW_RETRIES | {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}
_INSTALL = "install it from https://claude.com/claude-code"
_API_ERRORS = {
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
    if program := programs.named(named) if named else installs.command():
        return str(program)
    if named:
        why = f"Claude Code was not found at {named}; correct BOTSMITH_CLAUDE."
    elif installs.app_link(Path.home()):
        why = f"This needs the `claude` command, which Claude's apps do not bring; {_INSTALL}."
    else:
        why = f"Claude Code was not found; {_INSTALL}."
    raise ClaudeUnavailable(Remediable(why, "getClaude"))


def launch(work_folder: Path | None = None) -> list[str]:
    """The command to run in a bot's folder."""
    if not work_folder:
        return [find()]
    return [find(), *working_on(work_folder), "--settings", json.dumps(WORK_SETTINGS)]


def through_app(folder: Path, work_folder: Path | None) -> tuple[list[str], list[str]] | None:
    """For a user with only one of Claude's apps: the command that opens it, and what to say."""
    if os.environ.get("BOTSMITH_CLAUDE") or installs.command():
        return None
    if not ((link := installs.app_link(folder)) and (command := installs.opener(link.url))):
        return None
    more = [f"Then add its work folder there: {work_folder}"] if work_folder else []
    return command, [link.next_step, *more]


def working_on(work_folder: Path) -> list[str]:
    """The arguments that give a bot its work folder. `WORK_SETTINGS` goes with them."""
    folder = str(work_folder.resolve())
    briefing = (
        f"Your work folder is {folder}. When your user speaks of files, code or a repository, they "
        "mean what is there. The folder that you started in holds only your own instructions and "
        "documents. To use git or the project's tools, first change to the work folder."
    )
    return ["--add-dir", folder, "--append-system-prompt", briefing]


def ask(
    system: str,
    prompt: str,
    schema: dict[str, Any],
    progress: Progress,
    label: str,
    wanted: str = "draft",
    *,
    dollars: float = 0,
) -> Reply:
    """One call with no tools. `prompt` must not begin with `/`, which would be a command.

    `wanted` is what a failure calls the data. With `dollars`, the call has that budget.
    """
    try:
        command = [find(), *_NO_TOOLS]
        command += ["--json-schema", json.dumps(schema)]
        command += ["--max-budget-usd", str(dollars)] if dollars else []
        return _read(*_run(command, system, prompt, progress, label), wanted)
    except (ClaudeUnavailable, OSError) as error:
        return Reply(failure=not_started(error))


def malformed(wanted: str = "draft") -> str:
    return f"Claude's {wanted} did not have the form that was asked for."


def not_started(error: ClaudeUnavailable | OSError) -> str:
    if isinstance(error, OSError):
        return f"Claude Code could not be started ({error.strerror}); reinstall it."
    return str(error)


def too_slow(seconds: float) -> str:
    return f"Claude did not answer in {seconds:g} seconds; try later."


def crash(output: bytes) -> str:
    """Why Claude Code ended with no result."""
    if b"unknown option" in output:
        return f"Your Claude Code is too old for this; {next_steps.UPDATE_CLAUDE()}."
    said = " ".join(output[:1000].decode(errors="replace").split())[:200]
    return _to_open(f"Claude Code failed ({said or 'no output'}); {next_steps.SEE_WHY()}.")


def refusal(result: dict[str, Any]) -> str:
    """Why a result is an error."""
    if result.get("api_error") == "no_credential":
        return _to_open(f"Claude Code is not logged in; {next_steps.LOG_IN()}.")
    if (status := result.get("api_error_status", 0)) == 401:
        return _to_open(f"Claude refused your login (401); {next_steps.LOG_IN()} again.")
    if status == 403:
        return _to_open(f"Claude refused your account (403); {next_steps.SEE_WHY()}.")
    if known := _API_ERRORS.get(status):
        return known
    if result.get("subtype") == "error_max_budget_usd":
        return f"Claude had no answer within the budget; {next_steps.RAISE_BUDGET()}."
    said = " ".join(str(result.get("result") or result.get("subtype")).split())[:200]
    return _to_open(f"Claude could not answer ({said}); {next_steps.SEE_WHY()}.")


def going_on(failure: str, how: str) -> str:
    """A note on work that goes on without Claude. It always has a remedy, which sets it apart."""
    return Remediable(f"{failure} {how}", remedy_of(failure) or "openClaude")


def _to_open(failure: str) -> str:
    return Remediable(failure, "openClaude")


def _run(
    command: list[str], system: str, prompt: str, progress: Progress, label: str
) -> tuple[bytes, bytes]:
    # Files, unlike pipes, need no threads to keep them flowing while we watch the clock.
    with (
        children.temporary_folder() as empty,
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        # In a file, since Windows allows only a short command line, and a batch file only one line.
        (empty / "system.txt").write_bytes(system.encode(errors="replace"))
        command = [*command, "--system-prompt-file", str(empty / "system.txt")]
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
            raise ClaudeUnavailable(too_slow(DEADLINE_SECONDS))
        if seconds != shown:
            progress.report(f"{label} ({seconds} s)")
            shown = seconds
        progress.sleep(0.02)


def _read(stdout: bytes, stderr: bytes, wanted: str) -> Reply:
    if len(stdout) > MAX_REPLY_BYTES:
        return Reply(failure=f"Claude's reply was far too long to be a {wanted}.")
    try:
        result = json.loads(stdout)
        # With `verbose` in the user's settings, the result is the last of all the messages.
        result = dict(result[-1] if isinstance(result, list) else result)
        cost = float(result.get("total_cost_usd") or 0)
    except (ValueError, TypeError, IndexError):
        return Reply(failure=crash(stderr or stdout))
    if "structured_output" in str(result.get("subtype")):
        return Reply(cost=cost, failure=malformed(wanted))
    if result.get("is_error"):
        return Reply(cost=cost, failure=refusal(result))
    if result.get("structured_output") is None:
        return Reply(cost=cost, failure=f"Claude replied in prose, not with a {wanted}.")
    return Reply(result["structured_output"], cost)
