"""Looking at a bot's changes, taking them back, and saying what changed before it is started."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from stat import filemode
from typing import NamedTuple

from botsmith.base import next_steps, settings
from botsmith.base.aside import Aside
from botsmith.base.errors import BotsmithError, explain
from botsmith.base.text import count
from botsmith.bot import difference, folder, layout, recovery, transaction, writes
from botsmith.bot.difference import DifferenceLine, DifferenceStatus, FileDifference
from botsmith.bot.folder import Bot
from botsmith.bot.history import going_back, place, recording, store
from botsmith.bot.history.store import ABSENT, EntryKind, FileEdit, HistoryStore, StoredEntry
from botsmith.bot.layout import is_record
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Choice, Report, Workflow

_PARTS = "persona", "always-on knowledge", "skills", "settings"
_PART_OF_KIND = {"always": _PARTS[1], "index": _PARTS[1], "skill": _PARTS[2], "persona": _PARTS[0]}
_PART_OF_PLACE = {
    (".claude/CLAUDE.md", ".claude/rules/"): _PARTS[0],
    (".claude/commands/",): _PARTS[2],
    (".claude/settings", ".claude/agents/", ".claude/hooks/", ".claude/output-styles/"): _PARTS[3],
}


class HistoryEntry(NamedTuple):
    number: int
    time: str  # ISO 8601, in this computer's time zone.
    title: str
    kind: EntryKind
    files: tuple[FileDifference, ...]  # Their lines are left out of a list of entries.


def find(name: str | None) -> Bot:
    """As `recovery.find`, and also a bot whose persona was deleted, which undo can mend."""
    try:
        return recovery.find(name)
    except BotsmithError:
        bot = Bot(settings.bots_folder() / folder.folder_name(name) if name else Path.cwd())
        if not place.has_history(bot):
            raise
        return bot


def entries(dialogue: Dialogue, bot: Bot) -> Workflow[list[HistoryEntry]]:
    """Oldest first."""
    yield from ()
    with _to_read(dialogue, bot) as kept:
        return [_described(each, kept.edits(each.number)) for each in kept.entries()]


def entry(dialogue: Dialogue, bot: Bot, number: int) -> Workflow[HistoryEntry]:
    """One entry, with how each of its files changed."""
    yield from ()
    with _to_read(dialogue, bot) as kept:
        if not (found := [each for each in kept.entries() if each.number == number]):
            raise _no_such_entry(bot, number)
        # What the user wrote or added comes before Botsmith's own records.
        edits = sorted(kept.edits(number), key=lambda each: is_record(each.path))
        files = tuple(_difference(kept, each) for each in edits)
        return _described(found[0], [])._replace(files=files)


def undo(_: Dialogue, bot: Bot, to: int | None = None) -> Workflow[Report]:
    """Take back the last change that still stands, or all that came after entry `to`."""
    yield from ()
    with writes.exclusive():
        with transaction.changing(bot, f"Go back to {to}") as change, recording.noted(bot) as kept:
            listed = kept.entries()
            done = f"{bot.label} is as it was after change {to}."
            if to is None:
                if not (last := going_back.next_to_undo(listed)):
                    step = next_steps.LIST_CHANGES(bot=bot.name)
                    raise BotsmithError(f"There is nothing to undo among the kept changes. {step}")
                to, change.undoes = last.number - 1, last.number
                change.title = f"Undo {last.number}: {last.title}"
                done = f"Took back change {last.number} of {bot.label}: {last.title}"
            elif to not in going_back.reach(listed):
                raise _no_such_entry(bot, to)
            left = going_back.plan(change, kept, to)
            root = bot.root.with_name(going_back.name_after(listed, to) or bot.root.name)
            change.renamed_from = bot.root.name if root != bot.root else ""
        bot, notes = _moved_back(bot, root) if change.renamed_from else (bot, [])
    notes += [f"{path} was left as it is: it was changed while not imported." for path in left]
    if not (change.planned or change.renamed_from):
        return Report(notes=(f"{bot.label} is already as it was after change {to}.", *notes))
    again = next_steps.REDO(bot=bot.name, number=listed[-1].number)
    changed = Aside(f"That changed {count(len(change.planned), 'file')}. {again}")
    return Report((done,), (changed, *notes))


def clear(dialogue: Dialogue, bot: Bot, *, sure: bool = False) -> Workflow[Report]:
    """A user who has typed the option is `sure`; a click is not."""
    if not sure:
        question = f"Erase the history of {bot.label}? No earlier change can then be undone."
        yield from dialogue.confirm("clear", question, Choice("clear", "Erase it"))
    with writes.exclusive():
        transaction.recover(bot)
        place.erase(bot)
        recording.begin(bot, "As it was when its history was erased")
    return Report((f"Erased the history of {bot.label}. The bot is as it was.",))


def before_start(bot: Bot) -> tuple[str, ...]:
    """Note the state, and say what was changed outside Botsmith since the last start."""
    try:
        with _present(bot) as kept:
            parts, numbers = _outside_changes(kept, kept.mark_opened())
            latest = going_back.next_to_undo(kept.entries())
    except (store.HistoryUnavailable, OSError) as error:  # The bot needs no history to work.
        return (f"Botsmith cannot tell whether {bot.label} has changed. {explain(error)}",)
    if not parts:
        return ()
    parts = [next_steps.ALWAYS_ON_KNOWLEDGE() if each == _PARTS[1] else each for each in parts]
    what = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    is_last = latest and numbers == [latest.number]
    back = "undo it" if is_last else "undo it and all that came after"
    return (
        f"The {what} of {bot.label} changed outside Botsmith.",
        *(next_steps.SEE_CHANGE(bot=bot.name, number=number) for number in numbers),
        next_steps.UNDO_CHANGE(what=back, bot=bot.name, number=numbers[0] - 1),
    )


def _moved_back(bot: Bot, root: Path) -> tuple[Bot, list[str]]:
    """The bot under its folder's earlier name, if it can have that, and a note on which it is."""
    from botsmith.workflows.edit import renaming  # Slow to load, and seldom needed.

    stays = f"Its folder keeps the name {bot.root.name}"
    if not place.is_free_for(bot, root):
        return bot, [f"{stays}, since another is called {root.name} now."]
    try:
        return renaming.moved(bot, root), [Aside(next_steps.FOLDER_RENAMED_BACK(root=root))]
    except OSError as error:  # Windows will not rename a folder that is in use.
        return bot, [f"{stays}. Rename it to {root.name} by hand. {explain(error)}"]


@contextmanager
def _present(bot: Bot) -> Iterator[HistoryStore]:
    with writes.exclusive():
        transaction.recover(bot)
        with recording.noted(bot) as kept:
            kept.prune()
            yield kept


@contextmanager
def _to_read(dialogue: Dialogue, bot: Bot) -> Iterator[HistoryStore]:
    """What is kept can be read even when nothing more can be written."""
    try:
        with _present(bot):
            trouble = ""
    except (store.HistoryUnavailable, OSError) as error:
        trouble = explain(error)
    with store.opened(place.file_of(bot)) as kept:
        if trouble:
            dialogue.say(f"The latest edits may be missing. {trouble}")
        yield kept


def _outside_changes(kept: HistoryStore, since: int) -> tuple[list[str], list[int]]:
    """The parts changed after entry `since` and not changed back, and the entries that did it."""
    edits = [
        (each.number, edit)
        for each in kept.entries()
        if each.number > since and each.kind == "outside"
        for edit in kept.edits(each.number)
        if _part(edit.path)
    ]
    first = {edit.path: edit.old for _, edit in reversed(edits)}
    now = {path: noted.version for path, noted in kept.noted().items()}
    standing = [
        (n, edit.path) for n, edit in edits if now.get(edit.path, ABSENT) != first[edit.path]
    ]
    parts = {_part(path) for _, path in standing}
    return [part for part in _PARTS if part in parts], sorted({number for number, _ in standing})


def _part(path: str) -> str:
    """Empty for a file that does not steer the bot unasked, such as a reference document."""
    if (kind := layout.kind_of(path)) != "other":
        return _PART_OF_KIND.get(kind, _PARTS[0] if kind == "self-loading" else "")
    found = (part for places, part in _PART_OF_PLACE.items() if path.startswith(places))
    is_imported = not path.startswith(".claude/") or path.endswith(".md")
    return next(found, _PARTS[0] if is_imported else "")


def _described(stored: StoredEntry, edits: list[FileEdit]) -> HistoryEntry:
    time = datetime.fromtimestamp(stored.time).astimezone().isoformat(timespec="seconds")
    files = tuple(FileDifference(each.path, _status(each), ()) for each in edits)
    return HistoryEntry(stored.number, time, stored.title, stored.kind, files)


def _status(edit: FileEdit) -> DifferenceStatus:
    return "added" if edit.old == ABSENT else "removed" if edit.new == ABSENT else "changed"


def _difference(kept: HistoryStore, edit: FileEdit) -> FileDifference:
    if edit.path == layout.LOCAL:
        lines = difference.remark("It is private, and may hold a token, so it is not shown.")
    elif edit.old.digest == edit.new.digest:
        old, new = filemode(edit.old.mode), filemode(edit.new.mode)
        lines = DifferenceLine("removed", old), DifferenceLine("added", new)
    else:
        lines = difference.of_bytes(kept.data(edit.old), kept.data(edit.new))
    return FileDifference(edit.path, _status(edit), lines)


def _no_such_entry(bot: Bot, number: int) -> BotsmithError:
    return BotsmithError(
        f"{bot.label}'s history has no change {number}. {next_steps.LIST_CHANGES(bot=bot.name)}"
    )
