"""The lock: where each document and installed skill came from, and its digest.

It is advisory. A bot without one is valid, and it approves nothing.
"""

import json
from typing import Any, Literal

import msgspec
from msgspec import Struct

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError, explain
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.layout import IGNORE_RULES, LOCAL, LOCK, Tier

FORMAT = 2

SourceKind = Literal["file", "folder", "page", "site"]

_DAMAGE = (ValueError, RecursionError, msgspec.ValidationError)


class DocumentChoice(Struct, frozen=True, omit_defaults=True):
    """What the user decided about part of a source. None where the source's own choice holds."""

    tier: Tier | None = None
    mine: bool | None = None
    left_out: bool | None = None
    marks: tuple[str, ...] | None = None  # Of the bytes of what is left out, in case of a new name.


class SourceRecord(Struct):
    """Something that the user added."""

    origin: str = ""  # Safe to share; the private form, if it differs, is in the local file.
    kind: SourceKind = "file"
    mine: bool = False
    tier: Literal[Tier, ""] = ""  # Empty where Botsmith decides.
    limit: int = 0  # The most pages of a site.
    id: str = ""  # Tells it from another that once had its name, perhaps on another computer.
    choices: dict[str, DocumentChoice] = {}  # By a document's origin, or `subfolder/*`.


class DocumentRecord(Struct):
    """One stored file."""

    origin: str = ""  # The page or file that it came from.
    digest: str = ""
    source: str = ""  # Its key in `Lock.sources`.
    fetched: str = ""
    mine: bool = False
    title: str = ""


class SkillRecord(Struct):
    """A skill installed from outside."""

    origin: str = ""
    digest: str = ""
    commit: str = ""
    subpath: str = ""
    installed: str = ""
    files: dict[str, str] = {}  # Digest by path inside the skill.


class Lock(Struct):
    format: int = FORMAT
    template: int = 0  # The version of the template that made the bot. 0 if it is not known.
    sources: dict[str, SourceRecord] = {}
    documents: dict[str, DocumentRecord] = {}  # By path from the root.
    skills: dict[str, SkillRecord] = {}
    named_skills: list[str] = []  # Personal and plugin skills that the persona names.


class _AnyFormat(Struct):
    format: int


class _LocalFile(Struct):
    sources: dict[str, str]


def digest(content: str | bytes) -> str:
    """A digest that a BOM, other line ends or trailing blanks do not change."""
    import hashlib  # Slow to import, and reading a lock needs none.

    data = content.encode() if isinstance(content, str) else content
    lines = [line.rstrip() for line in data.removeprefix(b"\xef\xbb\xbf").splitlines()]
    return "sha256:" + hashlib.sha256(b"\n".join(lines).rstrip()).hexdigest()


def parse(data: bytes) -> Lock | None:
    """None if the lock is damaged. Of a newer format, only the number is read."""
    try:
        values = json.loads(data)
        if (version := msgspec.convert(values, _AnyFormat).format) > FORMAT:
            return Lock(format=version)
        return msgspec.convert(values, Lock)
    except _DAMAGE:
        return None


def parse_or_empty(data: bytes | None) -> Lock:
    return parse(data or b"") or Lock()


def read(bot: Bot) -> Lock:
    """The lock for reading only: empty if it is missing, damaged or a link."""
    try:
        return parse_or_empty(Change(bot).read(LOCK))
    except (BotsmithError, OSError):
        return Lock()


def problem(bot: Bot) -> str:
    """Why `read` gives less than the lock holds, with the next step. Empty if it does not."""
    try:
        read_for_change(Change(bot))
    except (BotsmithError, OSError) as error:
        return explain(error)
    return ""


def read_for_change(change: Change) -> Lock:
    """The lock as `change` leaves it so far. Refused if saving it again could lose something."""
    data = change.read(LOCK)
    lock = Lock() if data is None else parse(data)
    if lock is None:
        raise BotsmithError(
            f"{change.bot.root / LOCK} is damaged. After a merge, {next_steps.FIX()}. "
            f"Otherwise go back to an earlier version, with {next_steps.UNDO()} or with git."
        )
    refuse_newer_format(change.bot, lock)
    return lock


def refuse_newer_format(bot: Bot, lock: Lock) -> None:
    if lock.format > FORMAT:
        raise BotsmithError(
            f"{bot.name} is in format {lock.format}, and this Botsmith writes format {FORMAT}. "
            "Upgrade Botsmith to change it."
        )


def save(change: Change, lock: Lock) -> None:
    """Always in today's format, so that an older Botsmith cannot drop what it does not know."""
    change.write(LOCK, as_text(msgspec.to_builtins(lock) | {"format": max(lock.format, FORMAT)}))


def read_private(change: Change) -> dict[str, str]:
    """The full path or URL of each source, by its key in the lock. Known only on this machine."""
    try:
        return msgspec.convert(json.loads(change.read(LOCAL) or b""), _LocalFile).sources
    except (BotsmithError, OSError, *_DAMAGE):
        return {}


def save_private(change: Change, sources: dict[str, str]) -> None:
    # Files are put in place in this order, so git ignores the secret before it is there.
    rules = (change.read(IGNORE_RULES) or b"").splitlines()
    if (rule := LOCAL.rpartition("/")[2].encode()) not in rules:
        change.write(IGNORE_RULES, b"\n".join([*rules, rule, b""]))
    change.write(LOCAL, as_text({"sources": sources}))


def as_text(values: Any) -> str:
    return json.dumps(values, indent=2, sort_keys=True) + "\n"
