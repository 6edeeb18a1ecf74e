"""What git ignores. Its rule files count even where there is no repository, or no git."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from botsmith.base.text import decode

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern


class IgnoreRules(NamedTuple):
    # The rules of each file, with the folder that they start from. Later ones win.
    layers: tuple[tuple[Path, "GitIgnoreSpec"], ...] = ()

    @classmethod
    def above(cls, folder: Path) -> "IgnoreRules":
        """The rules that `folder` inherits from the repository that it lies in."""
        top = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
        if top is None:
            return cls()
        rules = cls()._with(top, _personal_rules(top))._with(top, top / ".git/info/exclude")
        for parent in reversed(folder.parents):
            if parent.is_relative_to(top):
                rules = rules.entering(parent)
        # The user named this folder, so rules that would ignore all of it are set aside.
        return cls() if folder != top and rules.ignores(folder, is_folder=True) else rules

    def entering(self, folder: Path) -> "IgnoreRules":
        return self._with(folder, folder / ".gitignore")

    def ignores(self, path: Path, is_folder: bool) -> bool:
        for base, spec in reversed(self.layers):
            name = path.relative_to(base).as_posix() + ("/" if is_folder else "")
            if (ignored := spec.check_file(name).include) is not None:
                return ignored
        return False

    def _with(self, base: Path, file: Path) -> "IgnoreRules":
        if not file.is_file():
            return self
        from pathspec import GitIgnoreSpec

        patterns: list[GitIgnoreSpecPattern] = []
        for line in (decode(file.read_bytes()) or "").splitlines():
            try:
                patterns += GitIgnoreSpec.from_lines([line]).patterns
            except ValueError:
                continue  # Git passes over a broken rule too.
        return IgnoreRules((*self.layers, (base, GitIgnoreSpec(patterns))))


def _personal_rules(repository: Path) -> Path:
    import subprocess

    from botsmith.base import programs

    if git := programs.git():
        command = [str(git), "-C", str(repository), "config", "--path", "core.excludesFile"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if named := os.fsdecode(done.stdout).strip():
            return repository / named
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "git/ignore"
