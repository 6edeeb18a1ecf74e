"""Which files of a folder or zip file are to be read, and which stored ones it no longer has."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.base.text import printable
from botsmith.claude import names
from botsmith.fetch import files
from botsmith.knowledge import choices, left_out, secrets
from botsmith.knowledge.convert import formats
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.source import A_SHORTCUT, SHORTCUTS, cause

Reader = Callable[[], bytes]

_SECRET_NAME = "Files of this name hold secrets."


class _Entry(NamedTuple):
    origin: str  # That of a folder ends with a slash.
    read: Reader | None  # None for a folder.
    problem: str = ""
    unreadable: bool = False


def readers(fetched: FetchedSource, stack: ExitStack, progress: Progress) -> dict[str, Reader]:
    """How to read each document, by its origin. What is passed over or gone is noted."""
    try:
        entries = list(_entries(fetched, stack, progress))
    except (BotsmithError, OSError) as error:
        fetched.note(fetched.source.origin, "failed", cause(error))
        return {}
    if fetched.choices and (fetched.is_refresh or not fetched.scope):
        _follow_new_names(fetched, entries)
    found, unwanted, root = {}, set(), os.path.realpath(fetched.source.location)
    for origin, read, problem, unreadable in entries:
        if not choices.covers(fetched.scope, origin) or fetched.is_left_out(origin):
            continue
        reason = _reason_to_skip(root, origin.removeprefix(fetched.source.origin)) if read else ""
        if reason == _SECRET_NAME:
            unwanted.add(origin)
        if problem and not (unreadable and reason):
            has_failed = unreadable or origin in fetched.stored  # Its text would go stale unseen.
            fetched.note(origin, "failed" if has_failed else "skipped", problem)
        elif reason:
            fetched.note(origin, "skipped", reason)
        elif read:
            found[origin] = read
    is_part = fetched.scope or fetched.left_out
    if found or (is_part and any(each.read for each in entries)):
        _note_gone(fetched, entries)
        fetched.gone |= unwanted & fetched.stored
    elif not any(each.status == "failed" for each in fetched.problems):
        message = "The folder has no documents that Botsmith reads. Check that it is the right one."
        fetched.note(fetched.source.origin, "failed", message)
    return found


def _follow_new_names(fetched: FetchedSource, entries: list[_Entry]) -> None:
    """What the user chose for a file or subfolder is to outlast its name."""
    scopes = {each.origin for each in entries if each.read}
    scopes |= {f"{folder}*" for each in scopes for folder in _above(each)}
    if not fetched.scope:
        fetched.respelled = choices.respellings(fetched.choices, scopes)
        fetched.choices = choices.respelled(fetched.choices, fetched.respelled)
    readable = {each.origin: each.read for each in entries if each.read and not each.problem}
    fetched.missing_marks = left_out.missing(fetched, scopes, readable)


def _entries(fetched: FetchedSource, stack: ExitStack, progress: Progress) -> Iterator[_Entry]:
    root, top = Path(fetched.source.location).resolve(), fetched.source.origin
    if root.is_file():
        from botsmith.fetch import archive

        fetched.stamp = files.stamp(root)
        for name, read in archive.members(root, stack, progress).items():
            yield _Entry(top + printable(name), read)
        return
    walked = list(files.walk(root, progress))
    fetched.stamp = files.stamp(root, walked)
    for path, problem, unreadable, is_folder in walked:
        origin = top + printable(path.relative_to(root).as_posix()) if path != root else top
        if is_folder:
            yield _Entry(origin.removesuffix("/") + "/", None, problem, unreadable)
        else:
            yield _Entry(origin, partial(files.read, path), problem, unreadable)


def _note_gone(fetched: FetchedSource, entries: list[_Entry]) -> None:
    there = {entry.origin: entry for entry in entries}
    missing = fetched.stored - there.keys()
    inhabited = {up for each in entries if missing and each.read for up in _above(each.origin)}
    for origin in sorted(missing):
        # A link or a placeholder may stand where a folder was.
        above = (there.get(each) or there.get(each[:-1]) for each in _above(origin))
        nearest = next(filter(None, above), None)
        if nearest and nearest.problem:
            if not nearest.unreadable:
                fetched.note(origin, "failed", "Its folder is now a link. Add that by name.")
            continue
        fetched.gone.add(origin)
        if nearest and not nearest.read and nearest.origin not in inhabited:
            fetched.in_empty_folders.add(origin)


def _above(origin: str) -> list[str]:
    """The origins of the folders that it lies in, nearest first."""
    return [origin[: at + 1] for at in reversed(range(len(origin))) if origin[at] == "/"]


def _reason_to_skip(root: str, path: str) -> str:
    file = PurePosixPath(path)
    ending, known = file.suffix.lower(), formats.by_name(file.name)
    if ending == ".key":
        return "It is a key, or a Keynote presentation. Export a presentation as PDF, and add that."
    if names.is_secret(f"{root}/{path}") or secrets.by_name(path):
        return _SECRET_NAME
    if ending in SHORTCUTS:
        return A_SHORTCUT
    if ending == ".zip":
        return "It is a zip file. To take what it holds, add it by name."
    if problem := formats.why_unreadable(file.name):
        return problem
    if known is None and file.name.upper() != "README":
        return "It is not a kind of document. If it is text, add it by name."
    return ""
