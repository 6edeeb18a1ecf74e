"""The table of contents of rag/, which stays short by pointing to further pages."""

import math
import re

from botsmith.base.text import count
from botsmith.bot.documents import About
from botsmith.bot.layout import CONTENTS_PAGES, DOCS

# The `source` of the block that holds a table of contents.
SOURCE = "contents"

# In UTF-8 bytes, with room left for the block and the words around it.
_INDEX_BUDGET = 7_000
_PAGE_BUDGET = 36_000
_MOST_PAGES = 24
_ENTRY = re.compile(r"- (\.claude/docs/rag/.+?\.(?i:md)) \|")
_MENTION = re.compile(r"(?<![\w/.-])(?:\./|\.claude/docs/)?(rag/[^\s|`<>()*]+?\.md)\b")


def entry(path: str, about: About) -> str:
    # The end of an address tells pages apart; its start is the same for a whole site.
    origin = about.origin if len(about.origin) <= 80 else "..." + about.origin[-77:]
    cells = _cell(about.title, 100), _cell(about.topics, 160), _cell(origin, 80)
    return f"- {path} | {' | '.join(cells)}".rstrip()


def path_of(line: str) -> str | None:
    """The document or page that a line of a table of contents is the entry of."""
    found = _ENTRY.match(line)
    return found[1] if found else None


def named(line: str) -> str | None:
    """The reference file that a line names, as an entry or in someone's own words."""
    if path := path_of(line):
        return path
    mention = _MENTION.search(line)
    return f"{DOCS}/{mention[1]}" if mention else None


def listed(text: str) -> list[str]:
    """The reference files that an index or a contents page names, from the bot's root."""
    return [path for line in text.splitlines() if (path := named(line))]


def lay_out(entries: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The lines for INDEX.md, and those of each further page by its path."""
    pages: dict[str, list[str]] = {}
    return _fit(entries, _INDEX_BUDGET, f"{CONTENTS_PAGES}/list", pages), pages


def _fit(entries: list[str], budget: int, stem: str, pages: dict[str, list[str]]) -> list[str]:
    if len(entries) < 2 or sum(len(line.encode()) + 1 for line in entries) <= budget:
        return entries
    # Many small pages rather than one full one, so that the lines about them can name more titles.
    size = math.ceil(len(entries) / min(_MOST_PAGES, max(2, len(entries) // 8)))
    groups = [entries[start : start + size] for start in range(0, len(entries), size)]
    lines = []
    for number, group in enumerate(groups, 1):
        path = f"{stem}-{number}.md"
        pages[path] = _fit(group, _PAGE_BUDGET, f"{stem}-{number}", pages)
        start = f"- {path} | A list of {count(len(group), 'document')} | "
        lines.append(start + _titles(group, budget // len(groups) - len(start) - 1))
    return lines


def _titles(entries: list[str], room: int) -> str:
    """As many titles as fit, spread evenly over the entries."""
    titles = list(
        dict.fromkeys(_cell(line.split("|")[1].split(" (part ")[0], 50) for line in entries)
    )
    average = sum(len(title.encode()) + 2 for title in titles) / len(titles)
    spread = titles[:: math.ceil(len(titles) * average / room)]
    return "; ".join(spread).encode()[:room].decode(errors="ignore").rstrip()


def _cell(text: str, limit: int) -> str:
    words = " ".join(text.replace("|", ",").split()).replace(" ,", ",").strip(",; ")
    return words if len(words) <= limit else words[: limit - 3].rstrip() + "..."
