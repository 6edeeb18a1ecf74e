"""One bot or project, with the editor's unsaved text laid over what is saved."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from botsmith.check.snapshot import Snapshot
from botsmith_lsp.buffers import Buffer


class View(NamedTuple):
    """A snapshot and the buffers in it. Neither changes, so any thread may read them."""

    snapshot: Snapshot
    buffers: Mapping[Path, Buffer]  # By real path.

    def with_buffers(self, buffers: Mapping[Path, Buffer]) -> "View":
        """This very view if it has just these already."""
        snapshot = self.snapshot
        for path in {**self.buffers, **buffers}:
            if (buffer := buffers.get(path)) is not self.buffers.get(path):
                snapshot = snapshot.with_text(path, buffer.text if buffer else None)
        return self if snapshot is self.snapshot else View(snapshot, buffers)

    def refreshed(self) -> "View":
        """This very view if nothing that it has read has changed on disk."""
        snapshot = self.snapshot.refreshed()
        return self if snapshot is self.snapshot else View(snapshot, self.buffers)
