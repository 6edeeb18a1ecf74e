"""Taking a copy of a bot file by file, against the copy that was imported before."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeVar

import msgspec

from botsmith.base.errors import BotsmithError
from botsmith.bot import index, layout, lock
from botsmith.bot.change import EXECUTABLE, Change
from botsmith.bot.layout import LOCK, SKILLS
from botsmith.sharing import parts
from botsmith.sharing.parts import Part
from botsmith.sharing.received import ReceivedBot
from botsmith.sharing.selection import IMPORT_RECORD
from botsmith.skills.install.review import FileStatus, ReviewFile

_Value = TypeVar("_Value")


class ImportRecord(msgspec.Struct):
    """It lies in the bot, so that an undo takes it back with the files. It approves nothing."""

    origin: str = ""
    files: dict[str, str] = {}  # The digest of each, as it was taken.
    declined: list[Part] = []


class Merged(NamedTuple):
    offered: dict[str, bytes]  # The sender's files, without what is declined.
    files: tuple[ReviewFile, ...]  # "yours" where both sides changed it.
    declined: tuple[Part, ...]


def record_of(change: Change) -> ImportRecord | None:
    """None unless the bot was imported."""
    try:
        return msgspec.json.decode(change.read(IMPORT_RECORD) or b"", type=ImportRecord)
    except (BotsmithError, OSError, msgspec.DecodeError):
        return None


def plan(change: Change, bot: ReceivedBot, declining: Collection[Part] = ()) -> Merged:
    """Put the sender's changes into `change`. A declined file stays as it is, or stays away."""
    before = record_of(change) or ImportRecord()
    declined = tuple(dict.fromkeys(filter(None, [*before.declined, *declining])))
    absent = [name for name in parts.skills_among(declined) if not _has_skill(change, name)]
    offered = parts.without_lines(parts.without(bot.files, declined), absent)
    taken, files = dict(before.files), []
    for path in sorted({*offered, *before.files}, key=_in_reading_order):
        if parts.covers(declined, path):
            continue
        content, now = offered.get(path), change.read(path)
        status = _status(before.files.get(path), now, content)
        if status == "removed":
            change.delete(path)
        elif status in ("new", "changed"):
            change.write(path, offered[path], EXECUTABLE if path in bot.executable else 0)
        if status != "yours":
            _follow(taken, {} if content is None else {path: lock.digest(content)}, path)
        if content is not None or status != "unchanged":
            files.append(ReviewFile(path, len(content or now or b""), status))
    files = _settle_ours(change, offered, files)
    record = msgspec.json.encode(ImportRecord(bot.origin, taken, list(declined)), order="sorted")
    change.write(IMPORT_RECORD, msgspec.json.format(record) + b"\n")
    return Merged(offered, tuple(files), declined)


def _in_reading_order(path: str) -> tuple[bool, bool, str]:
    return path != layout.PERSONA, path.startswith(f"{layout.REFERENCE}/"), path


def _status(taken: str | None, here: bytes | None, offered: bytes | None) -> FileStatus:
    ours, theirs = (None if each is None else lock.digest(each) for each in (here, offered))
    if theirs in (taken, ours):
        return "unchanged"
    if ours != taken:
        return "yours"
    return "removed" if offered is None else "new" if here is None else "changed"


def _has_skill(change: Change, name: str) -> bool:
    return change.exists(f"{SKILLS}/{name}")


def _settle_ours(
    change: Change, offered: Mapping[str, bytes], files: list[ReviewFile]
) -> list[ReviewFile]:
    """Where both sides changed the lock or the index, Botsmith brings them in step itself."""
    ours = layout.GENERATED
    kept = {file.path for file in files if file.status == "yours"}
    if not (disputed := {path for path in kept if layout.kind_of(path) in ours}):
        return files
    moved = [file.path for file in files if file.status in ("new", "changed", "removed")]
    if LOCK in disputed and (theirs := lock.parse(offered.get(LOCK, b""))):
        mine = lock.read_for_change(change)
        for path in moved:
            _follow(mine.documents, theirs.documents, path)
            if record := theirs.documents.get(path):
                mine.sources.setdefault(
                    record.source, theirs.sources.get(record.source, lock.SourceRecord())
                )
            if path.startswith(f"{SKILLS}/"):
                _follow(mine.skills, theirs.skills, path.split("/")[2])
        lock.save(change, mine)
    if change.exists(layout.INDEX):
        index.update(change)
    settled: dict[bool, FileStatus] = {True: "changed", False: "unchanged"}
    return [
        file._replace(status=settled[file.path in change.planned])
        if file.path in disputed
        else file
        for file in files
    ]


def _follow(ours: dict[str, _Value], theirs: Mapping[str, _Value], key: str) -> None:
    if key in theirs:
        ours[key] = theirs[key]
    else:
        ours.pop(key, None)
