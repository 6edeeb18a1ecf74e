"""The style sheets that a page links to, with those that they import, wherever they are kept."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urljoin

MOST, LONGEST = 60, 4_000_000  # The sheets of a page, and their characters together.

# Imports count only before the first rule.
_IMPORT = re.compile(
    r"""(?:\s|/\*.*?\*/|<!--|@(?:charset|layer)[^;{]*;)*+@import\s*+(?:url\(\s*+)?"""
    r"""(?:"([^"]*)"|'([^']*)'|([^\s)]*+))\s*+\)?([^;{]*+);?""",
    re.IGNORECASE | re.DOTALL,
)


def imported(css: str, place: str) -> list[str]:
    """The addresses that the sheet at `place` imports for every screen."""
    found = []
    for link in _imports(css):
        with suppress(ValueError):
            found.append(urljoin(place, link))
    return found


def collect(links: Iterable[str], read: Callable[[str], str | None]) -> dict[str, str | None]:
    """By address. None for a sheet that `read` cannot give, or that is over the limits."""
    found, room, waiting = dict[str, str | None](), LONGEST, list(dict.fromkeys(links))
    while waiting and len(found) <= MOST:
        if (place := waiting.pop(0)) not in found:
            css = read(place) if len(found) < MOST else None
            found[place] = css = None if css and len(css) > room else css
            room -= len(css or "")
            waiting += imported(css or "", place)
    return found


def in_order(links: Iterable[str], sheets: Mapping[str, str]) -> list[str]:
    """Their CSS as a browser applies it, so that a later rule wins."""
    seen: set[str] = set()

    def backwards(places: list[str], depth: int) -> Iterator[str]:
        for place in reversed(places):  # Of a sheet that is named twice, the last place counts.
            if place not in seen and depth < MOST and (css := sheets.get(place)):
                seen.add(place)
                yield css
                yield from backwards(imported(css, place), depth + 1)

    return list(backwards(list(links), 0))[::-1]


@lru_cache(maxsize=MOST)
def _imports(css: str) -> list[str]:
    links, at = list[str](), 0
    while len(links) < MOST and (found := _IMPORT.match(css, at)):
        at = found.end()
        if found[4].strip().lower() in ("", "all", "screen"):
            links.append(found[1] or found[2] or found[3] or "")
    return links
