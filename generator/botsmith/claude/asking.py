"""Asking Claude Code for data, with no tools. One Struct says what is wanted, and checks it."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from botsmith.base import children
from botsmith.base.progress import Progress
from botsmith.claude import failures, program
from botsmith.claude.program import ClaudeUnavailable

DEADLINE_SECONDS = 180
MAX_REPLY_BYTES = 500_000

# Safe mode starts no MCP server. `--strict-mcp-config` is refused where a company manages them.
_NO_TOOLS = (
    *("--print", "--safe-mode", "--tools", "", "--disable-slash-commands"),
    *("--no-session-persistence", "--output-format", "json"),
)
# Without this, an `@path` in the prompt attaches the file, tools or no tools.
_ENVIRONMENT = program.FEW_RETRIES | {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}


class Form(msgspec.Struct, forbid_unknown_fields=True):
    """Data to ask for. Claude is sent its limits and descriptions, and its docstring too."""


_Form = TypeVar("_Form", bound=Form)


class Reply(NamedTuple, Generic[_Form]):
    """Either `data` or, in one line, the `failure`. Both can cost money."""

    data: _Form | None = None
    cost: float = 0.0
    failure: str = ""


def ask(
    system: str,
    prompt: str,
    form: type[_Form],
    progress: Progress,
    label: str,
    wanted: str = "draft",
    *,
    dollars: float = 0,
    tidy: Callable[[Any], Any] = lambda data: data,
) -> Reply[_Form]:
    """One call. `prompt` must not begin with `/`, which would be a command.

    `wanted` is what a failure calls the data. With `dollars`, the call has that budget. The data
    goes through `tidy` before it is checked.
    """
    try:
        command = [program.find(), *_NO_TOOLS, "--json-schema", json.dumps(schema(form))]
        command += ["--max-budget-usd", str(dollars)] if dollars else []
        data, cost, failure = _read(*_run(command, system, prompt, progress, label), wanted)
    except (ClaudeUnavailable, OSError) as error:
        return Reply(failure=failures.not_started(error))
    try:
        return Reply(None if failure else msgspec.convert(tidy(data), form), cost, failure)
    except msgspec.ValidationError:
        return Reply(cost=cost, failure=failures.malformed(wanted))


def schema(form: type[Form]) -> Any:
    """With each part in its place: the top of a tool's schema must be an object, not a `$ref`."""
    [top], parts = msgspec.json.schema_components([form], ref_template="{name}")
    for part in parts.values():
        del part["title"]

    def whole(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        if "$ref" in value:
            return whole(parts[value["$ref"]])
        return {key: whole(each) for key, each in value.items()}

    return whole(top)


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
            raise ClaudeUnavailable(failures.too_slow(DEADLINE_SECONDS))
        if seconds != shown:
            progress.report(f"{label} ({seconds} s)")
            shown = seconds
        progress.sleep(0.02)


def _read(stdout: bytes, stderr: bytes, wanted: str) -> Reply[Any]:
    if len(stdout) > MAX_REPLY_BYTES:
        return Reply(failure=f"Claude's reply was far too long to be a {wanted}.")
    try:
        result = json.loads(stdout)
        # With `verbose` in the user's settings, the result is the last of all the messages.
        result = dict(result[-1] if isinstance(result, list) else result)
        cost = float(result.get("total_cost_usd") or 0)
    except (ValueError, TypeError, IndexError):
        return Reply(failure=failures.crash(stderr or stdout))
    if "structured_output" in str(result.get("subtype")):
        return Reply(cost=cost, failure=failures.malformed(wanted))
    if result.get("is_error"):
        return Reply(cost=cost, failure=failures.refusal(result))
    if result.get("structured_output") is None:
        return Reply(cost=cost, failure=f"Claude replied in prose, not with a {wanted}.")
    return Reply(result["structured_output"], cost)
