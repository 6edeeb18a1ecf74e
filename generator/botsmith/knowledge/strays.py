"""Documents that the lock does not know: moved by hand, or left behind by a lost lock."""

import posixpath
import re
from functools import cached_property
from pathlib import PurePosixPath

from botsmith.base.naming import slug
from botsmith.bot import lock, toc
from botsmith.bot.change import Change
from botsmith.bot.layout import DOCS, NOTES, REFERENCE
from botsmith.bot.lock import DocumentRecord, Lock
from botsmith.fetch.tokens import HIDDEN
from botsmith.knowledge import likeness, private
from botsmith.knowledge.document import PreparedDocument
from botsmith.knowledge.fetched import FetchedSource
from botsmith.markdown import markers, untrusted


class Strays:
    def __init__(self, change: Change, recorded: Lock, paths: list[str]) -> None:
        self._change, self._lost = change, private.lost(change, recorded) if paths else set()
        self._paths = {path for path in paths if path != NOTES}

    @property
    def paths(self) -> list[str]:
        return sorted(self._paths)

    def new_place(self, path: str, record: DocumentRecord) -> str | None:
        """Where the file that was at `path` is now: it has the same text, or source and name."""
        named = [
            each
            for each in self._by_source.get(untrusted.encode_source(record.origin), [])
            if posixpath.basename(each) == posixpath.basename(path)
        ]
        return self._take(self._by_digest.get(record.digest, []) or named)

    def earlier_copy(
        self, fetched: FetchedSource, document: PreparedDocument
    ) -> dict[str, DocumentRecord]:
        """A record for each file that has come from `document`."""
        if not self._paths:
            return {}
        if paths := self.own_form(fetched, document):
            self._paths -= set(paths)  # Without a digest, a file counts as edited.
            return {
                p: DocumentRecord(document.origin, "", fetched.name, fetched.day, mine=True)
                for p in paths
            }
        source = untrusted.encode_source(document.origin)
        # Without its query or its token, one address may stand for many pages.
        is_whole = "?" not in source and HIDDEN not in document.origin
        paths = self._left(self._by_source.get(source, [])) if is_whole else []
        if not paths:  # The user's own documents do not say where they are from.
            twins = [self._by_digest.get(lock.digest(part), []) for part in document.parts]
            paths = [each[0] for each in map(self._left, twins) if each]
        if len({toc.stem_of(each) for each in paths}) != 1:
            return {}
        self._paths -= set(paths)
        return {path: self._record(path, document.origin, fetched) for path in paths}

    def own_form(self, fetched: FetchedSource, document: PreparedDocument) -> list[str]:
        """The files of an earlier, different form of a document of the user's own.

        They bear its name, and either say much the same or had a source in this very place.
        """
        if not (self._paths and fetched.is_mine(document.origin)):
            return []
        if all(self._left(self._by_digest.get(lock.digest(part), [])) for part in document.parts):
            return []
        source, new = fetched.source, likeness.body(document.parts)
        steps = posixpath.splitext(document.origin.removeprefix(source.origin))[0].split("/")
        names = [slug("-".join(steps[at:]), source.name) for at in range(len(steps))]
        folder = f"{REFERENCE}/{source.name}" if source.kind == "folder" else REFERENCE
        named = [f"{each}/{name}" for name in names for each in (DOCS, folder)]
        # Format 1 numbered the always-on files of a folder, whoever wrote them.
        numbered = re.compile(rf"{re.escape(f'{DOCS}/{source.name}')}-\d+")
        for stem in (*named, *filter(numbered.fullmatch, self._always_on)):
            if paths := self._left(self._unmarked.get(stem, [])):
                was_here = stem in named[:2]
                old = likeness.body(map(self._text, paths))
                if (was_here and source.location in self._lost) or likeness.are_alike(old, new):
                    return paths
        return []

    def like(self, fetched: FetchedSource) -> list[str]:
        """Those that may be an earlier form of a source, but cannot be proven to be."""
        if not self._paths:
            return []
        source, name = untrusted.encode_source(fetched.source.origin), fetched.source.name
        homes = (f"{DOCS}/{name}", f"{REFERENCE}/{name}")
        several = fetched.source.kind in ("folder", "site")
        marked = [
            path
            for each, paths in self._by_source.items()
            if each == source or (several and each.startswith(source))
            for path in paths
        ]
        own = {f"{DOCS}/{slug(PurePosixPath(d.origin).stem, name)}" for d in fetched.documents}
        named = [
            path
            for path in self._paths
            if toc.stem_of(path).casefold() in homes or posixpath.dirname(path) == homes[1]
        ]
        named += [path for stem in own if fetched.mine for path in self._unmarked.get(stem, [])]
        return self._left(sorted({*marked, *named}))

    def _record(self, path: str, origin: str, fetched: FetchedSource) -> DocumentRecord:
        text = self._text(path)
        if not (block := markers.first_block(text)):
            return DocumentRecord(origin, lock.digest(text), fetched.name, fetched.day, mine=True)
        # A block's id is a digest of its text. Without a digest, a file counts as edited.
        body = text[slice(*block.body)].strip("\n")
        alone = not (text[: block.start] + text[block.end :]).strip()
        intact = alone and untrusted.block_id(body) == block.id
        return DocumentRecord(origin, lock.digest(text) * intact, fetched.name, block.fetched)

    def _take(self, paths: list[str]) -> str | None:
        path = next(iter(self._left(paths)), None)
        self._paths -= {path}
        return path

    def _left(self, paths: list[str]) -> list[str]:
        return [path for path in paths if path in self._paths]

    def _text(self, path: str) -> str:
        try:
            return (
                (self._change.read(path) or b"")
                .decode("utf-8-sig", "replace")
                .replace("\r\n", "\n")
            )
        except OSError:
            return ""

    @cached_property
    def _unmarked(self) -> dict[str, list[str]]:
        """The parts of each document that is in no block, by their path without its ending."""
        found: dict[str, list[str]] = {}
        for path in sorted(self._paths.difference(*self._by_source.values())):
            found.setdefault(toc.stem_of(path), []).append(path)
        return found

    @cached_property
    def _always_on(self) -> list[str]:
        return [stem for stem in self._unmarked if posixpath.dirname(stem) == DOCS]

    @cached_property
    def _by_digest(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in sorted(self._paths):
            found.setdefault(lock.digest(self._text(path)), []).append(path)
        return found

    @cached_property
    def _by_source(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in sorted(self._paths):
            if block := markers.first_block(self._text(path)):
                found.setdefault(block.source, []).append(path)
        return found
