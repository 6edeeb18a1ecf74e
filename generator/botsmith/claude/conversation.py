"""A conversation with Claude Code in a folder, in which it can only read."""

import json
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from botsmith.base import children
from botsmith.base.errors import Cancelled
from botsmith.base.progress import Progress
from botsmith.claude import company, failures, program
from botsmith.claude.config import table

_ONLY_READING = (
    *("--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"),
    *("--tools", "Read,Grep,Glob,Skill", "--permission-mode", "dontAsk"),
    "--no-session-persistence",
)
# Refused where a company manages the connectors. There, each is denied in the settings.
_NO_CONNECTORS = "--strict-mcp-config"
_FOUND_IN = re.compile(r"^((?:[A-Za-z]:)?[^:\n]+):", re.MULTILINE)


class Allowance(NamedTuple):
    """For each message."""

    dollars: float = 1.0
    turns: int = 20
    seconds: float = 300


class Room(NamedTuple):
    """Where it takes place. Settings in `folder` take effect, so they must be harmless."""

    folder: Path
    readable: tuple[Path, ...] = ()  # Further folders.
    hidden: tuple[str, ...] = ()  # Patterns of files that it must not read, wherever they are.
    unloaded: tuple[str, ...] = ()  # Patterns of instruction files that it must not load.
    work_folder: Path | None = None


class Transcript(NamedTuple):
    answers: tuple[str, ...] = ()  # All that it said after each message.
    files: tuple[Path, ...] = ()  # Those that it read, or found by their text.
    skills: tuple[str, ...] = ()
    cost: float = 0.0
    error: str = ""  # Why it did not come to its end, in one line.


def hold(
    room: Room, messages: Sequence[str], allowance: Allowance, progress: Progress
) -> Transcript:
    try:
        return _hold(room, messages, allowance, progress, [_NO_CONNECTORS])
    except _ConnectorsManaged:
        return _hold(room, messages, allowance, progress, [])


class _ConnectorsManaged(Exception):
    pass


def _hold(
    room: Room, messages: Sequence[str], allowance: Allowance, progress: Progress, flags: list[str]
) -> Transcript:
    listener = _Listener(room.folder, allowance)
    try:
        with children.temporary_folder() as scratch, tempfile.TemporaryFile() as stderr:
            with children.in_background(
                [*_command(room, allowance, len(messages), scratch), *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                cwd=room.folder,
                env=os.environ | program.FEW_RETRIES | {"CLAUDE_CODE_TMPDIR": str(scratch)},
            ) as child:
                seconds = allowance.seconds * len(messages)
                with _watched(child, seconds, progress) as is_late:
                    _talk(child, messages, listener)
            progress.check()
            if len(listener.answers) < len(messages) and not listener.error:
                stderr.seek(0)
                said, late = stderr.read(), is_late.is_set()
                if flags and f"cannot use {_NO_CONNECTORS}".encode() in said:
                    raise _ConnectorsManaged
                listener.error = failures.too_slow(seconds) if late else failures.crash(said)
    except (program.ClaudeUnavailable, OSError) as error:
        listener.error = failures.not_started(error)
    return listener.transcript()


def _command(room: Room, allowance: Allowance, messages: int, scratch: Path) -> list[str]:
    settings = {
        "disableAllHooks": True,
        "disableSkillShellExecution": True,
        "autoMemoryEnabled": False,
        "claudeMdExcludes": room.unloaded,
        "deniedMcpServers": company.denials(),
        "permissions": {
            "allow": ["Skill"],  # Or one with `allowed-tools` is refused.
            "deny": ["mcp__*", *(f"Read(//{pattern})" for pattern in room.hidden)],
            "additionalDirectories": list(map(str, room.readable)),
            "blockReadsOutsideWorkingDirectories": True,
        },
    }
    # In a file, since Windows allows only a short command line.
    file = scratch / "settings.json"
    file.write_text(json.dumps(settings | (program.WORK_SETTINGS if room.work_folder else {})))
    work = program.working_on(room.work_folder) if room.work_folder else []
    limits = ["--max-turns", allowance.turns, "--max-budget-usd", allowance.dollars * messages]
    return [program.find(), *work, "--settings", str(file), *_ONLY_READING, *map(str, limits)]


def _talk(child: subprocess.Popen[bytes], messages: Sequence[str], listener: "_Listener") -> None:
    assert child.stdin and child.stdout
    with suppress(OSError):  # It has ended, and will have said why.
        # One at a time: messages that are sent together are answered together.
        for message in messages:
            # After a space, a leading `/` is text and not a command.
            content = f" {message}" if message.lstrip().startswith("/") else message
            event = {"type": "user", "message": {"role": "user", "content": content}}
            child.stdin.write(json.dumps(event).encode() + b"\n")
            child.stdin.flush()
            if not listener.hear_answer(child.stdout):
                break
        child.communicate()  # It may be saving a renewed login.


@contextmanager
def _watched(
    child: subprocess.Popen[bytes], seconds: float, progress: Progress
) -> Iterator[threading.Event]:
    """Kill the child on a cancel or at the deadline. The event says that it was late."""
    is_over, is_late, deadline = threading.Event(), threading.Event(), time.monotonic() + seconds

    def watch() -> None:
        with suppress(Cancelled):
            while time.monotonic() < deadline:
                if is_over.wait(0.1):
                    return
                progress.check()
            is_late.set()
        children.kill(child)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield is_late
    finally:
        is_over.set()


class _Listener:
    """Follows Claude Code's events, one JSON object a line."""

    def __init__(self, folder: Path, allowance: Allowance) -> None:
        self._folder, self._allowance = folder, allowance
        self._calls: dict[str, dict[str, Any]] = {}
        self._files: list[Path] = []
        self._skills: list[str] = []
        self._cost = 0.0
        self.answers: list[str] = []
        self.error = ""

    def transcript(self) -> Transcript:
        files, skills = tuple(dict.fromkeys(self._files)), tuple(dict.fromkeys(self._skills))
        return Transcript(tuple(self.answers), files, skills, self._cost, self.error)

    def hear_answer(self, stream: IO[bytes]) -> bool:
        """Whether there was one."""
        said: list[str] = []
        for event in map(_event, stream):
            if event.get("type") == "result":
                self._cost = float(event.get("total_cost_usd") or 0)  # Of all messages so far.
                if event.get("is_error") or event.get("subtype") != "success":
                    self.error = self._failure(event)
                    return False
                self.answers.append("\n\n".join(said) or str(event.get("result") or ""))
                return True
            content = table(event.get("message")).get("content")
            is_own = event.get("type") == "assistant" and not event.get("parent_tool_use_id")
            for block in map(table, content if isinstance(content, list) else ()):
                if block.get("type") == "text" and is_own:
                    said.append(str(block.get("text")))
                elif block.get("type") == "tool_use":
                    self._calls[block["id"]] = block
                elif block.get("type") == "tool_result" and not block.get("is_error"):
                    call = self._calls.get(block["tool_use_id"], {})
                    self._note(call, table(event.get("tool_use_result")))
        return False

    def _note(self, call: dict[str, Any], result: dict[str, Any]) -> None:
        """Glob is left aside: to see a file's name is not to find anything in it."""
        given, names = table(call.get("input")), []
        if call.get("name") == "Skill":
            self._skills.append(str(result.get("commandName") or given.get("skill")).lstrip("/"))
        elif call.get("name") == "Read":
            names = [table(result.get("file")).get("filePath") or given.get("file_path")]
        elif call.get("name") == "Grep":
            lines = str(result.get("content") or "")
            names = [*result.get("filenames", ()), *_FOUND_IN.findall(lines)]
            if os.path.isfile(self._folder / str(given.get("path"))):  # noqa: PTH113 - never raises
                # The lines of a single file come without its name.
                has_hits = result.get("numMatches", lines or result.get("filenames"))
                names = [given["path"]] if has_hits else []
        paths = (self._folder / str(name) for name in dict.fromkeys(names))
        self._files += [path.resolve() for path in paths if os.path.isfile(path)]  # noqa: PTH113

    def _failure(self, result: dict[str, Any]) -> str:
        if result.get("subtype") == "error_max_turns":
            turns = self._allowance.turns
            return f"The bot had no answer after {turns} steps; ask something narrower."
        return failures.refusal(result)


def _event(line: bytes) -> dict[str, Any]:
    try:
        return table(json.loads(line))
    except ValueError:
        return {}
