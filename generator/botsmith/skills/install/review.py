"""What a person is shown before an outside skill is installed, the same in every front end."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from botsmith.base.text import count, decode, printable, size
from botsmith.bot.difference import FileDifference
from botsmith.claude import error_page
from botsmith.claude.skills import read_header
from botsmith.markdown import frontmatter, hidden
from botsmith.skills.install import allowlist
from botsmith.skills.install.packages import LICENSE_FILE, SkillPackage, opening
from botsmith.skills.install.risks import Risk

FileStatus = Literal["new", "changed", "unchanged", "removed", "yours"]
SectionKind = Literal["risks", "about", "files", "left out", "notes"]
_STATUS_WORDS = {
    "yours": "you changed or added it; yours is kept",
    "removed": "no longer in the skill; it is removed",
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


class Review(NamedTuple):
    """Every text from it is safe to print."""

    package: SkillPackage
    bot: str
    risks: tuple[Risk, ...]
    files: tuple[ReviewFile, ...]
    changes: tuple[FileDifference, ...] = ()  # Against the installed copy.
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.package.name

    @property
    def question(self) -> str:
        return f"Install {self.name} into {one_line(self.bot)}?"

    @property
    def headline(self) -> str:
        kinds = Counter(risk.kind for risk in self.risks)
        if not kinds:
            if self._useless:
                return self._useless[0]
            return "Nothing in it runs by itself, but the bot will follow its instructions."
        found = [
            "hidden text" if kind == "hidden text" else count(number, kind)
            for kind, number in kinds.items()
        ]
        return f"Take care, it has: {', '.join(found)}."

    def sections(self) -> list[ReviewSection]:
        """What runs or grants comes first."""
        files = self.package.files
        total = size(sum(map(len, files.values())))
        risks = [risk.detail for risk in self.risks] or [self.headline]
        sections: list[tuple[SectionKind, str, Sequence[str]]] = [
            ("risks", "What it runs or grants", risks),
            ("about", "About it", self._facts()),
            ("files", f"Files ({len(files)}, {total})", self._file_lines()),
            ("left out", "Left out", self.package.left_out),
            ("notes", "Notes", [*(self._useless if self.risks else ()), *self.notes]),
        ]
        return [
            ReviewSection(kind, title, list(map(one_line, lines)))
            for kind, title, lines in sections
            if lines
        ]

    def text(self, path: str) -> str:
        """The text of one of `files`, with nothing in it hidden."""
        if path not in self.package.files:
            return "(This file is not in the new version.)"
        return shown_text(path, self.package.files[path])

    @property
    def _useless(self) -> list[str]:
        said = one_line(error_page.said_by(self.package.text))
        return (
            [f'Its text is an error page ("{said}"), so it would not help the bot.'] if said else []
        )

    def _facts(self) -> list[str]:
        package = self.package
        facts = {
            "From": package.place or package.origin,
            "Folder": "" if package.place.endswith(f"/{package.subpath}") else package.subpath,
            "Commit": package.commit,
            "Licence": self._license(),
            "It says": read_header(package.text).description,
        }
        return [f"{label}: {value}" for label, value in facts.items() if value]

    def _license(self) -> str:
        files = self.package.files
        stated = frontmatter.read(self.package.text).text("license")
        own = [f'{p} begins "{opening(files[p])}"' for p in files if LICENSE_FILE.fullmatch(p)]
        outer = self.package.outer_license
        around = f'that of its collection begins "{outer}"' if outer else "none stated"
        return "; ".join(filter(None, [stated, *own])) or around

    def _file_lines(self) -> list[str]:
        fresh = all(file.status == "new" for file in self.files)
        return [
            f"{file.path} ({size(file.size)})"
            + ("" if fresh else f": {_STATUS_WORDS.get(file.status, file.status)}")
            for file in self.files
        ]


def shown_text(path: str, content: bytes) -> str:
    # A script can be saved under a picture's name.
    if allowlist.ending(path) in allowlist.MEDIA and b"\0" in content and content[:2] != b"#!":
        return f"(Not text: {size(len(content))}.)"
    # A guess at the encoding could show other words than the model will read.
    is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff")) and b"\0" in content
    text = decode(content) if is_utf16 else None
    return visible(text or content.decode(errors="replace"))


def visible(text: str) -> str:
    """`text` with its hidden and control characters spelled out."""
    return printable(hidden.reveal(text))


def one_line(text: str) -> str:
    """A skill's words on one line, so that they cannot pass for ours."""
    lines = [" ".join(line.split()) for line in visible(text).splitlines()]
    line = " ⏎ ".join(filter(None, lines))
    if len(line) <= _MAX_LINE:
        return line
    return f"{line[:_MAX_LINE]} ... ({len(line) - _MAX_LINE:,} more characters: read the file)"
