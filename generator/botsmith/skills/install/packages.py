"""From a source to skill packages. A package holds its bytes, so the source is never read again."""

import posixpath
import re
import stat
from collections.abc import Sequence
from typing import NamedTuple

from botsmith.base.errors import BotsmithError, UsageError
from botsmith.base.naming import slug
from botsmith.base.progress import Progress
from botsmith.base.text import count, did_you_mean
from botsmith.claude.skill_risks import ending
from botsmith.claude.skills import SKILL_FILE, SYNCED, read_header
from botsmith.fetch import lfs
from botsmith.fetch.tree import CLUTTER, Tree, opened
from botsmith.fetch.tree_source import TreeSource, parse
from botsmith.skills.install import allowlist

MAX_SKILL_FILE = 1_000_000
LICENSE_FILE = re.compile(r"(licen[cs]e|copying)(\.(md|txt|rst))?", re.IGNORECASE)

_POINTER = "only a Git LFS pointer: run `git lfs pull` in a clone, and install that folder"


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


class Several(UsageError):
    """The source is a collection, and nothing was picked."""

    def __init__(self, origin: str, found: Sequence[Offer]) -> None:
        self.choices = [(offer.pick, offer.description) for offer in found]
        super().__init__(f"{origin} holds {count(len(found), 'skill')}. Pick with --skill NAME.")


def read(
    source: str, picks: Sequence[str] = (), progress: Progress | None = None
) -> list[SkillPackage]:
    parsed = parse(source)
    with opened(parsed, progress or Progress()) as tree:
        found = offers(parsed, tree)
        if not found:
            where = posixpath.join(parsed.origin, tree.subpath).rstrip("/")
            raise BotsmithError(f"{where} holds no {SKILL_FILE}. Give the folder that has one.")
        if len(found) > 1 and not picks:
            raise Several(parsed.origin, found)
        picked = dict.fromkeys(_pick(found, pick, parsed.origin) for pick in picks) or found
        return [_package(parsed, tree, offer) for offer in picked]


def offers(source: TreeSource, tree: Tree) -> list[Offer]:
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
    copies: dict[str, dict[bytes, Offer]] = {}
    for folder, path in zip(folders, paths, strict=True):
        content = contents.get(path, b"")
        header = read_header(content.decode(errors="replace"))
        outer = re.sub(r"\.(git|zip|skill)\Z", "", posixpath.basename(folder or source.origin))
        name = slug(header.name, slug(outer, "skill", 64), 64)
        name = f"{name}-skill" if name == SYNCED else name
        # Collections often repeat a skill for each kind of agent. The shallowest copy counts.
        offer = Offer(name, folder, header.description, name)
        copies.setdefault(name, {}).setdefault(content, offer)
    return [
        offer._replace(pick=f"./{offer.subpath}") if len(kinds) > 1 else offer
        for _, kinds in sorted(copies.items())
        for offer in kinds.values()
    ]


def opening(license_text: bytes) -> str:
    return " ".join(license_text[:2000].decode(errors="replace").lstrip("\ufeff# ").split())[:80]


def _skill_folders(tree: Tree) -> list[str]:
    """The shallowest first. A SKILL.md inside another skill is one of that skill's files."""
    prefix = f"{tree.subpath}/" if tree.subpath else ""
    folders = {
        posixpath.dirname(path)
        for path in tree.entries
        if path.startswith(prefix) and f"/{path}".endswith(f"/{SKILL_FILE}")
        if CLUTTER.isdisjoint(path.split("/"))
    }
    outermost = [each for each in folders if folders.isdisjoint(_above(each))]
    return sorted(outermost, key=lambda each: (each.count("/"), each.startswith("."), each))


def _above(folder: str) -> list[str]:
    """The folders around `folder`, the nearest first."""
    parts = folder.split("/", 40) if folder else []
    return ["/".join(parts[:depth]) for depth in reversed(range(len(parts)))]


def _pick(found: list[Offer], pick: str, origin: str) -> Offer:
    path = posixpath.normpath(pick)
    fitting = (
        [each for each in found if pick == each.pick]
        or [each for each in found if each.name == slug(pick, "", 64)]
        or [each for each in found if path in (each.subpath, posixpath.basename(each.subpath))]
    )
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
        raise BotsmithError(f"The {SKILL_FILE} of {offer.name} is {_POINTER}.")
    for path in taken:
        if lfs.is_pointer(files[path]):
            left_out[path] = _POINTER
            del files[path]
        # With no ending, text is a script or a licence. Anything else is a compiled program.
        elif not ending(path) and b"\0" in files[path]:
            left_out[path] = "not an allowed type"
            del files[path]
    place = f"{source.location}/{prefix}".rstrip("/") if source.local else ""
    return SkillPackage(
        name=offer.name,
        origin=source.origin,
        files=files,
        executable=tuple(p for p in files if entries[p].mode & 0o100 and files[p][:2] == b"#!"),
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
