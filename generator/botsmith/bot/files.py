"""Reaching a bot's files without being led astray by a link. A bot may come from anyone."""

import os
from collections.abc import Iterator
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.base.paths import is_junction


class BotFiles:
    """Paths are from the root, with `/`. It remembers where folders lead, so keep it briefly."""

    def __init__(self, root: Path) -> None:
        self.root = os.path.realpath(root)
        self._folders = {"": ""}

    def locate(self, path: str, *, follow: bool = True) -> str:
        """Where `path` really is in the bot. Without `follow`, a link at its end stands for itself.

        A link is followed only within the bot, to a folder or from one Markdown file to another.
        Any other could make us show a secrets file or write a program, so it is refused.
        """
        folder, _, name = path.rpartition("/")
        if folder not in self._folders:
            self._folders[folder] = self._resolve(folder)
        plain = f"{self._folders[folder]}/{name}".lstrip("/")
        if name in ("", ".", "..") or os.path.basename(name) != name:  # noqa: PTH119 - for speed
            raise self._refusal(path)
        if not (follow and os.path.islink(self.full(plain))):  # noqa: PTH114
            return plain
        real = self._resolve(plain)
        if not (plain.lower().endswith(".md") and real.lower().endswith(".md")):
            raise self._refusal(path)
        return real

    def leads_astray(self, path: str, *, is_folder: bool) -> bool:
        """Whether `locate` refuses a link on the way."""
        try:
            self.locate(f"{path}/-" if is_folder else path)
        except (BotsmithError, OSError, ValueError):
            return True
        return False

    def full(self, located: str) -> str:
        return f"{self.root}/{located}"

    def read(self, path: str) -> bytes | None:
        """None unless it is an ordinary file: opening a pipe would wait for ever."""
        file = Path(self.full(self.locate(path)))
        return file.read_bytes() if file.is_file() else None

    def walk(self, folder: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
        """The path and entry of everything under `folder`, folders too. No link is entered."""
        real = self.full(self._resolve(folder))
        waiting = [(folder, real)] if os.path.isdir(real) else []  # noqa: PTH112
        while waiting:
            prefix, real = waiting.pop()
            with os.scandir(real) as entries:
                for entry in entries:
                    path = f"{prefix}/{entry.name}" if prefix else entry.name
                    if entry.is_dir(follow_symlinks=False) and not is_junction(entry):
                        waiting.append((path, entry.path))
                    yield path, entry

    def ordinary(self, folder: str) -> list[str]:
        """The ordinary files under `folder`."""
        return [path for path, entry in self.walk(folder) if entry.is_file(follow_symlinks=False)]

    def _resolve(self, path: str) -> str:
        real = Path(os.path.realpath(Path(self.root, path)))
        inner = real.relative_to(self.root).parts if real.is_relative_to(self.root) else None
        if inner is None or ".git" in map(str.casefold, inner):
            raise self._refusal(path)
        return "/".join(inner)

    def _refusal(self, path: str) -> BotsmithError:
        return BotsmithError(
            f"{Path(self.root, path)} leads out of the bot or to another kind of file, so Botsmith "
            "will not use it. Replace the link with a real file or folder."
        )
