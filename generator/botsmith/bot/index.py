"""INDEX.md: generated from the folder, without losing what was written in it by hand."""

import posixpath
import re
from collections.abc import Iterator
from datetime import date
from itertools import count, groupby

from botsmith.bot import documents, index_file, layout, toc, toc_groups, toc_lines, user_entries
from botsmith.bot.change import Change
from botsmith.bot.index_file import IndexFile
from botsmith.bot.layout import CONTENTS_PAGES, DOCS, INDEX, REFERENCE, tier_of
from botsmith.bot.toc_lines import Described, TocLine
from botsmith.claude import imports
from botsmith.markdown import untrusted
from botsmith.template import engine

# In UTF-8 bytes. The rest of 32,000 is for the seal and the words around the table.
_INDEX_BUDGET = 29_400
_PAGE_BUDGET = 30_000
# Up to so many documents, a name alone is worth more than a group. Beyond, it needs a title.
_MOST_BARE_NAMES, _ROOM_FOR_A_TITLE, _MOST_NAMED = 600, 40, 1_000
_PLAIN_PATH = re.compile(r"[\w./-]+", re.ASCII)


def update(change: Change) -> None:
    """Bring the index up to date. It sees for itself what differs."""
    _Writer(change).write()


class _Writer:
    def __init__(self, change: Change) -> None:
        files = change.files(DOCS)
        self.change = change
        self._real_docs = change.folder.locate(INDEX, follow=False).removesuffix("INDEX.md")
        self.always = layout.of_kind("always", files)
        self.reference = layout.of_kind("reference", files)
        names = (INDEX, *layout.of_kind("contents page", files))
        self.old = {name: index_file.read(change, name) for name in names}
        self.records = user_entries.records(change) if self.reference else {}
        self.users = user_entries.UserEntries(
            change, self.always + self.reference, self.old.values()
        )

    def write(self) -> None:
        # An entry that the user reworded stays while its document is always on.
        kept = [path for path in self.always if toc.document_of(path) in self.users.by_document]
        listed = toc.together(sorted(kept + self.reference, key=posixpath.dirname))
        pages: dict[str, str] = {}
        table = self._naming_all(listed)
        fingerprint = self._fingerprint(listed if table is not None else [])
        if table is None:
            table = self._in_groups(listed, pages)
        table += [TocLine(line, ours=False) for line in self.users.loose]
        spelled = (imports.spell(posixpath.relpath(path, DOCS)) for path in self.always)
        index = engine.fill(
            "index.jinja",
            imports=list(filter(None, spelled)),
            contents=self._sealed(table, fingerprint, self.old[INDEX]) if table else "",
            in_groups=bool(pages),
            own=list(self._own()) if self.records or not self.reference else self.old[INDEX].own,
        )
        # Last, so that a fence left open in it cannot undo the imports or the block.
        by_hand = "\n\n".join(each.by_hand for each in self.old.values() if each.by_hand)
        pages[INDEX] = f"{index}\n{by_hand}\n" if by_hand else index
        for name, text in pages.items():
            if name not in self.old or self.old[name].text != text:
                self.change.write(name, text)
        for name in self.old.keys() - pages.keys():
            self.change.delete(name)

    def _naming_all(self, listed: list[list[str]]) -> list[TocLine] | None:
        if len(listed) > _MOST_NAMED:
            return None
        least = 0 if len(listed) <= _MOST_BARE_NAMES else _ROOM_FOR_A_TITLE
        return toc_lines.fit(self._described(listed), self.users.by_document, _INDEX_BUDGET, least)

    def _in_groups(self, listed: list[list[str]], pages: dict[str, str]) -> list[TocLine]:
        """The index's lines. The text of each further page goes into `pages`."""
        origins = {path: record.origin for path, record in self.records.items()}
        users, groups = self.users.by_document, toc_groups.groups(listed, origins)
        fingerprints = [self._fingerprint(group.documents) for group in groups]
        # A page keeps its name while its documents stay as they are, so that few files change.
        known = {seal: name for name, page in self.old.items() if (seal := _untouched(page))}
        taken = {INDEX, *map(known.get, fingerprints)}
        names = (f"{CONTENTS_PAGES}/list-{number}.md" for number in count(1))
        free, tables = (name for name in names if name not in taken), {}
        for group, fingerprint in zip(groups, fingerprints, strict=True):
            name = known.get(fingerprint, INDEX)
            if name != INDEX and not any(toc.document_of(f[0]) in users for f in group.documents):
                lines, pages[name] = self.old[name].tables[0], self.old[name].text
            else:
                name = next(free) if name == INDEX else name
                described = self._described(sorted(group.documents, key=_folder))
                fitting = toc_lines.fit(described, users, _PAGE_BUDGET)
                table = fitting or toc_lines.bare(described, users)
                lines = [line.text for line in table]
                pages[name] = self._sealed(table, fingerprint, self.old.get(name))
            tables[name] = group, lines
        return list(map(TocLine, toc_groups.lines(tables, _INDEX_BUDGET)))

    def _described(self, listed: list[list[str]]) -> list[Described]:
        return [Described(files, list(map(self._about, files))) for files in listed]

    def _about(self, path: str) -> documents.About:
        about, record = documents.about(path, self._data(path)), self.records.get(path)
        return about._replace(origin=record.origin) if record and not about.origin else about

    def _fingerprint(self, listed: list[list[str]]) -> str:
        paths = (path for files in listed for path in files if tier_of(path) == "reference")
        return toc.fingerprint((path, toc.checksum(self._data(path))) for path in paths)

    def _data(self, path: str) -> bytes:
        """Not through `Change.read`, which would keep thousands of documents in memory."""
        located = self._real_docs + path.removeprefix(f"{DOCS}/")
        if planned := self.change.planned.get(located):
            return planned.data
        try:
            with open(self.change.folder.full(located), "rb", buffering=0) as file:  # noqa: PTH123
                return file.read()
        except OSError:  # One that cannot be opened must not keep the others out of the index.
            return b""

    def _own(self) -> Iterator[str]:
        """Lines that name the reference which the user gave as their own: a folder, or files."""
        mine = {path for path in self.reference if path in self.records and self.records[path].mine}
        outside = set(self.reference) - mine
        in_order = sorted(self.reference, key=posixpath.dirname) if mine else []
        for folder, its in groupby(in_order, posixpath.dirname):
            own = [path for path in its if path in mine and _PLAIN_PATH.fullmatch(path)]
            others = (path for path in outside if path.startswith(f"{folder}/"))
            if own and folder != REFERENCE and not any(others):
                yield f"`{folder}/` and all that it holds"
            elif own:
                yield ", ".join(f"`{name}`" for name in (own[0], *map(posixpath.basename, own[1:])))

    @staticmethod
    def _sealed(table: list[TocLine], fingerprint: str, old: IndexFile | None) -> str:
        lines = [line.text for line in table]
        if not (old and old.block and old.tables == [lines]):
            lines = [untrusted.clean(line).rstrip() for line in lines]
        if old and old.block and old.tables == [lines]:
            block = old.block + "\n"
        else:
            block = untrusted.wrap("\n".join(lines), toc.SOURCE, date.today().isoformat())
        ours = (text for text, line in zip(lines, table, strict=True) if line.ours)
        return f"{block}\n{toc.seal(fingerprint, ours)}\n"


def _folder(files: list[str]) -> str:
    return posixpath.dirname(files[0])


def _untouched(page: IndexFile) -> str | None:
    """The fingerprint of the documents of a page, if it is just as we wrote it."""
    seal = toc.SEAL.search(page.text) if page.block and not page.by_hand else None
    return seal[1] if seal and seal[0] == toc.seal(seal[1], page.tables[0]) else None
