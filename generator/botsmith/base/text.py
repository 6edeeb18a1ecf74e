"""Text on its way in from files and out to people."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from botsmith.base.errors import BotsmithError

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# £, ¥, ¼, ½ or ¾ outside any word. In a price list nothing else tells it from the Polish or Slovak
# letter that has the same byte, and £5 would become Ł5.
_WESTERN_SIGN = rb"[\xa3\xa5\xbc-\xbe](?<![A-Za-z\x80-\xff].)(?![A-Za-z_.\x80-\xff])"


def decode(data: bytes, charset: str = "") -> str | None:
    """The text of a file, however it was saved. None if it is not text.

    `charset` is what its server or markup declares, with the meaning that browsers give the label.
    A byte order mark outranks it.
    """
    if charset:
        import webencodings

        if (declared := webencodings.lookup(charset)) and declared.name != "replacement":
            return str(webencodings.decode(data, "utf-8" if _is_utf8(data) else declared)[0])

    import chardet

    guess = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) or 1,
        prefer_superset=True,
        exclude_encodings=["cp1250"] if re.search(_WESTERN_SIGN, data) else None,
    )
    encoding = guess["encoding"]
    return data.decode(encoding, "replace") if encoding else None


def _is_utf8(data: bytes) -> bool:
    """Editors save as UTF-8 and leave the old label. Other text does not fit it by chance."""
    try:
        return not data.decode().isascii()
    except UnicodeDecodeError:
        return False


def read_text(path: Path) -> str:
    text = decode(path.read_bytes())
    if text is None:
        raise BotsmithError(f"{path} is not a text file. Save it as UTF-8 text and try again.")
    return text


def printable(text: str) -> str:
    """Spell out the characters with which text could redraw or reorder a screen."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:200], known, n=1)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence for an error, or nothing."""
    return f"Did you mean {meant}?" if (meant := nearest(word, known)) else ""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def some_of(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def byte_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def size(number_of_bytes: int) -> str:
    if number_of_bytes < 1000:
        return f"{number_of_bytes} B"
    if number_of_bytes < 1_000_000:
        return f"{number_of_bytes / 1000:.1f} KB"
    return f"{number_of_bytes / 1_000_000:.1f} MB"


def age(day: str) -> str:
    """How long ago an ISO date was, in words. Anything else is returned as it is."""
    from datetime import date

    try:
        days = (date.today() - date.fromisoformat(day)).days
    except ValueError:
        return day
    return "today" if days <= 0 else f"{count(days, 'day')} ago"
