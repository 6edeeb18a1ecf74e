"""Requests that wait for approval. Each is one file in the state folder, named for its digest."""

import hashlib
import json
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from botsmith.base import next_steps, settings
from botsmith.base.errors import BotsmithError
from botsmith.base.naming import slug
from botsmith.bot import folder, recovery, writes
from botsmith.bot.folder import Bot
from botsmith.claude.skills import SKILL_FILE

if TYPE_CHECKING:
    from botsmith.skills.install.packages import SkillPackage

WHOLE_BOT = "whole bot"  # The fact that tells an import from a skill's request.

_ID_LENGTH = 8
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


class Waiting(NamedTuple):
    id: str
    bot: str
    name: str
    origin: str


def add(bot: Bot, package: "SkillPackage") -> Waiting:
    """Keep a request for a skill under the bot's name."""
    facts = {"bot": bot.name, "elsewhere": _is_elsewhere(bot), **package._asdict()}
    return put(facts, package.files)


def put(facts: dict[str, Any], files: dict[str, bytes]) -> Waiting:
    """Keep a request in place of an older one with the same bot, name and origin.

    The file is one line of JSON, and then the bytes of the files.
    """
    head = facts | {"files": {path: len(content) for path, content in files.items()}}
    data = b"".join([json.dumps(head).encode(), b"\n", *files.values()])
    digest = hashlib.sha256(data).hexdigest()
    this = Waiting(digest[:_ID_LENGTH], *(facts[key] for key in Waiting._fields[1:]))
    with writes.exclusive():
        _folder().mkdir(mode=0o700, exist_ok=True)
        writes.write(_folder() / f"{digest}.request", data)
        drop_like(this.bot, this.name, this.origin, but=this.id)
    return this


@contextmanager
def opened(id: str) -> Iterator[tuple[dict[str, Any], dict[str, bytes]]]:
    """What was `put`. If the block finds it unsound, and raises, the request counts as damaged."""
    path = _path(id)
    data = path.read_bytes()
    try:
        if hashlib.sha256(data).hexdigest() != path.stem:
            raise ValueError(path)
        position = data.index(b"\n") + 1
        facts, files = json.loads(data[:position]), {}
        for name, size in facts.pop("files").items():
            files[name] = data[position : position + size]
            position += size
        yield facts, files
    except _DAMAGE:
        raise BotsmithError(
            f"Request {id} has changed since it was made. Install or import it again."
        ) from None


def is_whole_bot(id: str) -> bool:
    with opened(id) as (facts, _):
        return WHOLE_BOT in facts


def listing() -> list[Waiting]:
    """Without the requests for a bot that is gone, which return if the bot does."""
    return [each for each, has_a_bot in _all() if has_a_bot]


def _all() -> list[tuple[Waiting, bool]]:
    found = []
    for path in _paths():
        facts, has_a_bot = ["?", "(damaged)", "?"], True
        with suppress(OSError, *_DAMAGE), path.open("rb") as file:
            head = json.loads(file.readline())
            facts = [str(head[key]) for key in Waiting._fields[1:]]
            is_listed = WHOLE_BOT not in head and not head["elsewhere"]
            has_a_bot = not is_listed or folder.is_bot(settings.bots_folder() / facts[0])
        found.append((Waiting(path.name[:_ID_LENGTH], *facts), has_a_bot))
    return sorted(found, key=lambda each: each[0][1:])


def load(id: str) -> tuple[Bot, "SkillPackage"]:
    """The bot that has the name now, and the request, byte for byte as it was made."""
    name, elsewhere, package = _read(id)
    if not elsewhere:
        return recovery.find(name), package
    if (bot := folder.around(Path.cwd())) and bot.name == name:
        return recovery.recovered(bot), package
    raise BotsmithError(f"{name} is not in your Bots folder. Approve from inside that bot.")


def drop(id: str) -> list[Waiting]:
    """Returns what was dropped."""
    dropped = [each for each, _ in _all() if each.id == id]
    for path in _paths(id):
        path.unlink(missing_ok=True)
    return dropped


def drop_for(bot: Bot, package: "SkillPackage") -> None:
    """Drop the requests for a skill on which the user has now decided."""
    drop_like(bot.name, package.name, package.origin)


def drop_like(bot: str, name: str, origin: str, *, but: str = "") -> None:
    for each, _ in _all():
        if each[1:] == (bot, name, origin) and each.id != but:
            drop(each.id)


def drop_all(bot: Bot) -> None:
    """Drop a deleted bot's requests, which would otherwise go to the next bot of its name."""
    for each, _ in _all():
        with suppress(BotsmithError):  # A damaged one stays, to be discarded.
            if _read(each.id)[:2] == (bot.name, _is_elsewhere(bot)):
                drop(each.id)


def readdress(old: Bot, new: Bot) -> None:
    """Have the requests for a bot that was renamed wait for it under its new name."""
    for each, _ in _all():
        with suppress(BotsmithError):  # A damaged one stays, to be discarded.
            _, elsewhere, package = _read(each.id)
            if each.bot == old.name and elsewhere == _is_elsewhere(new):
                add(new, package)
                drop(each.id)


def _is_elsewhere(bot: Bot) -> bool:
    return bot.root.parent.resolve() != settings.bots_folder().resolve()


def _read(id: str) -> tuple[str, bool, "SkillPackage"]:
    with opened(id) as (facts, files):
        return _unpack(facts, files)


def _unpack(head: dict[str, Any], files: dict[str, bytes]) -> tuple[str, bool, "SkillPackage"]:
    # Slow to load, and listing the requests needs none of them.
    from botsmith.fetch.tree import TreeEntry
    from botsmith.skills.install import allowlist
    from botsmith.skills.install.packages import SkillPackage

    bot, elsewhere = head.pop("bot"), head.pop("elsewhere")
    fields: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in head.items()
    }
    package = SkillPackage(files=files, **fields)
    # Anything that can write this file can also name it, so its paths are not taken on trust.
    _, left_out = allowlist.sort_out({p: TreeEntry(stat.S_IFREG, len(c)) for p, c in files.items()})
    if left_out or SKILL_FILE not in files or package.name != slug(package.name, "skill", 70):
        raise ValueError(package.name)
    return bot, elsewhere, package


def _folder() -> Path:
    return settings.state_folder() / "approvals"


def _paths(id: str | None = None) -> list[Path]:
    paths = sorted(_folder().glob("*.request"))
    return [path for path in paths if id in (None, path.name[:_ID_LENGTH])]


def _path(id: str) -> Path:
    if paths := _paths(id):
        return paths[0]
    raise BotsmithError(f"No request {id!r} is waiting. {next_steps.LIST_REQUESTS()}")
