"""Serving on standard input and output, with one change of threads for each message."""

import asyncio
import os
import threading
from contextlib import suppress
from typing import BinaryIO

from pygls.io_ import StdoutWriter, run_async

from botsmith_lsp.server import Server

_MOST_AT_ONCE = 1 << 16


def serve(server: Server, incoming: int, outgoing: BinaryIO) -> None:
    """As pygls's `start_io`, until the client says `exit` or closes the descriptor `incoming`."""
    server._stop_event = stop = threading.Event()
    server.protocol.set_writer(StdoutWriter(outgoing))

    async def run() -> None:
        reader, loop = asyncio.StreamReader(), asyncio.get_running_loop()
        threading.Thread(target=_feed, args=(incoming, reader, loop), daemon=True).start()
        await run_async(stop, reader, server.protocol, error_handler=server.report_server_error)

    try:
        with suppress(BrokenPipeError, KeyboardInterrupt, SystemExit, asyncio.IncompleteReadError):
            asyncio.run(run())
    finally:
        server.shutdown()


def _feed(incoming: int, reader: asyncio.StreamReader, loop: asyncio.AbstractEventLoop) -> None:
    """pygls would change threads for each header line and the body: a third of a hover's time."""
    with suppress(RuntimeError):  # The loop has ended.
        with suppress(OSError):
            while data := os.read(incoming, _MOST_AT_ONCE):
                loop.call_soon_threadsafe(reader.feed_data, data)
        loop.call_soon_threadsafe(reader.feed_eof)
