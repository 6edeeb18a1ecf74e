"""What the user named: a file, a folder, a page or a site. Checking one fetches nothing."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from botsmith.base import paths
from botsmith.base.errors import BotsmithError, explain
from botsmith.base.naming import slug
from botsmith.base.remedy import joined
from botsmith.base.text import printable
from botsmith.bot.lock import SourceKind
from botsmith.claude import names
from botsmith.fetch import address, files
from botsmith.knowledge.convert import formats

WEB_KINDS = ("page", "site")
SHORTCUTS = (".gdoc", ".gsheet", ".gslides", ".url", ".webloc", ".lnk")
A_SHORTCUT = "It is only a shortcut. Open it, and add the address or the file that it leads to."

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+://")
_BARE_ADDRESS = re.compile(r"www\.|([\w-]+\.)+([a-z]{2,}/|(com|org|net|io|dev|edu|gov)$)")


class Source(NamedTuple):
    location: str  # The absolute path or the whole URL. Private to this computer.
    kind: SourceKind
    origin: str  # Safe to share.
    name: str  # A slug of what the user typed.

    @property
    def could_be_own(self) -> bool:
        """Whether it is worth asking who wrote it: a file, a folder or a link to a shared file."""
        return (
            self.kind not in WEB_KINDS or address.download_address(self.location) != self.location
        )

    @property
    def could_be_site(self) -> bool:
        """Whether it is worth asking "this page, or the whole site?"."""
        if self.kind != "page" or address.download_address(self.location) != self.location:
            return False
        return formats.by_name(urlsplit(self.location).path) in (None, "html")


def parse(text: str, *, site: bool = False) -> Source:
    """The source that `text` names. Refused, by name, if it is plain that it cannot be added."""
    try:
        return identify(text, site=site)
    except BotsmithError as error:
        raise BotsmithError(joined(f"{shown(text)}:", str(error))) from error


def parse_all(typed: Iterable[str]) -> list[Source]:
    """One entry may be several dropped files, or a pattern."""
    return [parse(each) for each in paths.spread(typed)]


def identify(text: str, *, site: bool = False) -> Source:
    """As `parse`, but an error does not repeat the name."""
    if not text.strip():
        raise BotsmithError("Nothing was named. Give a file, a folder or a web address.")
    if _SCHEME.match(text.strip()) and not text.startswith("file://"):
        return _from_web(address.normal(text), site)
    path = paths.existing(text)
    if path is None and _BARE_ADDRESS.match(text.strip()):
        raise BotsmithError("There is no such file. If it is a web address, put https:// first.")
    if path is None and any(map(files.is_in_the_cloud, paths.spellings(text))):
        raise BotsmithError(files.IN_THE_CLOUD)
    if path is None:
        raise BotsmithError("There is no such file or folder. Check the name and try again.")
    try:
        return _from_disk(Path(os.path.abspath(path)))  # noqa: PTH100 - a link keeps its own name
    except OSError as error:
        raise BotsmithError(cause(error)) from error


def shown(text: str) -> str:
    """What the user typed, fit for a message."""
    if not _SCHEME.match(text.strip()):
        return printable(text) or '""'
    with suppress(ValueError):
        text = address.shareable(text.strip())
    return printable(re.sub(r"(?<=://)[^/]*@|[?#;].*", "", text.strip()))


def cause(error: BotsmithError | OSError) -> str:
    """The cause and the next step, for a line that already names the source."""
    return explain(OSError(*error.args[:2]) if isinstance(error, OSError) else error)


def _from_web(url: str, site: bool) -> Source:
    origin = address.shareable(url)
    parts = urlsplit(origin)
    host = (parts.hostname or "").removeprefix("www.")
    if address.download_address(url) != url and host.endswith(".google.com"):
        words = "google " + parts.path.split("/")[1]
    else:
        words = f"{host} {PurePosixPath(unquote(parts.path)).stem}"
    source = Source(url, "page", origin, slug(words, "page"))
    is_list = address.is_list_of_pages(url)
    return source._replace(kind="site") if site and (source.could_be_site or is_list) else source


def _from_disk(path: Path) -> Source:
    """The location is the path as it was named: a link may be pointed elsewhere later."""
    real = Path(os.path.realpath(path))
    if real.is_dir():
        return Source(str(path), "folder", printable(path.name) + "/", slug(path.name, "folder"))
    if path.suffix.lower() == ".key" and _is_package(real):  # A Keynote presentation.
        raise BotsmithError(formats.UNREADABLE)
    if names.is_secret(path.name) or names.is_secret(real.as_posix()):
        raise BotsmithError(
            "Files of this name hold secrets, and a bot sends its knowledge to the model. "
            "Copy the part that is safe into another file, and add that."
        )
    files.check(real)
    if path.suffix.lower() == ".zip":
        return Source(str(path), "folder", printable(path.name) + "/", slug(path.stem, "folder"))
    if path.suffix.lower() in SHORTCUTS:
        raise BotsmithError(A_SHORTCUT)
    formats.refuse_media(path.name)
    return Source(str(path), "file", printable(path.name), slug(path.stem, "document"))


def _is_package(path: Path) -> bool:
    import zipfile

    return path.is_file() and zipfile.is_zipfile(path)
