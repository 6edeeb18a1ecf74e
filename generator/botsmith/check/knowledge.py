"""Which of a bot's documents reach the model, through an import or a table of contents."""

from botsmith.base.cache import cached
from botsmith.bot import toc
from botsmith.bot.layout import INDEX
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File


def is_imported(snapshot: Snapshot, path: str) -> bool:
    """Whether an import names the file. If that import fails, another rule says why."""
    real = snapshot.disk.real(snapshot.path(path))
    return real in snapshot.loading.files or real in snapshot.loading.named


def never_imported(snapshot: Snapshot) -> list[str]:
    return [
        path
        for path in snapshot.documents.always
        if not is_imported(snapshot, path) and snapshot.disk.stamp(snapshot.path(path)).is_file
    ]


@cached
def contents(snapshot: Snapshot) -> dict[File, frozenset[str]]:
    """The index and the pages that it leads to, each with the paths that it lists."""
    found, waiting, pages = {}, [INDEX], set(snapshot.documents.pages)
    while waiting:
        file = snapshot.file(waiting.pop())
        found[file] = _listed(file)
        waiting += sorted(pages & found[file])
        pages -= found[file]
    return found


def unlisted(snapshot: Snapshot) -> list[str]:
    """The reference files that no table of contents names."""
    return [path for path in _not_in_contents(snapshot) if not _is_named_in(snapshot, path)]


def unknown_reference(snapshot: Snapshot) -> bool:
    """Whether there is reference that nothing loaded names."""
    return not all(_is_named_in(snapshot, path) for path in snapshot.documents.reference)


def _is_named_in(snapshot: Snapshot, path: str) -> bool:
    # A hand-made persona may list its reference itself.
    return any(path in _listed(file) for file in snapshot.instructions)


@cached
def _not_in_contents(snapshot: Snapshot) -> list[str]:
    missing = set(snapshot.documents.reference).difference(*contents(snapshot).values())
    return sorted(
        path for path in missing if snapshot.disk.stamp(f"{snapshot.root}/{path}").is_file
    )


@cached
def _listed(file: File) -> frozenset[str]:
    return frozenset(toc.listed(file.text) if "rag/" in file.text else ())
