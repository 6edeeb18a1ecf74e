"""The server that every feature is registered on."""

import os
import time
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from botsmith import __version__
from botsmith.base import ending
from botsmith.base.errors import Cancelled, explain
from botsmith.base.log import logger
from botsmith.base.progress import Progress
from botsmith_lsp.checking import Checking
from botsmith_lsp.diagnostics import Diagnostics
from botsmith_lsp.projects import Projects
from botsmith_lsp.protocol import Protocol, converter

_GRACE_SECONDS = 5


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
            self.projects, shown.show_file, shown.show_projects, self.show_failure
        )
        self._failures_shown: set[str] = set()

    def supports(self, capability: str) -> Any:
        """What the client says of a capability such as `workspace.apply_edit`, or None."""
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    def show_failure(self, error: Exception) -> None:
        """Of a check or a notification, which has no reply. Once, since each key may repeat it."""
        if isinstance(error, Cancelled) or repr(error) in self._failures_shown:
            return
        self._failures_shown.add(repr(error))
        logger.error("A check or a notification failed", exc_info=error)
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, explain(error)))

    def report_server_error(self, error: Exception, source: Any) -> None:
        if isinstance(error, JsonRpcException):  # The client's message was at fault.
            super().report_server_error(error, source)
        else:
            self.show_failure(error)

    def shutdown(self) -> None:
        self._cancel_work()
        super().shutdown()  # type: ignore[no-untyped-call]

    def end_now(self) -> None:
        """Stop the work, clear up and exit. Call it in a thread, so that the loop goes on."""
        deadline = time.monotonic() + _GRACE_SECONDS
        while self.running and time.monotonic() < deadline:
            self._cancel_work()
            time.sleep(0.02)
        ending.clear_up()
        os._exit(1)  # An ordinary exit would end only this thread.

    def _cancel_work(self) -> None:
        for progress in list(self.running):
            progress.cancel()
