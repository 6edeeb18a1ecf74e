"""Which files of an outside skill are taken, which are left out, and which spoil the whole."""

import re
import stat
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

from botsmith.base.errors import BotsmithError
from botsmith.claude import names
from botsmith.claude.skill_risks import MEDIA, SCRIPTS, ending, endings
from botsmith.fetch.tree import CLUTTER, TreeEntry

MAX_BYTES = 50_000_000
MAX_FILES = 2_000
UNPORTABLE = "its name does not work on every system"

_OTHER_TEXT = endings("""
    bib bicep cls csl dot drawio dtd example excalidraw geojson hcl j2 jinja jinja2 json5 jsonc
    jsonl liquid markdown mdc mdx mermaid mmd mustache ndjson njk prisma puml qmd rmd rng sample
    srt sty svg template tf tmpl tpl tsv typ vtt xsd xsl xslt
""")
_ALLOWED = (SCRIPTS | MEDIA | _OTHER_TEXT | names.TEXT_EXTENSIONS | {""}) - {".env"}
# Also NAME~1, which on Windows can be the short name of another file.
_ODD_NAME = re.compile(r'[<>:"|?*\\]|~\d|[. ]\Z|\A(con|prn|aux|nul|com\d|lpt\d)(\.|\Z)', re.I)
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
    if len(looked_at) > MAX_FILES or sum(entry.size for entry in looked_at.values()) > MAX_BYTES:
        raise BotsmithError(
            f"The skill is over the limit of {MAX_BYTES // 1_000_000} MB or {MAX_FILES:,} files. "
            "Copy its folder, take out what it does not need, and use the copy."
        )
    for path, entry in looked_at.items():
        _refuse_danger(path, entry)
        if reason := _why_left_out(path, entry):
            left_out[path] = reason
    taken = [path for path in looked_at if path not in left_out]
    refuse_twins(taken, "skill")
    return taken, left_out


def is_program(entry: TreeEntry, content: bytes) -> bool:
    """Whether a file that is taken stays executable. Some drives mark every file so."""
    return bool(entry.mode & stat.S_IXUSR) and content.startswith(b"#!")


def refuse_way_out(path: str, entry: TreeEntry, what: str) -> None:
    """Here and below, `what` is "skill" or "bot"."""
    if stat.S_ISLNK(entry.mode):
        raise _refusal(path, "is a link, which could lead to any file on this computer", what)
    if _parts(path) & {"", ".", ".."}:
        raise _refusal(path, f"leads out of the {what}'s folder", what)


def refuse_twins(paths: Iterable[str], what: str) -> None:
    """On macOS and Windows, one of two such files would take the place of the other."""
    seen: dict[str, tuple[str, bool]] = {}
    for path in paths:
        for each in (path, *map(str, PurePosixPath(path).parents)):
            this = (each, each == path)
            if seen.setdefault(unicodedata.normalize("NFC", each).casefold(), this) != this:
                raise BotsmithError(
                    f"Refused: the {what} has two files or folders called {each!r}, apart from "
                    "letter case. Copy its folder without one of them, and use the copy."
                )


def is_portable(path: str) -> bool:
    return len(path.encode(errors="replace")) <= _MAX_PATH and all(
        part and part.isprintable() and not _ODD_NAME.search(part) for part in path.split("/")
    )


def is_allowed_type(path: str, content: bytes = b"") -> bool:
    """With no ending, text is a script or a licence. Anything else is a compiled program."""
    return ending(path) in _ALLOWED and bool(ending(path) or b"\0" not in content)


def _refuse_danger(path: str, entry: TreeEntry) -> None:
    refuse_way_out(path, entry, "skill")
    if ".claude-plugin" in _parts(path):
        why = "makes the skill a plugin, whose programs Claude Code would start unasked"
        raise _refusal(path, why, "skill")
    if ".claude" in _parts(path):
        raise _refusal(path, "would give the bot further settings and skills", "skill")


def _parts(path: str) -> set[str]:
    return {part.casefold().rstrip(". ") or part for part in path.split("/")}


def _refusal(path: str, why: str, what: str) -> BotsmithError:
    return BotsmithError(
        f"Refused: {path[:_MAX_PATH]!r} {why}. "
        f"If you trust the {what}, copy its folder without that, and use the copy."
    )


def _why_left_out(path: str, entry: TreeEntry) -> str:
    parts = path.split("/")
    if not stat.S_ISREG(entry.mode):
        return "not an ordinary file"
    if names.is_secret(path):
        return "may hold a secret"
    if any(part.startswith(".") for part in parts):
        return "hidden"
    if not is_portable(path):
        return UNPORTABLE
    if names.is_reserved(parts[-1]):
        return "Claude Code would load it as instructions"
    return "" if is_allowed_type(path) else "not an allowed type"
