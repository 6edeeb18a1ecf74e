"""The one kind of change to a bot: its files as they will be. `transaction` applies it."""

import os
import stat
from typing import TYPE_CHECKING, NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.bot.files import BotFiles
from botsmith.bot.folder import Bot

if TYPE_CHECKING:
    from botsmith.bot.difference import FileDifference

EXECUTABLE = 0o755


class Content(NamedTuple):
    data: bytes  # Of a link, where it leads.
    mode: int = 0  # As in `stat`. With 0, a file keeps the permissions that it has.


class Change:
    """Reads show the bot as it will be. Paths are from its root. Nothing here writes to disk."""

    def __init__(self, bot: Bot, title: str = "") -> None:
        self.bot = bot
        self.title = title  # What it does, in the user's words, such as "Add prices.csv".
        self.undoes = 0  # The entry of the history that it takes back, if it is an undo.
        self.renamed_from = ""  # The folder's old name, if it was renamed for this change.
        self.folder = BotFiles(bot.root)
        self.planned: dict[str, Content | None] = {}  # None deletes. Links are resolved.
        self.originals: dict[str, bytes | None] = {}  # What each file held when it was first read.
        # By the path in lower case. Where case does not count, deleting a.md also deletes A.md,
        # which must then be written although it seemed to be there already.
        self._deleted: dict[str, str] = {}
        self._unchanged: dict[str, str] = {}

    def read(self, path: str) -> bytes | None:
        """None if there is no such file."""
        path = self._locate(path)
        if path in self.planned:
            content = self.planned[path]
            return content.data if content else None
        return self._original(path)

    def text(self, path: str) -> str:
        """Empty if there is no such file. `write` gives back bytes that were not UTF-8."""
        return (self.read(path) or b"").decode(errors="surrogateescape")

    def exists(self, path: str) -> bool:
        """Whether anything is there: a file, a folder or a link."""
        path = self.folder.locate(path, follow=False)
        if path in self.planned:
            return self.planned[path] is not None
        return os.path.lexists(self.folder.full(path)) or bool(self._planned_under(path))

    def files(self, folder: str) -> list[str]:
        """The ordinary files under `folder`, at any depth."""
        found = self.folder.ordinary(folder)
        if not self.planned:
            return found
        kept = [path for path in found if self._locate(path, follow=False) not in self.planned]
        return kept + self._planned_under(folder)

    def write(self, path: str, content: str | bytes, mode: int = 0) -> None:
        data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
        path = self._locate(path)
        is_respelled = self._deleted.get(path.casefold(), path) != path
        if self._original(path) != data or mode or is_respelled:
            self.planned[path] = Content(data, mode)
        else:
            self.planned.pop(path, None)
            self._unchanged[path.casefold()] = path

    def expect(self, path: str, data: bytes | None) -> None:
        """Have the change refused unless the file still holds `data`, which was read earlier."""
        self.originals[self._locate(path)] = data

    def delete(self, path: str) -> None:
        """Delete a file, a link or a whole folder, if it is there."""
        for each in self._leaves(path):
            located = self._locate(each, follow=False)
            if os.path.lexists(self.folder.full(located)):
                self.planned[located] = None
                self._deleted[located.casefold()] = located
                if (kept := self._unchanged.pop(located.casefold(), located)) != located:
                    self.write(kept, self.originals[kept] or b"")
            else:
                self.planned.pop(located, None)

    def move(self, old: str, new: str) -> None:
        """Move a file, a link or a whole folder. Refused if another is in its new place."""
        # Where letter case does not count, skill.md and SKILL.md are the same file.
        source, target = self.bot.root / old, self.bot.root / new
        same = old.lower() == new.lower() and target.exists() and target.samefile(source)
        if self.exists(new) and not same:
            raise BotsmithError(f"{target} is already there. Move {old} by hand.")
        moved = {new + each[len(old) :]: self._content(each) for each in self._leaves(old)}
        self.delete(old)
        self.planned |= {self._locate(path, follow=False): c for path, c in moved.items() if c}

    def difference(self, *, context: int = 2) -> list["FileDifference"]:
        from botsmith.bot import difference

        before = {path: self._on_disk(path) for path in self.planned}
        before_texts, after_texts = (
            {
                path: difference.shown(content.data)
                for path, content in sorted(files.items())
                if content
            }
            for files in (before, self.planned)
        )
        return difference.between(before_texts, after_texts, context=context)

    def _locate(self, path: str, *, follow: bool = True) -> str:
        plain = self.folder.locate(path, follow=False)
        return self.folder.locate(path) if follow and plain not in self.planned else plain

    def _original(self, path: str) -> bytes | None:
        if path not in self.originals:
            content = self._on_disk(path)
            self.originals[path] = content.data if content and stat.S_ISREG(content.mode) else None
        return self.originals[path]

    def _content(self, path: str) -> Content | None:
        path = self._locate(path, follow=False)
        return self.planned[path] if path in self.planned else self._on_disk(path)

    def _on_disk(self, path: str) -> Content | None:
        return content_of(self.folder.full(path))

    def _leaves(self, path: str) -> list[str]:
        """`path`, or if it is a folder, all that it holds but folders that hold something."""
        full = self.folder.full(self.folder.locate(path, follow=False))
        if os.path.islink(full) or os.path.isfile(full):  # noqa: PTH113, PTH114
            return [path]
        inside = {each for each, _ in self.folder.walk(path)} | {*self._planned_under(path)}
        return sorted(inside - {each.rpartition("/")[0] for each in inside}) or [path]

    def _planned_under(self, folder: str) -> list[str]:
        real = self.folder.locate(f"{folder}/-", follow=False)[:-1]
        return [
            f"{folder}/{path[len(real) :]}"
            for path, content in self.planned.items()
            if content and path.startswith(real)
        ]


def content_of(path: str) -> Content | None:
    """An ordinary file, or a link as itself. None for anything else."""
    try:
        mode = os.lstat(path).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    if stat.S_ISLNK(mode):
        return Content(os.fsencode(os.readlink(path)), mode)  # noqa: PTH115
    if not stat.S_ISREG(mode):
        return None
    with open(path, "rb") as file:  # noqa: PTH123
        return Content(file.read(), mode)
