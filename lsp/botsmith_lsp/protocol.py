"""Where Botsmith needs more of a JSON-RPC exchange than pygls gives."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from cattrs import Converter
from lsprotocol import converters, types
from pygls.exceptions import FeatureNotificationError, JsonRpcException
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, LanguageServerProtocol

from botsmith.base.errors import BotsmithError, Cancelled, InternalError, explain
from botsmith.base.log import logger
from botsmith.base.remedy import remedy_of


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
        """Answer a request's failure with one line, not with a traceback."""
        error = _failure(future)
        if error is None or isinstance(error, JsonRpcException):
            super()._send_handler_result(future, msg_id=msg_id)
            return
        if not isinstance(error, BotsmithError | Cancelled):
            logger.error("A request failed", exc_info=error)
        self._request_futures.pop(msg_id, None)
        message = explain(error)
        data = {"remedy": remedy} if (remedy := remedy_of(message)) else None
        self._send_response(msg_id, error=types.ResponseError(_code(error), message, data))

    def _check_handler_result(self, future: Future[Any]) -> None:
        """Report a notification's failure as it is. pygls would wrap it, and log nothing."""
        if error := _failure(future):
            self._server.report_server_error(error, FeatureNotificationError)


def _failure(future: Future[Any]) -> Exception | None:
    error = None if future.cancelled() else future.exception()
    return error if isinstance(error, Exception) else None


def _code(error: Exception) -> int:
    if isinstance(error, Cancelled):
        return types.LSPErrorCodes.RequestCancelled.value
    if isinstance(error, BotsmithError | OSError) and not isinstance(error, InternalError):
        return types.LSPErrorCodes.RequestFailed.value
    return types.ErrorCodes.InternalError.value
