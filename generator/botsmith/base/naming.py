"""Names for files and folders that are valid on every system."""

import re
import unicodedata

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def slug(text: str, fallback: str, limit: int = 48) -> str:
    """An ASCII file name without an extension. Other scripts are spelled in Latin letters."""
    if not text.isascii():
        # macOS stores a letter and its accent apart, and some are spelled otherwise that way.
        text = "".join(map(_spell, unicodedata.normalize("NFC", text).casefold()))
    name = "-".join(re.findall("[a-z0-9]+", text.lower()))[:limit].rstrip("-")
    return avoid_device_name(name or fallback, fallback)


def avoid_device_name(name: str, suffix: str) -> str:
    """Windows allows no file or folder called con, nul, com1 and so on."""
    return f"{name}-{suffix}" if _WINDOWS_DEVICE.fullmatch(name) else name


def _spell(character: str) -> str:
    from anyascii import anyascii

    kind = unicodedata.category(character)
    if kind[0] not in "LMN":
        return "" if kind == "Cf" else " "
    # Some letters, such as the Russian soft sign, come as a quotation mark that ends no word.
    letters = anyascii(character).replace("'", "").replace("`", "")
    # A Chinese or Korean syllable comes with a capital, and reads best as a word.
    return f" {letters} " if letters[:1].isupper() else letters
