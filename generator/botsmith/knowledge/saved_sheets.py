"""The style sheets of an HTML file, such as those that a browser saves in a folder beside it."""

import html
import os
import re
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.fetch import files
from botsmith.knowledge.convert import linked_sheets
from botsmith.knowledge.convert.formats import Material
from botsmith.knowledge.convert.text import text_of

# Rough, since it runs at each refresh. The converter decides which of these the page applies.
_LINK = re.compile(
    r"""<link(?=[^<>]*stylesheet)[^<>]*?\shref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I
)


class SavedSheets:
    """For one reading of files, which may share sheets. Safe to use from many threads."""

    def __init__(self) -> None:
        self._text = lru_cache(linked_sheets.MOST)(_text)

    def of(self, page: Path, data: bytes) -> dict[str, str]:
        """By the address that the page gives them. None comes from outside its own folder."""
        links = _LINK.findall(data.decode(errors="replace"))
        if "\ufffd" in str(links):
            links = _LINK.findall(text_of(Material(data, "html")))
        read = partial(self._read, Path(os.path.realpath(page)).parent)
        found = linked_sheets.collect((html.unescape("".join(x)).strip() for x in links), read)
        return {link: css for link, css in found.items() if css}

    def _read(self, folder: Path, link: str) -> str | None:
        with suppress(BotsmithError, OSError, ValueError):
            parts = urlsplit(link)
            inner = PurePosixPath(unquote(parts.path).replace("\\", "/"))
            # On Windows, a look at a path that names a drive or a server would already reach it.
            is_away = parts.scheme or parts.netloc or inner.is_absolute() or ":" in str(inner)
            if not (is_away or any(map(files.is_hidden, inner.parts))):
                path = Path(os.path.realpath(folder / inner))
                return self._text(path) if path.is_relative_to(folder) else None
        return None


def _text(path: Path) -> str | None:
    is_small = path.stat().st_size <= linked_sheets.LONGEST
    return decode(files.read(path), "utf-8") if is_small else None
