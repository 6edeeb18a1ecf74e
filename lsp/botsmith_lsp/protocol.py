"""Where Botsmith needs more of a JSON-RPC exchange than pygls gives."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from cattrs import Converter
from lsprotocol import converters, types
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, LanguageServerProtocol

from botsmith.base.errors import BotsmithError, Cancelled, explain


def converter() -> Converter:
    """Leaves the parameters of our own methods as JSON. pygls's would drop keys such as `a-b`."""
    made = converters.get_converter()
    for message in (JsonRPCRequestMessage, JsonRPCNotification):
        made.register_structure_hook(message, lambda sent, cls: cls(**{"params": None, **sent}))
    return made


class Protocol(LanguageServerProtocol):
    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        # We keep the buffers: pygls would misplace an edit after a form feed or U+2028.
        for method in ("didOpen", "didChange", "didClose"):
            del self.fm.builtin_features[f"textDocument/{method}"]

    @property
    def exit_status(self) -> int:
        return 0 if self._shutdown else 1

    def when_request_ends(self, callback: Callable[[], None]) -> None:
        """Call back once the current request is answered or cancelled.

        pygls does not pass a `$/cancelRequest` on to the coroutine of a command.
        """
        if self.msg_id is not None and (request := self._request_futures.get(self.msg_id)):
            request.add_done_callback(lambda _: callback())

    def _send_handler_result(self, future: Future[Any], *, msg_id: str | int) -> None:
        """Answer a failure that the user can mend with its one line, not with a traceback."""
        error = None if future.cancelled() else future.exception()
        if not isinstance(error, BotsmithError | Cancelled | OSError):
            super()._send_handler_result(future, msg_id=msg_id)
            return
        codes = types.LSPErrorCodes
        code = codes.RequestCancelled if isinstance(error, Cancelled) else codes.RequestFailed
        self._request_futures.pop(msg_id, None)
        self._send_response(msg_id, error=types.ResponseError(code.value, explain(error)))
