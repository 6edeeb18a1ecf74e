"""The table of contents in INDEX.md does not match the files under `.claude/docs/rag/`.

The bot will not think of a document that is not listed, and looks in vain for one that has gone. An
entry may also quote words that have since been taken out of its document.

`--fix` brings the index up to date, and keeps the lines that you wrote in it.
"""

from collections.abc import Iterator

from botsmith.base import next_steps
from botsmith.base.cache import cached
from botsmith.base.text import count
from botsmith.bot import toc
from botsmith.bot.layout import DOCS, INDEX
from botsmith.check import knowledge
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import UPDATE_INDEX
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File, Span
from botsmith.markdown import lines


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    index = snapshot.file(INDEX)
    if index.trouble:
        return
    if missing := knowledge.unlisted(snapshot):
        shown = ", ".join(path.removeprefix(f"{DOCS}/") for path in missing[:3])
        more = f" and {count(len(missing) - 3, 'other')}" if missing[3:] else ""
        message = (
            f"The table of contents lacks {shown}{more}, so the bot will not think to look there. "
            f"{next_steps.RUN_FIX()}"
        )
        yield Problem(index.path, None, message, UPDATE_INDEX)
    for file, listed in knowledge.contents(snapshot).items():
        for path in _gone(snapshot, listed):
            # The index drops an entry of a list, but never a sentence that the user wrote.
            span, is_entry = _place(file, path)
            message = (
                f"{path.removeprefix(f'{DOCS}/')} is gone, so the bot will look for it in vain. "
                + ("Remove its entry." if is_entry else "Correct this line.")
            )
            yield Problem(file.path, span, message, UPDATE_INDEX if is_entry else None)
        if edited := _first_outdated(snapshot, file, listed):
            message = (
                f"{edited.removeprefix(f'{DOCS}/')} has been edited, and its entry says what it no "
                f"longer does. {next_steps.RUN_FIX()}"
            )
            yield Problem(file.path, _place(file, edited)[0], message, UPDATE_INDEX)


@cached
def _entries(file: File) -> list[tuple[int, str, toc.Entry | None]]:
    pairs = toc.entries(lines.BREAK.split(file.text))
    return [(start, *pair) for start, pair in zip(lines.starts(file.text), pairs, strict=True)]


@cached
def _entry_spans(file: File) -> dict[str, Span]:
    return {
        path: (start + 2, start + len(line) - len(entry.words))
        for start, line, entry in _entries(file)
        if entry
        for path in entry.files
    }


def _place(file: File, path: str) -> tuple[Span, bool]:
    """Where a file is named, and whether that is in an entry."""
    name = path.removeprefix(f"{DOCS}/")
    entry = _entry_spans(file).get(path)
    start = file.text.find(name, *entry or ())
    return (entry if entry and start < 0 else (start, start + len(name))), entry is not None


def _first_outdated(snapshot: Snapshot, file: File, listed: frozenset[str]) -> str | None:
    """Documents are read for this only if they differ from when the entries were made."""
    checksums, sealed = snapshot.reference_checksums(), _sealed_fingerprint(file)
    now = [(path, checksums[path]) for path in listed if path in checksums] if checksums else []
    if not (sealed and now) or sealed == toc.fingerprint(now):
        return None
    from botsmith.bot import documents, toc_lines

    marks, entry = toc.marks(file.text), None
    for _, line, its_entry in _entries(file):
        entry = its_entry or (entry if line.startswith("  ") else None)
        if entry and toc.mark(line) in marks and checksums.keys() >= set(entry.files):
            texts = {path: snapshot.disk.saved(snapshot.root / path) for path in entry.files}
            abouts = [documents.about(path, each.text.encode()) for path, each in texts.items()]
            record = snapshot.lock.documents.get(entry.files[0])
            abouts.append(abouts[0]._replace(origin=record.origin if record else ""))
            is_readable = not any(each.trouble for each in texts.values())
            if is_readable and toc_lines.is_outdated(line.partition(" | ")[2], abouts):
                return entry.files[0]
    return None


@cached
def _sealed_fingerprint(file: File) -> str:
    seal = toc.SEAL.search(file.text)
    return seal[1] if seal else ""


@cached
def _gone(snapshot: Snapshot, listed: frozenset[str]) -> list[str]:
    strangers = listed - _present(snapshot)
    return sorted(path for path in strangers if not snapshot.disk.stamp(snapshot.root / path).mode)


@cached
def _present(snapshot: Snapshot) -> set[str]:
    return {*snapshot.documents.reference, *snapshot.documents.pages}
