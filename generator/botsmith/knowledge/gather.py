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
from botsmith.knowledge import folders, secrets
from botsmith.knowledge.convert import formats
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.source import WEB_KINDS, cause
from botsmith.knowledge.workers import Workers


class _File(NamedTuple):
    fetched: FetchedSource
    origin: str
    read: folders.Reader


def gather(batch: Sequence[FetchedSource], progress: Progress) -> None:
    """Fill in `batch`. Its sources keep what was finished if this is interrupted."""
    local = [fetched for fetched in batch if fetched.source.kind not in WEB_KINDS]
    with ExitStack() as stack, Workers() as workers:
        jobs = [job for fetched in local for job in _files(fetched, stack, progress)]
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


def _files(fetched: FetchedSource, stack: ExitStack, progress: Progress) -> list[_File]:
    if fetched.source.kind == "folder":
        return [_File(fetched, *each) for each in folders.readers(fetched, stack, progress).items()]
    path = Path(fetched.source.location)
    fetched.stamp = files.stamp(path)
    return [_File(fetched, fetched.source.origin, partial(files.read, path))]


def _read(workers: Workers, job: _File) -> formats.Converted | BotsmithError:
    try:
        data = job.read()
        material = formats.Material(data, formats.detect(data, job.origin))
        converted = workers.convert(material, job.origin)
    except (BotsmithError, OSError) as error:
        return BotsmithError(cause(error))
    source = job.fetched.source
    if source.kind == "folder" and material.format == "picture" and converted.problem:
        return limits.LeftOut(converted.problem)  # A logo or a photo among documents.
    path = job.origin.removeprefix(source.origin)
    if source.kind == "folder" and (secret := secrets.held(path, converted.text)):
        if job.origin in job.fetched.stored:  # What the bot has of it is now out of date.
            return BotsmithError(f"It holds {secret}. Take that out, or remove the document.")
        return limits.LeftOut(f"It holds {secret}. If the bot should know it, add it by name.")
    return converted
