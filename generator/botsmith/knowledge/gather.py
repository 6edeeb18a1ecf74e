"""Reading and converting sources, several at a time. Nothing here touches a bot."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.fetch import files, limits
from botsmith.fetch.parallel import as_finished
from botsmith.knowledge import edition, folders, left_out, memo, secrets
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.writing import notices
from botsmith.knowledge.document import PreparedDocument
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.memo import DocumentNote
from botsmith.knowledge.saved_sheets import SavedSheets
from botsmith.knowledge.source import WEB_KINDS, cause
from botsmith.knowledge.workers import Unconvertible, Workers

_RENAMED = "You removed it under another name. To bring it back, add it by name."


class _File(NamedTuple):
    fetched: FetchedSource
    origin: str
    read: folders.Reader


class _New(NamedTuple):
    converted: formats.Converted
    made_from: str


_Reading = _New | PreparedDocument | DocumentNote | BotsmithError


def gather(batch: Sequence[FetchedSource], progress: Progress) -> None:
    """Fill in `batch`. Its sources keep what was finished if this is interrupted."""
    if not batch:
        return
    memo.drop_unused()
    current = edition.current()
    for fetched in batch:
        fetched.memo = memo.Memo(fetched.source.location, current)
    try:
        _read_all(batch, progress)
    finally:
        for each in batch:
            # A page of a site, or a file of a folder, may be read by itself.
            is_part = each.scope or (each.source.kind == "page" and not each.is_refresh)
            each.memo.save(is_whole=each.finished and bool(each.documents) and not is_part)
            each.memo = memo.Memo()


def _read_all(batch: Sequence[FetchedSource], progress: Progress) -> None:
    local = [fetched for fetched in batch if fetched.source.kind not in WEB_KINDS]
    with ExitStack() as stack, Workers() as workers:
        jobs = [job for fetched in local for job in _files(fetched, stack, progress)]
        results = as_finished(partial(_read, workers, SavedSheets()), jobs, workers.most, progress)
        for done, (job, reading) in enumerate(results, 1):
            _take(job.fetched, job.origin, reading)
            job.fetched.finished = job.fetched.source.kind == "file"
            progress.report(f"Reading {job.origin}", done, len(jobs))
        for fetched in local:
            fetched.finished = True
        if remote := [fetched for fetched in batch if fetched.source.kind in WEB_KINDS]:
            from botsmith.knowledge import gather_web

            gather_web.gather(remote, workers, progress)


def _files(fetched: FetchedSource, stack: ExitStack, progress: Progress) -> list[_File]:
    if fetched.source.kind == "folder":
        return [_File(fetched, *each) for each in folders.readers(fetched, stack, progress).items()]
    path = Path(fetched.source.location)
    fetched.stamp = files.stamp(path)
    return [_File(fetched, fetched.source.origin, partial(files.read, path))]


def _read(workers: Workers, saved: SavedSheets, job: _File) -> _Reading:
    try:
        data = job.read()
        made_from = memo.digest(data)
        is_new = job.origin not in job.fetched.stored
        if is_new and (mark := left_out.mark(made_from)) in job.fetched.missing_marks:
            job.fetched.renamed[job.origin] = mark
            return limits.LeftOut(_RENAMED)
        material = formats.Material(data, formats.detect(data, job.origin))
        if material.format == "html" and (sheets := saved.of(_path(job), data)):
            material = material._replace(sheets=sheets)
            # At the end, since its start is the mark by which a left-out file is known.
            made_from += memo.digest(*sheets, *map(memo.sheet_digest, sheets.values()))
        if known := job.fetched.recall(job.origin, made_from):
            return known
        converted = workers.convert(material, job.origin)
    except Unconvertible as error:
        return DocumentNote(made_from, refusal=notices.pack(str(error)))
    except (BotsmithError, OSError) as error:
        return BotsmithError(cause(error))
    is_inside = job.fetched.source.kind == "folder"
    if converted.problem and not converted.text:
        is_left_out = is_inside and material.format == "picture"  # A logo or a photo.
        return DocumentNote(
            made_from, refusal=notices.pack(converted.problem), is_left_out=is_left_out
        )
    path = job.origin.removeprefix(job.fetched.source.origin)
    if is_inside and (secret := secrets.held(path, converted.text)):
        return DocumentNote(made_from, secret=secret)
    return _New(converted, made_from)


def _path(job: _File) -> Path:
    """Nothing is there if the source is a zip file."""
    source = job.fetched.source
    return Path(source.location, job.origin.removeprefix(source.origin))


def _take(fetched: FetchedSource, origin: str, reading: _Reading) -> None:
    if isinstance(reading, PreparedDocument):
        fetched.documents.append(reading)
    elif isinstance(reading, _New):
        fetched.take(origin, *reading)
    elif isinstance(reading, DocumentNote):
        fetched.memo.now.documents[origin] = reading
        fetched.take(origin, _refusal(reading, is_stored=origin in fetched.stored))
    else:
        fetched.take(origin, reading)


def _refusal(note: DocumentNote, *, is_stored: bool) -> BotsmithError:
    if not note.secret:
        return (limits.LeftOut if note.is_left_out else BotsmithError)(notices.unpack(note.refusal))
    if is_stored:  # What the bot has of it is now out of date.
        return BotsmithError(f"It holds {note.secret}. Take that out, or remove the document.")
    return limits.LeftOut(f"It holds {note.secret}. If the bot should know it, add it by name.")
