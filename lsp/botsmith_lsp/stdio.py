"""Serving on standard input and output, with one change of threads for each message."""

import asyncio
import threading
from contextlib import suppress
from io import BytesIO
from typing import BinaryIO

from pygls.io_ import StdoutWriter, run_async

from botsmith_lsp.server import Server


class _Reader:
    """pygls's own changes threads for each header line and the body: a sixth of a hover's time."""

    def __init__(self, server: Server, stream: BinaryIO) -> None:
        self._pool, self._stream, self._message = server.thread_pool, stream, BytesIO()

    async def readline(self) -> bytes:
        if line := self._message.readline():
            return line
        data = await asyncio.get_running_loop().run_in_executor(self._pool, self._read_message)
        self._message = BytesIO(data)
        return self._message.readline()

    async def readexactly(self, n: int) -> bytes:
        return self._message.read(n)

    def _read_message(self) -> bytes:
        head, length = b"", 0
        while (line := self._stream.readline()).strip():
            head += line
            name, _, value = line.partition(b": ")
            if name == b"Content-Length" and value.strip().isdigit():
                length = int(value)
        return head + line + self._stream.read(length)


def serve(server: Server, incoming: BinaryIO, outgoing: BinaryIO) -> None:
    """As pygls's `start_io`, until the client says `exit` or closes the stream."""
    server._stop_event = stop = threading.Event()
    server.protocol.set_writer(StdoutWriter(outgoing))
    reader = _Reader(server, incoming)
    try:
        with suppress(BrokenPipeError, KeyboardInterrupt, SystemExit):
            report = server.report_server_error
            asyncio.run(run_async(stop, reader, server.protocol, error_handler=report))
    finally:
        server.shutdown()
