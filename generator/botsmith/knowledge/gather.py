"""Reading and converting sources, several at a time. Nothing here touches a bot."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.base.text import printable
from botsmith.claude import names
from botsmith.fetch import files, limits
from botsmith.fetch.parallel import as_finished
from botsmith.knowledge.convert import formats
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.source import WEB_KINDS, cause
from botsmith.knowledge.workers import Workers

# Cloud consoles hand these out as JSON files with harmless names.
_PRIVATE_KEY = re.compile(rb"PRIVATE KEY-----(?:\s|\\[rn]){1,9}[A-Za-z0-9+/]{60}")


class _File(NamedTuple):
    fetched: FetchedSource
    origin: str
    path: Path


def gather(batch: Sequence[FetchedSource], progress: Progress) -> None:
    """Fill in `batch`. Its sources keep what was finished if this is interrupted."""
    local = [fetched for fetched in batch if fetched.source.kind not in WEB_KINDS]
    jobs = [job for fetched in local for job in _files(fetched, progress)]
    with Workers() as workers:
        results = as_finished(partial(_read, workers), jobs, workers.most, progress)
        for done, (job, converted) in enumerate(results, 1):
            job.fetched.take(job.origin, converted)
            job.fetched.finished = job.fetched.source.kind == "file"
            progress.report(f"Reading {job.origin}", done, len(jobs))
        for fetched in local:
            fetched.finished = True
        if remote := [fetched for fetched in batch if fetched.source.kind in WEB_KINDS]:
            from botsmith.knowledge import pages

            pages.gather(remote, workers, progress)


def _files(fetched: FetchedSource, progress: Progress) -> list[_File]:
    source, root = fetched.source, Path(fetched.source.location)
    if source.kind == "file":
        return [_File(fetched, source.origin, root)]
    jobs, whole = [], True
    for path, problem, unreadable in files.walk(root, progress):
        origin = source.origin + printable(path.relative_to(root).as_posix()).removesuffix(".")
        whole = whole and not unreadable
        if problem := problem or _reason_to_skip(path):
            fetched.note(origin, "failed" if unreadable else "skipped", problem)
        else:
            jobs.append(_File(fetched, origin, path))
    if whole and not jobs:
        message = "The folder has no documents that Botsmith reads. Check that it is the right one."
        fetched.note(source.origin, "failed", message)
    fetched.whole = whole and bool(jobs)
    return jobs


def _reason_to_skip(path: Path) -> str:
    if names.is_secret(path.as_posix()):
        return "Files of this name hold secrets."
    known = formats.by_name(path.name)
    if known == "media":
        return formats.UNREADABLE
    if known is None and path.name.upper() != "README":
        return "It is not a kind of document. If it is text, add it by name."
    return ""


def _read(workers: Workers, job: _File) -> formats.Converted | BotsmithError:
    try:
        data = files.read(job.path)
        if job.fetched.source.kind == "folder" and _PRIVATE_KEY.search(data):
            return limits.LeftOut("It holds a private key.")
        return workers.convert(formats.Material(data, formats.detect(data, job.origin)), job.origin)
    except (BotsmithError, OSError) as error:
        return BotsmithError(cause(error))
