"""Building the text edits that several rules offer."""

from itertools import count

from botsmith.base.naming import slug
from botsmith.check.fixes import FileAction, Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import Edit, File, Span
from botsmith.claude.imports import Import
from botsmith.markdown import lines


def replace(title: str, file: File, span: Span, text: str, *, safe: bool = True) -> Fix:
    """A fix of one edit, with the line breaks that the file uses."""
    if "\n" in text:
        text = lines.BREAK.sub(lines.newline(file.text), text)
    return Fix(title, (Edit(file.path, *span, text),), safe=safe)


def add_to_persona(title: str, file: File, text: str, position: int) -> Fix:
    """Add blocks at `position`, which is the start of a heading's line or the end."""
    last = file.parsed.last_leaf()
    # At the end, an open fence or comment would swallow what is added.
    is_open_comment = last and last.kind == "html" and not file.text.rstrip().endswith(">")
    if last and (last.kind == "open fence" or is_open_comment):
        position = min(position, lines.start(file.text, last.start))
    earlier = file.text[:position].replace("\r", "").lstrip("\ufeff")
    gap = "" if not earlier or earlier.endswith("\n\n") else "\n" if earlier[-1] == "\n" else "\n\n"
    ending = "\n" if position == len(file.text) else "\n\n"
    return replace(title, file, (position, position), gap + text.strip("\n") + ending)


def rename(snapshot: Snapshot, path: str, suffix: str = "") -> Fix:
    """Give a document or its folder a plain name that is still free."""
    folder, _, name = path.rpartition("/")
    extension = ".md" if name.lower().endswith(".md") else ""
    stem = slug(name[: len(name) - len(extension)], "document") + suffix
    taken = {each.casefold() for each in snapshot.disk.entries(snapshot.path(folder))}
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{extension}" for number in count(1))
    free = next(each for each in names if each not in taken)
    return Fix(f"Rename it to {free}", action=FileAction("move", (path, f"{folder}/{free}")))


def disarm(file: File, found: Import, *, safe: bool) -> Fix:
    """Turn an import into the plain mention of a path."""
    return replace(
        "Keep the path, but do not import it", file, (found.start, found.start + 1), "", safe=safe
    )
