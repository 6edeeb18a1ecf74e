"""All that runs or grants in a bot, each thing with the files that it would run."""

import hashlib
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from botsmith.bot import layout
from botsmith.claude import names, risk, setting_risks, skill_risks, skills
from botsmith.claude.config import CONNECTORS, LOCAL_SETTINGS
from botsmith.claude.disk import Disk
from botsmith.claude.risk import Risk

WORKTREES = ".claude/worktrees"  # Copies of a repository, in which Claude Code works.

# Matched in lower case, as macOS and Windows would. A `.claude` further down loads too.
_SETTINGS = re.compile(
    r"(?:\.\./)*\.mcp\.json|(?:.*/)?\.claude/settings(?:\.local)?\.json", re.DOTALL
)
_INSTRUCTIONS = re.compile(r"(?:.*/)?(?:\.claude/commands/.*\.md|skill\.md)", re.DOTALL)
_AGENT = re.compile(r"(?:.*/)?\.claude/agents/.*\.md", re.DOTALL)
_HARMLESS = re.compile(
    r"""(?!\.claude/).* | .*\.(?:md|txt|log|lock) | .*/(?:\.ds_store|thumbs\.db|desktop\.ini)
    | \.claude/(?:(?:docs|skills|rules|commands|agents|hooks|output-styles|agent-memory[^/]*)/.*
        | botsmith(?:\.\w+)?\.json | \.gitignore | quiz\.yml)""",
    re.VERBOSE | re.DOTALL,
)
_LIBRARIES = re.compile(r"/(?:node_modules|\.?venv|\.git|__pycache__)/")
_OUTPUT = re.compile(r""">>?[ \t]*+(?:"[^"`(]*"|[\w$./{}~-])++""")
_WORDS = (
    re.compile(r"""[^\s"'`;|&<>()=,:*]+"""),
    re.compile(r'"([^"]+)"'),
    re.compile("'([^']+)'"),
)
_LONGEST_PATH = 500


class FileView(NamedTuple):
    """A bot's files, wherever they lie. Paths are from its root."""

    under: Callable[[str], Iterable[str]]  # The files in a folder, at any depth.
    read: Callable[[str], bytes | None]  # None if there is no such file.
    above: Callable[[], Iterable[str]] = tuple  # What loads from the folders around it, as `../a`.
    is_linked: Callable[[str], bool] = lambda _: False  # Whether a link leads to the file.


class RiskyItem(NamedTuple):
    """What a person approves, once."""

    risk: Risk
    files: tuple[str, ...]  # Those that it is, or names.
    digest: str  # Of the risk and of those files.

    @property
    def line(self) -> str:
        detail, path = self.risk.detail, self.risk.path
        return detail if detail.endswith(path) else f"{detail} [{path}]"

    @property
    def part(self) -> tuple[str, ...]:
        """What must go for the bot to be without it: a skill, a file, or a key in a file."""
        path = self.risk.path
        if path.lower().startswith(f"{layout.SKILLS}/"):
            return ("/".join(path.split("/")[:3]),)
        return (path, *self.risk.key)


def of_folder(root: Path) -> FileView:
    """Links are followed, since Claude Code follows them."""
    disk = Disk()
    root = disk.real(root.absolute())

    def under(top: str) -> Iterator[str]:
        # A folder's name gives its files their meaning, so one that has two is listed under both.
        waiting, followed = [top], set()
        while waiting:
            folder = waiting.pop()
            real = disk.real(root / folder)
            for name, is_folder in disk.entries(real).items():
                if not is_folder:
                    yield f"{folder}/{name}"
                    continue
                way = real, posixpath.basename(folder), name
                if f"{folder}/{name}" != WORKTREES and way not in followed:
                    waiting.append(f"{folder}/{name}")
                    if disk.real(real / name) != real / name:
                        followed.add(way)

    def above() -> Iterator[str]:
        """A clone may have the bot in a subfolder. What is in the home folder is the user's."""
        home = disk.real(Path.home())
        searched = {folder.parent for folder, _ in skills.project_homes(root, disk)}
        for depth, folder in enumerate(root.parents, 1):
            if home.is_relative_to(folder):
                return
            up = "../" * depth
            yield up + CONNECTORS
            if folder in searched:
                for name in "skills", "commands", "agents":
                    yield from under(f"{up}.claude/{name}")
                if disk.stamp(folder / ".git").mode:
                    yield up + LOCAL_SETTINGS

    def read(path: str) -> bytes | None:
        with suppress(OSError):
            if disk.stamp(root / path).is_file:
                return (root / path).read_bytes()
        return None

    def is_linked(path: str) -> bool:
        return disk.real(root / path) != Path(os.path.normpath(root / path))

    return FileView(under, read, above, is_linked)


def of_files(files: Mapping[str, bytes]) -> FileView:
    return FileView(lambda folder: [p for p in files if p.startswith(f"{folder}/")], files.get)


def with_files(view: FileView, files: Mapping[str, bytes | None]) -> FileView:
    """As it would be with these written, or deleted where they are None."""

    def under(folder: str) -> set[str]:
        paths = {*view.under(folder), *(p for p in files if p.startswith(f"{folder}/"))}
        return {path for path in paths if files.get(path, b"") is not None}

    return view._replace(under=under, read=lambda p: files[p] if p in files else view.read(p))


def take(view: FileView, paths: Iterable[str] | None = None) -> list[RiskyItem]:
    """The gravest first. `paths` are by default those where Claude Code looks."""
    under = view.under
    view = view._replace(under=cache(lambda folder: list(under(folder))), read=cache(view.read))
    paths = [CONNECTORS, *view.under(".claude"), *view.above()] if paths is None else paths
    risks = risk.gravest_first(each for path in sorted(paths) for each in _risks(view, path))
    return [_item(view, each) for each in risks if not _is_idle(view, each)]


def _risks(view: FileView, path: str) -> list[Risk]:
    name = path.casefold()
    is_text = _INSTRUCTIONS.fullmatch(name) or _AGENT.fullmatch(name)
    is_document = layout.is_document(path) and not is_text
    if is_document or (content := view.read(path)) is None:
        return []
    if _SETTINGS.fullmatch(name):
        return setting_risks.find(path, content)
    if "/.claude-plugin/" in name:
        return [Risk("plugin", path, f"Starts a plugin, which can run any command: {path}")]
    if is_text:
        text = content.decode(errors="replace")
        found = skill_risks.in_instructions(path, text) if _INSTRUCTIONS.fullmatch(name) else []
        return found + (skill_risks.in_agent(path, text) if _AGENT.fullmatch(name) else [])
    if not _LIBRARIES.search(name) and (script := skill_risks.as_script(path, content)):
        return script
    if _HARMLESS.fullmatch(name) or skill_risks.ending(name) in skill_risks.MEDIA:
        return []
    return [Risk("setting", path, f"Has a file that is not known to be harmless: {path}")]


def _is_idle(view: FileView, found: Risk) -> bool:
    """Most of what reads like an attachment, such as `@octocat`, can lead to no file."""
    if found.kind != "attachment":
        return False
    path = found.attached
    first = re.match(r"[\w-]+(?:\.[\w-]+)*", path)
    if not first or re.search(r"\.\./|[\\$]|:/", path) or names.is_secret(path):
        return False
    return view.read(first[0]) is None and not any(view.under(first[0]))


def _item(view: FileView, found: Risk) -> RiskyItem:
    files = {path for command in found.commands for path in _named(view, found.path, command)}
    if "/.claude-plugin/" in found.path.casefold():
        files.update(view.under(found.path[: found.path.casefold().index("/.claude-plugin/")]))
    elif not found.key and found.kind in ("script", "setting") and not found.commands:
        files.add(found.path)
    digests = [(path, hashlib.sha256(view.read(path) or b"").hexdigest()) for path in sorted(files)]
    facts = ascii((found.path, found.key, found.detail, found.commands, digests))
    if found.kind == "setting" and view.is_linked(found.path):
        # What we cannot make sense of is quoted, and a link could lead to any file of the user's.
        found = found._replace(detail=f"Has settings behind a link, to read there: {found.path}")
    return RiskyItem(found, tuple(sorted(files)), hashlib.sha256(facts.encode()).hexdigest())


def _named(view: FileView, holder: str, command: str) -> Iterator[str]:
    """The files that a command names, and the scripts in the folders that it names."""
    for path in _may_mean(posixpath.dirname(holder), command):
        if view.read(path) is not None:
            yield path
        elif posixpath.basename(path) != ".claude":
            inside = (each for each in view.under(path) if not _LIBRARIES.search(each))
            yield from (each for each in inside if skill_risks.ending(each) in skill_risks.SCRIPTS)


def _may_mean(folder: str, command: str) -> set[str]:
    """A path may begin with a variable, so each of its ends is tried, also from `folder`."""
    # A file that the command only writes, such as a log, would differ at every start.
    text = _OUTPUT.sub(" ", command).replace("\\", "/")
    words = {text, *(word for form in _WORDS for word in form.findall(text))}
    ends = {
        word.split("/", depth)[-1]
        for word in words
        if len(word) < _LONGEST_PATH
        for depth in range(word.count("/") + 1)
    }
    paths = {
        posixpath.normpath(posixpath.join(start, end)) + implied
        for end in ends
        for start in ("", folder)
        for implied in ("", ".py", ".js")
        if end.strip("./") and ":" not in end
    }
    beside = {path for path in paths if path.startswith(f"{folder}/") and path.strip("./")}
    inside = {path for path in paths if path.split("/")[0] not in ("", ".", "..")}
    return inside | beside if folder.startswith("..") else inside
