"""The file system as it will be after a change, so that fixes are checked before any is made."""

import stat
from collections import defaultdict
from pathlib import Path

from botsmith.bot.change import Change
from botsmith.bot.guarded_disk import leads_astray
from botsmith.claude.disk import Disk, Stamp


class PlannedDisk(Disk):
    """A link that is moved is left out, and a folder that is emptied is still there."""

    def __init__(self, change: Change) -> None:
        super().__init__(leads_astray)
        # By folder: each name that changes, and whether it is a folder. None if it goes.
        self._planned: defaultdict[Path, dict[str, bool | None]] = defaultdict(dict)
        root = self.real(change.bot.root)
        for name, content in change.planned.items():
            path = root / name
            if not content or stat.S_ISLNK(content.mode):
                self._planned[path.parent].setdefault(path.name, None)
                self._stamps.setdefault(str(path), Stamp(str(path), (0, 0)))
                continue
            version = stat.S_IFREG, len(content.data)
            self._stamps[str(path)] = Stamp(str(path), version, content.data)
            self._planned[path.parent][path.name] = False
            for folder in path.parents[: name.count("/")]:
                self._stamps[str(folder)] = Stamp(str(folder), (stat.S_IFDIR, 0))
                self._planned[folder.parent][folder.name] = True

    def entries(self, folder: Path | str) -> dict[str, bool]:
        merged = super().entries(folder) | self._planned.get(self.real(Path(folder)), {})
        return {name: kind for name, kind in sorted(merged.items()) if kind is not None}
