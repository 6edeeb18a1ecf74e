"""Which files of an outside skill are taken, which are left out, and which spoil the whole."""

import re
import stat
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath

from botsmith.base.errors import BotsmithError
from botsmith.claude import names
from botsmith.claude.skill_risks import MEDIA, SCRIPTS, ending, endings
from botsmith.fetch.tree import CLUTTER, TreeEntry

MAX_BYTES = 50_000_000
MAX_FILES = 2_000

_OTHER_TEXT = endings("""
    bib bicep cls csl dot drawio dtd example excalidraw geojson hcl j2 jinja jinja2 json5 jsonc
    jsonl liquid markdown mdc mdx mermaid mmd mustache ndjson njk prisma puml qmd rmd rng sample
    srt sty svg template tf tmpl tpl tsv typ vtt xsd xsl xslt
""")
_ALLOWED = (SCRIPTS | MEDIA | _OTHER_TEXT | names.TEXT_EXTENSIONS | {""}) - {".env"}
_UNPORTABLE = re.compile(r'[<>:"|?*\\]|[. ]\Z|\A(con|prn|aux|nul|com\d|lpt\d)(\.|\Z)', re.I)
_MAX_PATH = 200


def sort_out(entries: dict[str, TreeEntry]) -> tuple[list[str], dict[str, str]]:
    """The paths to take, and the reason for each that is left out. Raises if it is refused."""
    left_out, looked_at = {}, {}
    for path, entry in sorted(entries.items()):
        parts = path.split("/")
        if clutter := next((n for n, part in enumerate(parts, 1) if part in CLUTTER), 0):
            left_out["/".join(parts[:clutter])] = "made by a tool"
        else:
            looked_at[path] = entry
    check_size([entry.size for entry in looked_at.values()])
    for path, entry in looked_at.items():
        _refuse_danger(path, entry)
        if reason := _why_left_out(path, entry):
            left_out[path] = reason
    taken = [path for path in looked_at if path not in left_out]
    _refuse_twins(taken)
    return taken, left_out


def check_size(sizes: Collection[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise BotsmithError(
            f"The skill is over the limit of {MAX_BYTES // 1_000_000} MB or {MAX_FILES:,} files. "
            "Copy its folder, take out what it does not need, and install the copy."
        )


def _refuse_danger(path: str, entry: TreeEntry) -> None:
    parts = {part.casefold().rstrip(". ") or part for part in path.split("/")}
    if stat.S_ISLNK(entry.mode):
        why = "is a link, which could lead to any file on this computer"
    elif parts & {"", ".", ".."}:
        why = "leads out of the skill's folder"
    elif ".claude-plugin" in parts:
        why = "makes the skill a plugin, whose programs Claude Code would start unasked"
    elif ".claude" in parts:
        why = "would give the bot further settings and skills"
    else:
        return
    raise BotsmithError(
        f"Refused: {path[:_MAX_PATH]!r} {why}. "
        "If you trust the skill, copy its folder without that, and install the copy."
    )


def _why_left_out(path: str, entry: TreeEntry) -> str:
    parts = path.split("/")
    if not stat.S_ISREG(entry.mode):
        return "not an ordinary file"
    if names.is_secret(path):
        return "may hold a secret"
    if any(part.startswith(".") for part in parts):
        return "hidden"
    if len(path.encode(errors="replace")) > _MAX_PATH or not _is_portable(parts):
        return "its name does not work on every system"
    if names.is_reserved(parts[-1]):
        return "Claude Code would load it as instructions"
    return "" if ending(path) in _ALLOWED else "not an allowed type"


def _is_portable(parts: list[str]) -> bool:
    return all(part.isprintable() and not _UNPORTABLE.search(part) for part in parts)


def _refuse_twins(paths: Iterable[str]) -> None:
    """On macOS and Windows, one of two such files would take the place of the other."""
    seen: dict[str, tuple[str, bool]] = {}
    for path in paths:
        for each in (path, *map(str, PurePosixPath(path).parents)):
            this = (each, each == path)
            if seen.setdefault(unicodedata.normalize("NFC", each).casefold(), this) != this:
                raise BotsmithError(
                    f"Refused: the skill has two files or folders called {each!r}, apart from "
                    "letter case. Copy its folder without one of them, and install the copy."
                )
