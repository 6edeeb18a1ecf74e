"""From a source to skill packages. A package holds its bytes, so the source is never read again."""

import posixpath
import re
import stat
from collections.abc import Sequence
from typing import NamedTuple

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError, UsageError
from botsmith.base.naming import slug
from botsmith.base.progress import Progress
from botsmith.base.text import count, did_you_mean
from botsmith.claude.skills import SKILL_FILE, SYNCED, read_header
from botsmith.fetch import lfs
from botsmith.fetch.tree import CLUTTER, Tree, opened
from botsmith.fetch.tree_source import TreeSource, parse
from botsmith.skills.install import allowlist

MAX_SKILL_FILE = 1_000_000
MANY = 30  # A collection of more skills is searched, and not listed whole.
LICENSE_FILE = re.compile(r"(licen[cs]e|copying)(\.(md|txt|rst))?", re.IGNORECASE)

_AGENTS_FOLDER = re.compile(r"/(?:\.|(?:codex|copilot|cursor|gemini|opencode|windsurf)/)")
_POINTER = "only a Git LFS pointer"


class SkillPackage(NamedTuple):
    name: str
    origin: str  # Safe to share.
    files: dict[str, bytes]  # By path inside the skill.
    executable: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()  # Each path with its reason.
    subpath: str = ""
    commit: str = ""
    place: str = ""  # Where on this computer it lay, if it did. Private.
    outer_license: str = ""  # How the licence of the collection around it begins.
    when: str = ""  # For the persona, in the user's or our words.

    @property
    def text(self) -> str:
        """Its SKILL.md, as Claude Code will decode it."""
        return self.files[SKILL_FILE].decode(errors="replace")

    @property
    def model_invocable(self) -> bool:
        return read_header(self.text).model_invocable


class Offer(NamedTuple):
    """One skill in a source."""

    name: str
    subpath: str
    description: str
    pick: str  # Its name, or its folder where another skill has that name too.
    is_copy: bool = False  # Of another, or a link. It is not listed, but can be picked by folder.


class Several(UsageError):
    """The source is a collection, and nothing was picked."""

    def __init__(self, origin: str, found: Sequence[Offer], word: str = "") -> None:
        self.choices = [(offer.pick, offer.description) for offer in found]
        held = count(len(found), "skill") + (f" about {word!r}" if word else "")
        search = ", or search with --skill WORD" if len(found) > MANY else ""
        super().__init__(f"{origin} holds {held}. Pick with --skill NAME{search}.")


def read(
    source: str, picks: Sequence[str] = (), progress: Progress | None = None
) -> list[SkillPackage]:
    parsed = parse(source)
    with opened(parsed, progress or Progress()) as tree:
        everything = _every_offer(parsed, tree)
        found = [offer for offer in everything if not offer.is_copy]
        if not found:
            where = posixpath.join(parsed.origin, tree.subpath).rstrip("/")
            raise BotsmithError(f"{where} holds no {SKILL_FILE}. Give the folder that has one.")
        if len(found) > 1 and not picks:
            raise Several(parsed.origin, found)
        if len(found) > MANY and len(picks) == 1:
            _search(everything, picks[0], parsed.origin)
        picked = dict.fromkeys(_pick(everything, pick, parsed.origin) for pick in picks) or found
        return [_package(parsed, tree, offer) for offer in picked]


def offers(source: TreeSource, tree: Tree) -> list[Offer]:
    return [offer for offer in _every_offer(source, tree) if not offer.is_copy]


def _every_offer(source: TreeSource, tree: Tree) -> list[Offer]:
    folders = _skill_folders(tree)
    paths = [posixpath.join(folder, SKILL_FILE) for folder in folders]
    readable = [
        path
        for path in paths
        if stat.S_ISREG(tree.entries[path].mode) and tree.entries[path].size <= MAX_SKILL_FILE
    ]
    if sum(tree.entries[path].size for path in readable) > 4 * allowlist.MAX_BYTES:
        raise BotsmithError(f"{source.origin} holds too many skills. Give the folder of one.")
    contents = dict(zip(readable, tree.read(readable), strict=True))
    found: list[Offer] = []
    namesakes: dict[str, list[Offer]] = {}
    for folder, path in zip(folders, paths, strict=True):
        content = contents.get(path, b"")
        header = read_header(content.decode(errors="replace"))
        outer = re.sub(r"\.(git|zip|skill)\Z", "", posixpath.basename(folder or source.origin))
        name = slug(header.name, slug(outer, "skill", 64), 64)
        name = f"{name}-skill" if name == SYNCED else name
        offer, earlier = Offer(name, folder, header.description, name), namesakes.get(name, [])
        is_link = stat.S_ISLNK(tree.entries[path].mode) and bool(contents)
        if is_link or _is_link_as_text(content) or any(_mirrors(offer, each) for each in earlier):
            found.append(offer._replace(is_copy=True))
        else:
            found.append(offer)
            namesakes[name] = [*earlier, offer]
    return sorted(
        each._replace(pick=f"./{each.subpath}")
        if each.is_copy or namesakes[each.name][1:]
        else each
        for each in found
    )


def _is_link_as_text(content: bytes) -> bool:
    """Git on Windows, and some zip programs, turn a link into a file that holds its target."""
    return bool(re.fullmatch(rb"\.\./\S*/SKILL\.md\s*", content))


def _mirrors(offer: Offer, original: Offer) -> bool:
    """Collections repeat a skill for each kind of agent, in such folders as `.codex`."""
    return offer.description.split() == original.description.split() or (
        _is_for_an_agent(offer.subpath) and not _is_for_an_agent(original.subpath)
    )


def _is_for_an_agent(folder: str) -> bool:
    return bool(_AGENTS_FOLDER.search(f"/{folder}"))


def opening(license_text: bytes) -> str:
    return " ".join(license_text[:2000].decode(errors="replace").lstrip("\ufeff# ").split())[:80]


def _skill_folders(tree: Tree) -> list[str]:
    """In order of rank. A SKILL.md inside another skill is one of that skill's files."""
    prefix = f"{tree.subpath}/" if tree.subpath else ""
    folders = {
        posixpath.dirname(path)
        for path in tree.entries
        if path.startswith(prefix) and f"/{path}".endswith(f"/{SKILL_FILE}")
        if CLUTTER.isdisjoint(path.split("/"))
    }
    outermost = [each for each in folders if folders.isdisjoint(_above(each))]
    return sorted(outermost, key=lambda each: (_is_for_an_agent(each), each.count("/"), each))


def _above(folder: str) -> list[str]:
    """The folders around `folder`, the nearest first."""
    parts = folder.split("/", 40) if folder else []
    return ["/".join(parts[:depth]) for depth in reversed(range(len(parts)))]


def _fitting(found: list[Offer], pick: str) -> list[Offer]:
    path, listed = posixpath.normpath(pick), [each for each in found if not each.is_copy]
    return (
        [each for each in found if pick == each.pick]
        or [each for each in listed if each.name == slug(pick, "", 64)]
        or [each for each in listed if path in (each.subpath, posixpath.basename(each.subpath))]
        or [each for each in found if path == each.subpath]
    )


def _search(found: list[Offer], words: str, origin: str) -> None:
    """Raises with the skills that speak of `words`, unless one is called so."""
    # From the start of a word, or "art" would find "start".
    starts = [re.compile(rf"(?<![a-z]){re.escape(word)}") for word in words.lower().split()]

    def speaks(text: str) -> bool:
        return all(start.search(text.lower()) for start in starts)

    about = [e for e in found if not e.is_copy and speaks(f"{e.name} {e.description}")]
    if about and not _fitting(found, words):
        raise Several(origin, sorted(about, key=lambda each: not speaks(each.name)), words)


def _pick(found: list[Offer], pick: str, origin: str) -> Offer:
    fitting = _fitting(found, pick)
    if len(fitting) > 1:
        paths = " or ".join(f"./{each.subpath}" for each in fitting[:5])
        raise UsageError(f"{origin} has several skills called {pick}. Pick {paths}.")
    if not fitting:
        names = [each.name for each in found]
        step = did_you_mean(pick, names) or "Leave out --skill to see what it has."
        raise BotsmithError(f"{origin} has no skill called {pick!r}. {step}")
    return fitting[0]


def _package(source: TreeSource, tree: Tree, offer: Offer) -> SkillPackage:
    prefix = f"{offer.subpath}/" if offer.subpath else ""
    entries = {
        path.removeprefix(prefix): entry
        for path, entry in tree.entries.items()
        if path.startswith(prefix)
    }
    taken, left_out = allowlist.sort_out(entries)
    files = dict(zip(taken, tree.read([prefix + path for path in taken]), strict=True))
    text = files.get(SKILL_FILE, b"")
    if not text.strip() or len(text) > MAX_SKILL_FILE or b"\0" in text:
        raise BotsmithError(
            f"The {SKILL_FILE} of {offer.name} is empty, over 1 MB, or not text that Claude Code "
            "can read. Save it as UTF-8 text and try again."
        )
    if lfs.is_pointer(text):
        raise BotsmithError(
            f"The {SKILL_FILE} of {offer.name} is {_POINTER}: {next_steps.PULL_LFS()}."
        )
    for path in taken:
        if lfs.is_pointer(files[path]):
            left_out[path] = f"{_POINTER}: {next_steps.PULL_LFS()}"
            del files[path]
        elif not allowlist.is_allowed_type(path, files[path]):
            left_out[path] = "not an allowed type"
            del files[path]
    place = f"{source.location}/{prefix}".rstrip("/") if source.local else ""
    return SkillPackage(
        name=offer.name,
        origin=source.origin,
        files=files,
        executable=tuple(p for p in files if allowlist.is_program(entries[p], files[p])),
        left_out=tuple(f"{path} ({why})" for path, why in sorted(left_out.items())),
        subpath=offer.subpath,
        commit=tree.commit,
        # The top folder of a zip file changes with each version.
        place=source.location if source.kind == "zip" else place,
        outer_license=_outer_license(tree, offer.subpath),
    )


def _outer_license(tree: Tree, subpath: str) -> str:
    above = _above(subpath)
    found = [
        path
        for path, entry in tree.entries.items()
        if LICENSE_FILE.fullmatch(path.rpartition("/")[2]) and posixpath.dirname(path) in above
        if stat.S_ISREG(entry.mode) and entry.size <= MAX_SKILL_FILE
    ]
    return opening(tree.read([max(found, key=len)])[0]) if found else ""
