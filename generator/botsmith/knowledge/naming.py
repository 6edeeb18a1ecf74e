"""Names for sources and their files: ASCII, never taken, and never one that Claude Code loads."""

import re
from collections.abc import Iterator
from itertools import chain, count
from urllib.parse import unquote, urlsplit

from botsmith.base.naming import avoid_device_name, slug
from botsmith.bot import toc
from botsmith.bot.layout import DOCS, INDEX, NOTES, REFERENCE, Tier, tier_of
from botsmith.bot.lock import DocumentRecord
from botsmith.claude import names
from botsmith.knowledge.store import DocumentStore

# Notion and Confluence end the name of each page that they export with its id.
_EXPORT_ID = re.compile(r" [0-9a-f]{32}(?:_all)?$|_\d{5,}$")
_LONGEST = 60


def for_source(store: DocumentStore, wanted: str) -> str:
    free = (name for name in _numbered(store, wanted) if name not in store.lock.sources)
    return next(name for name in free if f"{REFERENCE}/{name}" not in store.taken)


def for_files(
    store: DocumentStore, record: DocumentRecord, tier: Tier, parts: int, own: list[str]
) -> list[str]:
    """A path for each part of a document. It keeps its `own` paths where it can."""
    kept = [
        toc.stem_of(path) if len(own) > 1 else path.removesuffix(".md")
        for path in own[:1]
        if tier_of(path) == tier
    ]
    digits = max(2, len(str(parts)))
    endings = [f"-part-{number:0{digits}}.md" for number in range(1, parts + 1)]
    options = (
        [stem + ending for ending in (endings if parts > 1 else [".md"])]
        for stem in chain(kept, _stems(store, record, tier))
    )
    return next(paths for paths in options if all(p in own or _free(store, p) for p in paths))


def _stems(store: DocumentStore, record: DocumentRecord, tier: Tier) -> Iterator[str]:
    source, name = store.lock.sources[record.source], slug(record.source, "document", _LONGEST)
    if source.kind not in ("folder", "site"):
        yield from _numbered(store, f"{DOCS if tier == 'always' else REFERENCE}/{name}")
    inner = record.origin.removeprefix(source.origin)
    if source.kind == "site":
        inner = unquote(urlsplit(record.origin).path if inner == record.origin else inner)
    if tier == "reference":
        words = _words(inner) or ("home" if source.kind == "site" else "document")
        yield from _numbered(store, f"{REFERENCE}/{name}/{words}")
    if record.mine and source.kind == "folder":
        yield from _numbered(store, f"{DOCS}/{_words(inner) or 'document'}")
    # An import line stands outside every block, so the source has no say in it.
    yield from _counted(store, f"{DOCS}/{name}", 1)


def _words(path: str) -> str:
    """The document's own name, after as many of its nearest folders as fit."""
    steps = re.sub(r"\.\w{2,8}$", "", path).split("/")
    words = ""
    for step in reversed(steps):
        spelled = slug(_EXPORT_ID.sub("", step), "", _LONGEST).strip("-")
        if words and len(f"{spelled}-{words}") > _LONGEST:
            break
        if not f"{words}-".startswith(f"{spelled}-"):  # billing/billing-faq
            words = f"{spelled}-{words}".strip("-")
    return words and avoid_device_name(words, "document")


def _free(store: DocumentStore, path: str) -> bool:
    if path.casefold() in store.taken:
        return False
    file = path.rpartition("/")[2]
    ours = path == NOTES or file == INDEX.rpartition("/")[2].lower()
    return not (ours or names.is_reserved(file))


def _numbered(store: DocumentStore, stem: str) -> Iterator[str]:
    return chain([stem], _counted(store, stem, 2))


def _counted(store: DocumentStore, stem: str, first: int) -> Iterator[str]:
    """It goes on where it last ended, or a folder of like names would take quadratic time."""
    for number in count(store.last_numbers.get(stem, first)):
        store.last_numbers[stem] = number
        yield f"{stem}-{number}"
