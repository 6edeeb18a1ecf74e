"""Names for sources and their files: ASCII, never taken, and never one that Claude Code loads."""

import re
from collections.abc import Iterator
from itertools import chain, count
from urllib.parse import unquote, urlsplit

from botsmith.base.naming import slug
from botsmith.bot.layout import DOCS, INDEX, NOTES, REFERENCE, Tier, tier_of
from botsmith.claude import names
from botsmith.knowledge.store import DocumentStore

_PART = re.compile(r"(-part-\d+)?\.md$")


def for_source(store: DocumentStore, wanted: str) -> str:
    free = (name for name in _numbered(wanted) if name not in store.lock.sources)
    return next(name for name in free if f"{REFERENCE}/{name}" not in store.taken)


def for_files(
    store: DocumentStore, name: str, origin: str, tier: Tier, parts: int, own: list[str]
) -> list[str]:
    """A path for each part of a document. It keeps its `own` paths where it can."""
    kept = [_PART.sub("", path) for path in own if tier_of(path) == tier]
    digits = max(2, len(str(parts)))
    endings = [f"-part-{number:0{digits}}.md" for number in range(1, parts + 1)]
    options = (
        [stem + ending for ending in (endings if parts > 1 else [".md"])]
        for stem in chain(kept, _stems(store, name, origin, tier))
    )
    return next(paths for paths in options if all(p in own or _free(store, p) for p in paths))


def _stems(store: DocumentStore, name: str, origin: str, tier: Tier) -> Iterator[str]:
    source, name = store.lock.sources[name], slug(name, "document", limit=60)
    if source.kind not in ("folder", "site"):
        return _numbered(f"{DOCS if tier == 'always' else REFERENCE}/{name}")
    inner = origin.removeprefix(source.origin)
    if source.kind == "site":
        inner = unquote(urlsplit(origin).path if inner == origin else inner)
    # The end of a long path tells it from its neighbours best.
    words = slug(re.sub(r"\.\w{2,8}$", "", inner), "document", limit=1000)[-60:].lstrip("-")
    if tier == "reference":
        return _numbered(f"{REFERENCE}/{name}/{words}")
    if source.mine and source.kind == "folder":
        return _numbered(f"{DOCS}/{words}")
    # An import line stands outside every block, so the source has no say in it.
    return (f"{DOCS}/{name}-{number}" for number in count(1))


def _free(store: DocumentStore, path: str) -> bool:
    if path.casefold() in store.taken:
        return False
    file = path.rpartition("/")[2]
    ours = path == NOTES or file == INDEX.rpartition("/")[2].lower()
    return not (ours or names.is_reserved(file))


def _numbered(stem: str) -> Iterator[str]:
    return chain([stem], (f"{stem}-{number}" for number in count(2)))
