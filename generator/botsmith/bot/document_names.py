"""The names by which a person may call a bot's documents."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from botsmith.base import next_steps
from botsmith.base.text import did_you_mean
from botsmith.bot import toc

if TYPE_CHECKING:
    from botsmith.bot.lock import DocumentRecord


class DocumentNames:
    """A name is the end of a stored file's path, or of its origin. It covers all the parts."""

    def __init__(self, paths: Iterable[str], records: Mapping[str, "DocumentRecord"]) -> None:
        self._paths: defaultdict[str, set[str]] = defaultdict(set)
        self._short: set[str] = set()
        for path in paths:
            whole, record = toc.document_of(path), records.get(path)
            self._short.add(whole.rpartition("/")[2])
            for spelling in filter(None, {path, whole, record.origin if record else ""}):
                parts = _plain(spelling).split("/")
                for start in range(len(parts)):
                    self._paths["/".join(parts[start:])].add(path)

    def called(self, name: str) -> set[str]:
        return set(self._paths.get(_plain(name), ()))

    def unknown(self, name: str) -> str:
        """What to say of a name that no document has."""
        step = did_you_mean(name, self._short) or next_steps.LIST_DOCUMENTS()
        return f"The bot has no document called {' '.join(name.split())}. {step}"


def _plain(name: str) -> str:
    return name.casefold().replace("\\", "/").strip("/").removeprefix("./").removesuffix(".md")
