"""What the user typed as the place of a skill or a bot. Nothing is read or fetched here."""

import os
import re
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from botsmith.base import paths
from botsmith.base.errors import BotsmithError

_ARCHIVES = (".zip", ".skill")
_SHORT = re.compile(r"([A-Za-z0-9][\w-]*)/(\w[\w.-]*)(?:/([^#]*))?(?:#(.+))?", re.ASCII)
_GITHUB = re.compile(
    r"(?:https?://)?(?:www\.)?github\.com/([\w-]+)/([\w.-]+?)(?:\.git)?"
    r"(?:/(?:tree|blob)/([^?#]+))?/?(?:\?[^#]*)?(?:#.*)?",
    re.ASCII | re.IGNORECASE,
)
# No user or host may begin with a hyphen, which ssh would take for an option.
_URL = re.compile(r"(https?|ssh|git)://(?:\w[^/\s]*@)?([\w\[][^/@\s]*)(/[^#?\s]*)(?:#(.+))?")
_SCP = re.compile(r"\w[\w.-]*@(\w[\w.-]*):([\w/~][^#\s]*)(?:#(.+))?")


class TreeSource(NamedTuple):
    kind: Literal["folder", "zip", "git"]
    location: str  # A real path, or an address that may hold a password.
    origin: str  # Safe to share: an address, or the last name of a path.
    ref: str = ""  # A branch, tag or commit. From a link, the folder may follow it.
    subpath: str = ""
    local: bool = False


def parse(text: str, what: str = "skill") -> TreeSource:
    text = text.strip()
    # A file:// address is a git repository.
    if not text.startswith("file://") and (path := paths.existing(text)):
        return _local(path.resolve(), what)
    if source := _remote(text):
        return source
    shown = re.sub(r"(?<=://)[^/]*@|\?.*", "", text)
    raise BotsmithError(
        f"There is no {what} at {shown!r}. Give a folder, a zip file, "
        "a git address, owner/repo, or a GitHub link."
    )


def identity(origin: str) -> str:
    """The same text for every spelling of one repository's address."""
    return re.sub(r"\A\w+://|(\.git)?/*\Z", "", origin.lower())


def _local(path: Path, what: str) -> TreeSource:
    if path.name == ("SKILL.md" if what == "skill" else "CLAUDE.md"):
        path = path.parent
    if path.is_dir():
        is_bare = (path / "HEAD").is_file() and (path / "objects").is_dir()
        return TreeSource("git" if is_bare else "folder", str(path), path.name, local=True)
    if path.is_file() and path.suffix.lower() in _ARCHIVES:
        return TreeSource("zip", str(path), path.name, local=True)
    raise BotsmithError(f"{path} is not a {what}. Give its folder, or a zip file.")


def _remote(text: str) -> TreeSource | None:
    address, _, ref = text.partition("#")
    if not text.isprintable():
        return None
    if text.startswith("file://"):
        name = unquote(address).rstrip("/").rpartition("/")[2]
        return TreeSource("git", address.rstrip("/"), name, ref, local=True)
    if found := _GITHUB.fullmatch(text):
        # In a browser's link, what follows `#` is a place on the page.
        typed = found[3] or (ref if address.endswith(".git") else "")
        return _github(found[1], found[2], unquote(typed).removesuffix("/SKILL.md"), "")
    if address.partition("?")[0].lower().endswith(_ARCHIVES):
        if "://" in address:
            raise BotsmithError("That is a link to a file. Download it, then give the file.")
        return None
    if found := _URL.fullmatch(text):
        return TreeSource("git", address, f"{found[1]}://{found[2]}{found[3]}", ref)
    if found := _SCP.fullmatch(text):
        return TreeSource("git", address, f"ssh://{found[1]}/{found[2]}", ref)
    # With a folder of the first name here, it is a mistyped path, and no business of GitHub's.
    if (found := _SHORT.fullmatch(text)) and not os.path.isdir(found[1]):  # noqa: PTH112
        return _github(found[1], found[2].removesuffix(".git"), ref, found[3] or "")
    return None


def _github(owner: str, name: str, ref: str, subpath: str) -> TreeSource:
    url = f"https://github.com/{owner}/{name}"
    return TreeSource("git", f"{url}.git", url, ref.strip("/"), subpath.strip("/"))
