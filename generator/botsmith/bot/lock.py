"""The lock: where each document and installed skill came from, and its digest.

It is advisory. A bot without one is valid, and it approves nothing.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar, get_origin

from botsmith.base.errors import BotsmithError
from botsmith.bot import writes
from botsmith.bot.folder import Bot
from botsmith.bot.layout import LOCAL, LOCK

FORMAT = 1


@dataclass
class SourceRecord:
    """Something that the user added: a file, a folder, a page or a site."""

    origin: str = ""  # Safe to share; the private form, if it differs, is in the local file.
    kind: str = "file"
    mine: bool = False
    tier: str = ""  # "always" or "reference" where the user chose; else Botsmith decides.
    limit: int = 0  # The most pages of a site.


@dataclass
class DocumentRecord:
    """One stored file."""

    origin: str = ""  # The page or file that it came from.
    digest: str = ""
    source: str = ""  # Its key in `Lock.sources`.
    fetched: str = ""
    mine: bool = False


@dataclass
class SkillRecord:
    """A skill installed from outside."""

    origin: str = ""
    digest: str = ""
    commit: str = ""
    subpath: str = ""
    installed: str = ""
    files: dict[str, str] = field(default_factory=dict)  # Digest by path inside the skill.


@dataclass
class Lock:
    format: int = FORMAT
    sources: dict[str, SourceRecord] = field(default_factory=dict)
    documents: dict[str, DocumentRecord] = field(default_factory=dict)  # By path from the root.
    skills: dict[str, SkillRecord] = field(default_factory=dict)
    named_skills: list[str] = field(default_factory=list)  # Those the user had installed.


_Record = TypeVar("_Record", SourceRecord, DocumentRecord, SkillRecord)


def digest(content: str | bytes) -> str:
    """A digest that a BOM, other line ends or trailing blanks do not change."""
    data = content.encode() if isinstance(content, str) else content
    lines = [line.rstrip() for line in data.removeprefix(b"\xef\xbb\xbf").splitlines()]
    return "sha256:" + hashlib.sha256(b"\n".join(lines).rstrip()).hexdigest()


def parse(data: bytes) -> Lock | None:
    """None if the lock is damaged. Of a newer format, only the number is read."""
    try:
        values = json.loads(data)
        version = _typed(values["format"], int)
        if version > FORMAT:
            return Lock(format=version)
        return Lock(
            sources=_records(SourceRecord, values.get("sources", {})),
            documents=_records(DocumentRecord, values.get("documents", {})),
            skills=_records(SkillRecord, values.get("skills", {})),
            named_skills=[
                _typed(name, str) for name in _typed(values.get("named_skills", []), list)
            ],
        )
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def read(bot: Bot) -> Lock:
    """The lock for reading only: empty if it is missing or damaged."""
    try:
        return parse(_bytes(bot.root / LOCK)) or Lock()
    except OSError:
        return Lock()


def read_for_change(bot: Bot) -> Lock:
    """The lock of a bot that is about to be changed. Call it inside `writes.exclusive`."""
    path = writes.inside(bot, LOCK)
    lock = parse(_bytes(path)) if path.exists() else Lock()
    if lock is None:
        raise BotsmithError(
            f"{path} is damaged, perhaps by a merge. Restore it, or delete it: "
            "the bot works without it, but forgets where its documents and skills came from."
        )
    if lock.format > FORMAT:
        raise BotsmithError(
            f"{bot.name} is in format {lock.format}, and this Botsmith writes format {FORMAT}. "
            "Upgrade Botsmith to change it."
        )
    return lock


def save(bot: Bot, lock: Lock) -> None:
    _write_json(bot, LOCK, asdict(lock))


def read_private(bot: Bot) -> dict[str, str]:
    """The full path or URL of each source, by its key in the lock. Known only on this machine."""
    try:
        sources = _typed(json.loads(_bytes(bot.root / LOCAL))["sources"], dict)
        return {key: _typed(location, str) for key, location in sources.items()}
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return {}


def save_private(bot: Bot, sources: dict[str, str]) -> None:
    # The ignore rules come before the secret. A kill can leave it in a temporary file too.
    ignore = writes.inside(bot, ".claude/.gitignore")
    rules = _bytes(ignore).splitlines()
    wanted = LOCAL.rpartition("/")[2].encode(), b".botsmith-*.tmp"
    if missing := [rule for rule in wanted if rule not in rules]:
        writes.write(ignore, b"\n".join([*rules, *missing, b""]))
    _write_json(bot, LOCAL, {"sources": sources})


def _bytes(path: Path) -> bytes:
    # Only a regular file: opening a pipe would wait for ever.
    return path.read_bytes() if path.is_file() else b""


def _write_json(bot: Bot, name: str, values: dict[str, Any]) -> None:
    writes.write(writes.inside(bot, name), json.dumps(values, indent=2, sort_keys=True) + "\n")


def _records(kind: type[_Record], values: Any) -> dict[str, _Record]:
    types = {each.name: get_origin(each.type) or each.type for each in fields(kind)}
    return {
        key: kind(**{k: _typed(v, types[k]) for k, v in _typed(record, dict).items() if k in types})
        for key, record in _typed(values, dict).items()
    }


def _typed(value: Any, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value
