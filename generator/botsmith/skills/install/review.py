"""What a person is shown before they approve a skill or a bot, the same in every front end."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from botsmith.base.text import decode, printable, size
from botsmith.bot.difference import FileDifference
from botsmith.claude import skill_risks
from botsmith.claude.risk import Risk
from botsmith.markdown import hidden

FileStatus = Literal["new", "changed", "unchanged", "removed", "yours"]
SectionKind = Literal["risks", "about", "documents", "skills", "files", "left out", "notes"]
# "without" takes a bot, but not what runs or grants in it.
Decision = bool | Literal["without"]

RISKS_TITLE = "What it runs or grants"
_STATUS_WORDS = {
    "yours": "you changed or added it; yours is kept",
    "removed": "not in the new version; it is removed",
}
_MAX_LINE = 1000


class ReviewFile(NamedTuple):
    path: str
    size: int
    status: FileStatus


class ReviewSection(NamedTuple):
    kind: SectionKind
    title: str
    lines: list[str]  # Of the files, one for each of `Review.files`.


class ReviewButtons(NamedTuple):
    """What to call each verdict."""

    yes: str
    no: str
    without: str = ""  # Empty unless that is on offer.


@dataclass(frozen=True, kw_only=True)
class Review:
    """Every text from it is safe to print, but for `risks` and `contents`."""

    name: str
    opening: str  # Why it is shown.
    headline: str  # One sentence on what runs or grants.
    question: str
    buttons: ReviewButtons
    risks: tuple[Risk, ...]
    sections: tuple[ReviewSection, ...]  # Always "risks" first, then "about"; "files" is there.
    files: tuple[ReviewFile, ...]
    contents: Mapping[str, bytes]
    changes: tuple[FileDifference, ...] = ()  # Against what the bot has now.

    def text(self, path: str) -> str:
        """The text of one of `files`, with nothing in it hidden."""
        if path not in self.contents:
            return "(This file is not in the new version.)"
        return shown_text(path, self.contents[path])


def sections(*parts: tuple[SectionKind, str, Iterable[str]]) -> tuple[ReviewSection, ...]:
    """Those that have anything to say."""
    made = (ReviewSection(kind, title, list(map(one_line, lines))) for kind, title, lines in parts)
    return tuple(each for each in made if each.lines)


def file_list(files: Sequence[ReviewFile], total: Iterable[bytes]) -> ReviewSection:
    fresh, sizes = all(file.status == "new" for file in files), list(map(len, total))
    lines = [
        f"{file.path} ({size(file.size)})"
        + ("" if fresh else f": {_STATUS_WORDS.get(file.status, file.status)}")
        for file in files
    ]
    return ReviewSection("files", f"Files ({len(sizes)}, {size(sum(sizes))})", lines)


def shown_text(path: str, content: bytes) -> str:
    is_media = skill_risks.ending(path) in skill_risks.MEDIA
    # A script can be saved under a picture's name.
    if is_media and b"\0" in content and content[:2] != b"#!":
        return f"(Not text: {size(len(content))}.)"
    # A guess at the encoding could show other words than the model will read.
    is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff")) and b"\0" in content
    text = decode(content) if is_utf16 else None
    return visible(text or content.decode(errors="replace"))


def visible(text: str) -> str:
    """`text` with its hidden and control characters spelled out."""
    return printable(hidden.reveal(text))


def one_line(text: str) -> str:
    """Outside words on one line, so that they cannot pass for ours."""
    lines = [" ".join(line.split()) for line in visible(text).splitlines()]
    line = " ⏎ ".join(filter(None, lines))
    if len(line) <= _MAX_LINE:
        return line
    return f"{line[:_MAX_LINE]} ... ({len(line) - _MAX_LINE:,} more characters: read the file)"
