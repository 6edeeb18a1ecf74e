"""Planning the change that makes a bot as it was after an earlier entry."""

from botsmith.base.errors import BotsmithError
from botsmith.bot.change import Change, content_of
from botsmith.bot.history import covered
from botsmith.bot.history.store import ABSENT, HistoryStore, StoredEntry, Version


def next_to_undo(entries: list[StoredEntry]) -> StoredEntry | None:
    """The latest entry that is neither an undo nor undone, so each undo goes one further back."""
    by_number, entry = {each.number: each for each in entries}, entries[-1] if entries else None
    while entry and entry.undoes:
        entry = by_number.get(entry.undoes - 1)
    return entry if entry and entry.kind != "start" else None


def reach(entries: list[StoredEntry]) -> range:
    """The numbers that one can go back to. The oldest entry knows the state before it."""
    return range(max(entries[0].number - 1, 1), entries[-1].number + 1) if entries else range(0)


def name_after(entries: list[StoredEntry], number: int) -> str:
    """The name that the bot's folder had then. Empty if no later entry renamed it."""
    return next((e.renamed_from for e in entries if e.number > number and e.renamed_from), "")


def plan(change: Change, kept: HistoryStore, number: int) -> list[str]:
    """Returns the files that are left alone, having been changed while they were not covered."""
    edits = [e for each in kept.entries() if each.number > number for e in kept.edits(each.number)]
    wanted = {each.path: each.old for each in reversed(edits)}
    last = {each.path: each.new for each in edits}
    noted, left = kept.noted(), []
    for path, version in sorted(wanted.items()):
        now = noted[path].version if path in noted else _unnoted(change, path)
        if now == version:
            continue
        if path not in noted and now != last[path]:
            left.append(path)
        elif covered.is_blocked(change.folder, path):
            raise BotsmithError(
                f"A link, or a file that history does not keep, is in the way of "
                f"{change.bot.root / path}. Move it away, then undo again."
            )
        elif version == ABSENT:
            change.delete(path)
        else:
            change.write(path, kept.data(version), version.mode)
    return left


def _unnoted(change: Change, path: str) -> Version:
    """What a file holds that is gone, or is no longer imported."""
    is_there = not covered.is_own(path) and covered.look(change.folder, path)
    content = content_of(change.folder.full(path)) if is_there else None
    return Version.of(*content) if content else ABSENT
