"""The server that every feature is registered on."""

from typing import Any

from pygls.lsp.server import LanguageServer

from botsmith import __version__
from botsmith.base.progress import Progress
from botsmith_lsp.checking import Checking
from botsmith_lsp.diagnostics import Diagnostics
from botsmith_lsp.projects import Projects
from botsmith_lsp.protocol import Protocol, converter


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(
            "botsmith-lsp", __version__, protocol_cls=Protocol, converter_factory=converter
        )
        self.running: set[Progress] = set()
        self.projects = Projects()
        self.diagnostics = shown = Diagnostics(self, self.projects)
        self.checking = Checking(
            self.projects, shown.show_file, shown.show_projects, shown.show_failure
        )

    def supports(self, capability: str) -> Any:
        """What the client says of a capability such as `workspace.apply_edit`, or None."""
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    def shutdown(self) -> None:
        for progress in list(self.running):
            progress.cancel()
        super().shutdown()  # type: ignore[no-untyped-call]
