"""The server that every feature is registered on."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from botsmith import __version__
from botsmith.base.progress import Progress
from botsmith_lsp.protocol import Protocol, converter


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(
            "botsmith-lsp",
            __version__,
            # pygls also ends lines at form feeds and U+2028, so it would misplace partial edits.
            types.TextDocumentSyncKind.Full,
            protocol_cls=Protocol,
            converter_factory=converter,
        )
        self.running: set[Progress] = set()

    def shutdown(self) -> None:
        for progress in list(self.running):
            progress.cancel()
        super().shutdown()  # type: ignore[no-untyped-call]
