"""Reading a table of contents: which line names which files, and which lines Botsmith wrote."""

import re
import zlib
from binascii import b2a_base64
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from botsmith.bot.layout import DOCS

# The `source` of the block that holds a table of contents.
SOURCE = "contents"
# Before a line of the user's own whose document is no more.
GONE = "- (gone) "

# Claude Code strips comments, so this costs no tokens. See `seal`.
# It begins its line. With `^` in front, a search would take many times as long.
SEAL = re.compile(
    r"<(?<![^\n]<)!-- botsmith: wrote ([0-9a-f]{8}) ([A-Za-z0-9+/]*) -->(?=\r?$)", re.MULTILINE
)
_FOLDER = re.compile(r"(\.claude/docs/(?:[^|]*/)?)(?: \||$)")
_ENTRY = re.compile(r"- ([^|]+?\.(?i:md))(?: to -(\d{1,5})\.md)?(?= \||:|\s*$)")
_PART = re.compile(r"-part-(\d{1,5})\.md$")
_MENTION = re.compile(r"(?<![\w/.-])(?:\./|\.claude/docs/)?(rag/[^\s|`<>()*]+?\.md)\b")


class Entry(NamedTuple):
    files: list[str]  # From the bot's root. A long document has several.
    words: str  # All that follows their name.


def entries(lines: Iterable[str]) -> Iterator[tuple[str, Entry | None]]:
    """Each line, with what it is the entry of. A name counts from the folder above it."""
    folder = ""
    for line in lines:
        found = None if line.startswith(GONE) else _ENTRY.match(line)
        # A sentence that ends with a path is no entry.
        if found and (found[1].startswith(f"{DOCS}/") or (folder and "rag/" not in found[1])):
            path = found[1] if found[1].startswith(f"{DOCS}/") else folder + found[1]
            yield line, Entry(_parts(path.replace("&#124;", "|"), found[2]), line[found.end() :])
            continue
        if heading := _FOLDER.match(line):
            folder = heading[1]
        elif line.startswith(("```", "</")):
            folder = ""
        yield line, None


def listed(text: str) -> list[str]:
    """The reference files that an index or a contents page names, from the bot's root."""
    paths = []
    for line, entry in entries(text.splitlines()):
        if entry:
            paths += entry.files
        elif not line.startswith(GONE) and "rag/" in line:
            paths += [f"{DOCS}/{name}" for name in _MENTION.findall(line)]
    return paths


def document_of(path: str) -> str:
    """One name for all the parts of a document: the path that it would have in one piece."""
    return _PART.sub(".md", path)


def stem_of(path: str) -> str:
    """The same, without its ending."""
    return document_of(path).removesuffix(".md")


def part_number(path: str) -> str:
    return path.rpartition("-")[2].removesuffix(".md")


def name(files: list[str], folder: str = "") -> str:
    """How an entry under `folder` names a document's files."""
    first = files[0].removeprefix(folder).replace("|", "&#124;")
    return f"{first} to -{files[-1].rpartition('-')[2]}" if files[1:] else first


def together(paths: list[str]) -> list[list[str]]:
    """`paths`, with each unbroken run of a document's parts in one list."""
    runs: list[list[str]] = []
    for path in paths:
        part = _PART.search(path) if runs else None
        if part and runs[-1][-1] == _part(path, int(part[1]) - 1):
            runs[-1].append(path)
        else:
            runs.append([path])
    return runs


def seal(fingerprint: str, lines: Iterable[str]) -> str:
    """A note of the documents as they were, and of each line that Botsmith made from them.

    Any other line is the user's. Comparing with the document cannot tell, since it may be edited.
    """
    return f"<!-- botsmith: wrote {fingerprint} {''.join(map(mark, lines))} -->"


def mark(line: str) -> str:
    return b2a_base64(checksum(line.encode(errors="replace")).to_bytes(4)[:3])[:4].decode()


def marks(text: str) -> set[str]:
    """The `mark` of each line that Botsmith wrote in this index or page."""
    return {run[at : at + 4] for _, run in SEAL.findall(text) for at in range(0, len(run), 4)}


def checksum(data: bytes) -> int:
    return zlib.crc32(data.replace(b"\r", b""))


def fingerprint(checksums: Iterable[tuple[str, int]]) -> str:
    """Of documents, each given as its path and its `checksum`."""
    return f"{zlib.crc32(ascii(sorted(checksums)).encode()):08x}"


def _parts(first: str, last: str | None) -> list[str]:
    if not (last and (part := _PART.search(first))):
        return [first]
    return [_part(first, number) for number in range(int(part[1]), int(last) + 1)] or [first]


def _part(path: str, number: int) -> str:
    return _PART.sub(lambda part: f"-part-{number:0{len(part[1])}}.md", path)
