"""Text within a line."""

import re
import unicodedata

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_MARKUP = re.compile(r"^(?=#{1,6} |```|~~~|\[Page \d)", re.MULTILINE)


def one_line(text: str) -> str:
    return " ".join(text.split())


def without_ligatures(text: str) -> str:
    """Letters that a typesetter joined, apart again, so that a search finds their word."""
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def prose(text: str) -> str:
    """Plain lines, escaped so that none opens a fence or passes for a heading or a page mark."""
    return _MARKUP.sub(r"\\", "\n".join(map(str.rstrip, text.splitlines())).strip())
