"""Which of a bot's sources something is, or lies in. A name alone proves nothing."""

import os
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from botsmith.base.text import printable
from botsmith.fetch import address, tokens
from botsmith.knowledge import choices, likeness
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.source import WEB_KINDS, Source
from botsmith.knowledge.store import DocumentStore

_COMPARED = 3  # Of the missing sources, those nearest in size. All would take quadratic time.


class Namesake(NamedTuple):
    name: str
    certain: bool  # It says exactly the same, so taking its place loses nothing.
    likely: bool  # The same address with another token, and much the same text.


class KnownSources:
    """The sources as they are now. Make it anew after they change."""

    def __init__(self, store: DocumentStore) -> None:
        self._store = store
        self._by_place = {place(each): name for name, each in store.locations.items()}
        self._by_origin: dict[str, list[str]] = {}
        for name, record in store.lock.sources.items():
            self._by_origin.setdefault(choices.folded(record.origin), []).append(name)
        self._sites = [name for name, each in store.lock.sources.items() if each.kind == "site"]

    def same(self, source: Source) -> str:
        """The name under which `source` is stored, if that is plain before reading it."""
        if name := self._by_place.get(place(source.location)):
            return name
        # Format 1 left a token in the path of an origin.
        names = [*self.called(source.origin), *self.called(source.location)]
        return next((name for name in names if self._is_at(name, source)), "")

    def around(self, source: Source) -> tuple[str, str]:
        """The folder or site that has `source` or left it out, and its scope there."""
        store = self._store
        for name, scope in self.holders(source.location, source.origin, source.kind):
            stored, record = store.documents[name], store.lock.sources[name]
            inside = scope.endswith("/*") and any(choices.covers(scope, each) for each in stored)
            if inside or scope in stored or choices.of(record.choices, scope).left_out:
                return name, scope
        return "", ""

    def holders(self, location: str, origin: str, kind: str) -> list[tuple[str, str]]:
        """Each folder or site that would take it in, with the scope that it would have there."""
        if kind in WEB_KINDS:
            is_plain_page = kind == "page" and location == origin
            return [(name, origin) for name in self._sites] if is_plain_page else []
        path, found = Path(place(location)), []
        for folder in path.parents:
            if name := self._by_place.get(str(folder)):
                inner = printable(path.relative_to(folder).as_posix())
                scope = self._store.lock.sources[name].origin + inner
                found.append((name, f"{scope}/*" if kind == "folder" else scope))
        return found

    def called(self, origin: str) -> list[str]:
        return self._by_origin.get(choices.folded(origin), [])

    def namesake(self, fetched: FetchedSource) -> Namesake | None:
        """The source that `fetched` may be a moved or renewed form of."""
        found = [self._compare(name, fetched) for name in self.called(fetched.source.origin)]
        return max(filter(None, found), key=lambda it: (it.certain, it.likely), default=None)

    def may_be_another(self, fetched: FetchedSource) -> bool:
        """Whether git may have put a namesake in the place of the source that was read.

        Format 1 gave sources no id, so only their text can show that.
        """
        store, name = self._store, fetched.name
        if name not in store.locations or store.lock.sources[name].id:
            return False
        root = Path(store.change.folder.root)
        is_public = store.locations[name] == store.lock.sources[name].origin
        if is_public or not any((each / ".git").exists() for each in (root, *root.parents)):
            return False
        texts = self._texts(name, fetched)
        pairs = [texts[each] for each in (fetched.stored & texts.keys()) - fetched.unread]
        return bool(pairs) and not _are_mostly_alike(pairs)

    def moved_forms(self, fetched: FetchedSource) -> list[str]:
        """The local sources that are missing, and that say much the same under another name."""
        kind, size = fetched.source.kind, sum(each.characters for each in fetched.documents)
        missing = [name for name in self._missing if self._store.lock.sources[name].kind == kind]
        nearest = sorted(missing, key=lambda name: abs(self._missing[name] - size))[:_COMPARED]
        return [name for name in nearest if _are_mostly_alike(self._texts(name, fetched).values())]

    @cached_property
    def _missing(self) -> dict[str, int]:
        """The characters stored of each local source that is no longer where it was."""
        store = self._store
        return {
            name: sum(
                f.characters for paths in store.documents[name].values() for f in store.files(paths)
            )
            for name, location in store.locations.items()
            if "://" not in location and not os.path.exists(location)  # noqa: PTH110
        }

    def _texts(self, name: str, fetched: FetchedSource) -> dict[str, tuple[str, str]]:
        """What each stored document says, and what `fetched` has in its place."""
        store, top = self._store, self._store.lock.sources[name].origin
        new = {each.origin.removeprefix(fetched.source.origin): each for each in fetched.documents}
        found = {origin: new.get(origin.removeprefix(top)) for origin in store.documents[name]}
        return {
            origin: (
                store.body(store.documents[name][origin]),
                likeness.body(now.parts if now else ()),
            )
            for origin, now in found.items()
        }

    def _is_at(self, name: str, source: Source) -> bool:
        known, record = self._store.locations.get(name), self._store.lock.sources[name]
        if source.kind in WEB_KINDS:
            return _without_login(known or record.origin) == _without_login(source.location)
        if (
            not known
            or record.kind != source.kind
            or choices.folded(known) != choices.folded(source.location)
        ):
            return False
        # Only its letter case has changed, unless both spellings are there and differ.
        return not os.path.exists(known) or Path(known).samefile(source.location)  # noqa: PTH110

    def _compare(self, name: str, fetched: FetchedSource) -> Namesake | None:
        store, location = self._store, fetched.source.location
        known, pairs = store.locations.get(name), self._texts(name, fetched).values()
        same = all(old == now for old, now in pairs)
        if not (known and fetched.source.kind in WEB_KINDS):
            has_left = not (known and os.path.exists(known))  # noqa: PTH110 - it never raises
            return Namesake(name, certain=same and has_left, likely=False)
        if which_page(known) != which_page(location):
            return None
        alike = _are_mostly_alike(pairs)
        if _without_login(known)[1] != _without_login(location)[1]:
            # What looks like a token in a path is as often the id of a document.
            return Namesake(name, certain=False, likely=False) if alike else None
        return Namesake(name, certain=same, likely=alike)


def place(location: str) -> str:
    """One spelling for all the ways to a file."""
    return location if "://" in location else os.path.realpath(location)


def _without_login(url: str) -> tuple[str, str, str]:
    return address.origin(url), address.shareable_parts(url)[0], urlsplit(url).query


def which_page(url: str) -> list[tuple[str, str]]:
    """The query of an address, without what only lets one in."""
    pairs = parse_qsl(urlsplit(url).query, keep_blank_values=True)
    return sorted(pair for pair in pairs if not tokens.lets_in(*pair))


def _are_mostly_alike(pairs: Collection[tuple[str, str]]) -> bool:
    return sum(old == new or likeness.are_alike(old, new) for old, new in pairs) * 2 > len(pairs)
